package results

import (
	"fmt"
	"math"
	"slices"

	"manet/field"
	"manet/figure"
	"manet/internal/report"
	"manet/internal/setting"
	"manet/sim"
)

// widestReadable is the largest dimension that is drawn in full by default.
const widestReadable = 200

// classic is the report of the classic run.
type classic struct {
	packets
	drawer *field.Drawer // nil if the field is not drawn
}

func newClassic(out *report.Report, config *setting.Config) *classic {
	headlines := []string{"mean_delay", "p95_delay", "jitter"}
	if config.Scenario.Imperfect() {
		headlines = []string{"mean_delay", "delivery_ratio", "p95_delay"}
	}
	ticks := clock{"ticks", 1}
	m := newMeasures(&config.Scenario, ticks, ticks, sim.ClassicCauses(), headlines...)
	return &classic{packets: packets{out, m, config, nil}}
}

func (c *classic) Summary(f figures, r *sim.Result) figures {
	return append(c.appendTotals(f, &r.Total, nil), c.clock.figure("end_time", float64(r.EndTime)))
}

func (c *classic) Begin(run *sim.Simulation) error {
	if !c.hasHeading() {
		return nil
	}
	sc, how := &c.config.Scenario, c.config.Report.Field
	if how != setting.FieldNone {
		c.drawer = field.NewDrawer(run.Grid(), how == setting.FieldAuto && sc.Shape.Dimension > widestReadable)
	}
	radios := report.Exact(sc.Radios)
	if sc.Radios == sim.UnlimitedRadios {
		radios = "unlimited"
	}
	c.Printf("Sources: %d   Receivers: %d   Mules: %d   Dimension: %d   Radios: %s   Seed: %d\n",
		sc.Shape.Senders, sc.Shape.Receivers, sc.Shape.Mules, sc.Shape.Dimension, radios, sc.Seed)
	c.printLinkFlags()
	c.printField("Starting field")
	return c.Flush()
}

func (c *classic) Frame(tick int64, _ *field.Grid) error {
	c.printField(fmt.Sprint("Tick ", tick))
	return c.Err()
}

func (c *classic) printField(title string) {
	if c.drawer != nil {
		c.Printf("\n%s\n", title)
		_ = c.drawer.Draw(c.Report) // the report keeps the error
	}
}

func (c *classic) End(r *sim.Result) error {
	d := report.Document{Seed: r.Seed, Partial: r.Partial, Text: func() { c.printTables(r) }}
	total := c.appendTotals(nil, &r.Total, nil)
	d.JSON = header(r.Seed, "tick", r.Partial).With("end_time", r.EndTime).With("total", total)
	if c.config.Report.Summary {
		d.CSV = report.OneRecord(c.Summary(nil, r))
		return c.Print(d)
	}
	d.CSV = report.RecordsOf(r.Flows, c.appendFlow)
	d.JSON = d.JSON.With("flows", d.CSV).
		With("receivers", report.RecordsOf(r.Receivers, c.appendReceiver)).
		With("mules", report.RecordsOf(r.Mules, appendMule))
	if c.imperfect {
		d.JSON = d.JSON.With("links", report.RecordsOf(r.Links, c.appendLink))
	}
	return c.Print(d)
}

func (c *classic) appendReceiver(f figures, r *sim.ReceiverResult) figures {
	f = append(f, figure.New("id", "", r.ID), figure.New("delivered", figure.Packets, r.Delivered))
	return c.appendDelay(f, &r.Delay)
}

func appendMule(f figures, m *sim.MuleResult) figures {
	return append(f,
		figure.New("id", "", m.ID),
		figure.New("x", "cells", m.Place.X),
		figure.New("y", "cells", m.Place.Y),
		figure.New("forwarded", figure.Packets, m.Forwarded),
		figure.New("max_queue", figure.Packets, m.MaxQueue),
	)
}

func (c *classic) printTables(r *sim.Result) {
	if c.config.Report.Summary {
		c.Printf("Seed: %d\n", r.Seed)
	} else {
		c.printReceivers(r)
		if c.imperfect {
			c.printFates(r.Flows)
			c.printBusiest(r, "Busiest mules", "Mule", "Forwarded", "Max queue")
			c.printLinks(r)
		}
		c.Printf("\n")
	}
	c.printOverall(r, report.Exact, report.Exact(r.EndTime))
	c.printEnd(r, report.Exact(r.EndTime))
	if t := &r.Total; t.Parts.Queueing > 0 {
		c.Printf("Waiting at mules was %s of the delay. "+
			"--radios unlimited gives the 2014 program's timing.\n",
			report.Percent(t.Parts.Queueing/t.Delay.Mean))
	}
	c.printField("Final field")
}

// printFates lists what became of each flow's packets, which a receiver's table cannot show.
func (c *classic) printFates(flows []sim.FlowResult) {
	header := []string{"Sender", "Receiver", "Sent", "Delivered", "Dropped", "In flight", "Out of order"}
	report.Table(c.Report, "Packets of each sender", header, flows, func(f *sim.FlowResult) (row []string) {
		cells := []int64{int64(f.Source), int64(f.Receiver), f.Sent, f.Delivered, f.Dropped.Sum(), f.InFlight, f.OutOfOrder}
		for _, n := range cells {
			row = append(row, report.Exact(n))
		}
		return row
	})
}

// printReceivers lists each receiver's senders, then its own totals.
func (c *classic) printReceivers(result *sim.Result) {
	heard := slices.DeleteFunc(slices.Clone(result.Flows), func(f sim.FlowResult) bool { return f.Delivered == 0 })
	slices.SortStableFunc(heard, func(a, b sim.FlowResult) int { return a.Receiver - b.Receiver })
	header := []string{"Receiver", "Sender", "Packets", "Mean delay", "Variance", "Min", "Max", "Jitter"}
	c.Rows("Delay at each receiver, in ticks (-1 is no data)", header, func(yield func([]string) bool) {
		for _, receiver := range result.Receivers {
			n := 0
			for n < len(heard) && heard[n].Receiver == receiver.ID {
				n++
			}
			for _, row := range c.receiverRows(&receiver, heard[:n]) {
				if !yield(row) {
					return
				}
			}
			heard = heard[n:]
		}
	})
}

func (c *classic) receiverRows(receiver *sim.ReceiverResult, heard []sim.FlowResult) (rows [][]string) {
	row := func(sender string, packets float64, d sim.Delay) []string {
		return []string{
			report.Exact(receiver.ID), sender, report.Exact(packets),
			report.Rounded(d.Mean), report.Rounded(d.Variance),
			report.Exact(d.Min), report.Exact(d.Max), report.Rounded(d.Jitter),
		}
	}
	none := math.NaN()
	unheard := row(report.NoData, none, sim.Delay{Mean: none, Variance: none, Min: none, Max: none, Jitter: none})
	padTo := func(sender int) {
		for c.config.Report.AllSenders && len(rows) < sender {
			rows = append(rows, unheard)
		}
	}
	for _, f := range heard {
		padTo(f.Source - 1)
		rows = append(rows, row(report.Exact(f.Source), float64(f.Delivered), f.Delay))
	}
	padTo(c.config.Scenario.Shape.Senders)
	switch {
	case len(heard) > 0:
		return append(rows, row("all", float64(receiver.Delivered), receiver.Delay))
	case len(rows) == 0:
		return append(rows, unheard)
	default:
		return rows
	}
}
