package report

import (
	"fmt"
	"iter"
	"math"
	"strconv"

	"manet/internal/page"
	"manet/internal/replay"
	"manet/internal/setting"
	"manet/packet"
	"manet/sim"
)

// busiestOnPage is how many of the busiest routers a page lists.
const busiestOnPage = 8

// runPage is the page of a classic run or a network in the making.
type runPage struct {
	*sim.Result
	network bool
	// Delays are shown in unit, which is so many ticks.
	unit  string
	ticks float64
}

// RunPage returns the page of a run that was recorded. paths are those of its first flows.
func RunPage(config *setting.Config, result *sim.Result, delays iter.Seq2[int64, int64], recording *replay.Recording, paths []sim.Path) *page.Page {
	r, heading := runPage{result, false, "ticks", 1}, "Classic run"
	if config.Scenario.Network != nil {
		r, heading = runPage{result, true, "ms", sim.TicksPerSecond / 1e3}, "Network run"
	}
	p := newPage(heading, config.Arguments, result.Seed, !r.network && (config.Files.Input == "" || config.Files.Input == "-"))
	p.Facts, p.Headline, p.Replay, p.Sampling = facts(config.Given()), r.headline(), recording, sampling(recording, 1/unit(&config.Scenario))
	if result.Partial {
		p.Alerts = append(p.Alerts, fmt.Sprintf("Partial result: the run was stopped with %s packets in flight.", readable(float64(result.Total.InFlight))))
	}
	for _, path := range paths {
		p.Flows = append(p.Flows, page.Flow{From: path.Source, To: path.Destination, Route: path.Route})
	}
	load := []page.Card{r.parts(), r.busiest()}
	if result.Total.Delivered < result.Total.Sent || r.network {
		load = append(load, r.fates())
	}
	p.Sections = []page.Section{
		{Title: "Delay", Cards: []page.Card{r.distribution(delays), r.overTime(recording)}},
		{Title: "Load", Cards: load}, {Title: "Flows", Cards: []page.Card{r.flows(len(paths))}},
	}
	return p
}

func (r runPage) headline() []page.Figure {
	t := &r.Total
	figures := []page.Figure{
		{Name: "Delivered", Value: shareText(ratio(&t.Counts)), Unit: readable(float64(t.Delivered)) + " of " + readable(float64(t.Sent))},
		{Name: "Mean delay", Value: readable(t.Delay.Mean / r.ticks), Unit: r.unit},
		{Name: "Median delay", Value: readable(t.Median / r.ticks), Unit: r.unit},
		{Name: "95th percentile", Value: readable(t.P95 / r.ticks), Unit: r.unit},
		{Name: "Jitter", Value: readable(t.Delay.Jitter / r.ticks), Unit: r.unit},
	}
	if !r.network {
		return append(figures, page.Figure{Name: "End time", Value: readable(float64(r.EndTime)), Unit: r.unit})
	}
	return append(figures, page.Figure{Name: "Mean hops", Value: readable(t.MeanHops), Unit: "of a delivered packet"})
}

// sampling says what a replay leaves out, of a run in which nothing takes less time than instant.
func sampling(r *replay.Recording, instant float64) (notes []string) {
	if len(r.IDs) < r.Routers {
		notes = append(notes, fmt.Sprintf("The replay is sampled: it shows %s of the %s routers.", readable(float64(len(r.IDs))), readable(float64(r.Routers))))
	}
	for sight, name := range [packet.Sights]string{"Packets", "Routing packets", "Broadcasts", "Drops"} {
		if r.OneIn[sight] > 1 {
			notes = append(notes, fmt.Sprintf("%s are sampled: 1 in %s is shown.", name, readable(r.OneIn[sight])))
		}
	}
	if len(r.Frames) > 2 && r.Frames[1].Time > instant {
		notes = append(notes, fmt.Sprintf("The field is sampled every %s %s.", exact(r.Frames[1].Time), r.TimeUnit))
	}
	if notes != nil {
		notes = append(notes, "The figures are exact.")
	}
	if len(r.Flights) > 0 {
		notes = append(notes, "A hop too quick to see is drawn more slowly.")
	}
	return notes
}

func (r runPage) parts() page.Card {
	card, t := page.Card{Title: "Where the delay went"}, &r.Total
	if math.IsNaN(t.Parts.Queueing) {
		card.Note = "It is known only for a run that ended and delivered packets."
		return card
	}
	names := []string{"Queueing", "Carrying", "Transmission", "Propagation", "Link delay"}
	for i, part := range []float64{t.Parts.Queueing, t.Parts.Carrying, t.Parts.Transmission, t.Parts.Propagation, t.Parts.Link} {
		if share := part / t.Delay.Mean; part != 0 {
			card.Shares = append(card.Shares, page.Share{Name: names[i], Value: readable(part/r.ticks) + " " + r.unit, Percent: 100 * min(max(share, 0), 1)})
		}
	}
	card.Note = fmt.Sprintf("The parts add up to the mean delay, %s %s.", readable(t.Delay.Mean/r.ticks), r.unit)
	if r.network {
		card.Note += " Queueing includes waiting for a route and for the channel."
	}
	return card
}

func (r runPage) fates() page.Card {
	card, t := page.Card{Title: "What became of the packets"}, &r.Total
	add := func(name string, n int64) {
		if n > 0 {
			card.Shares = append(card.Shares, page.Share{Name: name, Value: readable(float64(n)), Percent: 100 * float64(n) / float64(t.Sent)})
		}
	}
	add("Delivered", t.Delivered)
	for cause, n := range t.Dropped {
		add(title("dropped_"+packet.Cause(cause).String()), n)
	}
	if add("Still in flight", t.InFlight); t.Overhead.Transmissions > 0 {
		card.Note = "Finding routes took " + readable(float64(t.Overhead.Transmissions)) + " more transmissions."
	}
	return card
}

func (r runPage) busiest() page.Card {
	card, router := page.Card{Title: "Busiest mules"}, "Mule"
	if r.network {
		card.Title, router = "Busiest nodes", "Node"
	}
	loads := busiest(r.Result, busiestOnPage)
	for _, l := range loads {
		card.Shares = append(card.Shares, page.Share{
			Name: router + " " + strconv.Itoa(l.id), Value: fmt.Sprintf("%s (%s)", readable(float64(l.transmissions)), readable(float64(l.maxQueue))),
			Percent: 100 * float64(l.transmissions) / float64(max(loads[0].transmissions, 1)),
		})
	}
	if card.Note = "Transmissions and, in brackets, the longest queue in packets."; len(loads) == 0 {
		card.Note = "None transmitted."
	}
	return card
}

func (r runPage) flows(shown int) page.Card {
	in := "\n(" + r.unit + ")"
	table := &page.Table{OfFlows: true, Header: []string{"From", "To", "Sent", "Delivered", "Ratio", "Mean delay" + in, "Max delay" + in, "Jitter" + in}}
	if r.network {
		table.Header = append(table.Header, "Hops", "Throughput\n(bit/s)")
	}
	for i := range r.Flows[:shown] {
		f := &r.Flows[i]
		table.Rows = append(table.Rows, []page.Cell{
			idCell(f.Source), idCell(f.Receiver), numberCell(f.Sent), numberCell(f.Delivered), sortable(shareText(ratio(&f.Counts)), ratio(&f.Counts)),
			numberCell(f.Delay.Mean / r.ticks), numberCell(f.Delay.Max / r.ticks), numberCell(f.Delay.Jitter / r.ticks),
			numberCell(f.MeanHops), numberCell(f.Throughput),
		}[:len(table.Header)])
	}
	card := page.Card{Wide: true, Table: table}
	if shown < len(r.Flows) {
		card.Note = fmt.Sprintf("These are the first %s of %s flows. --format csv lists them all.", readable(float64(shown)), readable(float64(len(r.Flows))))
	}
	return card
}
