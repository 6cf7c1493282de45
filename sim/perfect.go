package sim

import (
	"math"

	"manet/eventlist"
	"manet/field"
	"manet/link"
	"manet/mac"
	"manet/packet"
	"manet/router"
)

// perfect runs the packets of a classic scenario with perfect links. Nothing can
// befall them, so they need no journeys and go through each step in batches.
type perfect struct {
	*Simulation
	routes    packet.Routes
	stations  router.Stations // a flow's index is also its sender's station
	stationOf []int32

	transmissions int64
	propagation   int64 // the ticks of all hops so far

	// Scratch for transmit.
	timings []eventlist.Timing
	spans   []field.Span
}

func newPerfect(sim *Simulation, stationOf, routers []int32) *perfect {
	s := &perfect{Simulation: sim, stationOf: stationOf, routes: packet.NewRoutes(int(sim.workload.routeEntries))}
	for i := range s.flows {
		f := &s.flows[i]
		if first := s.routes.Add(i, f.route, f.size, stationOf); f.packets > 0 {
			s.events.Schedule(f.start, eventlist.SenderInit, packet.New(first, 0))
		}
	}
	s.stations = router.NewStations(&s.routes, len(routers), func(i int) int64 {
		if s.scenario.Shape.Role(int(routers[i])) == field.Receiver {
			return router.Sink
		}
		return int64(max(s.scenario.Radios, 1))
	})
	return s
}

func (s *perfect) tick() (work int, err error) {
	sent := s.stations.Release(s.events.Take(eventlist.TransmissionEnd), int32(len(s.flows)))
	if first := s.events.Take(eventlist.SenderInit); len(sent)+len(first) > 0 {
		s.create(s.successors(sent))
		s.create(first)
		err = s.checkInFlight(s.sent - s.settled)
	}
	s.stations.Accept(s.events.Take(eventlist.PropagationEnd))
	starting, arrived := s.stations.Start()
	for _, p := range arrived {
		// A sender never waits, so a packet's number says when it was created.
		f := s.flowOf(p)
		s.record(f, s.events.Now()-f.start-int64(p.Tag())*f.size)
	}
	s.transmit(starting)
	return len(starting), err
}

func (s *perfect) flowOf(p packet.Packet) *flow { return &s.flows[s.routes.Flows[p.Hop()]] }

// successors turns packets that their senders have just transmitted into the
// ones to send next. A sender that has none leaves the field.
func (s *perfect) successors(sent []packet.Packet) []packet.Packet {
	next := sent[:0]
	for _, p := range sent {
		if f := s.flowOf(p); f.sent < f.packets {
			next = append(next, packet.New(p.Hop(), uint32(f.sent)))
		} else {
			s.grid.Leave(int(f.source))
		}
	}
	return next
}

// create hands new packets to their senders.
func (s *perfect) create(packets []packet.Packet) {
	if len(packets) == 0 {
		return
	}
	for _, p := range packets {
		s.count(s.flowOf(p))
	}
	s.stations.Accept(packets)
}

// transmit starts each packet on its next hop. Propagation is known as a
// transmission starts, so the ends of both are scheduled now.
func (s *perfect) transmit(starting []packet.Packet) {
	if len(starting) > len(s.timings) {
		s.timings, s.spans = make([]eventlist.Timing, 2*len(starting)), make([]field.Span, 2*len(starting))
	}
	hops, grid, timings, spans := s.routes.Hops, s.grid, s.timings[:len(starting)], s.spans[:len(starting)]
	for i, p := range starting {
		hop := &hops[p.Hop()]
		spans[i], timings[i].Sent = grid.Span(hop.From, hop.To), hop.Ticks
	}
	total := int64(0)
	for i, span := range spans {
		propagation := link.Propagation(grid.SquaredLength(span))
		timings[i].Arrived = timings[i].Sent + propagation
		total += propagation
	}
	if s.scenario.Observe.Sight != nil {
		s.show(starting, timings)
	}
	s.events.ScheduleHops(starting, timings)
	s.propagation += total
	s.transmissions += int64(len(starting))
}

func (s *perfect) show(starting []packet.Packet, timings []eventlist.Timing) {
	for now := s.events.Now(); len(starting) > 0; {
		batch := s.sightings[:min(len(starting), len(s.sightings))]
		for i := range batch {
			p, seen := starting[i], &batch[i]
			hop := &s.routes.Hops[p.Hop()]
			seen.Flow, seen.Number, seen.From, seen.To, seen.Start, seen.End = s.routes.Flows[p.Hop()], p.Tag(), hop.From, hop.To, now, now+timings[i].Arrived
		}
		s.scenario.Observe.Sight(batch)
		starting, timings = starting[len(batch):], timings[len(batch):]
	}
}

func (s *perfect) done() float64 { return float64(s.transmissions) / float64(s.workload.transmissions) }

func (s *perfect) load(id int32) mac.Load {
	if station := s.stationOf[id]; station != noStation {
		return mac.Load{Transmissions: s.stations.Started(station), MaxQueue: s.stations.MaxQueue(station)}
	}
	return mac.Load{}
}

func (s *perfect) waiting(id int32) int64 {
	if station := s.stationOf[id]; station != noStation {
		return s.stations.Waiting(station)
	}
	return 0
}

// split uses the sums of all hops, which are those of the delivered packets only
// once none is in flight.
func (s *perfect) split(delivered *router.Delays) Parts {
	if none := math.NaN(); s.sent > s.settled {
		return Parts{none, none, none, none, none}
	}
	var sums partSums
	for i := range s.flows {
		f := &s.flows[i]
		sums.transmission.AddTimes(f.size, f.sent*int64(len(f.route)-1))
	}
	sums.propagation.Add(s.propagation)
	sums.onLinks = sums.propagation
	return sums.means(delivered)
}

func (s *perfect) usedLinks() []*link.Link { return nil }
