package federate

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"manet/hla"
	"manet/plane"
	"manet/sim"
)

func objectName(id int32) string { return "node" + strconv.Itoa(int(id)) }

// nodeNamed returns the node of one of its own objects.
func (f *Federate) nodeNamed(object string) (id int32, own bool) {
	n, _ := strconv.ParseInt(strings.TrimPrefix(object, "node"), 10, 32)
	_, own = slices.BinarySearch(f.ids, int32(n))
	return int32(n), own && objectName(int32(n)) == object
}

// course is the value of Position.
type course struct {
	X  *float64 `json:"x"`
	Y  *float64 `json:"y"`
	VX float64  `json:"vx,omitempty"`
	VY float64  `json:"vy,omitempty"`
}

// origin is the tag of a packet from another federate.
type origin struct {
	sender  string
	payload json.RawMessage
}

func values(pairs map[string]any) hla.Values {
	all := hla.Values{}
	for name, value := range pairs {
		all[name], _ = json.Marshal(value) // they are finite numbers and text
	}
	return all
}

// post queues a message about a tick. Its stamp is a lookahead later, which is the earliest that it can be.
func (f *Federate) post(call hla.Request, tick int64, at plane.Point) {
	stamp := tick + f.Lookahead
	call.Time = new(max(sim.Seconds(stamp), f.client.Time+sim.Seconds(f.Lookahead)))
	call.Place = &hla.Point{X: at.X, Y: at.Y}
	f.outbox = append(f.outbox, call)
	f.firstStamp = min(f.firstStamp, stamp)
}

func (f *Federate) publishPositions() {
	for _, id := range f.ids {
		if node := f.run.Router(id); !f.given[id] && !node.Left {
			at := node.Place
			place := values(map[string]any{position: course{X: &at.X, Y: &at.Y}})
			update := hla.Request{Service: hla.Update, Object: objectName(id), Values: place}
			f.post(update, f.nextPositions, at)
		}
	}
	f.nextPositions += f.Every - f.nextPositions%f.Every
}

func (f *Federate) publishFate(fate sim.Fate) {
	call := hla.Request{Service: hla.Send, Interaction: delivered}
	pairs := map[string]any{
		"From":  fate.From,
		"To":    fate.To,
		"Bytes": fate.Bytes,
		"Sent":  sim.Seconds(fate.Born),
		"Time":  sim.Seconds(fate.End),
		"Hops":  fate.Hops,
	}
	if !fate.Delivered {
		call.Interaction = dropped
		pairs["At"] = fate.At
		pairs["Cause"] = fate.Cause
	}
	call.Values = values(pairs)
	if fate.Tag != nil {
		fate.Tag.(origin).addTo(call.Values)
	}
	f.post(call, fate.End, f.run.Router(fate.At).Place)
}

func (o origin) addTo(v hla.Values) {
	v["Sender"], _ = json.Marshal(o.sender)
	if o.payload != nil && len(o.payload) <= payloadBytes {
		v["Payload"] = o.payload
	}
}

// take deals with a callback. What another federate gets wrong is no reason to stop.
func (f *Federate) take(c hla.Callback) {
	id, own := f.nodeNamed(c.Object)
	ownership := hla.Request{Object: c.Object, Attributes: []string{position}}
	switch {
	case c.Kind == hla.Joined:
		f.others++
	case c.Kind == hla.Resigned:
		f.others--
		f.tell(fmt.Sprintf("%q left: %s", c.Federate, c.Reason))
	case c.Kind == hla.Announced && (c.Label != start || f.started):
		f.outbox = append(f.outbox, hla.Request{Service: hla.Achieve, Label: c.Label})
	case c.Kind == hla.Wanted && own && !f.given[id]:
		ownership.Service = hla.Divest
		f.given[id] = true
		f.outbox = append(f.outbox, ownership)
	case c.Kind == hla.Unowned && own:
		ownership.Service = hla.Acquire
		f.outbox = append(f.outbox, ownership)
	case c.Kind == hla.Acquired && own:
		delete(f.given, id)
	case c.Kind == hla.Reflected && own, c.Kind == hla.Received && c.Interaction == send:
		f.inbox = append(f.inbox, c)
	}
}

// applyInbox hands the engine what came with a grant, at the granted time. Nothing happens before that.
func (f *Federate) applyInbox(ctx context.Context) error {
	if now := ticks(f.client.Time); now > f.run.Open() {
		if err := f.run.Advance(ctx, now-1); err != nil {
			return err
		}
	}
	for _, c := range f.inbox {
		f.apply(c)
	}
	f.inbox = nil
	return nil
}

func (f *Federate) apply(c hla.Callback) {
	if id, _ := f.nodeNamed(c.Object); c.Kind == hla.Reflected {
		if err := f.steer(id, c.Values[position]); err != nil {
			f.warn(fmt.Sprintf("the position that %q gave %s is passed over: %v", c.Federate, c.Object, err))
		}
		return
	}
	from := origin{c.Federate, c.Values["Payload"]}
	if err := f.carry(from, c.Values); err != nil {
		f.warn(fmt.Sprintf("a packet of %q is refused: %v", c.Federate, err))
		now := f.run.Open()
		refusal := map[string]any{"Time": sim.Seconds(now), "Cause": "refused: " + err.Error()}
		call := hla.Request{Service: hla.Send, Interaction: dropped, Values: values(refusal)}
		from.addTo(call.Values)
		for _, name := range []string{"From", "To", "Bytes"} {
			if value := c.Values[name]; len(value) > 0 && len(value) < 100 {
				call.Values[name] = value
			}
		}
		f.post(call, now, plane.Point{})
		f.outbox[len(f.outbox)-1].Place = nil
	}
}

func (f *Federate) steer(id int32, value json.RawMessage) error {
	var c course
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&c) != nil || c.X == nil || c.Y == nil {
		return errors.New(`it must be such as {"x": 10, "y": 20}, and may have "vx" and "vy"`)
	}
	return f.run.Steer(id, plane.Point{X: *c.X, Y: *c.Y}, plane.Point{X: c.VX, Y: c.VY})
}

// payloadBytes leaves room in a message for the rest of an outcome.
const payloadBytes = 200 << 10

func (f *Federate) carry(from origin, v hla.Values) error {
	m := sim.Message{Tag: from}
	for _, p := range []struct {
		name     string
		into     any
		required bool
	}{
		{"From", &m.From, true},
		{"To", &m.To, true},
		{"Bytes", &m.Bytes, true},
		{"Route", &m.Route, false},
		{"Flow", &m.Rank, false},
	} {
		text, given := v[p.name]
		malformed := given && json.Unmarshal(text, p.into) != nil
		missing := p.required && (!given || string(text) == "null")
		if malformed || missing {
			return fmt.Errorf("%s must be given in whole numbers", p.name)
		}
	}
	if len(from.payload) > payloadBytes {
		return fmt.Errorf("the payload is over the limit of %d KiB", payloadBytes>>10)
	}
	return f.run.Send(m, f.run.Open())
}

// mostWarnings keeps a federate that repeats a mistake from flooding the terminal.
const mostWarnings = 20

func (f *Federate) warn(message string) {
	f.warnings++
	if f.warnings <= mostWarnings {
		f.tell("warning: " + message)
	}
}
