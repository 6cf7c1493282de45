package report

import (
	"slices"
	"strings"

	"manet/internal/study"
	"manet/sim"
)

// column returns the name in CSV of a figure's key.
func column(key string) string { return strings.ReplaceAll(key, ".", "_") }

// Metrics returns what a study measures of each run of a scenario, which are the
// figures of its summary, and a function that takes them from a result.
func Metrics(sc *sim.Scenario) (metrics []study.Metric, measure func(*sim.Result, []float64)) {
	headlines := []string{"mean_delay", "p95_delay", "jitter"}
	if sc.Imperfect() {
		headlines = []string{"delivery_ratio", "mean_delay", "p95_delay"}
	}
	if sc.Network != nil {
		headlines = append(headlines, "routing_transmissions")
	}
	figures := totalFigures(sc)
	for _, f := range figures {
		metrics = append(metrics, study.Metric{Name: column(f.key), Unit: unitOf(f.key, sc), Headline: slices.Contains(headlines, f.key)})
	}
	return append(metrics, study.Metric{Name: "end_time", Unit: unitOf("end_time", sc)}), func(r *sim.Result, values []float64) {
		for i, f := range figures {
			values[i] = f.value(&r.Total)
		}
		values[len(figures)] = float64(r.EndTime) / unit(sc)
	}
}

// unitOf returns the unit of one of the total figures.
func unitOf(key string, sc *sim.Scenario) string {
	time := "ticks"
	if sc.Network != nil {
		time = "s"
	}
	switch {
	case key == "delivery_ratio":
		return "of those sent"
	case key == "delay_variance":
		return time + "^2"
	case strings.Contains(key, "delay") || key == "jitter" || key == "end_time":
		return time
	case strings.Contains(key, "hops"):
		return "hops"
	case key == "throughput":
		return "bit/s"
	case key == "links_over_target":
		return "links"
	case key == "collisions":
		return "frames"
	case key == "discoveries":
		return "count"
	default:
		return "packets"
	}
}
