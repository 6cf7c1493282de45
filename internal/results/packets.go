package results

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"manet/field"
	"manet/figure"
	"manet/internal/page"
	"manet/internal/replay"
	"manet/internal/report"
	"manet/internal/setting"
	"manet/sim"
)

// Run is the report of a run of packets, whether classic or of a network.
type Run interface {
	// Begin prints what comes before the first tick, Frame the field after a movement, and End the result.
	Begin(*sim.Simulation) error
	Frame(tick int64, grid *field.Grid) error
	End(*sim.Result) error
	// Summary appends the figures that a study keeps of a result.
	Summary(figures, *sim.Result) figures
	Headlines() []string
	// Page returns the page of a run that was recorded. paths are those of its first flows.
	Page(r *sim.Result, delays iter.Seq2[int64, int64], recording *replay.Recording, paths []sim.Path) *page.Page
}

// NewRun returns the report of a configuration's scenario. out may be nil if nothing is to be printed.
func NewRun(out *report.Report, config *setting.Config) Run {
	if config.Scenario.Network != nil {
		return newNetwork(out, config)
	}
	return newClassic(out, config)
}

// packets is what the two kinds share.
type packets struct {
	*report.Report
	measures
	config *setting.Config
	roster *roster // nil for a classic run
}

// header starts the JSON of any run.
func header(seed uint64, timeUnit string, partial bool) report.Object {
	return report.Object{}.
		With("schema", report.Schema).
		With("seed", seed).
		With("time_unit", timeUnit).
		With("partial", partial)
}

// hasHeading reports whether anything is printed before the run.
func (p *packets) hasHeading() bool {
	return p.config.Report.Format == setting.Table && !p.config.Report.Summary
}

func (p *packets) printLinkFlags() {
	if len(p.config.LinkFlags) > 0 {
		p.Printf("Links: %s\n", strings.Join(p.config.LinkFlags, " "))
	}
}

// time shows ticks in the unit of the tables.
func (p *packets) time(ticks float64) string { return report.Rounded(ticks / p.shown.ticks) }

// printOverall prints the figures of all flows. percentile shows a delay, and end is the end time.
func (p *packets) printOverall(r *sim.Result, percentile func(float64) string, end string) {
	t := &r.Total
	if r.Partial {
		p.Printf("PARTIAL RESULT: the run was stopped at time %s, with %d packets in flight.\n", end, t.InFlight)
	}
	p.Printf("Packets:       %d sent, %d delivered\n", t.Sent, t.Delivered)
	if p.imperfect {
		p.Printf("Delivered:     %s of those sent%s\n", report.Percent(ratio(&t.Counts)), p.describeFate(t))
		p.Printf("Dropped:       %d%s\n", t.Dropped.Sum(), p.byCause(t.Dropped))
		p.Printf("In flight:     %d\n", t.InFlight)
	}
	p.Printf("Average delay: %s %s\n", p.time(t.Delay.Mean), p.shown.unit)
	if p.imperfect {
		p.Printf("  made up of:  %s\n", p.describeParts(&t.Parts))
	}
	p.Printf("Percentiles:   median %s, 95th %s, 99th %s\n", percentile(t.Median), percentile(t.P95), percentile(t.P99))
	if !p.carries || !math.IsNaN(t.Delay.Jitter) { // single messages have none
		p.Printf("Jitter:        %s %s\n", p.time(t.Delay.Jitter), p.shown.unit)
	}
}

// describeFate follows the share that was delivered.
func (p *packets) describeFate(t *sim.Total) string {
	switch routed := t.Count(sim.RoutedDeliveryRatio.Name); {
	case p.network && onlyBeacons(&p.config.Scenario):
		return " were heard by at least one node"
	case !math.IsNaN(routed):
		return ", beacons too, and " + report.Percent(routed) + " of those routed"
	case p.carries && t.OutOfOrder == 0:
		return ""
	}
	return fmt.Sprintf(", %d of them out of order", t.OutOfOrder)
}

func (p *packets) describeParts(of *sim.Parts) string {
	if p.carries {
		return "carrying " + p.time(of.Carrying) + ", transmission " + p.time(of.Transmission)
	}
	var parts []string
	for _, part := range p.delayParts(of) {
		parts = append(parts, part.words+" "+p.time(part.ticks))
	}
	// The last four have a line of their own, if there are more waits than one.
	waits, rest := parts[:len(parts)-4], parts[len(parts)-4:]
	gap := " "
	if len(waits) > 1 {
		gap = "\n               "
	}
	return strings.Join(waits, ", ") + "," + gap + strings.Join(rest, ", ")
}

func (p *packets) printEnd(r *sim.Result, end string) {
	p.Printf("End time:      %s\n", end)
	if r.Total.LinksOverTarget > 0 {
		p.Printf("Movement alone exceeds the target jitter on %d of the links.\n", r.Total.LinksOverTarget)
	}
}

func (p *packets) byCause(dropped sim.Drops) string {
	var causes []string
	for _, cause := range p.causes {
		if dropped[cause] > 0 {
			causes = append(causes, fmt.Sprint(dropped[cause], " ", cause))
		}
	}
	if causes == nil {
		return ""
	}
	return " (" + strings.Join(causes, ", ") + ")"
}

// printFigures gives each of a model's figures a line.
func printFigures(out *report.Report, width int, list figures) {
	for _, f := range list {
		value := report.Rounded(f.Value)
		if f.Value == float64(int64(f.Value)) || f.Unit == figure.Bytes {
			value = report.Exact(math.Round(f.Value))
		}
		value = strings.TrimSpace(strings.TrimSuffix(value+" "+f.Unit, " count"))
		out.Printf("%-*s %s\n", width, report.Title(f.Column())+":", value)
	}
}

// routerLoad is how busy a router was.
type routerLoad struct {
	id                      int
	transmissions, maxQueue int64
}

// busiest returns the mules or nodes that transmitted most.
func busiest(r *sim.Result, most int) (loads []routerLoad) {
	add := func(l routerLoad) {
		i, _ := slices.BinarySearchFunc(loads, l, func(a, b routerLoad) int {
			return cmp.Or(cmp.Compare(b.transmissions, a.transmissions), cmp.Compare(b.maxQueue, a.maxQueue), a.id-b.id)
		})
		if i < most && l.transmissions+l.maxQueue > 0 {
			loads = slices.Insert(loads[:min(len(loads), most-1)], i, l)
		}
	}
	for _, m := range r.Mules {
		add(routerLoad{m.ID, m.Forwarded, m.MaxQueue})
	}
	for _, n := range r.Nodes {
		add(routerLoad{n.ID, n.Transmissions, n.MaxQueue})
	}
	return loads
}

func (p *packets) printBusiest(r *sim.Result, title string, header ...string) {
	const shown = 5
	report.Table(p.Report, title, header, busiest(r, shown), func(l *routerLoad) []string {
		return []string{p.roster.label(l.id), report.Exact(l.transmissions), report.Exact(l.maxQueue)}
	})
}

func (p *packets) printLinks(r *sim.Result) {
	header := []string{"From", "To", "Sent", "Lost", "Loss", "Jitter"}
	if r.Total.LinksOverTarget > 0 {
		header = append(header, "Over target")
	}
	report.Table(p.Report, "Links", header, r.Links, func(l *sim.LinkResult) []string {
		over := ""
		if l.OverTarget {
			over = "movement gives " + p.time(l.MovementJitter)
		}
		return []string{
			p.roster.label(l.From), p.roster.label(l.To), report.Exact(l.Sent), report.Exact(l.Lost),
			report.Percent(float64(l.Lost) / float64(l.Sent)), p.time(l.Jitter), over,
		}[:len(header)]
	})
}
