package results

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"manet/figure"
	"manet/internal/chart"
	"manet/internal/report"
	"manet/internal/spread"
	"manet/sim"
)

// seriesRows is about how many steps a table lists.
const seriesRows = 20

// seriesRecords has a record for each step, with the counts of some series. Each has a prefix to its names.
func seriesRecords(r *spread.Result, series []spread.Series, prefixes ...string) report.Records {
	var names []string
	for _, prefix := range prefixes {
		for state := range spread.State(spread.States) {
			names = append(names, prefix+state.String())
		}
	}
	return report.Records{Len: len(series[0]), Append: func(f figures, step int) figures {
		f = append(f, figure.New("time", figure.Seconds, r.Time(step)))
		for i, name := range names {
			mules := int32(0)
			if step >= 0 {
				mules = series[i/spread.States][step][i%spread.States]
			}
			f = append(f, figure.New(name, "mules", mules))
		}
		return f
	}}
}

// everyAndLast lists every so many of the numbers below n, and the last.
func everyAndLast(n, every int) []int {
	steps := make([]int, 0, n/every+2)
	for step := range n {
		if step%every == 0 || step == n-1 {
			steps = append(steps, step)
		}
	}
	return steps
}

func stepsOf(r *spread.Result, every int) []int { return everyAndLast(len(r.Series[0]), every) }

func endTime(r *spread.Result) float64 { return r.Time(max(len(r.Series[0])-1, 0)) }

// Spread prints the result of a spread.
func Spread(out *report.Report, r *spread.Result, summary bool) error {
	prefixes := []string{""}
	for _, a := range r.Areas {
		prefixes = append(prefixes, areaPrefix(a))
	}
	d := report.Document{
		Seed: r.Seed, Partial: r.Partial(), JSON: spreadJSON(r, summary), CSV: seriesRecords(r, r.Series, prefixes...),
		Text: func() { printSpread(out, r, summary) },
	}
	if summary {
		d.CSV = report.OneRecord(append(SpreadSummary(r), figure.New("end_time", figure.Seconds, endTime(r))))
	}
	return out.Print(d)
}

func spreadJSON(r *spread.Result, summary bool) report.Object {
	carry, padding, cycle := math.NaN(), math.NaN(), math.NaN()
	if r.CarryTime > 0 {
		carry = r.Time(r.Carry)
	}
	if r.OnePatch == "" {
		padding, cycle = r.Padding, float64(r.Cycle)
	}
	settings := report.Object{}.
		With("nodes", len(r.IDs)).
		With("duration", sim.Seconds(r.Duration)).
		With("step", r.Time(1)).
		With("range", r.Range).
		With("carriers", r.Carriers).
		With("contact_time", r.Time(r.Contact)).
		With("receive_time", r.Time(r.Incubation)).
		With("carry_time", carry).
		With("loss", r.Loss)
	patches := report.Object{}.
		With("columns", r.Columns).
		With("rows", r.Rows).
		With("padding", padding).
		With("cycle", cycle)
	withSeries := func(o report.Object, i int, total figures) report.Object {
		if summary {
			return o.With("total", total)
		}
		return o.With("total", total).With("series", seriesRecords(r, r.Series[i:], ""))
	}
	var areas iter.Seq[any] = func(yield func(any) bool) {
		for i, a := range r.Areas {
			if !yield(withSeries(report.Object{}.With("name", a.Name), 1+i, coverageFigures(r.Plan, r.Series[1+i], ""))) {
				return
			}
		}
	}
	o := header(r.Seed, "s", r.Partial()).With("settings", settings).With("patches", patches).With("end_time", endTime(r))
	return withSeries(o, 0, append(fieldFigures(r), movementFigures(r)...)).With("areas", areas)
}

func coverageText(share float64) string {
	if math.IsNaN(share) {
		return "no mules"
	}
	return report.Percent(share)
}

// describePatches says how a spread was cut up.
func describePatches(p *spread.Plan) string {
	if p.OnePatch != "" {
		return "1x1, as " + p.OnePatch
	}
	padding := strconv.FormatFloat(p.Padding, 'g', 9, 64)
	return fmt.Sprintf("%dx%d   Padding: %s m   Cycle: %d steps", p.Columns, p.Rows, padding, p.Cycle)
}

func printSpread(r *report.Report, result *spread.Result, summary bool) {
	if summary {
		r.Printf("Seed: %d\n", result.Seed)
	} else {
		printSeries(r, result)
	}
	if result.Partial() {
		r.Printf("PARTIAL RESULT: the run was stopped at time %s s.\n", report.Exact(endTime(result)))
	}
	seconds := func(v float64) string {
		if math.IsNaN(v) {
			return "not reached"
		}
		return report.Exact(v) + " s"
	}
	for i, s := range result.Series {
		if i > 0 {
			r.Printf("\nIn %s\n", report.Printable(result.Areas[i-1].Name))
		}
		r.Printf("Coverage:      %s at %s s\n", coverageText(finalCoverage(s)), report.Exact(endTime(result)))
		for _, percent := range []int64{50, 90, 99} {
			r.Printf("Time to %d%%:   %s\n", percent, seconds(timeTo(result.Plan, s, percent)))
		}
		if mean := meanTimeToReach(result); i == 0 && !math.IsNaN(mean) {
			r.Printf("Mean time:     %s s to reach a mule\n", report.Rounded(mean))
		}
		if i == 0 {
			printFigures(r, len("Coverage:     "), movementFigures(result))
		}
	}
}

func printSeries(r *report.Report, result *spread.Result) {
	carry := "for ever"
	if result.CarryTime > 0 {
		carry = report.Exact(result.Time(result.Carry)) + " s"
	}
	r.Printf("Mules: %d   Carriers: %d   Range: %s m   Duration: %s s   Step: %s s   Seed: %d\n",
		len(result.IDs), result.Carriers, report.Exact(result.Range),
		report.Exact(sim.Seconds(result.Duration)), report.Exact(result.Time(1)), result.Seed)
	if ground := result.Ground; len(ground.Obstacles.All()) > 0 {
		r.Printf("Obstacles: %d   ", len(ground.Obstacles.All()))
	}
	r.Printf("Contact: %s s   Receive: %s s   Carry: %s   Loss: %s\nPatches: %s\n",
		report.Exact(result.Time(result.Contact)), report.Exact(result.Time(result.Incubation)), carry,
		report.Exact(result.Loss), describePatches(result.Plan))
	// The rows are spent on the part of the run in which the field's counts change.
	field := result.Series[0]
	active := len(field)
	for len(result.Areas) == 0 && active > 1 && field[active-2] == field[len(field)-1] {
		active--
	}
	every := int(chart.RoundUp(max(float64(active-1)/seriesRows, 1)))
	isQuiet := func(step int) bool { return step >= active-1+every && step < len(field)-1 }
	steps := slices.DeleteFunc(stepsOf(result, every), isQuiet)
	for i, s := range result.Series {
		heading := "Mules in the field"
		if i > 0 {
			heading = "Mules in " + report.Printable(result.Areas[i-1].Name)
		}
		if len(steps) < len(field) {
			heading += " (--format csv has every step)"
		}
		columns := []string{"Time (s)", "Unreached", "Receiving", "Carrying", "Expired", "Coverage"}
		report.Table(r, heading, columns, steps, func(step *int) []string {
			row := []string{report.Exact(result.Time(*step))}
			for _, n := range s[*step] {
				row = append(row, report.Exact(int64(n)))
			}
			return append(row, coverageText(s[*step].Coverage()))
		})
	}
	r.Printf("\n")
}
