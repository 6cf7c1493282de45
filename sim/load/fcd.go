package load

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/orisano/gosax"

	"manet/plane"
	"manet/units"
)

// fcdReader reads SUMO's floating car data: each <timestep> lists the vehicles and persons that are then there.
type fcdReader struct {
	*movementReader
	source io.Reader
	// idleBytes counts those read since the last step or place, which bounds the memory of one tag.
	idleBytes int
	tracks    *tracks
	// A person may have the ID of a vehicle.
	vehicles, persons map[string]*traveller
	// steps has the time of each so far.
	steps                                    []float64
	begun, ended, saysDegrees, hasContainers bool
}

// traveller is a vehicle or a person, with the last step that it was in.
type traveller struct {
	*track
	step int
}

// Read implements [io.Reader].
func (f *fcdReader) Read(p []byte) (int, error) {
	if f.idleBytes > MaxLineBytes {
		return 0, fmt.Errorf("the last %d MiB hold no data, which is the limit", MaxLineBytes>>20)
	}
	n, err := io.ReadAtLeast(f.source, p, 1)
	f.idleBytes += n
	return n, err
}

func (m *movementReader) readFCD(source io.Reader) {
	f := &fcdReader{
		movementReader: m, source: source, tracks: m.newTracks(),
		vehicles: map[string]*traveller{}, persons: map[string]*traveller{},
	}
	events := gosax.NewReaderSize(f, 256<<10)
	for f.readWhole() {
		event, err := events.Event()
		if errors.Is(err, io.EOF) || event.Type() == gosax.EventEOF {
			f.finish()
			return
		} else if err != nil {
			f.stop(err)
			return
		}
		newlines := bytes.Count(event.Bytes, []byte{'\n'})
		switch event.Type() {
		case gosax.EventStart:
			f.readTag(gosax.Name(event.Bytes))
		case gosax.EventEnd:
			f.ended = bytes.HasPrefix(event.Bytes, []byte("</fcd-export"))
		case gosax.EventComment: // in which SUMO lists its options
			f.saysDegrees = f.saysDegrees || bytes.Contains(event.Bytes, []byte(`<fcd-output.geo value="true"`))
		}
		f.number += newlines
	}
}

func (f *fcdReader) readTag(name, attributes []byte) {
	if bytes.HasPrefix(name, []byte{'<'}) {
		f.stop(errors.New("the XML is broken: if this line marks a conflict in version control, settle that first"))
	} else if !f.begun && string(name) != "fcd-export" {
		f.stop(fmt.Errorf("the XML is %s, not SUMO's fcd-export: make that with sumo --fcd-output FILE", units.Quote(name)))
	}
	f.begun = true
	switch string(name) {
	case "timestep":
		f.readStep(attributes)
	case "vehicle":
		f.readPlace(f.vehicles, attributes)
	case "person":
		f.readPlace(f.persons, attributes)
	case "container":
		f.hasContainers = true
	}
}

// nextAttribute cuts the first attribute off those of a tag. The key is empty if there is none.
func nextAttribute(attributes []byte) (key, value, rest []byte) {
	a, rest, err := gosax.NextAttribute(attributes)
	if err != nil || len(a.Value) < 2 {
		return nil, nil, nil
	}
	return a.Key, a.Value[1 : len(a.Value)-1], rest
}

func (f *fcdReader) readStep(attributes []byte) {
	key, text, rest := nextAttribute(attributes)
	for len(key) > 0 && string(key) != "time" {
		key, text, rest = nextAttribute(rest)
	}
	time, ok := clockSeconds(string(text))
	if !ok {
		time, ok = f.time(text)
	}
	switch last := len(f.steps) - 1; {
	case !ok:
		f.broken = true
	case last >= 0 && time < f.steps[last]:
		f.stop(fmt.Errorf("the time %v comes after %v: steps go forward in time", time, f.steps[last]))
	case last == MaxMoves:
		f.stop(fmt.Errorf("there are more than the limit of %d steps", MaxMoves))
	case last < 0 || time > f.steps[last]:
		f.steps = append(f.steps, time)
		f.idleBytes = 0
	}
}

func (f *fcdReader) readPlace(known map[string]*traveller, attributes []byte) {
	var id, x, y []byte
	z := []byte{'0'}
	for key, value, rest := nextAttribute(attributes); len(key) > 0; key, value, rest = nextAttribute(rest) {
		switch string(key) {
		case "id":
			id = value
		case "x":
			x = value
		case "y":
			y = value
		case "z":
			z = value
		}
	}
	if len(id) == 0 || x == nil || y == nil || len(f.steps) == 0 {
		f.stop(errors.New("a vehicle or a person must be in a timestep, and have an id, x and y: " +
			"if sumo has --fcd-output.attributes, list x and y there"))
		return
	}
	at, ok := f.position(x, y, z)
	if !ok || !f.admit(1, 0) {
		return
	}
	f.idleBytes = 0
	step := len(f.steps) - 1
	now := f.steps[step]
	t := known[string(id)]
	switch {
	case t == nil:
		t = &traveller{track: f.tracks.start(f.movementReader, string(id))}
		known[t.id] = t
		t.absent = []plane.Span{{From: 0, To: now}}
	case t.step == step:
		if at != t.waypoints[len(t.waypoints)-1].at {
			f.faultf("%s is at two places in the step at %v s", units.Quote(id), now)
		}
		return
	case t.step < step-1:
		t.absent = append(t.absent, plane.Span{From: f.steps[t.step+1], To: now})
	}
	t.step = step
	t.waypoints = append(t.waypoints, waypoint{now, at})
}

func (f *fcdReader) finish() {
	if len(f.tracks.all) == 0 {
		f.fileFault(errors.New("there are no vehicles and no persons in it"))
		return
	}
	last := f.steps[len(f.steps)-1]
	if !f.ended {
		f.set.warn(f.name, "it is cut short in the step at %v s, and is read as far as that", last)
	}
	if f.hasContainers {
		f.set.warn(f.name, "its containers are left out: only vehicles and persons are nodes")
	}
	// The last step lasts as long as the one before.
	f.steps = append(f.steps, stepOn(last, cmp.Or(last-f.steps[max(len(f.steps)-2, 0)], 1)))
	for id, person := range f.persons {
		if f.vehicles[id] != nil {
			person.id = "person " + id
		}
	}
	for _, known := range []map[string]*traveller{f.vehicles, f.persons} {
		for _, t := range known {
			t.absent = append(t.absent, plane.Span{From: f.steps[t.step+1], To: math.Inf(1)})
			if name, err := gosax.Unescape([]byte(t.id)); err == nil {
				t.id = string(name)
			}
			t.id = strings.ToValidUTF8(t.id, "?")
		}
	}
	f.tracks.named = true
	f.set.notePresence("Each vehicle is there in the steps in which SUMO lists it.")
	// SUMO gives metres, whatever its options, for roads that have no place on the Earth.
	if degrees := f.tracks.degrees(); degrees.seem() || f.saysDegrees && degrees.mayBe() {
		f.projectTracks(f.tracks)
	}
}
