package report

import (
	"bytes"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"manet/figure"
)

// Schema is the version of the JSON report. Adding a key does not change it.
const Schema = 1

// Object is a JSON object whose keys keep their order.
type Object []Member

// Member is a key and its value. That may be an Object, some figures, Records, in the outer
// object a sequence of those, or whatever else JSON can hold. A float that is NaN is null.
type Member struct {
	Key   string
	Value any
}

// With returns the object with one more member.
func (o Object) With(key string, value any) Object { return append(o, Member{key, value}) }

// jsonWriter gives each member of the outer object a line, and each item of a list in it too, so that
// a report can be read by eye and by grep. The encoder writes what is on each line.
type jsonWriter struct {
	*Report
	line    bytes.Buffer
	encoder *jsontext.Encoder
}

func (r *Report) writeJSON(o Object) {
	w := &jsonWriter{Report: r}
	w.encoder = jsontext.NewEncoder(&w.line, jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	before := "{\n  "
	for _, m := range o {
		w.put(before, m.Key)
		switch list := m.Value.(type) {
		case Records:
			w.putRecords(list)
		case iter.Seq[any]:
			w.putList(list)
		default:
			w.put(": ", m.Value)
		}
		before = ",\n  "
	}
	r.Printf("\n}\n")
}

func (w *jsonWriter) putList(items iter.Seq[any]) {
	w.Printf(": [")
	before := "\n    "
	for item := range items {
		w.put(before, item)
		if w.err != nil {
			return
		}
		before = ",\n    "
	}
	w.Printf("\n  ]")
}

// putRecords is putList for millions. The encoder writes one record with no values, and each is that filled in.
func (w *jsonWriter) putRecords(records Records) {
	figures := records.Append(nil, -1)
	for i := range figures {
		figures[i].Value, figures[i].Unit = math.NaN(), ""
	}
	w.line.Reset()
	w.encodeFigures(figures)
	between := strings.Split(strings.TrimSpace(w.line.String()), ": null")

	w.Printf(": [")
	line := []byte("\n    ")
	for n := 0; n < records.Len && w.err == nil; n++ {
		figures = records.Append(figures[:0], n)
		for i := range figures {
			line = append(append(line, between[i]...), ": "...)
			if f := &figures[i]; f.Unit == figure.Truth {
				line = strconv.AppendBool(line, f.Value != 0)
			} else {
				line = AppendNumber(line, f.Value, "null")
			}
		}
		line = append(line, strings.TrimSuffix(between[len(figures)], "}")...)
		for _, text := range records.Texts {
			// The error is for bytes that are not UTF-8, which it has then replaced.
			line, _ = jsontext.AppendQuote(append(line, `, "`+text.Name+`": `...), text.Of(n))
		}
		_, _ = w.Write(append(line, '}')) // the report keeps the error
		line = append(line[:0], ",\n    "...)
	}
	w.Printf("\n  ]")
}

func (w *jsonWriter) put(before string, value any) {
	w.line.Reset()
	w.line.WriteString(before)
	w.encode(value)
	_, _ = w.Write(bytes.TrimSuffix(w.line.Bytes(), []byte("\n"))) // the report keeps the error
}

func (w *jsonWriter) token(t jsontext.Token) { w.keep(w.encoder.WriteToken(t)) }

func (w *jsonWriter) encode(value any) {
	switch v := value.(type) {
	case []figure.Figure:
		w.encodeFigures(v)
	case float64:
		w.token(number(v))
	case Object:
		w.token(jsontext.BeginObject)
		for _, m := range v {
			w.token(jsontext.String(m.Key))
			w.encode(m.Value)
		}
		w.token(jsontext.EndObject)
	case Records:
		w.token(jsontext.BeginArray)
		for i := range v.Len {
			w.encodeFigures(v.Append(nil, i))
		}
		w.token(jsontext.EndArray)
	default:
		w.keep(json.MarshalEncode(w.encoder, v))
	}
}

// encodeFigures puts those named "a.b" and "a.c" in one object, a.
func (w *jsonWriter) encodeFigures(figures []figure.Figure) {
	w.token(jsontext.BeginObject)
	open := ""
	for i := range figures {
		f := &figures[i]
		inner, key, nested := strings.Cut(f.Name, ".")
		if !nested {
			inner, key = "", f.Name
		}
		if inner != open && open != "" {
			w.token(jsontext.EndObject)
		}
		if inner != open && inner != "" {
			w.token(jsontext.String(inner))
			w.token(jsontext.BeginObject)
		}
		open = inner
		w.token(jsontext.String(key))
		w.token(number(f.Value))
	}
	if open != "" {
		w.token(jsontext.EndObject)
	}
	w.token(jsontext.EndObject)
}

func number(v float64) jsontext.Token {
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return jsontext.Null
	case isCount(v):
		return jsontext.Int(int64(v))
	default:
		return jsontext.Float(v)
	}
}
