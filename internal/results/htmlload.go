package results

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"manet/internal/chart"
	"manet/internal/page"
	"manet/internal/replay"
	"manet/internal/report"
	"manet/packet"
)

// routersOnPage is how many routers a page lists as the busiest, or the like.
const routersOnPage = 8

// barCell returns a cell of a number, shaded by its share of a whole.
func barCell[T int64 | float64](v, whole T) page.Cell {
	cell := report.NumberCell(v)
	cell.Bar = 100 * float64(v) / float64(whole)
	return cell
}

func (r runPage) busiest() page.Card {
	card := page.Card{Title: "Busiest " + r.router + "s"}
	loads := busiest(r.Result, routersOnPage)
	if len(loads) == 0 {
		card.Note = "None transmitted."
		return card
	}
	card.Table = &page.Table{Header: []string{report.Title(r.router), "Transmissions", "Longest queue"}, Naming: 1}
	if r.recording.Carries {
		card.Table.Header[1], card.Table.Header[2] = "Transfers begun", "Most held"
	}
	for _, l := range loads {
		card.Table.Add("", r.idCell(l.id), barCell(l.transmissions, loads[0].transmissions), report.NumberCell(l.maxQueue))
	}
	return card
}

// peaks returns the longest queues, which the frames of the replay may all have missed.
func (r runPage) peaks() (peaks []page.Peak) {
	add := func(id int, length int64) {
		i, _ := slices.BinarySearchFunc(peaks, length, func(p page.Peak, length int64) int {
			return cmp.Or(cmp.Compare(length, p.Length), -1)
		})
		if i < routersOnPage && length > 0 {
			peaks = slices.Insert(peaks[:min(len(peaks), routersOnPage-1)], i, page.Peak{ID: int32(id), Length: length})
		}
	}
	for _, m := range r.Mules {
		add(m.ID, m.MaxQueue)
	}
	for _, n := range r.Nodes {
		add(n.ID, n.MaxQueue)
	}
	for i, p := range peaks {
		if when := r.peakTime(p); !math.IsNaN(when) {
			peaks[i].When = humanize.Commaf(math.Round(when*1e3) / 1e3)
		}
	}
	return peaks
}

// peakTime returns a time at which a queue was at its peak. If the run did not note one, a frame may have seen it.
func (r runPage) peakTime(p page.Peak) float64 {
	when := r.recording.PeakTime(p.ID)
	if i, shown := slices.BinarySearch(r.recording.IDs, p.ID); shown && math.IsNaN(when) {
		for _, frame := range slices.Backward(r.recording.Frames) {
			if int64(frame.Marks[i].Queue) == p.Length {
				return frame.Time
			}
		}
	}
	return when
}

func (r runPage) longestQueues() page.Card {
	card := page.Card{Title: "Longest queues"}
	if r.recording.Carries {
		card.Title = "Fullest buffers"
	}
	peaks := r.peaks()
	if peaks == nil {
		card.Note = "No packet waited in the queue of a " + r.router + "."
		return card
	}
	header := []string{report.Title(r.router), "Packets", "At (" + r.recording.TimeUnit + ")"}
	card.Table = &page.Table{Header: header, Naming: 1}
	for _, p := range peaks {
		when, show := r.peakTime(p), fmt.Sprint("router=", p.ID)
		if p.When != "" {
			show += "&t=" + report.Exact(when)
		}
		at := report.Sortable(cmp.Or(p.When, "–"), when)
		card.Table.Add(show, r.idCell(int(p.ID)), barCell(p.Length, peaks[0].Length), at)
	}
	return card
}

// losses says why packets were not delivered, when and where.
func (r runPage) losses() page.Section {
	section := page.Section{Title: "Losses"}
	if t := &r.Total; t.Delivered < t.Sent {
		section.Cards = append(section.Cards, r.fates())
	}
	if r.recording.Causes != nil {
		section.Cards = append(section.Cards, r.dropsOverTime(), r.dropsByRouter())
	}
	return section
}

func causeName(cause packet.Cause) string { return strings.ReplaceAll(string(cause), "_", " ") }

func (r runPage) fates() page.Card {
	t := &r.Total
	table := &page.Table{Header: []string{"Fate", "Packets", "Share"}, Naming: 1}
	add := func(name string, n int64) {
		if n > 0 {
			table.Add("", page.Cell{Text: name}, barCell(n, t.Sent), report.ShareCell(float64(n)/float64(t.Sent)))
		}
	}
	add("Delivered", t.Delivered)
	for _, cause := range r.causes {
		add(report.Title("dropped_"+string(cause)), t.Dropped[cause])
	}
	add("Still in flight", t.InFlight)
	return page.Card{Title: "What became of the packets", Table: table}
}

// gaugeOverTime returns a line through some of the readings.
func (r runPage) gaugeOverTime(gauge int) (points []chart.Point) {
	readings := r.recording.Readings
	for _, i := range everyAndLast(len(readings), int(chart.RoundUp(max(float64(len(readings))/timePoints, 1)))) {
		points = append(points, chart.Exactly(readings[i].Time, readings[i].Gauges[gauge]))
	}
	return points
}

func (r runPage) timeChart(y string, series ...chart.Series) *chart.Chart {
	return &chart.Chart{X: "Time (" + r.recording.TimeUnit + ")", Y: y, FromZero: true, Series: series}
}

func (r runPage) dropsOverTime() page.Card {
	c := r.timeChart("Packets dropped so far")
	for i, cause := range r.recording.Causes {
		points := r.gaugeOverTime(len(r.recording.Gauges) + i)
		// The styles have the colours of the drops on the field.
		c.Series = append(c.Series, chart.Series{Name: causeName(cause), Style: i + 1, Points: points})
	}
	return page.Card{Title: "Drops over time", Chart: c}
}

func (r runPage) dropsByRouter() page.Card {
	drops, causes := r.recording.Drops, r.recording.Causes
	totals := map[int32]int64{}
	for id, counts := range drops {
		for _, n := range counts {
			totals[id] += n
		}
	}
	ids := slices.SortedFunc(maps.Keys(drops), func(a, b int32) int {
		return cmp.Or(cmp.Compare(totals[b], totals[a]), cmp.Compare(a, b))
	})
	table := &page.Table{Header: []string{"At", "Dropped"}, Naming: 1}
	for _, cause := range causes {
		table.Header = append(table.Header, causeName(cause))
	}
	rows, note := report.TellingRows(len(ids), len(causes)+2, func(row, column int) float64 {
		if column >= len(causes) {
			return math.NaN() // they are in order of their totals already
		}
		return float64(drops[ids[row]][column])
	})
	for _, row := range rows {
		id := ids[row]
		cells := []page.Cell{r.idCell(int(id)), barCell(totals[id], totals[ids[0]])}
		for _, n := range drops[id] {
			cells = append(cells, report.NumberCell(n))
		}
		table.Add("", cells...)
	}
	return page.Card{Title: "Where they were dropped", Wide: len(causes) > 2, Table: table, Note: note}
}

// energy says how the batteries ran down, and what each node used.
func (r runPage) energy() page.Section {
	section := page.Section{Title: "Energy"}
	if !r.config.Scenario.Network.CountsEnergy() {
		return section
	}
	if r.recording.Batteries {
		charge := r.timeChart("Mean charge (%)", chart.Series{Points: r.gaugeOverTime(replay.MeanCharge)})
		section.Cards = append(section.Cards, page.Card{Title: "Charge", Chart: charge})
		if r.Total.Energy.Alive < len(r.Nodes) {
			alive := r.timeChart("Nodes alive", chart.Series{Points: r.gaugeOverTime(replay.NodesAlive)})
			section.Cards = append(section.Cards, page.Card{Title: "Nodes alive", Chart: alive})
		}
	}
	header := []string{"Node", "Used\n(J)", "Transmitting\n(s)", "Receiving\n(s)", "Battery spent at\n(s)"}
	table := &page.Table{Header: header, Naming: 1}
	value := func(row, column int) float64 {
		use := &r.Nodes[row].Energy
		return [...]float64{use.Joules, use.Tx, use.Rx, use.Death}[column]
	}
	if !r.recording.Batteries {
		table.Header = header[:len(header)-1]
	}
	rows, note := report.TellingRows(len(r.Nodes), len(header)-1, value)
	for _, row := range rows {
		cells := []page.Cell{r.idCell(r.Nodes[row].ID)}
		for column := range table.Header[1:] {
			cells = append(cells, report.NumberCell(value(row, column)))
		}
		table.Add("", cells...)
	}
	section.Cards = append(section.Cards, page.Card{Title: "Energy by node", Table: table, Note: note})
	return section
}
