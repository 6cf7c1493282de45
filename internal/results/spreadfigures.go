package results

import (
	"fmt"
	"math"

	"manet/figure"
	"manet/internal/spread"
	"manet/internal/study"
	"manet/plane"
)

// timeTo returns the seconds to a coverage, or NaN if it was not reached.
func timeTo(p *spread.Plan, s spread.Series, percent int64) float64 {
	from := 0
	if p.Absences != nil {
		from = s.Opening()
	}
	if step := s.StepTo(percent, from); step >= 0 {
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

func coverageFigures(p *spread.Plan, s spread.Series, prefix string) figures {
	list := figures{figure.New(prefix+"coverage", "of the mules", finalCoverage(s))}
	for _, percent := range []int64{50, 90, 99} {
		list = append(list, censored(fmt.Sprint(prefix, "time_to_", percent), timeTo(p, s, percent)))
	}
	return list
}

// censored returns a time that a run lacks if it ended first.
func censored(name string, seconds float64) figure.Figure {
	f := figure.New(name, figure.Seconds, seconds)
	f.Censored = true
	return f
}

func meanTimeToReach(r *spread.Result) float64 {
	if r.Absences != nil { // the counts do not say who waited how long
		return math.NaN()
	}
	return r.Series[0].MeanStepsToReach() * r.Time(1)
}

// movementFigures returns those of the mobility model.
func movementFigures(r *spread.Result) figures { return plane.Figures(r.Movement, r.Seed, endTime(r)) }

func fieldFigures(r *spread.Result) figures {
	list := coverageFigures(r.Plan, r.Series[0], "")
	peak := int32(0)
	for _, c := range r.Series[0] {
		peak = max(peak, c[spread.Carrying])
	}
	return append(list, censored("mean_time_to_reach", meanTimeToReach(r)), figure.New("peak_carrying", "mules", peak))
}

// SpreadHeadlines returns the names of the figures that sum up a study of spreads, the main one first.
func SpreadHeadlines() []string {
	return []string{"time_to_90", "coverage", "time_to_50", "time_to_99"}
}

func areaPrefix(a spread.Area) string { return "area_" + study.Key(a.Name) + "_" }

// SpreadSummary returns the figures of the field, of every area and of the movement, in one row.
func SpreadSummary(r *spread.Result) []figure.Figure {
	list := fieldFigures(r)
	for i, a := range r.Areas {
		list = append(list, coverageFigures(r.Plan, r.Series[1+i], areaPrefix(a))...)
	}
	return append(list, movementFigures(r)...)
}
