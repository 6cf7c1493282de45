package mobility

import (
	"errors"
	"fmt"
	"slices"

	"manet/plane"
)

// Trips says where the nodes of a [Map] go.
type Trips int

// The kinds of trip.
const (
	// Shortest takes the shortest way to a uniformly chosen vertex.
	Shortest Trips = iota
	// Wander takes from 10 to 99 roads at random, and on the way turns back only at a dead end.
	Wander
	// Loop takes the shortest way to the next stop of a route, and from the last to the first.
	Loop
	// PingPong turns round at each end of a route. As in The ONE, it pauses twice at the far end.
	PingPong
)

const fewestRoads, mostRoads = 10, 99

// StopReach is how far a stop may be from the vertex that stands for it, in metres.
const StopReach = 50

// route has the vertices that a node stops at in one round.
type route struct {
	stops  []int32
	listed int // how many are on the way out
}

func (m *Map) findRoutes() (routes []route, err error) {
	switch routed := m.Trips == Loop || m.Trips == PingPong; {
	case routed && len(m.ground.Routes) == 0:
		return nil, errors.New("--trips loop and ping-pong need --routes, a file with a line for each route")
	case !routed:
		return nil, nil
	}
	for i, places := range m.ground.Routes {
		r, err := m.findRoute(places)
		if err != nil {
			return nil, fmt.Errorf("route %d: %w", i+1, err)
		}
		routes = append(routes, r)
	}
	return routes, nil
}

func (m *Map) findRoute(places []plane.Point) (route, error) {
	roads, r := m.ground.Map, route{listed: len(places)}
	for i, p := range places {
		vertex, ok := roads.Nearest(p, StopReach)
		if !ok {
			return r, fmt.Errorf("stop %d, at (%.9g, %.9g), has no vertex of the map within %d m", i+1, p.X, p.Y, StopReach)
		}
		r.stops = append(r.stops, vertex)
	}
	if !slices.ContainsFunc(r.stops, func(v int32) bool { return roads.Place(v).Distance(roads.Place(r.stops[0])) >= 1 }) {
		return r, errors.New("it needs stops at two vertices that are 1 m or more apart")
	}
	if m.FirstStop > r.listed {
		return r, fmt.Errorf("it has %d stops, and first-stop is %d", r.listed, m.FirstStop)
	}
	for i := r.listed - 1; m.Trips == PingPong && i > 0; i-- {
		r.stops = append(r.stops, r.stops[i])
	}
	return r, nil
}

// traveller is a node on a map, for as long as it takes to work out a leg.
type traveller struct {
	*Map
	node int
	dice plane.Dice
	// arc is the road that it is on, or that it came by.
	arc int32
	// aim is the vertex that it is bound for, the roads that it has yet to wander, or the number of its stop.
	aim int32
	// ahead is the rest of its way, if it keeps that.
	ahead []int32
}

// arcBits leaves room for both numbers in a state's Memory, which holds whole numbers of 53 bits.
const arcBits = 26

func (t *traveller) keep(s *plane.State) {
	s.Memory = float64(int64(t.aim)<<arcBits | int64(t.arc))
	if len(t.ahead) > 0 && s.Moving() {
		s.Note(t.ahead)
	}
}

func (t *traveller) recall(s *plane.State) {
	t.arc, t.aim = int32(int64(s.Memory)&(1<<arcBits-1)), int32(int64(s.Memory)>>arcBits)
	if s.Extra != nil {
		t.ahead = s.Extra.Notes.([]int32)
	}
}

func (t *traveller) route() *route { return &t.routes[t.node%len(t.routes)] }

func (t *traveller) vertex() int32 { return t.ground.Map.Arcs()[t.arc].To }

func (t *traveller) start() plane.Position {
	return flat(t.ground.Map.Place(t.ground.Map.Arcs()[t.arc].From))
}

func (t *traveller) end() plane.Position { return flat(t.ground.Map.Place(t.vertex())) }

func (t *traveller) goal() int32 {
	if t.routes != nil {
		return t.route().stops[t.aim]
	}
	return t.aim
}

// plan chooses the next trip.
func (t *traveller) plan() {
	switch t.Trips {
	case Shortest:
		t.aim = below(t.dice, t.ground.Map.Vertices())
	case Wander:
		t.aim = fewestRoads + below(t.dice, mostRoads-fewestRoads+1)
	default:
		t.aim = (t.aim + 1) % int32(len(t.route().stops))
	}
	if t.keepsWay() {
		t.ahead = t.ground.Map.Way(t.vertex(), t.goal())
	}
}

// setOff plans a trip and takes its first road, if it has any.
func (t *traveller) setOff() bool {
	t.plan()
	if t.Trips != Wander {
		return t.step()
	}
	t.wander(true)
	return true
}

// step takes the next road of a trip, unless that is over.
func (t *traveller) step() bool {
	switch {
	case t.Trips == Wander && t.aim > 0:
		t.wander(false)
	case t.Trips == Wander, t.vertex() == t.goal():
		return false
	case t.keepsWay():
		t.arc, t.ahead = t.ahead[0], t.ahead[1:]
	default:
		t.arc = t.ground.Map.Toward(t.vertex(), t.goal())
	}
	return true
}

func (t *traveller) wander(mayTurnBack bool) {
	first, end := t.ground.Map.Exits(t.vertex())
	back := t.ground.Map.Back(t.arc)
	if mayTurnBack || end-first == 1 {
		t.arc = first + below(t.dice, int(end-first))
	} else if t.arc = first + below(t.dice, int(end-first-1)); t.arc >= back {
		t.arc++
	}
	t.aim--
}
