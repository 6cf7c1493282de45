package results

import (
	"io"
	"strconv"

	"manet/field"
	"manet/packet"
	"manet/sim"
)

const traceBuffer = 256 << 10

// Trace writes events as JSON Lines, through a buffer of fixed size.
type Trace struct {
	w      io.Writer
	failed func(error)
	err    error
	text   []byte
	kinds  [packet.Steps]string
	// start is how every line of the current tick begins.
	tick      int64
	start     []byte
	inSeconds bool
	// Grid is that of a classic run, for the places of its mules.
	Grid *field.Grid
}

// NewTrace returns a trace that calls failed at its first failed write, and writes no more.
func NewTrace(w io.Writer, inSeconds bool, failed func(error)) *Trace {
	t := &Trace{w: w, inSeconds: inSeconds, failed: failed, text: make([]byte, 0, traceBuffer+512), tick: -1}
	for step := range packet.Step(packet.Steps) {
		t.kinds[step] = step.String() + `","router":`
	}
	return t
}

// Event writes one line.
func (t *Trace) Event(e packet.Event) {
	if e.Tick != t.tick {
		t.tick = e.Tick
		t.start = append(t.appendTime(append(t.start[:0], `{"time":`...), t.tick), `,"kind":"`...)
	}
	text := t.text
	text = append(append(text, t.start...), t.kinds[e.Step]...)
	switch p := e.Journey; {
	case p == nil:
		text = t.appendMules(append(text, `null,"packet":null`...))
	case p.IsControl():
		text = strconv.AppendInt(text, int64(e.Router), 10)
		text = strconv.AppendInt(append(text, `,"packet":null,"control":`...), int64(p.Serial), 10)
		if e.Control != "" { // a name that needs no escaping
			text = append(append(append(text, `,"control_kind":"`...), e.Control...), '"')
		}
	case e.Acknowledgement:
		text = strconv.AppendInt(text, int64(e.Router), 10)
		text = strconv.AppendInt(append(text, `,"packet":null,"ack":`...), int64(p.Serial), 10)
	default:
		text = strconv.AppendInt(text, int64(e.Router), 10)
		text = strconv.AppendInt(append(text, `,"packet":`...), int64(p.Serial), 10)
		text = strconv.AppendInt(append(text, `,"source":`...), int64(e.Source), 10)
	}
	switch {
	case e.Step == packet.PropagationEnd:
		text = strconv.AppendInt(append(text, `,"from":`...), int64(e.Peer), 10)
	case e.Step == packet.Deliver:
		text = t.appendTime(append(text, `,"delay":`...), e.Tick-e.Journey.Born)
	case e.Step == packet.Drop || e.Step == packet.DropCopy:
		text = append(append(append(text, `,"cause":"`...), e.Cause...), '"')
	case e.Peer != packet.Nobody:
		text = strconv.AppendInt(append(text, `,"to":`...), int64(e.Peer), 10)
	}
	t.end(text)
}

// appendMules adds where the mules are. They may be millions, so it writes the buffer out as that fills.
func (t *Trace) appendMules(text []byte) []byte {
	first, last := t.Grid.Shape().IDs(field.Mule)
	before := `,"mules":[{"id":`
	for id := first; id <= last; id++ {
		place := t.Grid.Place(id)
		text = strconv.AppendInt(append(text, before...), int64(id), 10)
		text = strconv.AppendInt(append(text, `,"x":`...), int64(place.X), 10)
		text = strconv.AppendInt(append(text, `,"y":`...), int64(place.Y), 10)
		before = `},{"id":`
		text = t.keep(text)
	}
	return append(text, "}]"...)
}

// end takes the buffer back, with an object added that has yet to be closed.
func (t *Trace) end(text []byte) { t.keep(append(text, "}\n"...)) }

// keep takes the buffer back, writes it out if it is full, and returns it.
func (t *Trace) keep(text []byte) []byte {
	t.text = text
	if len(text) >= traceBuffer {
		_ = t.Flush() // failed has been told
	}
	return t.text
}

func (t *Trace) appendTime(text []byte, ticks int64) []byte {
	if !t.inSeconds {
		return strconv.AppendInt(text, ticks, 10)
	}
	// Adding a second gives the fraction its leading zeros, and the point takes the place of its 1.
	const second = int64(sim.TicksPerSecond)
	text = strconv.AppendInt(text, ticks/second, 10)
	point := len(text)
	text = strconv.AppendInt(text, second+ticks%second, 10)
	text[point] = '.'
	return text
}

// Flush writes what is in the buffer, and returns the first error of any write.
func (t *Trace) Flush() error {
	if t.err == nil {
		_, t.err = t.w.Write(t.text)
		if t.err != nil {
			t.failed(t.err)
		}
	}
	t.text = t.text[:0]
	return t.err
}
