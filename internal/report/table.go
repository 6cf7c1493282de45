package report

import (
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"manet/sim"
)

// pageRows is the most rows under one header, since tablewriter holds a table in memory.
const pageRows = 10_000

func (r *Report) writeTable(title string, header []string, rows iter.Seq[[]string]) {
	r.printf("\n%s\n", title)
	var page [][]string
	render := func() {
		table := tablewriter.NewTable(r.out,
			tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{Symbols: tw.NewSymbols(tw.StyleASCII)})),
			tablewriter.WithHeaderAutoFormat(tw.Off),
			tablewriter.WithHeaderAlignment(tw.AlignRight),
			tablewriter.WithRowAlignment(tw.AlignRight),
			tablewriter.WithRowAutoWrap(tw.WrapNone),
			tablewriter.WithTrimSpace(tw.Off),
		)
		table.Header(header)
		for _, row := range page {
			r.keep(table.Append(row))
		}
		r.keep(table.Render())
		r.write(nil) // tablewriter drops the errors of its writes, and the buffer recalls them
		page = page[:0]
	}
	for row := range rows {
		if len(page) == pageRows {
			if render(); r.err != nil {
				return
			}
		}
		page = append(page, row)
	}
	render()
}

// writeRecords prints a table with a row for each record, or nothing if there are none.
func writeRecords[R any](r *Report, title string, header []string, records []R, row func(*R) []string) {
	if len(records) == 0 {
		return
	}
	r.writeTable(title, header, func(yield func([]string) bool) {
		for i := range records {
			if !yield(row(&records[i])) {
				return
			}
		}
	})
}

// writeReceivers lists each receiver's senders, then its own totals.
func (r *Report) writeReceivers(result *sim.Result) {
	heard := slices.DeleteFunc(slices.Clone(result.Flows), func(f sim.FlowResult) bool { return f.Delivered == 0 })
	slices.SortStableFunc(heard, func(a, b sim.FlowResult) int { return a.Receiver - b.Receiver })
	header := []string{"Receiver", "Sender", "Packets", "Mean delay", "Variance", "Min", "Max", "Jitter"}
	r.writeTable("Delay at each receiver, in ticks (-1 is no data)", header, func(yield func([]string) bool) {
		for _, receiver := range result.Receivers {
			n := 0
			for n < len(heard) && heard[n].Receiver == receiver.ID {
				n++
			}
			for _, row := range r.receiverRows(&receiver, heard[:n]) {
				if !yield(row) {
					return
				}
			}
			heard = heard[n:]
		}
	})
}

func (r *Report) receiverRows(receiver *sim.ReceiverResult, heard []sim.FlowResult) (rows [][]string) {
	row := func(sender string, packets float64, d sim.Delay) []string {
		return []string{
			strconv.Itoa(receiver.ID), sender, exact(packets),
			rounded(d.Mean), rounded(d.Variance), exact(d.Min), exact(d.Max), rounded(d.Jitter),
		}
	}
	none := math.NaN()
	unheard := row(noData, none, sim.Delay{Mean: none, Variance: none, Min: none, Max: none, Jitter: none})
	padTo := func(sender int) {
		for r.options.AllSenders && len(rows) < sender {
			rows = append(rows, unheard)
		}
	}
	for _, f := range heard {
		padTo(f.Source - 1)
		rows = append(rows, row(strconv.Itoa(f.Source), float64(f.Delivered), f.Delay))
	}
	padTo(r.scenario.Shape.Senders)
	switch {
	case len(heard) > 0:
		return append(rows, row("all", float64(receiver.Delivered), receiver.Delay))
	case len(rows) == 0:
		return append(rows, unheard)
	default:
		return rows
	}
}
