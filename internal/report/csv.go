package report

import (
	"encoding/csv"
	"strconv"
)

// writeCSV ends each row with what a reader must know of the run that it is from.
func (r *Report) writeCSV(d Document) {
	out := csv.NewWriter(r.out)
	figures := d.CSV.Append(nil, -1)
	var row []string
	for _, f := range figures {
		row = append(row, f.Column())
	}
	for _, text := range d.CSV.Texts {
		row = append(row, text.Name)
	}
	r.keep(out.Write(append(row, "seed", "partial")))
	row = append(row, strconv.FormatUint(d.Seed, 10), strconv.FormatBool(d.Partial))
	var number []byte
	for n := 0; n < d.CSV.Len && r.err == nil; n++ {
		figures = d.CSV.Append(figures[:0], n)
		for i := range figures {
			number = AppendNumber(number[:0], figures[i].Value, "")
			row[i] = string(number)
		}
		for i, text := range d.CSV.Texts {
			row[len(figures)+i] = escapeFormula(text.Of(n))
		}
		r.keep(out.Write(row))
	}
	out.Flush()
	r.keep(out.Error())
}
