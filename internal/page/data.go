package page

import (
	"encoding/binary"
	"encoding/json"
	"html/template"
	"math"

	"manet/internal/replay"
	"manet/plane"
)

// data is a recording as recording.js takes it. The long lists are little-endian
// arrays, which JSON holds in base 64.
type data struct {
	Cells    bool           `json:"cells"`
	Bounds   [4]float64     `json:"bounds"`
	Range    float64        `json:"range"`
	TimeUnit string         `json:"timeUnit"`
	IDs      []int32        `json:"ids"`
	Kinds    map[int]string `json:"kinds"`
	Flows    []Flow         `json:"flows"`
	Gauges   []string       `json:"gauges"`
	Regions  []region       `json:"regions"`
	// Roads has x and y by turns.
	Roads [][]float32 `json:"roads"`
	// By frame.
	Times    []float64 `json:"times"`
	Readings []byte    `json:"readings"` // float64, by gauge
	// By frame, then router. A place is two uint16, as shares of the bounds.
	Places []byte `json:"places"`
	Queues []byte `json:"queues"` // uint16
	Roles  []byte `json:"roles"`
	// Last has the exact places of the last frame.
	Last []float64 `json:"last"`
	// By flight.
	Sights  []byte `json:"sights"`
	Spans   []byte `json:"spans"`   // float64: leaves, arrives
	Packets []byte `json:"packets"` // int32: flow, number, from, to
	Ends    []byte `json:"ends"`    // two places
}

type region struct {
	Name string     `json:"name"`
	Box  [4]float64 `json:"box"`
}

func box(r plane.Rect) [4]float64 { return [4]float64{r.Low.X, r.Low.Y, r.High.X, r.High.Y} }

func (p *Page) replayData() (template.JS, error) {
	r := p.Replay
	le := binary.LittleEndian
	bounds := replay.Framed(r.Bounds)
	d := data{
		Cells: r.Cells, Bounds: box(bounds), Range: r.Range,
		TimeUnit: r.TimeUnit, IDs: r.IDs, Kinds: map[int]string{}, Flows: append([]Flow{}, p.Flows...), Gauges: r.Gauges,
	}
	for _, each := range r.Regions {
		d.Regions = append(d.Regions, region{each.Name, box(each.Rect)})
	}
	for _, road := range r.Roads {
		var line []float32
		for _, p := range road {
			line = append(line, float32(p.X), float32(p.Y))
		}
		d.Roads = append(d.Roads, line)
	}
	for _, kind := range r.Kinds {
		d.Kinds[int(kind)] = kind.String()
	}
	marks := len(r.Frames) * len(r.IDs)
	d.Places = make([]byte, 0, 4*marks)
	d.Queues = make([]byte, 0, 2*marks)
	d.Roles = make([]byte, 0, marks)
	share := func(v, low, high float64) uint16 {
		return uint16(min(max((v-low)/(high-low), 0), 1)*math.MaxUint16 + 0.5)
	}
	place := func(list []byte, p plane.Point) []byte {
		list = le.AppendUint16(list, share(p.X, bounds.Low.X, bounds.High.X))
		return le.AppendUint16(list, share(p.Y, bounds.Low.Y, bounds.High.Y))
	}
	for _, f := range r.Frames {
		d.Times = append(d.Times, f.Time)
		for _, v := range f.Gauges {
			d.Readings = le.AppendUint64(d.Readings, math.Float64bits(v))
		}
		for _, m := range f.Marks {
			d.Places = place(d.Places, m.Point)
			d.Queues = le.AppendUint16(d.Queues, uint16(min(m.Queue, math.MaxUint16)))
			d.Roles = append(d.Roles, byte(m.Kind))
		}
	}
	for _, m := range r.Frames[len(r.Frames)-1].Marks {
		d.Last = append(d.Last, m.X, m.Y)
	}
	for _, f := range r.Flights {
		d.Sights = append(d.Sights, byte(f.Sight))
		d.Ends = place(place(d.Ends, f.Origin), f.Target)
		d.Spans = le.AppendUint64(le.AppendUint64(d.Spans, math.Float64bits(f.Leaves)), math.Float64bits(f.Arrives))
		for _, n := range [...]uint32{uint32(f.Flow), f.Number, uint32(f.From), uint32(f.To)} {
			d.Packets = le.AppendUint32(d.Packets, n)
		}
	}
	text, err := json.Marshal(d) // which escapes whatever could end a script
	return template.JS(text), err
}
