package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"manet/internal/study"
)

// mostCompared is the most values whose differences from the baseline are said in words.
const mostCompared = 8

// findings says in words how some metrics differ from the baseline's.
func findings(differences *study.Summary, metrics []int) (sentences []string) {
	name, baseline, _ := strings.Cut(differences.Baseline, "=")
	axis := slices.IndexFunc(differences.Axes, func(c study.Column) bool { return study.Key(c.Name) == study.Key(name) })
	values, places := differences.ValuesOn(axis)
	for place, value := range values[:min(len(values), mostCompared)] {
		for _, m := range metrics {
			var estimates []study.Estimate
			for point, result := range differences.Results {
				if places[point] == place {
					estimates = append(estimates, result.Estimates[m])
				}
			}
			metric := &differences.Metrics[m]
			sentences = append(sentences, Printable(fmt.Sprintf("%s, with %s %s in place of %s, %s.",
				Title(metric.Name), differences.Axes[axis].Name, value, baseline, verdict(estimates, metric.Unit))))
		}
	}
	if len(values) > mostCompared {
		sentences = append(sentences, fmt.Sprintf("The table has the other %d values.", len(values)-mostCompared))
	}
	return sentences
}

// verdict sums up the differences at some points.
func verdict(estimates []study.Estimate, unit string) string {
	const (
		higher   = "is higher"
		lower    = "is lower"
		untested = "differs, with no interval to test that,"
		same     = "is the same"
		unclear  = "is not clearly different"
		unknown  = "cannot be compared"
	)
	sizes := map[string][]float64{}
	for _, e := range estimates {
		kind, size := unclear, e.Mean
		switch {
		case math.IsNaN(e.Mean):
			kind = unknown
		case e.Low() > 0:
			kind = higher
		case e.High() < 0:
			kind, size = lower, -e.Mean
		case e.Mean == 0 && !(e.HalfWidth > 0):
			kind = same
		case math.IsNaN(e.HalfWidth):
			kind = untested
		}
		sizes[kind] = append(sizes[kind], size)
	}
	var parts []string
	for i, kind := range []string{higher, lower, untested, same, unclear, unknown} {
		found := sizes[kind]
		if found == nil {
			continue
		}
		if hasSize := i < 3; hasSize {
			ends := slices.Compact([]string{Readable(slices.Min(found)), Readable(slices.Max(found))})
			kind += strings.TrimRight(" by "+strings.Join(ends, " to ")+" "+unit, " ")
		}
		switch {
		case len(estimates) == 1:
		case len(found) < len(estimates):
			kind += fmt.Sprintf(" at %d of the %d points", len(found), len(estimates))
		case kind == unclear || kind == unknown:
			kind += " at any point"
		default:
			kind += " at every point"
		}
		parts = append(parts, kind)
	}
	return strings.Join(parts, ", and ")
}
