package report

import (
	"math"
	"slices"
	"strings"

	"manet/internal/page"
	"manet/internal/setting"
	"manet/internal/study"
)

// pointsOnPage is the most that the plots of a page have in all, unless those of the main metrics alone have more.
const pointsOnPage = 30_000

// StudyPage returns the page of a study.
func StudyPage(config *setting.Config, m *study.Manifest, s *study.Summary) *page.Page {
	subject := map[string]string{"classic": "the classic run", "run": "a network", "spread": "a spread"}[m.Command]
	p := NewPage("Study of "+subject, withView(config, m), s.Seed)
	for _, in := range m.Inputs {
		p.Repeat.Inputs = append(p.Repeat.Inputs, page.Input{Name: in.Name, SHA256: in.SHA256})
	}
	p.Facts = []page.Figure{
		{Name: "points", Value: Readable(len(s.Points))},
		{Name: "runs in all", Value: Readable(s.Runs())},
	}
	p.Facts = append(p.Facts, Facts(config.Catalogue.Describe(m.Command, m.Settings))...)
	p.Alerts = studyNotes(s)
	headlines, others, zero := rankMetrics(s)
	for _, metric := range headlines {
		if len(s.Points) == 1 {
			mean, spread, _ := strings.Cut(pageEstimate(s, 0, metric, decimals(s, metric)), " ±")
			p.Headline = append(p.Headline, page.Figure{
				Name:  Title(s.Metrics[metric].Name),
				Value: mean,
				Unit:  strings.Repeat("±", min(len(spread), 1)) + spread + " " + s.Metrics[metric].Unit,
			})
		}
	}
	plots, metrics := Plots(s), slices.Concat(headlines, others)
	limitPlots(plots, headlines)
	table := pointsCard(s, metrics)
	table.Note += " " + naming("0 in every run", titles(s, zero))
	p.Add(plotSection("Main metrics", s, plots, headlines, false))
	if differences := s.Differences(); differences != nil {
		section := plotSection(differenceTitle(s), s, plots, headlines, true)
		section.Findings = findings(differences, headlines)
		section.Cards = append(section.Cards, pointsCard(differences, metrics))
		p.Add(section)
	}
	p.Add(page.Section{Title: "All figures", Cards: []page.Card{table}})
	p.Add(plotSection("Other metrics", s, plots, others, false))
	p.Add(plotSection("Other differences", s, plots, others, true))
	return p
}

// limitPlots takes the charts away from the metrics that a page has no room for.
func limitPlots(plots []Plot, headlines []int) {
	points, full := 0, false
	for i, plot := range plots {
		if i > 0 && plot.metric != plots[i-1].metric {
			full = points > pointsOnPage && !slices.Contains(headlines, plot.metric)
		}
		for _, series := range plot.Series {
			points += len(series.Points)
		}
		if full {
			plots[i].Chart = nil
		}
	}
}

// withView returns the arguments of a study as it is shown now, which may not be as it was run.
func withView(config *setting.Config, m *study.Manifest) []string {
	arguments := config.Catalogue.Without(m.Arguments, "baseline", "plot-x")
	if m.Baseline != "" {
		arguments = WithFlag(arguments, "baseline", m.Baseline)
	}
	if m.PlotX != "" {
		arguments = WithFlag(arguments, "plot-x", m.PlotX)
	}
	return arguments
}

// WithFlag adds a flag to a command line.
func WithFlag(arguments []string, name, value string) []string {
	end := slices.Index(arguments, "--")
	if end < 0 {
		end = len(arguments)
	}
	return slices.Concat(arguments[:end], []string{"--" + name, value}, arguments[end:])
}

func titles(s *study.Summary, metrics []int) (list []string) {
	for _, m := range metrics {
		list = append(list, Title(s.Metrics[m].Name))
	}
	return list
}

func hasIntervals(s *study.Summary) bool {
	return slices.ContainsFunc(s.Results, func(r study.Result) bool {
		return slices.ContainsFunc(r.Estimates, func(e study.Estimate) bool { return !math.IsNaN(e.HalfWidth) })
	})
}

// plotSection has the plots of some metrics, or of their differences, and names those that have none.
func plotSection(title string, s *study.Summary, plots []Plot, metrics []int, difference bool) page.Section {
	section := page.Section{Title: title}
	var constant, valueless, crowdedOut []string
	for _, m := range metrics {
		name := Title(s.Metrics[m].Name)
		isOther := func(p Plot) bool { return p.metric != m || p.difference != difference }
		own := slices.DeleteFunc(slices.Clone(plots), isOther)
		switch mean := s.Results[0].Estimates[m].Mean; {
		case len(own) > 0 && own[0].Chart == nil:
			crowdedOut = append(crowdedOut, name)
		case len(own) > 0:
			for _, plot := range own {
				section.Cards = append(section.Cards, page.Card{Title: name, File: plot.Name, Chart: plot.Chart})
			}
		case difference || len(s.Points) == 1:
		case isConstant(s, m) && !math.IsNaN(mean):
			constant = append(constant, strings.TrimSpace(name+" is "+Readable(mean)+" "+s.Metrics[m].Unit))
		default:
			valueless = append(valueless, name)
		}
	}
	if section.Cards != nil && hasIntervals(s) {
		section.Note = "Each point is a mean, with its 95% confidence interval. "
	}
	section.Note += naming("These are the same at every point, and have no plot", constant) +
		naming("These have no mean to plot", valueless) +
		naming("The page has no room for these, which --out saves in its folder of plots", crowdedOut)
	return section
}

func pageEstimate(s *study.Summary, point, metric, places int) string {
	return strings.Replace(estimate(s, point, metric, places), "+/-", "±", 1)
}

// pointsCard has a row for each point or, if there is only one, for each metric.
func pointsCard(s *study.Summary, metrics []int) page.Card {
	table := &page.Table{Naming: max(len(s.Axes), 1)}
	places := make([]int, len(s.Metrics))
	card := page.Card{Wide: true, Table: table, File: "summary"}
	if s.Paired {
		card.File = "differences"
	}
	if hasIntervals(s) {
		card.Note = "Each is the mean ± the half-width of its 95% confidence interval."
	}
	for _, m := range metrics {
		places[m] = decimals(s, m)
	}
	cell := func(point, m int) page.Cell {
		e := s.Results[point].Estimates[m]
		c := Sortable(pageEstimate(s, point, m, places[m]), e.Mean)
		c.Margin = string(AppendNumber(nil, e.HalfWidth, ""))
		return c
	}
	if len(s.Axes) == 0 {
		table.Header = []string{"Metric", "Mean", "Unit"}
		card.Wide = false
		for _, m := range metrics {
			table.Add("", page.Cell{Text: Title(s.Metrics[m].Name)}, cell(0, m), page.Cell{Text: s.Metrics[m].Unit})
		}
		return card
	}
	for _, axis := range s.Axes {
		table.Header = append(table.Header, axisLabel(axis))
	}
	table.Header = append(table.Header, "Runs")
	for _, m := range metrics {
		table.Header = append(table.Header, metricLabel(&s.Metrics[m], "\n"))
	}
	points, leftOut := TellingRows(len(s.Points), len(metrics), func(point, column int) float64 {
		return s.Results[point].Estimates[metrics[column]].Mean
	})
	card.Note += " " + leftOut
	for _, p := range points {
		var row []page.Cell
		for i, text := range s.Points[p].Values {
			if n, ok := s.Axes[i].Number(text); ok {
				row = append(row, Sortable(s.Axes[i].Plain(text), n))
			} else {
				row = append(row, page.Cell{Text: Printable(text)})
			}
		}
		row = append(row, NumberCell(s.Results[p].Runs))
		for _, m := range metrics {
			row = append(row, cell(p, m))
		}
		table.Add("", row...)
	}
	return card
}
