package study

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"manet/units"

	"golang.org/x/text/unicode/norm"
)

// Grid is the points of a study.
type Grid struct {
	// Axes tell the points apart, and Details the cases that are pooled in one.
	Axes    []Column `json:"axes"`
	Details []Column `json:"details,omitempty"`
	Points  []Point  `json:"points"`
}

// Column is a setting that changes in a study, or a label.
type Column struct {
	Name  string `json:"name"`
	Unit  string `json:"unit,omitempty"`
	Label bool   `json:"label,omitempty"`
	File  bool   `json:"file,omitempty"`
}

// Point is a value on each axis, as the user wrote it, and the cases that are run there.
type Point struct {
	Values []string `json:"values"`
	Cases  []Case   `json:"cases"`
}

// Case is one way to run a point, with a value for each of the details.
type Case struct {
	Values []string `json:"values,omitempty"`
}

// Number returns a value in the column's unit, if it is a number.
// A label has a unit only if it is named after a setting.
func (c Column) Number(text string) (float64, bool) {
	text = units.TrimCount(text, c.Unit)
	number, unit := units.SplitShare(text)
	n, ok := units.Decimal(number)
	quantity, known := units.In(c.Unit)
	switch {
	case c.File || !ok:
		return 0, false
	case unit == "" || strings.EqualFold(unit, c.Unit):
		return n, true
	case c.Unit == "dBm":
		var err error
		if n, err = units.DBm(text); err != nil {
			return 0, false
		}
	case c.Unit == "bytes":
		bytes, err := units.Bytes(text)
		return float64(bytes), err == nil
	case unit == "%":
		n /= 100
	case !known:
		return 0, false
	default:
		var err error
		if n, err = quantity.Parse(text); err != nil {
			return 0, false
		}
	}
	return units.Decimal(strconv.FormatFloat(n, 'g', 15, 64)) // 9ms is 0.009, not 0.009000000000000001
}

// Plain returns a number with no unit on it, and other text as it is.
func (c Column) Plain(text string) string {
	if _, err := strconv.ParseInt(text, 10, 64); err == nil && text[0] != '0' && text[0] != '+' {
		return text // a float would round one of 16 digits
	} else if n, ok := c.Number(text); ok {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return text
}

// Canonical returns one form for the ways to write a value.
func (c Column) Canonical(text string) string {
	if c.File {
		return text
	}
	return strings.ToLower(norm.NFKC.String(c.Plain(text)))
}

// Canonical returns what must be equal in two grids of the same runs.
func (g *Grid) Canonical() (rows [][]string) {
	columns := slices.Concat(g.Axes, g.Details)
	for _, p := range g.Points {
		for _, c := range p.Cases {
			row := slices.Concat(p.Values, c.Values)
			for i, column := range columns {
				row[i] = string([]rune(column.Name + "=" + column.Canonical(row[i]))) // as JSON keeps bytes that are not UTF-8
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// ValuesOn returns the different values on an axis, as they were first written,
// and the place among them of each point's.
func (g *Grid) ValuesOn(axis int) (values []string, places []int) {
	seen := map[string]int{}
	for _, p := range g.Points {
		key := g.Axes[axis].Canonical(p.Values[axis])
		if _, known := seen[key]; !known {
			seen[key] = len(values)
			values = append(values, p.Values[axis])
		}
		places = append(places, seen[key])
	}
	return values, places
}

// Where names a case of a point, to go before a message. It is empty if nothing is varied.
func (g *Grid) Where(point, row int) string {
	p := &g.Points[point]
	var pairs []string
	columns := slices.Concat(g.Axes, g.Details)
	for i, text := range slices.Concat(p.Values, p.Cases[row].Values) {
		if text != "" {
			pairs = append(pairs, columns[i].Name+"="+text)
		}
	}
	if pairs == nil {
		return ""
	}
	return "at " + strings.Join(pairs, " ") + ": "
}

// Key returns a user's name in a form that can be part of a column's or a file's.
func Key(name string) string {
	separates := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), separates), "_")
}
