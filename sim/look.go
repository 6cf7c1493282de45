package sim

import (
	"iter"

	"manet/packet"
	"manet/plane"
)

// This file lets a viewer look at a run, between two calls of Advance or as an observer. Looking changes nothing.

// Now returns the tick up to which the run has been advanced, or at which it ended.
func (s *Simulation) Now() int64 {
	switch {
	case s.timeUp:
		return s.scenario.Duration
	case s.Done():
		return s.events.Now()
	default:
		return max(s.events.Now(), s.reached)
	}
}

// Horizon estimates the run's last tick. For a classic run with no duration it is a lower bound.
func (s *Simulation) Horizon() int64 { return int64(s.workload.lastTick) }

// Gauges is the running totals of a run.
type Gauges struct {
	Sent, Delivered, Dropped int64
	// Delay is the sum of the delivered packets' delays.
	Delay float64
	// Routing counts the transmissions of control packets.
	Routing int64
}

// Gauges returns the totals so far. Unlike [Simulation.Summary] it takes no time.
func (s *Simulation) Gauges() Gauges {
	g := Gauges{Sent: s.sent, Delivered: s.settled - s.dropped, Dropped: s.dropped, Delay: s.delaySum.Over(1)}
	if n, ok := s.engine.(*networkRun); ok && n.protocol != nil && !n.warming {
		g.Routing = n.protocol.transmissions
	}
	return g
}

// RouterState is a router at one moment.
type RouterState struct {
	// Place is in cells or in metres.
	Place plane.Point
	// Waiting counts the packets in its queue.
	Waiting int64
	// Left is set for a classic sender that has left the field, and for a node that is absent.
	Left bool
}

// Router returns the present state of a router that exists.
func (s *Simulation) Router(id int32) RouterState { return s.engine.router(id) }

// PeakTime returns a tick at which a router's queue was at its longest, if its medium notes that.
// The router must have had a queue, and the run an observer of sightings.
func (s *Simulation) PeakTime(id int32) (tick int64, known bool) {
	switch e := s.engine.(type) {
	case *classicRun:
		return e.stations.PeakTime(e.stationOf[id]), true
	case *lossyRun:
		return e.ideal.PeakTime(id), true
	case *networkRun:
		if medium, ok := e.medium.(interface{ PeakTime(int32) int64 }); ok {
			return max(medium.PeakTime(e.index(id)), e.warmUp), true // the figures start afresh after the warm-up
		}
	}
	return 0, false
}

// Height returns that of a node of a network, in metres.
func (s *Simulation) Height(id int32) float64 {
	return s.engine.(*networkRun).plane.Position(s.index(id), Seconds(s.Now())).Z
}

// Battery returns the joules that a node with a battery has left, and whether its radio still works.
func (s *Simulation) Battery(id int32) (joules float64, alive bool) {
	meter, node := s.engine.(*networkRun).meter, s.index(id)
	sinceLastEvent := meter.Used(node, s.Now()).Joules - meter.Used(node, s.events.Now()).Joules
	return max(meter.Charge(node)-sinceLastEvent, 0), meter.Alive(node)
}

// Path is the routers of a flow.
type Path struct {
	Source, Destination int32
	// Route is nil if routing finds one.
	Route []int32
}

// Paths yields that of each flow, in the order of [Result.Flows].
func (s *Simulation) Paths() iter.Seq[Path] {
	return func(yield func(Path) bool) {
		for f := range s.madeFlows {
			route := f.route
			if f.network != nil {
				route = f.network.spec.Route
			}
			if !yield(Path{s.id(f.source), s.id(f.destination), route}) {
				return
			}
		}
	}
}

// Delays yields the delays so far, ascending, each with its number of packets.
// They are rounded as the percentiles are.
func (s *Simulation) Delays() iter.Seq2[int64, int64] { return s.percentiles.All() }

// sight passes on a sighting whose routers go by their index.
func (s *Simulation) sight(seen packet.Sighting) {
	seen.From, seen.To = s.id(seen.From), s.id(seen.To)
	if seen.Flow != packet.Control && s.flows[seen.Flow].acknowledges {
		seen.Flow = packet.Control
		if seen.Sight == packet.DataHop {
			seen.Sight = packet.ControlHop
		}
	}
	s.sightings[0] = seen
	s.scenario.Observe.Sight(s.sightings[:1])
}

// trace tells the observer, if any, of something that happens to a packet at one router.
func (s *Simulation) trace(step packet.Step, p *packet.Journey, at int32) {
	if s.scenario.Observe.Trace != nil {
		s.emit(packet.Event{Step: step, Router: at, Peer: packet.Nobody, Journey: p})
	}
}

func (s *Simulation) emit(e packet.Event) {
	e.Tick = s.events.Now()
	e.Router, e.Peer, e.Source = s.id(e.Router), s.id(e.Peer), packet.Nobody
	if e.Journey != nil && !e.Journey.IsControl() {
		f := &s.flows[e.Journey.Flow]
		e.Source, e.Acknowledgement = s.id(f.source), f.acknowledges
	}
	s.scenario.Observe.Trace(e)
}
