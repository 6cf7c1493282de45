package page

import (
	"encoding/binary"
	"encoding/json"
	"html/template"
	"math"
	"slices"
	"strings"

	"manet/internal/replay"
	"manet/packet"
	"manet/plane"
)

// data is a recording as recording.js takes it. The long lists are little-endian
// arrays, which JSON holds in base 64.
type data struct {
	Cells     bool           `json:"cells"`
	Carries   bool           `json:"carries"`
	AllHops   bool           `json:"allHops"` // none is left out
	Placeless bool           `json:"placeless"`
	Ranges    []float64      `json:"ranges"`
	Bounds    [4]float64     `json:"bounds"`
	Range     float64        `json:"range"`
	TimeUnit  string         `json:"timeUnit"`
	Router    string         `json:"router"`
	IDs       []int32        `json:"ids"`
	Names     []string       `json:"names"`
	Groups    []string       `json:"groups"`
	Kinds     map[int]string `json:"kinds"`
	Flows     []Flow         `json:"flows"`
	Peaks     []Peak         `json:"peaks"`
	Gauges    []string       `json:"gauges"`
	Causes    []string       `json:"causes"`
	Regions   []region       `json:"regions"`
	// Roads has x and y by turns.
	Roads [][]float32 `json:"roads"`
	// Readings has float64: the time of each, then its gauges, then its drops by cause.
	Readings []byte `json:"readings"`
	// Contacts has float64: the start and the end of each, and its two routers' places among the IDs.
	Contacts []byte `json:"contacts"`
	// Times has that of each frame.
	Times []float64 `json:"times"`
	// By frame, then router. A place is two uint16, as shares of the bounds.
	Places  []byte `json:"places"`
	Roles   []byte `json:"roles"`
	Queues  []byte `json:"queues"`  // uint16
	Heights []byte `json:"heights"` // float32
	Charges []byte `json:"charges"`
	// Last has the exact places of the last frame.
	Last []float64 `json:"last"`
	// By flight.
	Sights  []byte `json:"sights"`
	Reasons []byte `json:"reasons"` // 1 more than the place of a counted drop's cause, or else 0
	Spans   []byte `json:"spans"`   // float64: made, leaves, arrives
	Packets []byte `json:"packets"` // int32: flow, number, from, to
	Ends    []byte `json:"ends"`    // two places
}

type region struct {
	Name string     `json:"name"`
	Box  [4]float64 `json:"box"`
}

func box(r plane.Rect) [4]float64 { return [4]float64{r.Low.X, r.Low.Y, r.High.X, r.High.Y} }

func replayData(r *Replay) (template.JS, error) {
	d := data{
		Cells: r.Cells, Bounds: box(replay.Framed(r.Bounds)), Range: r.Range, TimeUnit: r.TimeUnit,
		Placeless: r.Placeless, Ranges: r.Ranges,
		Carries: r.Carries, AllHops: r.OneIn[packet.DataHop] <= 1 && r.OneIn[packet.Broadcast] <= 1,
		Router: r.Router, IDs: r.IDs, Names: r.Names, Groups: r.Groups, Kinds: map[int]string{}, Gauges: r.Gauges,
		// An empty list is easier on the script than null.
		Flows: append([]Flow{}, r.Flows...), Peaks: append([]Peak{}, r.Peaks...),
		Causes: []string{}, Regions: []region{}, Roads: [][]float32{},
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
	for _, cause := range r.Causes {
		d.Causes = append(d.Causes, strings.ReplaceAll(string(cause), "_", " "))
	}
	for _, kind := range r.Kinds {
		d.Kinds[int(kind)] = kind.String()
	}
	for _, reading := range r.Readings {
		d.Readings = appendFloats(appendFloats(d.Readings, reading.Time), reading.Gauges...)
	}
	for _, c := range r.Contacts {
		d.Contacts = appendFloats(d.Contacts, c.Start, c.End, float64(c.A), float64(c.B))
	}
	d.addFrames(r.Recording)
	d.addFlights(r.Recording)
	text, err := json.Marshal(d) // which escapes whatever could end a script
	return template.JS(text), err
}

func (d *data) addFrames(r *replay.Recording) {
	marks := len(r.Frames) * len(r.IDs)
	d.Places = make([]byte, 0, 4*marks)
	d.Roles = make([]byte, 0, marks)
	for _, f := range r.Frames {
		d.Times = append(d.Times, f.Time)
		for _, m := range f.Marks {
			d.Places = d.appendPlace(d.Places, m.Point)
			d.Roles = append(d.Roles, byte(m.Kind))
			if r.Packets {
				d.Queues = binary.LittleEndian.AppendUint16(d.Queues, uint16(min(m.Queue, math.MaxUint16)))
			}
			if r.Heights {
				d.Heights = binary.LittleEndian.AppendUint32(d.Heights, math.Float32bits(m.Height))
			}
			if r.Batteries {
				d.Charges = append(d.Charges, m.Charge)
			}
		}
	}
	for _, m := range r.Frames[len(r.Frames)-1].Marks {
		d.Last = append(d.Last, m.X, m.Y)
	}
}

func (d *data) addFlights(r *replay.Recording) {
	for _, f := range r.Flights {
		reason := 0
		if f.Counted {
			reason = 1 + slices.Index(r.Causes, f.Cause)
		}
		d.Sights = append(d.Sights, byte(f.Sight))
		d.Reasons = append(d.Reasons, byte(reason))
		d.Ends = d.appendPlace(d.appendPlace(d.Ends, f.Origin), f.Target)
		d.Spans = appendFloats(d.Spans, f.Made, f.Leaves, f.Arrives)
		for _, n := range [...]uint32{uint32(f.Flow), f.Number, uint32(f.From), uint32(f.To)} {
			d.Packets = binary.LittleEndian.AppendUint32(d.Packets, n)
		}
	}
}

func (d *data) appendPlace(list []byte, p plane.Point) []byte {
	for axis, v := range [2]float64{p.X, p.Y} {
		share := (v - d.Bounds[axis]) / (d.Bounds[2+axis] - d.Bounds[axis])
		list = binary.LittleEndian.AppendUint16(list, uint16(math.Round(min(max(share, 0), 1)*math.MaxUint16)))
	}
	return list
}

func appendFloats(list []byte, values ...float64) []byte {
	for _, v := range values {
		list = binary.LittleEndian.AppendUint64(list, math.Float64bits(v))
	}
	return list
}
