package setting

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"manet/internal/patch"
	"manet/internal/spread"
	"manet/plane"
	"manet/sim/load"
)

func spreadDeclarations() []Setting {
	return slices.Concat(group("Spread", Spread|Peer, []Setting{
		{
			Name: "carriers", Placeholder: "N", Default: "1",
			Help:  "start the first N mules with the message",
			apply: to(func(c *Config) *int { return &c.spread.Carriers }, whole(1, plane.MaxNodes)),
		},
		{
			Name: "step", Placeholder: "T",
			Help:  "go in steps of T{time}; by default 1s, or less if mules could pass each other unseen",
			apply: timeTo(func(c *Config) *int64 { return &c.spread.Step }, 1),
		},
		{
			Name: "contact-time", Placeholder: "T",
			Help:  "reach a mule once it has been in range of a carrier for T{time}; by default one step",
			apply: timeTo(func(c *Config) *int64 { return &c.spread.ContactTime }, 0),
		},
		{
			Name: "receive-time", Placeholder: "T",
			Help:  "let a mule pass the message on T{time} after it is reached; at least, and by default, one step",
			apply: timeTo(func(c *Config) *int64 { return &c.spread.ReceiveTime }, 0),
		},
		{
			Name: "carry-time", Placeholder: "T", Default: "never",
			Help: "let the message expire at a mule that has carried it for T{time}, or never",
			apply: func(c *Config, text string) error {
				if strings.EqualFold(text, "never") {
					return nil
				}
				return timeTo(func(c *Config) *int64 { return &c.spread.CarryTime }, 1)(c, text)
			},
		},
		{
			Name: queryArea, Placeholder: "NAME=X,Y,W,H", Repeats: true,
			Help:  "also count the mules in a rectangle; NAME=X,Y,W,H is its name, lowest corner, width and height",
			apply: to(func(c *Config) *[]spread.Area { return &c.spread.Areas }, queryAreas),
		},
	}), group("Patches", Spread, []Setting{
		{
			Name: "patches", Placeholder: "CxR", role: shaping,
			Help: "cut the field into CxR patches that run in parallel; by default they are chosen from the cores",
			apply: func(c *Config, text string) (err error) {
				c.spread.Split.Columns, c.spread.Split.Rows, err = tiles(text)
				return err
			},
		},
		{
			Name: "padding", in: Spread | Peer, Placeholder: "R", role: shaping,
			Help:  "have each patch also simulate R{length} round it, so that it trades borders less often",
			apply: lengthTo(func(c *Config) *float64 { return &c.spread.Split.Padding }),
		},
	}))
}

// The settings that are lists of rectangles.
const (
	obstacle  = "obstacle"
	queryArea = "query-area"
)

// SpreadScenario returns the scenario of manet spread, once its movement is loaded.
func (c *Config) SpreadScenario() spread.Scenario {
	s, common := c.spread, &c.Scenario
	s.Seed, s.Movement, s.Duration, s.Range, s.Loss = common.Seed, common.Network.Movement, common.Duration, common.Range, common.Link.Loss
	return s
}

func sides(text string) (first, second string) {
	first, second, _ = strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	return strings.TrimSpace(first), strings.TrimSpace(second)
}

func tiles(text string) (columns, rows int, err error) {
	across, down := sides(text)
	columns, columnsErr := strconv.Atoi(across)
	rows, rowsErr := strconv.Atoi(down)
	if columnsErr != nil || rowsErr != nil || columns < 1 || rows < 1 || columns > patch.MaxTiles/rows {
		return 0, 0, fmt.Errorf("is %q: it must be columns and rows, such as 2x2, and at most %d in all", text, patch.MaxTiles)
	}
	return columns, rows, nil
}

// rectangle reads X,Y,W,H. A movement file may have places below 0.
func rectangle(text string) (plane.Rect, error) {
	var numbers []float64
	for part := range strings.SplitSeq(text, ",") {
		size, negative := strings.CutPrefix(strings.TrimSpace(part), "-")
		n, err := load.Length().Parse(size)
		if err != nil || n > plane.MaxCoordinate || len(numbers) >= 2 && (negative || n == 0) {
			numbers = nil
			break
		} else if negative {
			n = -n
		}
		numbers = append(numbers, n)
	}
	if len(numbers) != 4 {
		return plane.Rect{}, fmt.Errorf("is %q: it must be the x and y of the lowest corner, then a width and a height above 0", text)
	}
	return plane.Rect{Low: plane.Point{X: numbers[0], Y: numbers[1]}, High: plane.Point{X: numbers[0] + numbers[2], Y: numbers[1] + numbers[3]}}, nil
}

func obstacles(text string) (plane.Obstacles, error) {
	var list []plane.Rect
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		r, err := rectangle(line)
		if err != nil {
			return plane.Obstacles{}, err
		}
		list = append(list, r)
	}
	return plane.NewObstacles(list...), nil
}

const longestName = 60

func queryAreas(text string) (list []spread.Area, err error) {
	keys := map[string]bool{}
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		i := strings.LastIndex(line, "=")
		a := spread.Area{Name: strings.TrimSpace(line[:max(i, 0)])}
		if key := Key(a.Name); key == "" || len(a.Name) > longestName {
			return nil, errors.New("needs a name, with a letter or a digit in it and at most 60 bytes long, as in north=0,500,1000,500")
		} else if keys[key] {
			return nil, fmt.Errorf("%q has a name too like an earlier one's", a.Name)
		}
		if a.Rect, err = rectangle(line[i+1:]); err != nil {
			return nil, fmt.Errorf("%q %w", a.Name, err)
		}
		keys[Key(a.Name)], list = true, append(list, a)
	}
	return list, nil
}

// Key returns a user's name in a form that can be part of a column's or a file's.
func Key(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }), "_")
}
