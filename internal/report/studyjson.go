package report

import (
	"encoding/json"
	"math"

	"manet/internal/setting"
	"manet/internal/study"
)

// number is a float whose NaN is null in JSON.
type number float64

func (n number) MarshalJSON() ([]byte, error) { return appendNumber(nil, float64(n), "null"), nil }

type estimateJSON struct {
	Mean     number `json:"mean"`
	Low      number `json:"ci_low"`
	High     number `json:"ci_high"`
	N        int    `json:"n"`
	Withheld bool   `json:"withheld,omitempty"`
}

type pointJSON struct {
	Settings map[string]any          `json:"settings"`
	Cases    int                     `json:"cases"`
	Runs     int                     `json:"runs"`
	Precise  *bool                   `json:"precise,omitempty"`
	Metrics  map[string]estimateJSON `json:"metrics"`
}

func (r *Report) writeValue(v any) {
	text, err := json.Marshal(v)
	r.keep(err)
	r.write(text)
}

// writeStudyJSON streams the summary a point to a line.
func (r *Report) writeStudyJSON(s *study.Summary) {
	units := map[string]string{}
	for _, m := range s.Metrics {
		units[m.Name] = m.Unit
	}
	r.printf("{\n  \"schema\": %d,\n  \"seed\": %d,\n  \"partial\": %t,\n  \"confidence\": %v,\n  \"axes\": ", schema, s.Seed, s.Partial(), study.Confidence)
	r.writeValue(append([]setting.Column{}, s.Axes...))
	r.printf(",\n  \"units\": ")
	r.writeValue(units)
	r.printf(",\n  \"points\": [")
	separator := "\n    "
	for p := 0; p < len(s.Points) && r.err == nil; p++ {
		r.printf("%s", separator)
		r.writeValue(newPointJSON(s, p))
		separator = ",\n    "
	}
	r.printf("\n  ]\n}\n")
}

func newPointJSON(s *study.Summary, p int) pointJSON {
	result := &s.Results[p]
	point := pointJSON{Settings: map[string]any{}, Cases: len(s.Points[p].Cases), Runs: result.Runs, Metrics: map[string]estimateJSON{}}
	for i, axis := range s.Axes {
		text := s.Points[p].Values[i]
		if n, isNumber := axis.Number(text); isNumber {
			point.Settings[axis.Name] = n
		} else if text == "" {
			point.Settings[axis.Name] = number(math.NaN())
		} else {
			point.Settings[axis.Name] = text
		}
	}
	if s.Precision > 0 {
		point.Precise = &result.Precise
	}
	for m, e := range result.Estimates {
		point.Metrics[s.Metrics[m].Name] = estimateJSON{number(e.Mean), number(e.Low()), number(e.High()), e.N, e.Withheld}
	}
	return point
}
