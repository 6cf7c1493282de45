package load

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"manet/units"
)

// Printed is a number as another program printed it.
type Printed struct {
	Text string
	// Value is NaN where there is no data. Step is what a change of its last digit is worth.
	Value, Step float64
}

// Agrees reports whether a value could have been printed so.
func (p Printed) Agrees(value float64) bool {
	if math.IsNaN(p.Value) || math.IsNaN(value) {
		return math.IsNaN(p.Value) && math.IsNaN(value)
	}
	// A program's own rounding errors show in the last digits of a float.
	return math.Abs(p.Value-value) <= p.Step/2+1e-11*math.Abs(value)
}

// FlowFigures is what another program says of the flow of one sender.
type FlowFigures struct {
	Line, Source int
	// Figures are by their names in manet's own CSV.
	Figures map[string]Printed
}

// figureAliases returns, for each figure, the headings that other programs give it.
func figureAliases() map[string][]string {
	return map[string][]string{
		"source":         {"source_id", "sender", "sender_id", "from", "src"},
		"receiver":       {"receiver_id", "destination", "to", "dest", "dst"},
		"sent":           {"packets_sent"},
		"delivered":      {"packets", "received", "packets_received"},
		"mean_delay":     {"mean", "average", "avg", "average_delay", "avg_delay", "delay"},
		"delay_variance": {"variance", "var"},
		"min_delay":      {"min", "minimum", "minimum_delay"},
		"max_delay":      {"max", "maximum", "maximum_delay"},
		"jitter":         {"mean_jitter"},
	}
}

// Figures reads a CSV with a row for each flow of a classic run. It passes over rows for
// all senders or for none, as manet's own tables have them. The error is [Faults].
func Figures(r io.Reader, name string) (flows []FlowFigures, err error) {
	aliases := figureAliases()
	columns := Columns{
		Optional: append(slices.Sorted(maps.Keys(aliases)), "seed", "partial"), Aliases: aliases, Unit: "ticks",
	}
	lines := map[int]int{}
	err = Table(r, name, columns, func(row Row) error {
		cells, err := figureCells(row, aliases)
		if err != nil || slices.Contains([]string{"all", "total", "-1"}, strings.ToLower(cells["source"])) {
			return err
		}
		flow, err := parseFigures(cells)
		if first := lines[flow.Source]; err == nil && first != 0 {
			return fmt.Errorf("sender %d already has a row, on line %d", flow.Source, first)
		}
		flow.Line, lines[flow.Source] = row.Line, row.Line
		flows = append(flows, flow)
		return err
	})
	return flows, err
}

func figureCells(row Row, figures map[string][]string) (cells map[string]string, err error) {
	cells = map[string]string{}
	for _, name := range row.Columns() {
		if figures[name] == nil {
			continue
		}
		if cells[name], err = row.Number(name); err != nil {
			return nil, fmt.Errorf("%s %w", name, err)
		}
	}
	return cells, nil
}

func parseFigures(cells map[string]string) (flow FlowFigures, err error) {
	source, err := units.Whole(cells["source"])
	if err != nil || len(cells) < 2 {
		return flow, errors.New("a row needs the number of its sender, in the column source, and a figure such as mean_delay")
	}
	flow = FlowFigures{Source: int(source), Figures: map[string]Printed{}}
	for _, name := range slices.Sorted(maps.Keys(cells)) {
		if flow.Figures[name], err = parsePrinted(cells[name]); err != nil {
			return flow, fmt.Errorf("%s %w", name, err)
		}
	}
	delete(flow.Figures, "source")
	return flow, nil
}

func parsePrinted(text string) (Printed, error) {
	value, ok := units.Decimal(text)
	noData := []string{"", "-", "na", "n/a", "nan", "-nan", "null", "none"}
	if value == -1 || slices.Contains(noData, strings.ToLower(text)) {
		return Printed{Text: text, Value: math.NaN()}, nil
	}
	if !ok {
		return Printed{}, fmt.Errorf("is %s: it must be a number, or -1 or empty for no data", units.Quote(text))
	}
	digits, exponent, _ := strings.Cut(strings.ToLower(text), "e")
	_, decimals, _ := strings.Cut(digits, ".")
	power, _ := strconv.Atoi(exponent) // 0 if there is none
	return Printed{text, value, math.Pow10(power - len(decimals))}, nil
}
