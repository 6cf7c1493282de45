package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"manet/internal/chart"
	"manet/internal/setting"
	"manet/internal/spread"
	"manet/plane"
	"manet/sim"
)

// seriesRows is about how many steps a table lists.
const seriesRows = 20

// seriesFigures are of a step, which is a record's place in its series.
func seriesFigures(r *spread.Result, series int, prefix string) []figure[int] {
	figures := []figure[int]{{"time", func(step *int) float64 { return r.Time(*step) }}}
	for state := range spread.State(spread.States) {
		figures = append(figures, figure[int]{prefix + state.String(), func(step *int) float64 { return float64(r.Series[series][*step][state]) }})
	}
	return figures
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
func (r *Report) Spread(result *spread.Result) error {
	switch {
	case r.options.Format == setting.JSON:
		r.writeSpreadJSON(result)
	case r.options.Format == setting.CSV && r.options.Summary:
		writeRows(r, result.Partial(), append(spreadFigures(result.Areas), figure[spread.Result]{"end_time", endTime}), []spread.Result{*result})
	case r.options.Format == setting.CSV:
		figures := seriesFigures(result, 0, "")
		for i, a := range result.Areas {
			figures = append(figures, seriesFigures(result, 1+i, areaPrefix(a))[1:]...)
		}
		writeRows(r, result.Partial(), figures, stepsOf(result, 1))
	default:
		r.writeSpreadTables(result)
	}
	return r.flush()
}

func (r *Report) writeSpreadJSON(result *spread.Result) {
	carry, padding, cycle := "null", "null", "null"
	if result.CarryTime > 0 {
		carry = exact(result.Time(result.Carry))
	}
	if !result.Jumps {
		padding, cycle = exact(result.Padding), strconv.Itoa(result.Cycle)
	}
	r.beginJSON(result.Partial())
	r.printf(`  "settings": {"nodes": %d, "duration": %s, "step": %s, "range": %s, "carriers": %d, "contact_time": %s, "receive_time": %s, "carry_time": %s, "loss": %s},`+"\n",
		len(result.IDs), exact(sim.Seconds(result.Duration)), exact(result.Time(1)), exact(result.Range), result.Carriers,
		exact(result.Time(result.Contact)), exact(result.Time(result.Incubation)), carry, exact(result.Loss))
	r.printf(`  "patches": {"columns": %d, "rows": %d, "padding": %s, "cycle": %s},`+"\n", result.Columns, result.Rows, padding, cycle)
	r.printf("  \"end_time\": %s,\n", exact(endTime(result)))
	part := func(series int, figures []figure[spread.Result]) {
		r.printf(`  "total": `)
		if r.write(newObject(figures).appendTo(nil, result)); !r.options.Summary {
			writeList(r, "series", seriesFigures(result, series, ""), stepsOf(result, 1))
		}
	}
	part(0, fieldFigures())
	r.printf(",\n  \"areas\": [")
	for i, a := range result.Areas {
		r.printf("%s{\n  \"name\": ", strings.Repeat(", ", min(i, 1)))
		r.writeValue(a.Name)
		r.printf(",\n")
		part(1+i, coverageFigures(1+i, ""))
		r.printf("}")
	}
	r.printf("]\n}\n")
}

func coverageText(share float64) string {
	if math.IsNaN(share) {
		return "no mules"
	}
	return percent(share)
}

// describePatches says how a spread was cut up.
func describePatches(p *spread.Plan) string {
	if p.Jumps {
		return "1x1, as the movement has jumps"
	}
	return fmt.Sprintf("%dx%d   Padding: %s m   Cycle: %d steps", p.Columns, p.Rows, strconv.FormatFloat(p.Padding, 'g', 9, 64), p.Cycle)
}

func (r *Report) writeSpreadTables(result *spread.Result) {
	if r.options.Summary {
		r.printf("Seed: %d\n", result.Seed)
	} else {
		r.writeSpreadSeries(result)
	}
	if result.Partial() {
		r.printf("PARTIAL RESULT: the run was stopped at time %s s.\n", exact(endTime(result)))
	}
	seconds := func(v float64) string {
		if math.IsNaN(v) {
			return "not reached"
		}
		return exact(v) + " s"
	}
	for i, s := range result.Series {
		if i > 0 {
			r.printf("\nIn %s\n", printable(result.Areas[i-1].Name))
		}
		r.printf("Coverage:      %s at %s s\n", coverageText(finalCoverage(s)), exact(endTime(result)))
		for _, percent := range []int64{50, 90, 99} {
			r.printf("Time to %d%%:   %s\n", percent, seconds(timeTo(result.Plan, s, percent)))
		}
		if mean := meanTimeToReach(result); i == 0 && !math.IsNaN(mean) {
			r.printf("Mean time:     %s s to reach a mule\n", rounded(mean))
		}
	}
}

func (r *Report) writeSpreadSeries(result *spread.Result) {
	carry := "for ever"
	if result.CarryTime > 0 {
		carry = exact(result.Time(result.Carry)) + " s"
	}
	r.printf("Mules: %d   Carriers: %d   Range: %s m   Duration: %s s   Step: %s s   Seed: %d\n",
		len(result.IDs), result.Carriers, exact(result.Range), exact(sim.Seconds(result.Duration)), exact(result.Time(1)), result.Seed)
	if ground, _ := plane.Ground(result.Movement); len(ground.Obstacles.All()) > 0 {
		r.printf("Obstacles: %d   ", len(ground.Obstacles.All()))
	}
	r.printf("Contact: %s s   Receive: %s s   Carry: %s   Loss: %s\nPatches: %s\n",
		exact(result.Time(result.Contact)), exact(result.Time(result.Incubation)), carry, exact(result.Loss), describePatches(result.Plan))
	// The rows are spent on the part of the run in which the field's counts change.
	field := result.Series[0]
	active := len(field)
	for len(result.Areas) == 0 && active > 1 && field[active-2] == field[len(field)-1] {
		active--
	}
	every := int(chart.RoundUp(max(float64(active-1)/seriesRows, 1)))
	steps := slices.DeleteFunc(stepsOf(result, every), func(step int) bool { return step >= active-1+every && step < len(field)-1 })
	for i, s := range result.Series {
		heading := "Mules in the field"
		if i > 0 {
			heading = "Mules in " + printable(result.Areas[i-1].Name)
		}
		if len(steps) < len(field) {
			heading += " (--format csv has every step)"
		}
		writeRecords(r, heading, []string{"Time (s)", "Unreached", "Receiving", "Carrying", "Expired", "Coverage"}, steps, func(step *int) []string {
			row := []string{exact(result.Time(*step))}
			for _, n := range s[*step] {
				row = append(row, count(int64(n)))
			}
			return append(row, coverageText(s[*step].Coverage()))
		})
	}
	r.printf("\n")
}
