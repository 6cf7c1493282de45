package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"manet/internal/setting"
	"manet/internal/study"
	"manet/units"
)

// metricsAcross is the most metrics side by side in a table.
const metricsAcross = 3

// mostLines is what the tables of the lesser metrics may take. Any more would bury the main ones.
const mostLines = 250

// proseWidth is where a long list is wrapped.
const proseWidth = 110

// Study prints the summary of a study, or only its main metrics.
func (r *Report) Study(s *study.Summary, summary bool) error {
	if r.format == setting.CSV {
		r.keep(SummaryCSV(r.out, s))
		return r.Flush()
	}
	return r.Print(Document{JSON: studyJSON(s), Text: func() { r.writeStudyTables(s, summary) }})
}

func (r *Report) writeStudyTables(s *study.Summary, summary bool) {
	r.Printf("Points: %d   Runs: %d   Seed: %d\n", len(s.Points), s.Runs(), s.Seed)
	r.Printf("A figure is the mean +/- the half-width of its 95%% confidence interval.\n")
	headlines, others, zero := sortMetrics(s)
	switch {
	case len(s.Axes) == 0 && summary:
		r.writeOnePoint(s, headlines)
	case len(s.Axes) == 0:
		r.writeOnePoint(s, slices.Concat(headlines, others, zero))
	case summary:
		r.writeCompared("Main metrics", s, headlines)
	case linesFor(s, len(others)) > mostLines:
		r.writeCompared("Main metrics", s, headlines)
		r.Printf("The other metrics are left out, as their tables are long. "+
			"--metric NAME adds one, and --format csv has all:\n%s.\n",
			wordwrap.WrapString(strings.Join(metricNames(s, others), ", "), proseWidth))
	default:
		for metrics := range slices.Chunk(others, metricsAcross) {
			r.writeCompared(strings.Join(metricNames(s, metrics), ", "), s, metrics)
		}
		if len(zero) > 0 {
			r.Printf("\n0 in every run: %s\n", strings.Join(metricNames(s, zero), ", "))
		}
		r.writeCompared("Main metrics", s, headlines)
	}
	for _, note := range studyNotes(s) {
		r.Printf("%s\n", note)
	}
}

// linesFor returns about how many lines the tables of so many metrics take.
func linesFor(s *study.Summary, metrics int) int {
	const frame = 7 // a table's title, header and rules
	tables := (metrics + metricsAcross - 1) / metricsAcross
	if s.Baseline != "" {
		tables *= 2
	}
	return tables * (len(s.Points) + frame)
}

// sortMetrics parts the metrics into the headlines, those that are 0 in every run, and the others.
func sortMetrics(s *study.Summary) (headlines, others, zero []int) {
	for m, metric := range s.Metrics {
		nonZero := func(r study.Result) bool {
			e := r.Estimates[m]
			return e.Mean != 0 || e.HalfWidth > 0 || e.N < r.Runs
		}
		switch {
		case metric.Headline || metric.Name == s.Metric:
			headlines = append(headlines, m)
		case slices.ContainsFunc(s.Results, nonZero):
			others = append(others, m)
		default:
			zero = append(zero, m)
		}
	}
	return headlines, others, zero
}

func metricNames(s *study.Summary, metrics []int) (names []string) {
	for _, m := range metrics {
		names = append(names, s.Metrics[m].Name)
	}
	return names
}

// studyNotes returns what a reader must know beside the figures.
func studyNotes(s *study.Summary) (notes []string) {
	some := func(test func(study.Result) bool) bool { return slices.ContainsFunc(s.Results, test) }
	note := func(on bool, format string, args ...any) {
		if on {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	note(pooled(s),
		"Where cases are pooled, the interval is that of their means, since the runs of one case are alike.")
	note(some(func(r study.Result) bool { return r.Runs == 1 }), "One run gives no interval: ask for more with --runs.")
	note(some(func(r study.Result) bool {
		return slices.ContainsFunc(r.Estimates, func(e study.Estimate) bool { return e.Withheld })
	}), "Where only some runs reached a coverage or a death, the mean time to it is withheld, as it would be too short.")
	loose := len(slices.DeleteFunc(slices.Clone(s.Results), func(r study.Result) bool { return r.Precise }))
	share := strconv.FormatFloat(100*s.Precision, 'g', 6, 64) + "%"
	note(s.Precision > 0 && loose == 0, "At every point %s is known to within %s.", s.Metric, share)
	note(s.Precision > 0 && loose > 0, "At %d of the %d points %s is not known to within %s: %s.",
		loose, len(s.Points), s.Metric, share, remedy(s))
	note(some(func(r study.Result) bool { return r.Precise && r.Estimates[s.MainMetric()].HalfWidth == 0 }),
		"Some points stopped because all their runs gave one value. "+
			"Another that comes once in 10 runs may be unseen: check with --runs alone.")
	note(s.Baseline != "",
		"* marks a difference whose interval excludes 0. Of those that are truly 0, about 1 in 20 is marked by chance.")
	var labels []string
	for _, axis := range s.Axes {
		if axis.Label {
			labels = append(labels, Printable(axis.Name))
		}
	}
	note(labels != nil, "These are labels, which set nothing: %s.", strings.Join(labels, ", "))
	note(s.Shard.Of > 1, "PARTIAL RESULT: this is %v. Join them all with manet merge.", s.Shard)
	note(s.Missing > 0, "PARTIAL RESULT: the study was stopped with %d runs to go.", s.Missing)
	return notes
}

func pooled(s *study.Summary) bool {
	return slices.ContainsFunc(s.Points, func(p study.Point) bool { return len(p.Cases) > 1 })
}

// remedy says what would make the main metric more precise.
func remedy(s *study.Summary) string {
	switch main := s.MainMetric(); {
	case slices.ContainsFunc(s.Results, func(r study.Result) bool { return math.IsNaN(r.Estimates[main].Mean) }):
		return "some runs have no value for it, so lengthen them or choose another --metric"
	case pooled(s):
		return "add cases, which helps more than --runs"
	default:
		return "raise --runs"
	}
}

// writeOnePoint prints a row for each metric.
func (r *Report) writeOnePoint(s *study.Summary, metrics []int) {
	result := &s.Results[0]
	Table(r, "Metrics", []string{"Metric", "Mean", "From", "To", "Unit"}, metrics, func(m *int) []string {
		e := result.Estimates[*m]
		places := decimals(s, *m)
		low, high := "", ""
		if !math.IsNaN(e.HalfWidth) {
			low, high = fixed(e.Low(), places), fixed(e.High(), places)
		}
		return []string{s.Metrics[*m].Name, estimate(s, 0, *m, places), low, high, s.Metrics[*m].Unit}
	})
}

// writeCompared prints some metrics at each point, and then their differences from any baseline.
func (r *Report) writeCompared(title string, s *study.Summary, metrics []int) {
	r.writePoints(title, s, metrics)
	if differences := s.Differences(); differences != nil {
		r.writePoints(differenceTitle(s), differences, metrics)
	}
}

func differenceTitle(s *study.Summary) string {
	return "Difference from " + Printable(s.Baseline) + ", seed by seed"
}

// writePoints prints a row for each point.
func (r *Report) writePoints(title string, s *study.Summary, metrics []int) {
	var header []string
	for i := range s.Axes {
		header = append(header, axisHeading(s, i))
	}
	header = append(header, "runs")
	places := make([]int, len(metrics))
	for i, m := range metrics {
		header = append(header, strings.TrimSuffix(s.Metrics[m].Name+"\n("+s.Metrics[m].Unit+")", "()"))
		places[i] = decimals(s, m)
	}
	r.Rows(title, header, func(yield func([]string) bool) {
		for p, result := range s.Results {
			var row []string
			for _, value := range s.Points[p].Values {
				row = append(row, Printable(value))
			}
			row = append(row, strconv.Itoa(result.Runs))
			for i, m := range metrics {
				row = append(row, estimate(s, p, m, places[i]))
			}
			if !yield(row) {
				return
			}
		}
	})
}

// axisHeading names an axis, with its unit if some value is a bare number.
func axisHeading(s *study.Summary, axis int) string {
	column := s.Axes[axis]
	isBare := func(p study.Point) bool {
		_, ok := units.Decimal(p.Values[axis])
		return ok
	}
	if column.Unit == "" || !slices.ContainsFunc(s.Points, isBare) {
		return Printable(column.Name)
	}
	return Printable(column.Name) + "\n(" + Printable(column.Unit) + ")"
}

// decimals returns the places that show two digits of a metric's tightest interval or, with none, five of its means.
func decimals(s *study.Summary, metric int) int {
	tightest := math.Inf(1)
	largest := 0.0
	whole := true
	for _, result := range s.Results {
		e := result.Estimates[metric]
		if e.HalfWidth > 0 {
			tightest = min(tightest, e.HalfWidth)
		}
		if !math.IsNaN(e.Mean) {
			largest = max(largest, math.Abs(e.Mean))
			whole = whole && e.Mean == math.Trunc(e.Mean)
		}
	}
	if math.IsInf(tightest, 1) {
		if whole {
			return 0
		}
		tightest = largest / 1e3
	}
	return max(1-int(math.Floor(math.Log10(max(tightest, largest/1e6)))), 0)
}

// estimate shows one metric at one point.
func estimate(s *study.Summary, point, metric, places int) string {
	e, runs := s.Results[point].Estimates[metric], s.Results[point].Runs
	text := fixed(e.Mean, places)
	if s.Paired && e.Mean > 0 {
		text = "+" + text
	}
	switch {
	case s.Metrics[metric].Censored && e.N < runs:
		return fmt.Sprintf("reached in %d of %d", e.N, runs)
	case e.N == 0:
		return "no data"
	case !math.IsNaN(e.HalfWidth):
		text += " +/- " + fixed(e.HalfWidth, places)
	}
	if e.N < runs {
		text += fmt.Sprintf(" (in %d of %d)", e.N, runs)
	}
	if s.Paired && e.Excludes0() {
		text = "* " + text // in front, so that the figures stay in line
	}
	return text
}
