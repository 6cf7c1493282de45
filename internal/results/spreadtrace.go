package results

import (
	"strconv"

	"manet/internal/report"
	"manet/internal/spread"
)

// Mules returns a watcher that writes every mule's place and state at every step.
func (t *Trace) Mules(p *spread.Plan) spread.Watcher {
	return spread.Watcher{Every: 1, See: func(step int, marks []spread.Mark, _ spread.Counts) error {
		start := append(report.AppendNumber([]byte(`{"time":`), p.Time(step), "null"), `,"node":`...)
		for i, m := range marks {
			if m.State == spread.Absent {
				continue
			}
			line := strconv.AppendInt(append(t.text, start...), int64(p.IDs[i]), 10)
			line = report.AppendNumber(append(line, `,"x":`...), m.X, "null")
			line = report.AppendNumber(append(line, `,"y":`...), m.Y, "null")
			if p.Heights {
				line = report.AppendNumber(append(line, `,"z":`...), m.Z, "null")
			}
			t.end(append(append(append(line, `,"state":"`...), m.State.String()...), '"'))
		}
		return nil
	}}
}
