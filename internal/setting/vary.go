package setting

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"manet/internal/study"
	"manet/internal/suggest"
	"manet/units"
)

// variation is a setting with the values that a study gives it.
type variation struct {
	*Setting
	values []string
	dir    string // where its files are
	locate func(error) error
}

// flagName returns a key or a name as that of a flag.
func flagName(text string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimLeft(strings.TrimSpace(text), "-")), "_", "-")
}

// parseVariation reads NAME=VALUES. Its error is worded to follow "--vary".
func parseVariation(text string, settings []Setting) (v variation, err error) {
	name, list, found := strings.Cut(text, "=")
	if !found {
		return v, fmt.Errorf("is %q: it must be NAME=a,b,c or NAME=from:to:step", text)
	}
	if v.Setting, err = variable(flagName(name), settings); err != nil {
		return v, err
	}
	if v.values, err = v.parseValues(list); err != nil {
		err = fmt.Errorf("%s: %w", v.Name, err)
	}
	return v, err
}

// variable finds a setting that a study may change.
func variable(name string, settings []Setting) (*Setting, error) {
	if group, key, ofGroup := cutGroup(name); ofGroup {
		return groupVariable(group, key, settings)
	}
	var names []string
	for i := range settings {
		switch s := &settings[i]; {
		case s.Name != name && s.role == deciding:
			names = append(names, s.Name)
		case s.Name != name:
		case name == "seed":
			return nil, errors.New("seed: a study gives each replication its seed, so ask for more of them with --runs")
		case name == groupSetting:
			return nil, errors.New("group: to vary a setting of one group, put its name first, as in cars.speed=5,10")
		case name == queryArea:
			return nil, errors.New("query-area: every run of a study must count the same areas, so give them all at once")
		case s.role != deciding:
			return nil, fmt.Errorf("%s: it does not change what a run measures", name)
		default:
			return s, nil
		}
	}
	hint := suggest.Nearest(name, "", names)
	if hint == "" {
		hint = " (there are " + strings.Join(names, ", ") + ")"
	}
	return nil, fmt.Errorf("%q: this command has no such setting%s", name, hint)
}

// parseValues reads a list of values and ranges. As in a CSV, a value in quotes may hold commas.
func (s *Setting) parseValues(list string) (values []string, err error) {
	if strings.TrimSpace(list) == "" {
		return nil, errors.New("it has no values")
	}
	reader := csv.NewReader(strings.NewReader(list))
	reader.TrimLeadingSpace = true
	items, err := reader.Read()
	if err != nil {
		return nil, errors.New("a quote is out of place")
	}
	for _, item := range items {
		more := []string{strings.TrimSpace(item)}
		switch {
		case strings.Contains(item, "..") && s.Placeholder != "A..B" && !s.reads:
			return nil, fmt.Errorf("%q is not a range of values: that is from:to:step, as in 10:50:10", item)
		case more[0] == "":
			return nil, errors.New("a value is empty")
		case strings.Contains(item, ":") && !s.reads:
			if more, err = expandRange(more[0]); err != nil {
				return nil, err
			}
		}
		values = append(values, more...)
		if len(values) > study.MaxCases {
			return nil, fmt.Errorf("it has more than the limit of %d values", study.MaxCases)
		}
	}
	seen := map[string]bool{}
	for _, value := range values {
		key := s.column().Canonical(value)
		if seen[key] {
			return nil, fmt.Errorf("it has the value %s twice", value)
		}
		seen[key] = true
	}
	return values, nil
}

// expandRange lists from:to:step. It counts in exact fractions, so 1:4:0.2 ends at 4.
func expandRange(text string) (values []string, err error) {
	numbers, unit, err := parseRange(text)
	if err != nil {
		return nil, err
	}
	from, end, step := numbers[0], numbers[1], numbers[2]
	if step.Sign() == 0 {
		return nil, fmt.Errorf("the range %s has a step of 0", text)
	}
	steps := new(big.Rat).Quo(new(big.Rat).Sub(end, from), step)
	if steps.Sign() < 0 {
		return nil, fmt.Errorf("the range %s is empty: it is from:to:step", text)
	}
	last := new(big.Int).Quo(steps.Num(), steps.Denom())
	if !last.IsInt64() || last.Int64() >= study.MaxCases {
		return nil, fmt.Errorf("the range %s has more than the limit of %d values", text, study.MaxCases)
	} else if last.Sign() == 0 && steps.Sign() > 0 {
		return nil, fmt.Errorf("the range %s has a step that is larger than itself: it is from:to:step", text)
	}
	for range last.Int64() + 1 {
		digits, _ := from.FloatPrec()
		values = append(values, from.FloatString(digits)+unit)
		from.Add(from, step)
	}
	return values, nil
}

func parseRange(text string) (numbers []*big.Rat, unit string, err error) {
	parts := strings.Split(text, ":")
	given := []string{}
	for _, part := range parts {
		number, own := units.SplitShare(part)
		// The float bounds the exponent, so the exact reading stays cheap.
		f, ok := units.Decimal(number)
		if !ok || len(parts) != 3 || len(number) > 40 {
			return nil, "", fmt.Errorf("%q is not a range: that is three numbers, from:to:step", text)
		}
		exact := new(big.Rat)
		if f != 0 {
			exact.SetString(number)
		}
		numbers = append(numbers, exact)
		if f != 0 || own != "" {
			given = append(given, own)
		}
	}
	given = slices.Compact(given)
	if len(given) > 1 {
		return nil, "", fmt.Errorf("the range %s must have the same unit on all three numbers", text)
	}
	return numbers, strings.Join(given, ""), nil
}
