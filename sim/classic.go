package sim

import (
	"cmp"
	"fmt"
	"slices"

	"manet/eventlist"
	"manet/field"
	"manet/link"
	"manet/mac"
	"manet/packet"
)

// movementPeriod is the ticks between movements of the mules.
const movementPeriod = 10

const noStation = -1

// setUpClassic places the routers, builds what forwards their packets, and
// schedules each sender's first.
func (s *Simulation) setUpClassic() (err error) {
	sc := &s.scenario
	if sc.Layout.IsZero() {
		sc.Layout = field.Shuffle(sc.Shape, sc.Seed)
	}
	if s.grid, err = field.NewGrid(sc.Shape, sc.Layout); err != nil {
		return fmt.Errorf("%w: %w", ErrScenario, err)
	}
	s.events.Schedule(movementPeriod, eventlist.MuleMovement, 0)
	s.flows = make([]flow, len(sc.Flows))
	for i := range sc.Flows {
		f := &sc.Flows[i]
		s.flows[i] = flow{source: f.Route[0], destination: int32(f.Destination()), size: f.Size, route: f.Route, start: f.Start, packets: f.Packets}
	}
	bySource := func(a, b flow) int { return cmp.Compare(a.source, b.source) }
	if !slices.IsSortedFunc(s.flows, bySource) {
		slices.SortFunc(s.flows, bySource)
	}
	if stationOf, routers := s.numberStations(); sc.tracked() {
		s.trackClassic(stationOf, len(routers))
	} else {
		s.traffic = newPerfect(s, stationOf, routers)
	}
	return nil
}

// numberStations gives a station to each router on a route, the senders first.
// Going along the routes keeps a packet's next station near its last in memory.
func (s *Simulation) numberStations() (stationOf, routers []int32) {
	stationOf = slices.Repeat([]int32{noStation}, s.scenario.Shape.Routers()+1)
	number := func(ids []int32) {
		for _, id := range ids {
			if stationOf[id] == noStation {
				stationOf[id], routers = int32(len(routers)), append(routers, id)
			}
		}
	}
	for i := range s.flows {
		number(s.flows[i].route[:1])
	}
	for i := range s.flows {
		number(s.flows[i].route)
	}
	return stationOf, routers
}

func (s *Simulation) trackClassic(stationOf []int32, stations int) {
	sc := &s.scenario
	t := &tracker{Simulation: s, links: link.NewTable(sc.Seed, sc.Link, sc.Links)}
	for i := range s.flows {
		if f := &s.flows[i]; f.packets > 0 {
			s.events.Schedule(f.start, eventlist.SenderInit, packet.New(uint32(i), 0))
		}
	}
	medium := mac.NewIdeal(t.world(gridSpace{s}, 1), sc.idealSettings(stationOf, stations, int32(len(s.flows))))
	t.medium, t.given, s.traffic = medium, newGiven(t, medium), t
}

// gridSpace is the classic field as a medium sees it.
type gridSpace struct{ *Simulation }

func (g gridSpace) Measure(reaches []mac.Reach) {
	grid := g.grid
	for i := range reaches {
		r := &reaches[i]
		squaredLength := grid.SquaredLength(grid.Span(r.From, r.To))
		r.SquaredLength, r.Propagation = float64(squaredLength), link.Propagation(squaredLength)
	}
}

// Around is never asked, as nothing in a classic run is broadcast or overheard.
func (gridSpace) Around(int32) (inRange, sensing []int32) { return nil, nil }

// NextChange returns the tick after the next movement, which ends its own tick.
func (g gridSpace) NextChange(link.Pair, float64) int64 {
	return max(g.events.Now()+movementPeriod-1, movementPeriod)/movementPeriod*movementPeriod + 1
}

func (s *Simulation) moveMules() error {
	now := s.events.Now()
	if now > lastTick(s.scenario.Shape) {
		return fmt.Errorf("%w: it is still going at tick %d, past the limit of 10^12 moves", ErrTooLong, now)
	}
	s.grid.Move()
	s.events.Schedule(now+movementPeriod, eventlist.MuleMovement, 0)
	s.trace(packet.MuleMovement, nil, packet.Nobody)
	if frame := s.scenario.Observe.Frame; frame != nil {
		return frame(now, s.grid)
	}
	return nil
}
