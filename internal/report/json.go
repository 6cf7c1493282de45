package report

import (
	"strconv"
	"strings"

	"manet/sim"
)

// schema is the version of the JSON report. Adding a key does not change it.
const schema = 1

// writeJSON streams the report a record to a line, so that a list of millions
// needs no memory. Keys and values are ours and numeric: nothing needs escaping.
func (r *Report) writeJSON(result *sim.Result) {
	if r.beginJSON(result.Partial); r.scenario.Network != nil {
		r.writeNetworkJSON()
	}
	r.printf("  \"end_time\": %s,\n  \"total\": ", exact(float64(result.EndTime)/unit(r.scenario)))
	r.write(newObject(totalFigures(r.scenario)).appendTo(nil, &result.Total))
	if !r.options.Summary {
		writeList(r, "flows", flowFigures(r.scenario), result.Flows)
		if r.scenario.Network != nil {
			writeList(r, "nodes", nodeFigures(), result.Nodes)
		} else {
			writeList(r, "receivers", receiverFigures(), result.Receivers)
			writeList(r, "mules", muleFigures(), result.Mules)
		}
		if r.scenario.Imperfect() {
			writeList(r, "links", linkFigures(unit(r.scenario)), result.Links)
		}
	}
	r.printf("\n}\n")
}

func (r *Report) beginJSON(partial bool) {
	timeUnit := "tick"
	if r.scenario.Network != nil {
		timeUnit = "s"
	}
	r.printf("{\n  \"schema\": %d,\n  \"seed\": %d,\n  \"time_unit\": %q,\n  \"partial\": %t,\n", schema, r.scenario.Seed, timeUnit, partial)
}

func writeList[R any](r *Report, key string, figures []figure[R], records []R) {
	r.printf(",\n  %q: [", key)
	separator := "\n    "
	var line []byte
	object := newObject(figures)
	for i := 0; i < len(records) && r.err == nil; i++ {
		line = object.appendTo(append(line[:0], separator...), &records[i])
		r.write(line)
		separator = ",\n    "
	}
	r.printf("\n  ]")
}

// object is the JSON form of a record: the text before each figure, and after the last.
type object[R any] struct {
	figures []figure[R]
	text    []string
}

func newObject[R any](figures []figure[R]) object[R] {
	o, open := object[R]{figures: figures}, ""
	for i, f := range figures {
		text := ", "
		if i == 0 {
			text = "{"
		}
		inner, key, nested := strings.Cut(f.key, ".")
		if !nested {
			inner, key = "", f.key
		}
		if open != "" && inner != open {
			text = "}" + text
		}
		if inner != "" && inner != open {
			text += `"` + inner + `": {`
		}
		o.text, open = append(o.text, text+`"`+key+`": `), inner
	}
	if open != "" {
		o.text = append(o.text, "}}")
	} else {
		o.text = append(o.text, "}")
	}
	return o
}

func (o object[R]) appendTo(text []byte, record *R) []byte {
	for i, f := range o.figures {
		if text = append(text, o.text[i]...); f.key == truth {
			text = strconv.AppendBool(text, f.value(record) != 0)
		} else {
			text = appendNumber(text, f.value(record), "null")
		}
	}
	return append(text, o.text[len(o.figures)]...)
}
