package results

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"manet/figure"
	"manet/internal/page"
	"manet/internal/replay"
	"manet/internal/report"
	"manet/packet"
	"manet/sim"
)

// runPage makes what the pages of the classic run and of a network share.
type runPage struct {
	*packets
	*sim.Result
	recording *replay.Recording
	// router is what they are called.
	router string
}

// idCell returns a router's number, after its name if it has one.
func (r runPage) idCell(id int) page.Cell { return page.Cell{Text: r.roster.label(id)} }

// start returns the page with its headline, its replay and its delays.
func (r runPage) start(title string, delays iter.Seq2[int64, int64], paths []sim.Path) *page.Page {
	t := &r.Total
	p := report.NewPage(title, r.config.Arguments, r.Seed)
	p.Facts = report.Facts(r.config.Given())
	p.Replay = &page.Replay{Recording: r.recording, Router: report.Title(r.router), Peaks: r.peaks()}
	p.Replay.Sampling = sampling(r.recording, 1/r.clock.ticks)
	p.Alerts = slices.Clone(r.config.MovementNotes)
	if r.Partial {
		inFlight := report.Readable(t.InFlight)
		p.Alerts = append(p.Alerts, "Partial result: the run was stopped with "+inFlight+" packets in flight.")
	}
	for _, path := range paths {
		name := r.roster.label(int(path.Source)) + " → " + r.roster.label(int(path.Destination))
		p.Replay.Flows = append(p.Replay.Flows, page.Flow{Name: name, To: path.Destination, Route: path.Route})
	}
	delay := func(name string, ticks float64) page.Figure {
		return page.Figure{Name: name, Value: report.Readable(ticks / r.shown.ticks), Unit: r.shown.unit}
	}
	p.Headline = []page.Figure{
		{
			Name:  "Delivered",
			Value: report.ShareCell(ratio(&t.Counts)).Text,
			Unit:  report.Readable(t.Delivered) + " of " + report.Readable(t.Sent),
		},
		delay("Mean delay", t.Delay.Mean),
		delay("Median delay", t.Median),
		delay("95th percentile", t.P95),
	}
	if !math.IsNaN(t.Delay.Jitter) {
		p.Headline = append(p.Headline, delay("Jitter", t.Delay.Jitter))
	}
	if t.Delivered == 0 {
		p.Add(page.Section{Title: "Delay", Note: "No packet was delivered."})
	} else {
		p.Add(page.Section{Title: "Delay", Cards: []page.Card{
			r.distribution(delays), r.overTime(), r.deliveryByDelay(delays), r.whereDelayWent(),
		}})
	}
	p.Add(r.losses())
	p.Add(page.Section{Title: "Load", Cards: []page.Card{r.busiest(), r.longestQueues()}})
	return p
}

func headlineOf(f figure.Figure) page.Figure {
	return page.Figure{Name: report.Title(f.Name), Value: report.Readable(f.Value), Unit: f.Unit}
}

// figureSection returns a table of the figures of some models, which may be none.
func figureSection(list figures) page.Section {
	if len(list) == 0 {
		return page.Section{}
	}
	table := &page.Table{Header: []string{"Figure", "Value", "Unit"}, Naming: 1}
	for _, f := range list {
		table.Add("", page.Cell{Text: report.Title(f.Column())}, report.NumberCell(f.Value), page.Cell{Text: f.Unit})
	}
	return page.Section{Title: "What the models counted", Cards: []page.Card{{File: "figures", Table: table}}}
}

// sampling says what a replay leaves out, of a run in which nothing takes less time than instant.
func sampling(r *replay.Recording, instant float64) []string {
	notes := []string{"The counters are exact at the time on the clock."}
	widest := 0.0
	for i := 1; i < len(r.Frames); i++ {
		widest = max(widest, r.Frames[i].Time-r.Frames[i-1].Time)
	}
	if widest > 1.5*instant {
		notes = append(notes, fmt.Sprintf("The field is drawn from snapshots up to %s %s apart.",
			strconv.FormatFloat(widest, 'g', 6, 64), r.TimeUnit))
	}
	if len(r.IDs) < r.Routers {
		notes = append(notes, fmt.Sprintf("It is sampled: it shows %s of the %s routers.",
			report.Readable(len(r.IDs)), report.Readable(r.Routers)))
	}
	sampled := func(what string, oneIn float64) {
		if oneIn > 1 {
			notes = append(notes, fmt.Sprintf("%s are sampled: 1 in %s is drawn.", what, report.Readable(oneIn)))
		}
	}
	for sight, name := range [packet.Sights]string{"Packets", "Routing packets", "Broadcasts", "Drops"} {
		if !r.Carries || sight == int(packet.DataHop) {
			sampled(name, r.OneIn[sight])
		}
	}
	sampled("Contacts", float64(r.ContactsOneIn))
	if r.Placeless {
		notes = append(notes, "A trace of contacts has no places, so the nodes stand in a circle.")
	}
	if len(r.Flights) > 0 {
		notes = append(notes, "A hop too quick to see is drawn more slowly.")
	}
	return notes
}

// flowColumn is a column of the table of flows.
type flowColumn struct {
	heading string
	value   func(*sim.FlowResult) float64
	cell    func(float64) page.Cell
}

// flows lists them, with some more columns. The first so many are in the replay.
func (r runPage) flows(inReplay int, more ...flowColumn) page.Section {
	type flow = *sim.FlowResult
	in, number := "\n("+r.shown.unit+")", report.NumberCell[float64]
	id := func(v float64) page.Cell { return r.idCell(int(v)) }
	columns := append([]flowColumn{
		{"From", func(f flow) float64 { return float64(f.Source) }, id},
		{"To", func(f flow) float64 { return float64(f.Receiver) }, id},
		{"Sent", func(f flow) float64 { return float64(f.Sent) }, number},
		{"Delivered", func(f flow) float64 { return float64(f.Delivered) }, number},
		{"Ratio", func(f flow) float64 { return ratio(&f.Counts) }, report.ShareCell},
		{"Mean delay" + in, func(f flow) float64 { return f.Delay.Mean / r.shown.ticks }, number},
		{"Max delay" + in, func(f flow) float64 { return f.Delay.Max / r.shown.ticks }, number},
		{"Jitter" + in, func(f flow) float64 { return f.Delay.Jitter / r.shown.ticks }, number},
	}, more...)
	table := &page.Table{Naming: 2}
	for _, c := range columns {
		table.Header = append(table.Header, c.heading)
	}
	rows, note := report.TellingRows(len(r.Flows), len(columns), func(row, column int) float64 {
		return columns[column].value(&r.Flows[row])
	})
	for _, i := range rows {
		var cells []page.Cell
		for _, c := range columns {
			cells = append(cells, c.cell(c.value(&r.Flows[i])))
		}
		show := ""
		if i < inReplay {
			show = "flow=" + strconv.Itoa(i+1)
		}
		table.Add(show, cells...)
	}
	if inReplay < len(r.Flows) {
		note += " The replay has the routes of the first " + report.Readable(inReplay) + " flows."
	}
	return page.Section{Title: "Flows", Cards: []page.Card{{File: "flows", Wide: true, Table: table, Note: note}}}
}
