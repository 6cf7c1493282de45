package results

import (
	"iter"
	"math"

	"manet/internal/chart"
	"manet/internal/page"
	"manet/internal/replay"
	"manet/internal/report"
)

// About so many bars make a histogram, and so many points a line over time.
const (
	histogramBars = 40
	timePoints    = 150
)

func (r runPage) distribution(delays iter.Seq2[int64, int64]) page.Card {
	card := page.Card{Title: "Delay distribution"}
	t := &r.Total
	low, high := t.Delay.Min/r.shown.ticks, t.Delay.Max/r.shown.ticks
	if low == high {
		card.Note = "Every delivered packet took " + report.Readable(low) + " " + r.shown.unit + "."
		return card
	}
	c := &chart.Chart{
		X:        "Delay (" + r.shown.unit + ")",
		Y:        "Delivered packets",
		LogX:     r.hasLongTail(),
		FromZero: true,
	}
	// Bars are equally wide on the axis, and never narrower than a tick or than the rounding of delays.
	onAxis, back := func(v float64) float64 { return v }, func(v float64) float64 { return v }
	width := chart.RoundUp(max((high-low)/histogramBars, 1/r.shown.ticks, high/500))
	if c.LogX {
		onAxis = math.Log10
		back = func(v float64) float64 { return math.Pow(10, v) }
		width = chart.RoundUp(math.Log10(high/low) / histogramBars)
		c.X = "Delay (" + r.shown.unit + ", logarithmic)"
		card.Note = "The axis is logarithmic, as a few delays are far longer than most."
	}
	for delay, n := range delays {
		bar := math.Floor(onAxis(min(max(float64(delay)/r.shown.ticks, low), high))/width + 1e-9)
		if from := back(bar * width); len(c.Bars) == 0 || c.Bars[len(c.Bars)-1].From != from {
			c.Bars = append(c.Bars, chart.Bar{From: from, To: back((bar + 1) * width)})
		}
		c.Bars[len(c.Bars)-1].Height += float64(n)
	}
	card.Chart = c
	return card
}

func (r runPage) hasLongTail() bool {
	return r.Total.Delay.Max > 30*r.Total.Median && r.Total.Delay.Min > 0
}

// deliveryByDelay plots the share of all that were sent that arrived within each delay.
func (r runPage) deliveryByDelay(delays iter.Seq2[int64, int64]) page.Card {
	t := &r.Total
	c := &chart.Chart{
		X: "Delay (" + r.shown.unit + ")", Y: "Delivered within it (% of those sent)",
		FromZero: true, Most: 100, LogX: r.hasLongTail(),
	}
	if c.LogX {
		c.X = "Delay (" + r.shown.unit + ", logarithmic)"
	}
	var points []chart.Point
	var arrived, drawn int64
	for delay, n := range delays {
		arrived += n
		x := min(max(float64(delay), t.Delay.Min), t.Delay.Max) / r.shown.ticks
		if points == nil && !c.LogX {
			points = append(points, chart.Exactly(0, 0))
		}
		// A point is due for each step up, and in a long tail for each step along.
		isEnd := drawn == 0 || arrived == t.Delivered
		if isEnd || (arrived-drawn)*timePoints >= t.Delivered || x > 1.2*points[len(points)-1].X {
			points = append(points, chart.Exactly(x, 100*float64(arrived)/float64(t.Sent)))
			drawn = arrived
		}
	}
	c.Series = []chart.Series{{Points: points, Steps: true}}
	return page.Card{Title: "Delivery against delay", Chart: c}
}

func (r runPage) overTime() page.Card {
	readings, unit := r.recording.Readings, r.recording.TimeUnit
	every := int(chart.RoundUp(max(float64(len(readings))/timePoints, 1)))
	var points []chart.Point
	var packets, delay, since float64
	for _, i := range everyAndLast(len(readings), every)[min(len(readings)-1, 1):] {
		reading := &readings[i]
		delivered, sum := reading.Gauges[replay.Delivered], 0.0
		if delivered > 0 {
			sum = float64(delivered * reading.Gauges[replay.MeanDelay])
		}
		point := chart.Exactly((since+reading.Time)/2, math.NaN())
		if delivered > packets {
			point.Y = (sum - delay) / (delivered - packets)
		}
		points = append(points, point)
		packets, delay, since = delivered, sum, reading.Time
	}
	c := r.timeChart("Mean delay ("+r.shown.unit+")", chart.Series{Points: points})
	c.X = "Time of arrival (" + unit + ")"
	interval := report.Exact(readings[min(every, len(readings)-1)].Time)
	note := "The mean of all packets that arrived in each " + interval + " " + unit + "."
	return page.Card{Title: "Delay over time", Chart: c, Note: note}
}

func (r runPage) whereDelayWent() page.Card {
	card := page.Card{Title: "Where the delay went"}
	t := &r.Total
	if math.IsNaN(t.Parts.Queueing) {
		card.Note = "It is known only for a run that ended."
		return card
	}
	mean := t.Delay.Mean / r.shown.ticks
	card.Table = &page.Table{Header: []string{"Part", "Mean (" + r.shown.unit + ")"}, Naming: 1}
	for _, part := range r.delayParts(&t.Parts) {
		if part.ticks != 0 {
			card.Table.Add("", page.Cell{Text: report.Title(part.words)}, barCell(part.ticks/r.shown.ticks, mean))
		}
	}
	card.Note = "The parts add up to the mean delay, " + report.Readable(mean) + " " + r.shown.unit + "."
	return card
}
