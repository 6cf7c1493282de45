package sim

import (
	"cmp"
	"fmt"
	"slices"

	"manet/eventlist"
	"manet/field"
	"manet/link"
	"manet/packet"
	"manet/queue"
)

// This file is the classic run, from top to bottom. Its rules are in docs/model.md.

// movementPeriod is the ticks between movements of the mules.
const movementPeriod = 10

// classicRun has perfect links. Nothing can befall its packets, so each is only its place on its
// route and its number, and all those of a tick go through each step together.
type classicRun struct {
	classicField
	routes   packet.Routes
	stations queue.Stations

	transmissions int64
	propagation   int64 // the ticks of all hops so far

	// Scratch for startTransmissions.
	timings []eventlist.Timing
	spans   []field.Span
}

// tick is one tick: the four kinds of event in their order, and the transmissions that they set off.
func (c *classicRun) tick() (work int, err error) {
	var sent, starting []packet.Packet
	if ended := c.events.Take(eventlist.TransmissionEnd); len(ended) > 0 {
		sent = c.stations.Release(ended, int32(len(c.flows)))
	}

	first := c.events.Take(eventlist.SenderInit)
	if len(sent)+len(first) > 0 {
		c.create(c.successors(sent))
		c.create(first)
		err = c.checkInFlight(c.sent - c.settled)
	}

	if arriving := c.events.Take(eventlist.PropagationEnd); len(arriving) > 0 {
		c.stations.Accept(arriving)
	}
	if c.stations.HasTurns() {
		var arrived []packet.Packet
		starting, arrived = c.stations.Start()
		for _, p := range arrived {
			c.receive(p)
		}
		c.startTransmissions(starting)
	}

	if err == nil && len(c.events.Take(eventlist.MuleMovement)) > 0 {
		return len(starting) + c.scenario.Shape.Mules, c.moveMules()
	}
	return len(starting), err
}

func (c *classicRun) flowOf(p packet.Packet) *flow { return &c.flows[c.routes.Flows[p.Hop()]] }

// successors turns packets that their senders have just transmitted into the
// ones to send next. A sender that has none leaves the field.
func (c *classicRun) successors(sent []packet.Packet) []packet.Packet {
	next := sent[:0]
	for _, p := range sent {
		if f := c.flowOf(p); f.sent < f.packets {
			next = append(next, packet.New(p.Hop(), uint32(f.sent)))
		} else {
			c.grid.Leave(int(f.source))
		}
	}
	return next
}

// create hands new packets to their senders.
func (c *classicRun) create(packets []packet.Packet) {
	if len(packets) == 0 {
		return
	}
	for _, p := range packets {
		c.countSent(c.flowOf(p))
	}
	c.stations.Accept(packets)
}

// receive records a packet at its receiver. A sender never waits, so a packet's number says when it was created.
func (c *classicRun) receive(p packet.Packet) {
	f := c.flowOf(p)
	created := f.start + int64(p.Tag())*f.size
	c.countDelivered(f, c.events.Now()-created)
}

// startTransmissions starts each packet on its next hop. Propagation is known as a
// transmission starts, so the ends of both are scheduled now.
func (c *classicRun) startTransmissions(starting []packet.Packet) {
	if len(starting) > len(c.timings) {
		c.timings = make([]eventlist.Timing, 2*len(starting))
		c.spans = make([]field.Span, 2*len(starting))
	}
	hops := c.routes.Hops
	timings, spans := c.timings[:len(starting)], c.spans[:len(starting)]
	for i, p := range starting {
		hop := &hops[p.Hop()]
		spans[i].Ends, timings[i].Sent = [2]int32{hop.From, hop.To}, hop.Ticks
	}
	c.grid.Measure(spans)
	total := int64(0)
	for i := range spans {
		propagation := link.Propagation(spans[i].SquaredLength)
		timings[i].Arrived = timings[i].Sent + propagation
		total += propagation
	}
	if c.scenario.Observe.Sight != nil {
		c.show(starting, timings)
	}
	c.events.ScheduleHops(starting, timings)
	c.propagation += total
	c.transmissions += int64(len(starting))
}

func (f *classicField) moveMules() error {
	now, observe := f.events.Now(), &f.scenario.Observe
	if now > lastTick(f.scenario.Shape) {
		return fmt.Errorf("%w: it is still going at tick %d, past the limit of 10^12 moves", ErrTooLong, now)
	}
	f.grid.Move()
	f.events.Schedule(now+movementPeriod, eventlist.MuleMovement, 0)
	f.trace(packet.MuleMovement, nil, packet.Nobody)
	if observe.Frame != nil {
		return observe.Frame(now, f.grid)
	}
	return nil
}

// What follows sets the run up.

// classicField is the routers of a classic run and their places, whatever its links are like.
type classicField struct {
	*Simulation
	grid *field.Grid
	// Only a router on a route has a station, which is its queue and its radios.
	// The senders come first, so a flow's index is also its sender's station.
	stationOf, routers []int32
}

const noStation = -1

func newClassicField(s *Simulation) (f classicField, err error) {
	sc := &s.scenario
	if sc.Layout.IsZero() {
		sc.Layout = field.Shuffle(sc.Shape, sc.Seed)
	}
	f.Simulation = s
	f.grid, err = field.NewGrid(sc.Shape, sc.Layout)
	s.events.Schedule(movementPeriod, eventlist.MuleMovement, 0)

	s.flows = make([]flow, len(sc.Flows))
	for i := range sc.Flows {
		given := &sc.Flows[i]
		s.flows[i] = flow{
			source: int32(given.Source()), destination: int32(given.Destination()), route: given.Route,
			size: given.Size, start: given.Start, packets: given.Packets,
		}
	}
	bySource := func(a, b flow) int { return cmp.Compare(a.source, b.source) }
	if !slices.IsSortedFunc(s.flows, bySource) {
		slices.SortFunc(s.flows, bySource)
	}

	// Numbering along the routes keeps a packet's next station near its last in memory.
	f.stationOf = slices.Repeat([]int32{noStation}, sc.Shape.Routers()+1)
	for i := range s.flows {
		f.giveStations(s.flows[i].route[:1])
	}
	for i := range s.flows {
		f.giveStations(s.flows[i].route)
	}
	return f, err
}

func (f *classicField) giveStations(ids []int32) {
	for _, id := range ids {
		if f.stationOf[id] == noStation {
			f.stationOf[id] = int32(len(f.routers))
			f.routers = append(f.routers, id)
		}
	}
}

func newClassicRun(s *Simulation) (*classicRun, error) {
	f, err := newClassicField(s)
	if err != nil {
		return nil, err
	}
	c := &classicRun{classicField: f, routes: packet.NewRoutes(int(s.workload.routeEntries))}
	for i := range s.flows {
		flow := &s.flows[i]
		firstHop := c.routes.Add(i, flow.route, flow.size, f.stationOf)
		if flow.packets > 0 {
			s.events.Schedule(flow.start, eventlist.SenderInit, packet.New(firstHop, 0))
		}
	}
	c.stations = queue.NewStations(&c.routes, len(f.routers), func(station int) (radios int64) {
		if s.scenario.Shape.Role(int(f.routers[station])) == field.Receiver {
			return queue.Sink
		}
		return int64(max(s.scenario.Radios, 1))
	})
	if s.scenario.Observe.Sight != nil {
		c.stations.TimePeaks(s.events.Now)
	}
	return c, nil
}
