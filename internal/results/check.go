package results

import (
	"cmp"
	"math"
	"slices"

	"manet/figure"
	"manet/internal/report"
	"manet/sim"
	"manet/sim/load"
)

// Comparison is another program's figures of a classic run, beside manet's.
type Comparison struct {
	Differences []Difference
	// Compared counts the figures.
	Compared int
}

// Difference is a figure that disagrees, or a flow that only one of the two has.
type Difference struct {
	Source       int
	Figure       string
	Theirs, Ours string
	hint         string
}

// Compare sets each flow's printed figures beside those of a result.
func Compare(theirs []load.FlowFigures, r *sim.Result) (c Comparison) {
	ours := map[int]*sim.FlowResult{}
	for i := range r.Flows {
		ours[r.Flows[i].Source] = &r.Flows[i]
	}
	m := measures{clock: clock{"ticks", 1}}
	for _, row := range theirs {
		flow := ours[row.Source]
		delete(ours, row.Source)
		if flow == nil {
			c.addStranger(row)
			continue
		}
		for _, f := range m.appendFlow(nil, flow) {
			printed, given := row.Figures[f.Name]
			if given {
				c.Compared++
			}
			if given && !printed.Agrees(f.Value) {
				c.Differences = append(c.Differences, Difference{
					row.Source, f.Name, cmp.Or(printed.Text, "empty"), beside(printed, f.Value), hint(printed, f, flow.Delivered),
				})
			}
		}
	}
	for source, flow := range ours {
		if flow.Sent > 0 {
			c.Differences = append(c.Differences, Difference{Source: source, Figure: "a row", Theirs: "none", Ours: "one"})
		}
	}
	slices.SortStableFunc(c.Differences, func(a, b Difference) int { return a.Source - b.Source })
	return c
}

// beside shows a value with two more decimals than the number that it is compared with.
func beside(printed load.Printed, value float64) string {
	if printed.Step > 0 && printed.Step <= 1 {
		scale := math.Round(100 / printed.Step)
		value = math.Round(value*scale) / scale
	}
	return report.Exact(value)
}

// addStranger takes a row for a sender with no line of input, which is right if it has no data.
func (c *Comparison) addStranger(row load.FlowFigures) {
	for name, printed := range row.Figures {
		if name != "receiver" && printed.Value > 0 {
			c.Differences = append(c.Differences, Difference{Source: row.Source, Figure: "a row", Theirs: "one", Ours: "none"})
			return
		}
	}
}

// hint names a usual slip that would give the printed number.
func hint(printed load.Printed, f figure.Figure, packets int64) string {
	n := float64(packets)
	switch {
	case f.Name == "delay_variance" && (printed.Agrees(f.Value*(n-1)/n) || n == 1 && printed.Value == 0):
		return "divided by n, not n-1"
	case f.Name == "delay_variance" && printed.Agrees(math.Sqrt(f.Value)):
		return "the standard deviation"
	case f.Unit != "" && f.Unit != figure.Packets && printed.Agrees(f.Value-printed.Step/2):
		return "cut off, not rounded"
	}
	return ""
}

// Print writes the comparison as a table.
func (c *Comparison) Print(out *report.Report) error {
	if len(c.Differences) == 0 {
		out.Printf("All %d figures agree with manet's, within the digits that they were printed with.\n", c.Compared)
		return out.Flush()
	}
	out.Printf("%d figures were compared, within the digits that they were printed with.\n", c.Compared)
	header := []string{"Sender", "Figure", "In the file", "manet", "Could be"}
	report.Table(out, "Differences (-1 is no data)", header, c.Differences, func(d *Difference) []string {
		return []string{report.Exact(d.Source), d.Figure, d.Theirs, d.Ours, d.hint}
	})
	return out.Flush()
}
