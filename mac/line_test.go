package mac

import (
	"fmt"
	"slices"
	"testing"

	"manet/eventlist"
	"manet/figure"
	"manet/link"
	"manet/packet"
	"manet/plane"
	"manet/radio"
)

const (
	microsecond = 1000
	millisecond = 1000 * microsecond
)

// line is routers on a line, with a range of 250 m and carrier sense to 550 m, at 2 Mb/s.
type line struct {
	*testing.T
	*CSMA
	places  []float64
	seating *plane.Seating
	// log has what the host was told. A packet goes by its serial number.
	log     []string
	serials uint32
}

type settings struct {
	Queue int64
	ARP   bool
	Seed  uint64
}

func newLine(t *testing.T, settings settings, places ...float64) *line {
	c := &line{T: t, places: places, seating: plane.NewSeating([]int32{0, 1, 2, 3})}
	r, err := radio.Settings{}.New(2e6, 250)
	if err != nil {
		t.Fatal(err)
	}
	c.CSMA = DCF{NoARP: !settings.ARP}.New(World{
		Events: new(eventlist.List), Journeys: new(packet.Journeys), Links: link.NewTable(1, link.Settings{}, nil),
		Space: c, Host: c, TicksPerSize: 4 * microsecond, Counters: new(figure.Counters),
	}, Setup{Routers: len(places), Queue: settings.Queue, Seed: settings.Seed, Radio: r}).(*CSMA)
	c.Overhear()
	return c
}

func (*line) Measure([]Reach) {}

func (c *line) Places(places []plane.Position, members *[plane.GroupSize]int32, set uint64) []plane.Position {
	for seat, router := range members {
		if set>>seat&1 != 0 {
			places = append(places, c.Place(router))
		}
	}
	return places
}

func (c *line) Place(router int32) plane.Position {
	return plane.Position{Point: plane.Point{X: c.places[router]}}
}

func (c *line) Around(router int32) ([]plane.Nearby, *plane.Seating) {
	var nearby plane.Nearby
	for other, x := range c.places {
		switch apart := max(x-c.places[router], c.places[router]-x); {
		case int32(other) == router:
		case apart <= 250:
			nearby.Near |= 1 << other
		case apart <= 550:
			nearby.Far |= 1 << other
		}
	}
	return []plane.Nearby{nearby}, c.seating
}

func (c *line) air() *disk { return c.channel.(*disk) }

func (*line) NextChange(link.Pair, float64) int64 { return eventlist.Never }
func (*line) Contended(*packet.Journey, int64)    {}
func (*line) Departed(*packet.Journey)            {}

func (c *line) note(what string, p *packet.Journey, at int32) {
	if p == nil {
		p = new(packet.Journey)
	}
	c.log = append(c.log, fmt.Sprintf("%s %d at %d", what, p.Serial, at))
}

func (c *line) Arrived(p *packet.Journey, at int32) { c.note("arrived", p, at) }

func (c *line) Hear(p *packet.Journey, hearers []int32, _ int32, _ int64) {
	for _, at := range hearers {
		c.note("heard", p, at)
	}
}

func (c *line) Drop(p *packet.Journey, at int32, cause packet.Cause) {
	if cause != packet.NoRoute { // the end of a broadcast
		c.note("dropped "+string(cause), p, at)
	}
}

func (c *line) LinkBroke(p *packet.Journey, at, _ int32, cause packet.Cause) {
	c.note("broke "+string(cause), p, at)
}

// queue hands the channel a packet of 1,000 bytes. They are numbered from 1.
func (c *line) queue(flow, from, to int32) {
	p := c.Journeys.New()
	c.serials++
	p.Flow, p.Size, p.Serial = flow, 1000, c.serials
	c.Transmit(p, from, to)
}

// send queues a packet of flow 0 at router 0.
func (c *line) send(to int32) { c.queue(0, 0, to) }

// step runs the next tick in which something happens, and reports whether there was one by a time.
func (c *line) step(until int64) bool {
	c.StartTransmissions()
	if c.Events.Next() > until {
		return false
	}
	c.Events.Advance(c.Events.Next())
	c.Events.Take(eventlist.Timer)
	c.EndTransmissions()
	c.EndPropagations()
	c.StartTransmissions()
	return true
}

func (c *line) wait(ticks int64) {
	until := c.Events.Now() + ticks
	c.Events.Schedule(until, eventlist.Timer, 0)
	for c.step(until) {
	}
}

// untilOnAir runs until a router has begun a kind of frame.
func (c *line) untilOnAir(id int32, kind frameKind) {
	c.Helper()
	for c.stations[id].frame.kind != kind || c.stations[id].frame.end <= c.Events.Now() {
		if !c.step(eventlist.Never - 1) {
			c.Fatalf("router %d never sends a frame of kind %d", id, kind)
		}
	}
}

// blurt has a router broadcast now, whatever it senses, for so long.
func (c *line) blurt(id int32, airTime int64) {
	p := c.Journeys.New()
	c.serials++
	p.Serial = c.serials
	s := &c.stations[id]
	s.current, s.busy, s.airTime = outgoing{p: p, to: packet.Nobody}, true, airTime
	c.attempt(id)
}

// expect lets a second pass, and checks what the host has been told.
func (c *line) expect(want ...string) {
	c.Helper()
	c.wait(1000 * millisecond)
	if !slices.Equal(c.log, want) {
		c.Fatalf("got %q, want %q", c.log, want)
	}
	c.log = nil
}

func TestAFrameWithNoRTSIsTriedSevenTimes(t *testing.T) {
	c := newLine(t, settings{Queue: 5}, 0, 300)
	c.RTSThreshold = 2000
	attempts := 0
	c.Trace = func(e packet.Event) {
		if e.Step == packet.TransmissionStart {
			attempts++
		}
	}
	c.send(1)
	c.expect("broke retry_limit 1 at 0")
	if attempts != 7 {
		t.Errorf("%d attempts", attempts)
	}
}
