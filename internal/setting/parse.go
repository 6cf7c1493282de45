package setting

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/exp/constraints"

	"manet/sim"
	"manet/sim/load"
)

// A parser's error is worded to follow the name of the setting.
type parser[T any] func(text string) (T, error)

// to stores a parsed value in a field of the configuration.
func to[T any](field func(*Config) *T, parse parser[T]) func(*Config, string) error {
	return func(c *Config, text string) (err error) {
		*field(c), err = parse(text)
		return err
	}
}

func whole[T constraints.Integer](least, most T) parser[T] {
	return func(text string) (T, error) {
		n, err := load.Whole(text)
		if err == nil && (n < int64(least) || n > int64(most)) {
			err = fmt.Errorf("is %d: it must be from %d to %d", n, least, most)
		}
		return T(n), err
	}
}

// anyWhole leaves the range to a later check that can say more.
func anyWhole(text string) (int, error) { return whole(math.MinInt, math.MaxInt)(text) }

// wholeOr also takes a word that stands for a value.
func wholeOr[T constraints.Integer](least, most T, word string, value T) parser[T] {
	return func(text string) (T, error) {
		if strings.EqualFold(text, word) {
			return value, nil
		}
		n, err := whole(least, most)(text)
		if err != nil {
			err = fmt.Errorf("is %q: it must be a whole number from %d to %d, or %q", text, least, most, word)
		}
		return n, err
	}
}

func between(text string) (sim.Between, error) {
	low, high, isRange := strings.Cut(text, "..")
	if !isRange {
		high = low
	}
	a, lowErr := load.Whole(low)
	b, highErr := load.Whole(high)
	if lowErr != nil || highErr != nil || a > b {
		return sim.Between{}, fmt.Errorf("is %q: it must be a whole number, or a range from low to high such as 2..5", text)
	}
	return sim.Between{Low: a, High: b}, nil
}

func oneOf(words ...string) parser[string] {
	return func(text string) (string, error) {
		if word := strings.ToLower(text); slices.Contains(words, word) {
			return word, nil
		}
		last := len(words) - 1
		return "", fmt.Errorf("is %q: it must be %s or %s", text, strings.Join(words[:last], ", "), words[last])
	}
}

func onOff(text string) (bool, error) {
	on, err := strconv.ParseBool(text)
	if err != nil {
		return false, fmt.Errorf("is %q: it must be true or false", text)
	}
	return on, nil
}

func path(text string) (string, error) {
	if text == "" {
		return "", errors.New("is empty: it needs the name of a file")
	}
	return text, nil
}
