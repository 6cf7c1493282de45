package sim

import (
	"slices"

	"manet/eventlist"
	"manet/field"
	"manet/link"
	"manet/mac"
	"manet/packet"
	"manet/plane"
)

// lossyRun is the classic run with imperfect links, or with a trace.
// The ideal medium takes each packet along its route.
type lossyRun struct {
	tracker
	classicField
	*Simulation
	ideal     *mac.Ideal
	firstHops []uint32        // by flow
	due       []packet.Packet // flows that create a packet in this tick
}

func newLossyRun(s *Simulation) (*lossyRun, error) {
	f, err := newClassicField(s)
	if err != nil {
		return nil, err
	}
	sc := &s.scenario
	l := &lossyRun{tracker: newTracker(s, sc.Links), classicField: f, Simulation: s}
	settings := sc.idealSettings(f.stationOf, len(f.routers))
	settings.FirstBounded = int32(len(s.flows)) // a sender never waits
	l.ideal = mac.NewIdeal(l.world(l, l, 1), settings)
	l.medium = l.ideal
	l.firstHops = make([]uint32, len(s.flows))
	for i := range s.flows {
		l.firstHops[i] = l.ideal.AddRoute(i, s.flows[i].route)
		if s.flows[i].packets > 0 {
			s.events.Schedule(s.flows[i].start, eventlist.SenderInit, packet.New(uint32(i), 0))
		}
	}
	return l, nil
}

func (l *lossyRun) tick() (work int, err error) {
	l.expire()
	l.ideal.EndTransmissions()

	l.due = append(l.due, l.events.Take(eventlist.SenderInit)...)
	if len(l.due) > 1 {
		slices.Sort(l.due)
	}
	for _, e := range l.due {
		l.ideal.Send(l.create(e.Hop(), l.flows[e.Hop()].size), l.firstHops[e.Hop()])
	}
	l.due = l.due[:0]

	l.ideal.EndPropagations()
	work = l.ideal.StartTransmissions() + 1

	err = l.checkInFlight(l.journeys.Len())
	if err == nil && len(l.events.Take(eventlist.MuleMovement)) > 0 {
		return work + l.scenario.Shape.Mules, l.moveMules()
	}
	return work, err
}

func (l *lossyRun) router(id int32) RouterState { return l.routerState(id, l.ideal.Waiting(id)) }

func (l *lossyRun) addLists(r *Result) {
	l.addRouters(r, l.ideal.Load)
	if l.scenario.Imperfect() { // a trace alone must not change the result
		l.addLinks(r)
	}
}

// Departed implements mac.Host. A sender creates a packet when it is done with the last.
func (l *lossyRun) Departed(p *packet.Journey) {
	if f := &l.flows[p.Flow]; f.sent < f.packets {
		l.due = append(l.due, packet.New(uint32(p.Flow), 0))
	} else {
		l.grid.Leave(int(f.source))
	}
}

// Arrived implements mac.Host.
func (l *lossyRun) Arrived(p *packet.Journey, _ int32) { l.deliver(p) }

// LinkBroke implements mac.Host.
func (l *lossyRun) LinkBroke(p *packet.Journey, at, _ int32, cause packet.Cause) {
	l.Drop(p, at, cause)
}

// Hear and Contended implement mac.Host, and the others mac.Space. None is called, as no air is shared.
func (*lossyRun) Hear(*packet.Journey, []int32, int32, int64)   {}
func (*lossyRun) Contended(*packet.Journey, int64)              {}
func (*lossyRun) Around(int32) ([]plane.Nearby, *plane.Seating) { return nil, nil }
func (*lossyRun) Place(int32) plane.Position                    { return plane.Position{} }

func (*lossyRun) Places([]plane.Position, *[plane.GroupSize]int32, uint64) []plane.Position {
	return nil
}

// Measure implements mac.Space.
func (l *lossyRun) Measure(reaches []mac.Reach) {
	for i := range reaches {
		r := &reaches[i]
		span := [1]field.Span{{Ends: [2]int32{r.From, r.To}}}
		l.grid.Measure(span[:])
		squaredLength := span[0].SquaredLength
		r.SquaredLength = float64(squaredLength)
		r.Propagation = link.Propagation(squaredLength)
	}
}

// NextChange implements mac.Space. It is the tick after the next movement, which ends its own tick.
func (l *lossyRun) NextChange(link.Pair, float64) int64 {
	return max(l.events.Now()+movementPeriod-1, movementPeriod)/movementPeriod*movementPeriod + 1
}
