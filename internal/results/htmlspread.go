package results

import (
	"fmt"
	"math"
	"slices"

	"manet/internal/chart"
	"manet/internal/page"
	"manet/internal/replay"
	"manet/internal/report"
	"manet/internal/setting"
	"manet/internal/spread"
)

// seriesPoints is the most steps that a chart draws.
const seriesPoints = 200

// SpreadPage returns the page of a spread. Its recording may be nil.
func SpreadPage(config *setting.Config, result *spread.Result, recording *replay.Recording) *page.Page {
	p := report.NewPage("Spread of one message", config.Arguments, result.Seed)
	stepLength := page.Figure{Name: "in steps of", Value: report.Exact(result.Time(1)), Unit: "s"}
	p.Facts = append(report.Facts(config.Given()), stepLength)
	if recording != nil {
		notes := append(sampling(recording, result.Time(1)), "The replay slows down where the counts change.")
		p.Replay = &page.Replay{Recording: recording, Router: "Mule", Sampling: notes}
	}
	p.Alerts = slices.Clone(config.MovementNotes)
	if result.Partial() {
		p.Alerts = append(p.Alerts, "Partial result: the run was stopped at "+report.Exact(endTime(result))+" s.")
	}
	p.Headline = []page.Figure{{
		Name:  "Coverage",
		Value: report.ShareCell(finalCoverage(result.Series[0])).Text,
		Unit:  "at " + report.Exact(endTime(result)) + " s",
	}}
	for _, f := range fieldFigures(result)[1:5] {
		headline := headlineOf(f)
		if math.IsNaN(f.Value) {
			headline.Unit = "not reached"
		}
		p.Headline = append(p.Headline, headline)
	}
	if len(result.Series[0]) > 0 {
		parts := spreadPage{result}
		states := parts.states()
		p.Add(page.Section{Title: "Over time", Cards: append(parts.coverage(), states[0])})
		if len(result.Areas) > 0 {
			p.Add(page.Section{Title: "Query areas", Cards: append([]page.Card{parts.areas()}, states[1:]...)})
		}
	}
	p.Add(figureSection(movementFigures(result)))
	return p
}

type spreadPage struct{ *spread.Result }

// name returns that of the field's series, or of an area's.
func (r spreadPage) name(series int) string {
	if series == 0 {
		return "all mules"
	}
	return report.Printable(r.Areas[series-1].Name)
}

// window returns how many steps a chart shows, so that its axis is spent on the part in which something moves.
// moved has how far that has moved by each step. The note says what is left out.
func (r spreadPage) window(moved []float64, what string) (steps int, note string) {
	last := len(moved) - 1
	stepTo := func(share float64) int {
		step, _ := slices.BinarySearch(moved, share*moved[last])
		return step
	}
	rest := stepTo(1)
	end := max(min(rest+rest/10+1, 3*stepTo(0.99)), 10)
	if rest == 0 || end > last*4/5 {
		return len(moved), ""
	}
	note = fmt.Sprintf("The run goes on to %s s. ", report.Readable(r.Time(last)))
	if end < rest {
		return end + 1, note + fmt.Sprintf("Under 1%% of the change in %s is later than this shows.", what)
	}
	return end + 1, note + fmt.Sprintf("After %s s there is no change in %s.", report.Exact(r.Time(rest)), what)
}

func (r spreadPage) line(s spread.Series, value func(spread.Counts) float64) (points []chart.Point) {
	for _, step := range replay.TellingSteps(s, seriesPoints) {
		points = append(points, chart.Exactly(r.Time(step), value(s[step])))
	}
	return points
}

// coverage has as many charts as it takes to tell all the areas apart.
func (r spreadPage) coverage() (cards []page.Card) {
	field := r.Series[0]
	moved := make([]float64, len(field))
	for step := 1; step < len(field); step++ {
		moved[step] = moved[step-1] + math.Abs(float64(field[step][spread.Unreached]-field[step-1][spread.Unreached]))
	}
	steps, note := r.window(moved, "the field's coverage")
	var lines []chart.Series
	var empty []string
	for i, s := range r.Series {
		points := r.line(s[:steps], func(c spread.Counts) float64 { return 100 * c.Coverage() })
		if slices.ContainsFunc(points, func(p chart.Point) bool { return !math.IsNaN(p.Y) }) {
			lines = append(lines, chart.Series{Name: chart.Shorten(r.name(i)), Style: i, Points: points})
		} else {
			empty = append(empty, r.name(i))
		}
	}
	var charts []*chart.Chart
	for some := range slices.Chunk(lines, chart.MaxSeries) {
		c := &chart.Chart{X: "Time (s)", Y: "Coverage (% of the mules)", FromZero: true, Most: 100, Series: some}
		c.Note = report.Listed("No line, as no mule is there", empty) + note
		charts = append(charts, c)
		cards = append(cards, page.Card{Title: "Coverage", Chart: c})
	}
	chart.Align(charts...)
	return cards
}

// states has a card for the field, and one for each area.
func (r spreadPage) states() (cards []page.Card) {
	steps, note := r.window(replay.Moved(r.Series[0]), "the field's counts")
	var areas []*chart.Chart
	for i, s := range r.Series {
		card := page.Card{Title: "Mules in " + r.name(i), Chart: &chart.Chart{X: "Time (s)", Y: "Mules", FromZero: true}}
		card.Chart.Note = note
		for state, style := range [spread.States]int{5, 4, 1, 0} { // the replay's colours
			points := r.line(s[:steps], func(c spread.Counts) float64 { return float64(c[state]) })
			line := chart.Series{Name: spread.State(state).String(), Style: style, Points: points}
			card.Chart.Series = append(card.Chart.Series, line)
		}
		switch {
		case i == 0:
			card.Title = "Mules by state"
		case slices.ContainsFunc(s[:steps], func(c spread.Counts) bool { return c != spread.Counts{} }):
			card.Chart.Title = chart.Shorten(r.name(i))
			areas = append(areas, card.Chart)
		default:
			card.Chart, card.Note = nil, fmt.Sprintf("No mule is there up to %s s.", report.Readable(r.Time(steps-1)))
		}
		cards = append(cards, card)
	}
	chart.Align(areas...)
	return cards
}

func (r spreadPage) areas() page.Card {
	header := []string{"Of", "Coverage", "Time to 50%\n(s)", "Time to 90%\n(s)", "Time to 99%\n(s)"}
	table := &page.Table{Header: header, Naming: 1}
	for i, s := range r.Series {
		row := []page.Cell{{Text: r.name(i)}, report.ShareCell(finalCoverage(s))}
		for _, f := range coverageFigures(r.Plan, s, "")[1:] {
			row = append(row, report.NumberCell(f.Value))
		}
		table.Add("", row...)
	}
	note := "An area's coverage is of the mules that are in it at the time."
	return page.Card{File: "areas", Wide: true, Table: table, Note: note}
}
