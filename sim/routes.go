package sim

import (
	"cmp"
	"slices"

	"manet/eventlist"
	"manet/field"
	"manet/packet"
	"manet/router"
)

const noStation = -1

// layRoutes builds the route table and the stations, and schedules each
// sender's first packet.
func (s *Simulation) layRoutes() {
	sc := &s.scenario
	s.flows = make([]flow, len(sc.Flows))
	for i := range sc.Flows {
		s.flows[i].Flow = &sc.Flows[i]
	}
	slices.SortFunc(s.flows, func(a, b flow) int { return cmp.Compare(a.Source(), b.Source()) })

	// Only routers on a route get a station. Numbering them along the routes
	// keeps a packet's next station near its last in memory.
	s.stationOf = slices.Repeat([]int32{noStation}, sc.Shape.Routers()+1)
	var routers []int32
	station := func(id int32) int32 {
		if s.stationOf[id] == noStation {
			s.stationOf[id] = int32(len(routers))
			routers = append(routers, id)
		}
		return s.stationOf[id]
	}
	for i := range s.flows {
		station(s.flows[i].Route[0])
	}
	s.routes = packet.NewRoutes(int(s.workload.routeEntries))
	for i := range s.flows {
		f := &s.flows[i]
		first := s.routes.Add(i, f.Route, f.Size, station)
		if f.Packets > 0 {
			s.events.Schedule(f.Start, eventlist.SenderInit, packet.New(first, 0))
		}
	}
	s.stations = router.NewStations(&s.routes, len(routers), func(i int) int64 {
		if sc.Shape.Role(int(routers[i])) == field.Receiver {
			return router.Sink
		}
		return int64(max(sc.Radios, 1))
	})
}
