package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"manet/figure"
	"manet/internal/chart"
	"manet/internal/study"
)

// maxLinePoints is the most points of a line that are drawn.
const maxLinePoints = 200

// Plot is a chart of one of a study's metrics, or of its difference from the baseline.
type Plot struct {
	*chart.Chart
	// Name is that of its files.
	Name       string
	metric     int
	difference bool
}

// Plots returns a study's charts, the main metrics first. None is empty, and a metric that never changes has none.
func Plots(s *study.Summary) (plots []Plot) {
	l := newLayout(s)
	if l == nil {
		return nil
	}
	headlines, others, _ := rankMetrics(s)
	for _, m := range slices.Concat(headlines, others) {
		if isConstant(s, m) {
			continue
		}
		plots = append(plots, l.plots(Plot{Name: s.Metrics[m].Name, metric: m})...)
		if slices.ContainsFunc(s.Results, func(r study.Result) bool {
			return r.Difference != nil && math.Abs(r.Difference.Estimates[m].Mean) > 0
		}) {
			plots = append(plots, l.plots(Plot{Name: s.Metrics[m].Name + "-difference", metric: m, difference: true})...)
		}
	}
	return plots
}

// rankMetrics is sortMetrics with the study's own metric first.
func rankMetrics(s *study.Summary) (headlines, others, zero []int) {
	headlines, others, zero = sortMetrics(s)
	main := s.MainMetric()
	return append([]int{main}, slices.DeleteFunc(headlines, func(m int) bool { return m == main })...), others, zero
}

// isConstant reports whether a metric has one mean at all points, or none at any.
func isConstant(s *study.Summary, metric int) bool {
	return !slices.ContainsFunc(s.Results, func(r study.Result) bool {
		return cmp.Compare(r.Estimates[metric].Mean, s.Results[0].Estimates[metric].Mean) != 0
	})
}

// plots returns a plot's panels, which share their axes. Each names those that are not drawn.
func (l *layout) plots(of Plot) (plots []Plot) {
	var charts []*chart.Chart
	var empty []string
	for i := range l.panels {
		plot := of
		if len(l.panels) > 1 {
			plot.Name += "-" + strconv.Itoa(i+1)
		}
		if plot.Chart = l.chart(of, &l.panels[i]); !plot.Empty() {
			plots, charts = append(plots, plot), append(charts, plot.Chart)
		} else if plot.Note != "" { // or else it is the baseline's
			empty = append(empty, l.panels[i].title)
		}
	}
	chart.Align(charts...)
	for _, c := range charts {
		c.Note += Listed("No panel, as no point has a mean", empty) + Listed("No room for a panel", l.beyond)
	}
	return plots
}

// Listed returns a sentence of some names, or nothing. Of many it gives the first ones and the last.
func Listed(heading string, names []string) string {
	const most = 8
	if len(names) > most+2 {
		names = append(names[:most:most], fmt.Sprintf("and %d more, up to %s", len(names)-most, names[len(names)-1]))
	}
	return naming(heading, names)
}

// naming returns a sentence of all of some names, or nothing.
func naming(heading string, names []string) string {
	if names == nil {
		return ""
	}
	return heading + ": " + strings.Join(names, "; ") + ". "
}

func (l *layout) chart(of Plot, p *panel) *chart.Chart {
	m := &l.Metrics[of.metric]
	c := &chart.Chart{
		X: axisLabel(l.Axes[l.across]), Y: metricLabel(m, " "), Title: p.title,
		Categories: l.categories, LogX: l.logX,
	}
	if l.byLine >= 0 {
		c.Legend = chart.Shorten(axisLabel(l.Axes[l.byLine]))
	}
	if of.difference {
		c.Title = strings.TrimSuffix("Difference from "+Printable(l.Baseline)+", "+p.title, ", ")
		c.FromZero = true
	} else if strings.HasPrefix(m.Unit, "of ") {
		c.Most = 1
	}
	var withheld, missing []string
	longest := 0
	for _, line := range p.lines {
		series := chart.Series{Name: line.name, Style: line.style}
		for _, point := range line.points {
			result := &l.Results[point]
			if of.difference {
				result = result.Difference
			}
			if result == nil {
				continue
			}
			e := result.Estimates[of.metric]
			series.Points = append(series.Points, chart.Point{X: l.x(point), Y: e.Mean, Low: e.Low(), High: e.High()})
			where := strings.TrimPrefix(line.name+" at "+l.names[l.places[point]], " ")
			if math.IsNaN(e.Mean) && m.Censored {
				withheld = append(withheld, fmt.Sprintf("%s (%d of %d)", where, e.N, result.Runs))
			} else if math.IsNaN(e.Mean) {
				missing = append(missing, where)
			}
		}
		if series.Points != nil {
			longest = max(longest, len(series.Points))
			series.Points = thinned(series.Points)
			c.Series = append(c.Series, series)
		}
	}
	if !of.difference {
		l.cutBands(c, of.metric)
	}
	c.Note = Listed("Withheld, as not all runs reached it", withheld) + Listed("No data", missing)
	if longest > maxLinePoints {
		c.Note += fmt.Sprintf("A line shows %d of its %s points, evenly spaced. ", maxLinePoints, Readable(longest))
	}
	return c
}

// metricLabel returns a metric's name and, after a gap, any unit.
func metricLabel(m *figure.Metric, gap string) string {
	if m.Unit == "" {
		return Title(m.Name)
	}
	return Title(m.Name) + gap + "(" + m.Unit + ")"
}

// cutBands cuts them off at what a metric cannot pass. Few can be negative.
func (l *layout) cutBands(c *chart.Chart, metric int) {
	least, most := 0.0, cmp.Or(c.Most, math.Inf(1))
	if slices.ContainsFunc(l.Results, func(r study.Result) bool { return r.Estimates[metric].Mean < 0 }) {
		least = math.Inf(-1)
	}
	for _, series := range c.Series {
		for i, p := range series.Points {
			series.Points[i].Low, series.Points[i].High = max(p.Low, least), min(p.High, most)
		}
	}
}

// thinned returns a line's points in order, or as many as are drawn.
func thinned(points []chart.Point) []chart.Point {
	slices.SortStableFunc(points, func(a, b chart.Point) int { return cmp.Compare(a.X, b.X) })
	if n := len(points); n > maxLinePoints {
		for i := range maxLinePoints {
			points[i] = points[i*(n-1)/(maxLinePoints-1)]
		}
		return points[:maxLinePoints]
	}
	return points
}
