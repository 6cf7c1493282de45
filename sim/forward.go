package sim

import (
	"fmt"

	"manet/eventlist"
	"manet/field"
	"manet/link"
	"manet/packet"
	"manet/router"
)

// flow is a Flow and what has become of its packets.
type flow struct {
	*Flow
	sent   int64
	delays router.Delays
}

func (s *Simulation) flowOf(p packet.Packet) *flow { return &s.flows[s.routes.Flows[p.Hop()]] }

// successors turns packets that their senders have just transmitted into the
// ones to send next. A sender that has none leaves the field.
func (s *Simulation) successors(sent []packet.Packet) []packet.Packet {
	next := sent[:0]
	for _, p := range sent {
		if f := s.flowOf(p); f.sent < f.Packets {
			next = append(next, packet.New(p.Hop(), uint32(f.sent)))
		} else {
			s.grid.Leave(f.Source())
		}
	}
	return next
}

// create hands new packets to their senders.
func (s *Simulation) create(batches ...[]packet.Packet) error {
	for _, batch := range batches {
		if len(batch) == 0 {
			continue
		}
		for _, p := range batch {
			s.flowOf(p).sent++
		}
		s.sent += int64(len(batch))
		s.stations.Accept(batch)
	}
	if inFlight := s.sent - s.delivered; inFlight > s.scenario.MaxInFlight {
		return fmt.Errorf("%w: %d at tick %d, past the limit of %d, as senders create them faster than mules pass them on",
			ErrInFlight, inFlight, s.events.Now(), s.scenario.MaxInFlight)
	}
	return nil
}

// transmit starts each packet on its next hop. Propagation is known as a
// transmission starts, so the ends of both are scheduled now.
func (s *Simulation) transmit(starting []packet.Packet) {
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
	s.events.ScheduleHops(starting, timings)
	s.propagation += total
	s.transmissions += int64(len(starting))
}

func (s *Simulation) deliver(arrived []packet.Packet) {
	for _, p := range arrived {
		// A sender never waits, so a packet's number says when it was created.
		f := s.flowOf(p)
		delay := s.events.Now() - f.Start - int64(p.Tag())*f.Size
		f.delays.Record(delay)
		s.percentiles.Record(delay)
	}
	s.delivered += int64(len(arrived))
}
