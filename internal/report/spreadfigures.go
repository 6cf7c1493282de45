package report

import (
	"fmt"
	"math"
	"strings"

	"manet/internal/setting"
	"manet/internal/spread"
	"manet/internal/study"
)

// timeTo returns the seconds to a coverage, or NaN if it was not reached.
func timeTo(p *spread.Plan, s spread.Series, percent int64) float64 {
	if step := s.StepTo(percent); step >= 0 {
		return p.Time(step)
	}
	return math.NaN()
}

func finalCoverage(s spread.Series) float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	return s[len(s)-1].Coverage()
}

// coverageFigures are those of the series at a place in a result: 0 for the field, then each area's.
func coverageFigures(series int, prefix string) []figure[spread.Result] {
	figures := []figure[spread.Result]{{prefix + "coverage", func(r *spread.Result) float64 { return finalCoverage(r.Series[series]) }}}
	for _, percent := range []int64{50, 90, 99} {
		figures = append(figures, figure[spread.Result]{
			fmt.Sprint(prefix, "time_to_", percent), func(r *spread.Result) float64 { return timeTo(r.Plan, r.Series[series], percent) },
		})
	}
	return figures
}

func meanTimeToReach(r *spread.Result) float64 { return r.Series[0].MeanStepsToReach() * r.Time(1) }

func peakCarrying(r *spread.Result) float64 {
	peak := int32(0)
	for _, c := range r.Series[0] {
		peak = max(peak, c[spread.Carrying])
	}
	return float64(peak)
}

func fieldFigures() []figure[spread.Result] {
	return append(coverageFigures(0, ""), figure[spread.Result]{"mean_time_to_reach", meanTimeToReach}, figure[spread.Result]{"peak_carrying", peakCarrying})
}

func areaPrefix(a spread.Area) string { return "area_" + setting.Key(a.Name) + "_" }

// spreadFigures are those of the field and of every area, in one row.
func spreadFigures(areas []spread.Area) []figure[spread.Result] {
	figures := fieldFigures()
	for i, a := range areas {
		figures = append(figures, coverageFigures(1+i, areaPrefix(a))...)
	}
	return figures
}

// SpreadMetrics returns what a study measures of each spread, and a function that takes it from a result.
func SpreadMetrics(areas []spread.Area) (metrics []study.Metric, measure func(*spread.Result, []float64)) {
	figures := spreadFigures(areas)
	for i, f := range figures {
		m := study.Metric{Name: f.key, Unit: "s", Censored: true, Headline: i < 4}
		if f.key == "peak_carrying" {
			m.Unit, m.Censored = "mules", false
		} else if strings.HasSuffix(f.key, "coverage") {
			m.Unit, m.Censored = "of the mules", false
		}
		metrics = append(metrics, m)
	}
	return metrics, func(r *spread.Result, values []float64) {
		for i, f := range figures {
			values[i] = f.value(r)
		}
	}
}
