package report

import (
	"encoding/csv"
	"strconv"

	"manet/sim"
)

// writeCSV prints a row for each flow or, as a summary, one row of totals.
func (r *Report) writeCSV(result *sim.Result) {
	if r.options.Summary {
		endTime := figure[sim.Total]{"end_time", func(*sim.Total) float64 { return float64(result.EndTime) / unit(r.scenario) }}
		writeRows(r, result.Partial, append(totalFigures(r.scenario), endTime), []sim.Total{result.Total})
	} else {
		writeRows(r, result.Partial, flowFigures(r.scenario), result.Flows)
	}
}

// writeRows ends each row with what a reader must know of the run that it is from.
func writeRows[R any](r *Report, partial bool, figures []figure[R], records []R) {
	out := csv.NewWriter(r.out)
	row := make([]string, len(figures), len(figures)+2)
	for i, f := range figures {
		row[i] = column(f.key)
	}
	r.keep(out.Write(append(row, "seed", "partial")))
	row = append(row, strconv.FormatUint(r.scenario.Seed, 10), strconv.FormatBool(partial))
	var number []byte
	for n := 0; n < len(records) && r.err == nil; n++ {
		for i, f := range figures {
			number = appendNumber(number[:0], f.value(&records[n]), "")
			row[i] = string(number)
		}
		r.keep(out.Write(row))
	}
	out.Flush()
	r.keep(out.Error())
}
