package report

import (
	"manet/sim"
)

// schema is the version of the JSON report. Adding a key does not change it.
const schema = 1

// writeJSON streams the report a record to a line, so that a list of millions
// needs no memory. Keys and values are ours and numeric: nothing needs escaping.
func (r *Report) writeJSON(result *sim.Result) {
	r.printf("{\n  \"schema\": %d,\n  \"seed\": %d,\n  \"time_unit\": \"tick\",\n  \"partial\": %t,\n  \"end_time\": %d,\n  \"total\": ",
		schema, result.Seed, result.Partial, result.EndTime)
	r.write(appendObject(nil, totalFigures(), &result.Total))
	if !r.options.Summary {
		writeList(r, "flows", flowFigures(), result.Flows)
		writeList(r, "receivers", receiverFigures(), result.Receivers)
		writeList(r, "mules", muleFigures(), result.Mules)
	}
	r.printf("\n}\n")
}

func writeList[R any](r *Report, key string, figures []figure[R], records []R) {
	r.printf(",\n  %q: [", key)
	separator := "\n    "
	var line []byte
	for i := 0; i < len(records) && r.err == nil; i++ {
		line = appendObject(append(line[:0], separator...), figures, &records[i])
		r.write(line)
		separator = ",\n    "
	}
	r.printf("\n  ]")
}

func appendObject[R any](text []byte, figures []figure[R], record *R) []byte {
	separator := `{"`
	for _, f := range figures {
		text = append(append(append(text, separator...), f.key...), `": `...)
		text = appendNumber(text, f.value(record), "null")
		separator = `, "`
	}
	return append(text, '}')
}
