package report

import (
	"fmt"
	"math"
	"slices"

	"manet/internal/chart"
	"manet/internal/page"
	"manet/internal/replay"
	"manet/internal/setting"
	"manet/internal/spread"
)

// seriesPoints is about the most steps that a chart draws.
const seriesPoints = 400

// SpreadPage returns the page of a spread that was recorded.
func SpreadPage(config *setting.Config, result *spread.Result, recording *replay.Recording) *page.Page {
	p := newPage("Spread of one message", config.Arguments, result.Seed, false)
	p.Facts = append(facts(config.Given()), page.Figure{Name: "in steps of", Value: exact(result.Time(1)), Unit: "s"})
	if len(recording.Frames) > 0 {
		p.Replay, p.Sampling = recording, sampling(recording, result.Time(1))
	}
	if result.Partial() {
		p.Alerts = []string{fmt.Sprintf("Partial result: the run was stopped at %s s.", exact(endTime(result)))}
	}
	p.Headline = []page.Figure{{Name: "Coverage", Value: shareText(finalCoverage(result.Series[0])), Unit: "at " + exact(endTime(result)) + " s"}}
	for _, f := range fieldFigures()[1:5] {
		figure := page.Figure{Name: title(f.key), Value: readable(f.value(result)), Unit: "s"}
		if math.IsNaN(f.value(result)) {
			figure.Unit = "not reached"
		}
		p.Headline = append(p.Headline, figure)
	}
	steps := stepsOf(result, result.Steps/seriesPoints+1)
	line := func(name string, value func(step int) float64) (s chart.Series) {
		for _, step := range steps {
			s.Points = append(s.Points, chart.Exactly(result.Time(step), value(step)))
		}
		s.Name = name
		return s
	}
	coverage := &chart.Chart{X: "Time (s)", Y: "Coverage (% of the mules)", FromZero: true}
	table := &page.Table{Header: []string{"Of", "Coverage", "Time to 50%\n(s)", "Time to 90%\n(s)", "Time to 99%\n(s)"}}
	var cards []page.Card
	for i, s := range result.Series {
		name, heading := "all mules", "Mules by state"
		if i > 0 {
			name = printable(result.Areas[i-1].Name)
			heading = "Mules in " + name
		}
		row := []page.Cell{{Text: name}, sortable(shareText(finalCoverage(s)), finalCoverage(s))}
		for _, f := range coverageFigures(i, "")[1:] {
			row = append(row, numberCell(f.value(result)))
		}
		if table.Rows = append(table.Rows, row); i < chart.MaxSeries {
			coverage.Series = append(coverage.Series, line(chart.Shorten(name), func(step int) float64 { return 100 * s[step].Coverage() }))
		}
		states := &chart.Chart{X: "Time (s)", Y: "Mules", FromZero: true, Styles: []int{5, 4, 1, 0}} // the replay's colours
		for state := range spread.State(spread.States) {
			states.Series = append(states.Series, line(state.String(), func(step int) float64 { return float64(s[step][state]) }))
		}
		cards = append(cards, page.Card{Title: heading, Chart: states})
	}
	p.Sections = []page.Section{{Title: "Over time", Cards: slices.Insert(cards, 0, page.Card{Title: "Coverage", Chart: coverage})}}
	if len(result.Areas) > 0 {
		p.Sections = append(p.Sections, page.Section{Title: "Query areas", Cards: []page.Card{{Table: table, Note: "An area's coverage is of the mules that are in it at the time."}}})
	}
	return p
}
