package mac

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"manet/chance"
	"manet/energy"
	"manet/eventlist"
	"manet/figure"
	"manet/internal/property"
	"manet/link"
	"manet/packet"
	"manet/plane"
	"manet/radio"
)

// trial is a network of moving routers that send at random, and pass on some of what they hear.
type trial struct {
	Setup
	dcf      DCF
	movement plane.Movement
	energy   energy.Settings
	packets  int
}

func drawTrial(t *rapid.T) trial {
	routers := rapid.IntRange(2, 30).Draw(t, "routers")
	area := plane.Point{X: 1500, Y: 300}
	if rapid.IntRange(0, 9).Draw(t, "large") == 5 { // several groups, which are seated afresh many times
		routers, area = 140, plane.Point{X: 4000, Y: 1500}
	}
	settings := radio.Settings{Standard: oneOf(t, "radio", "", "802.11g", "802.11p")}
	if rapid.Bool().Draw(t, "powers") {
		settings.Propagation = oneOf(t, "propagation", radio.TwoRay, radio.LogDistance, radio.FreeSpace)
		settings.Fading = oneOf(t, "fading", 0, 0.5, 1, 3)
		settings.Shadowing = oneOf(t, "shadowing", 0.0, 0, 4)
	}
	r, err := settings.New(oneOf(t, "bitrate", map[bool][]float64{true: {2e6}, false: {6e6, 24e6}}[settings.Standard == ""]...), 250)
	if err != nil {
		t.Fatal(err)
	}
	return trial{
		Setup:    Setup{Routers: routers, Queue: 5, Seed: rapid.Uint64Max(1000).Draw(t, "seed"), Radio: r},
		dcf:      DCF{CarrierSense: oneOf(t, "carrier sense", 0.0, 250, 400), NoARP: rapid.Bool().Draw(t, "no ARP"), RTSThreshold: oneOf[int64](t, "RTS", 0, 300, 9999)},
		movement: plane.Waypoint{Static: plane.Static{Nodes: routers, Area: area}, Pace: plane.Pace{Slowest: 1, Fastest: oneOf(t, "speed", 20.0, 9000)}},
		energy:   energy.Settings{TxWatts: 2, RxWatts: 1, IdleWatts: 0.1, Battery: oneOf(t, "battery", 0, 0.01, 0.05)},
		packets:  rapid.IntRange(1, 150).Draw(t, "packets"),
	}
}

func oneOf[T any](t *rapid.T, name string, values ...T) T {
	return rapid.SampledFrom(values).Draw(t, name)
}

// field is a trial under way: the space, the host and the clock of its medium, and the recorder of its channel.
type field struct {
	channel
	medium   *CSMA
	events   eventlist.List
	timers   eventlist.Timers
	journeys packet.Journeys
	plane    *plane.Plane
	vicinity *plane.Vicinity
	log      []string
}

func (f *field) note(what ...any) { f.log = append(f.log, fmt.Sprintf("%012d %v", f.Now(), what)) }

func (f *field) Now() int64                        { return f.events.Now() }
func (f *field) At(tick int64, do func())          { f.timers.At(&f.events, tick, do) }
func (f *field) Place(id int32) plane.Position     { return f.plane.Position(id, float64(f.Now())/1e9) }
func (*field) Measure([]Reach)                     {}
func (*field) NextChange(link.Pair, float64) int64 { return eventlist.Never }
func (*field) Departed(*packet.Journey)            {}

func (f *field) Places(places []plane.Position, members *[plane.GroupSize]int32, set uint64) []plane.Position {
	return f.plane.Places(places, members, set, float64(f.Now())/1e9)
}

func (f *field) Around(id int32) ([]plane.Nearby, *plane.Seating) {
	return f.vicinity.Around(id, float64(f.Now())/1e9)
}

func (f *field) Contended(p *packet.Journey, ticks int64) { f.note("waited", p.Size, ticks) }
func (f *field) Arrived(p *packet.Journey, at int32)      { f.note("arrived", p.Size, at, f.power(at)) }

func (f *field) Drop(p *packet.Journey, at int32, cause packet.Cause) {
	f.note("dropped", p.Size, at, cause)
}

func (f *field) LinkBroke(p *packet.Journey, at, to int32, cause packet.Cause) {
	f.note("broke", p == nil, at, to, cause)
}

func (f *field) Hear(p *packet.Journey, hearers []int32, from int32, _ int64) {
	for _, at := range hearers {
		f.note("heard", p.Size, at, from)
		if (int64(at)+p.Size)%7 == 0 && p.Size > 200 {
			f.send(p.Size/2, at, from)
		}
	}
}

func (f *field) send(bytes int64, from, to int32) {
	p := f.journeys.New()
	p.Size = bytes
	f.medium.Transmit(p, from, to)
}

func (f *field) begin(from int32, fr *frame) {
	f.note("begins", from, fr.kind, fr.to, fr.end)
	f.channel.begin(from, fr)
}

func (f *field) finish(from int32, fr *frame) bool {
	received := f.channel.finish(from, fr)
	f.note("ends", from, received, slices.Sorted(slices.Values(f.hearers(from, nil))))
	return received
}

// run returns all that happens. What happens within a tick has no order.
func (tr trial) run(naive bool) (log []string, collisions float64) {
	const span = 100 * millisecond
	f := &field{plane: plane.New(tr.movement, tr.Seed)}
	sensing, _ := tr.dcf.Sensing(tr.Radio)
	f.vicinity = plane.NewVicinity(f.plane, tr.Radio.Range, sensing)
	f.vicinity.Foresee(1)
	meter := energy.NewMeter(tr.energy, tr.Routers, f, func(id int32) { f.medium.SwitchOff(id, packet.Battery) })
	f.medium = tr.dcf.New(World{
		Events: &f.events, Journeys: &f.journeys, Links: link.NewTable(1, link.Settings{}, nil),
		Space: f, Host: f, Counters: new(figure.Counters), Meter: meter,
	}, tr.Setup).(*CSMA)
	f.medium.Overhear()
	f.channel, f.medium.channel = f.medium.channel, f
	if naive {
		f.channel = newPlain(f.medium, tr.Setup)
	}
	random := chance.NewKey(tr.Seed, chance.RandomFlow, 0).Draws()
	for range tr.packets {
		from, bytes, pick := int32(random.Below(int64(tr.Routers))), 1+random.Below(1000), random.Below(1000)
		f.At(1+random.Below(span/millisecond)*millisecond, func() {
			choices := []int32{packet.Nobody}
			for id := range int32(tr.Routers) {
				if id != from && f.Place(id).Distance(f.Place(from)) < 300 {
					choices = append(choices, id)
				}
			}
			f.send(bytes, from, choices[pick%int64(len(choices))*min(pick%3, 1)])
		})
	}
	for f.events.Next() < 2*span {
		f.events.Advance(f.events.Next())
		f.medium.EndTransmissions()
		f.timers.Fire(&f.events)
		f.medium.StartTransmissions()
	}
	for id := range int32(tr.Routers) {
		f.log = append(f.log, fmt.Sprint("used ", id, meter.Used(id, 2*span)))
	}
	slices.Sort(f.log)
	return f.log, f.medium.Counters.Of(Collisions).Value
}

func TestTheQuickChannelsEqualAPlainOne(t *testing.T) {
	collisions := map[bool]float64{}
	property.Check(t, func(t *rapid.T) {
		tr := drawTrial(t)
		want, wantCollisions := tr.run(true)
		got, gotCollisions := tr.run(false)
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] {
				t.Fatalf("event %d is %s, want %s", i, got[i], want[i])
			}
		}
		if len(got) != len(want) || gotCollisions != wantCollisions {
			t.Fatalf("%d events and %v collisions, want %d and %v", len(got), gotCollisions, len(want), wantCollisions)
		}
		collisions[tr.Radio.IsDisk()] += gotCollisions
	})
	if min(collisions[true], collisions[false]) < 100 {
		t.Errorf("the trials have too few hidden senders: %v collisions", collisions)
	}
}
