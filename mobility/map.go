package mobility

import (
	"cmp"
	"errors"
	"math"

	"manet/plane"
	"manet/road"
)

// Map moves nodes on roads, as The ONE does (Keränen, Ott and Kärkkäinen, 2009).
// A node makes a trip at one speed, pauses, and does so again.
type Map struct {
	MapOptions
	ground road.Ground
	routes []route
	// longest is a length that no trip exceeds, and meanArc that of a stretch of road.
	longest, meanArc float64
	err              error
}

// MapOptions says how nodes move on a map.
type MapOptions struct {
	plane.Pace
	Trips Trips
	// StartPaused starts as The ONE does, with a whole pause: on a road beside a uniform vertex, or at a
	// uniform stop but the last. Without it, nodes start in the steady state.
	StartPaused bool
	// FirstStop, if above 0, has every node start paused at that stop of its route.
	FirstStop int
}

// NewMap returns the model. Its Check reports what is wrong with the ground.
func NewMap(ground road.Ground, options MapOptions) *Map {
	m := &Map{MapOptions: options, ground: ground}
	m.StartPaused = m.StartPaused || m.FirstStop > 0
	if ground.Map == nil {
		m.err = errors.New("map mobility needs roads: give a --map")
		return m
	}
	arcs := ground.Map.Arcs()
	for _, a := range arcs {
		m.meanArc += a.Length / float64(len(arcs))
	}
	m.routes, m.err = m.findRoutes()
	m.longest = m.longestTrip()
	return m
}

func (m *Map) longestTrip() (longest float64) {
	roads := m.ground.Map
	switch m.Trips {
	case Shortest:
		return roads.Span()
	case Wander:
		for _, a := range roads.Arcs() {
			longest = max(longest, mostRoads*a.Length)
		}
	}
	for _, r := range m.routes {
		for i, stop := range r.stops {
			length := 0.0
			for _, arc := range roads.Way(stop, r.stops[(i+1)%len(r.stops)]) {
				length += roads.Arcs()[arc].Length
			}
			longest = max(longest, length)
		}
	}
	return longest
}

// IDs implements [plane.Movement].
func (m *Map) IDs() []int32 { return plane.Static{Nodes: m.ground.Nodes}.IDs() }

// Check implements [plane.Movement].
func (m *Map) Check(seconds float64) error {
	if err := cmp.Or(m.err, checkCount(m.ground.Nodes)); err != nil || m.Fastest == 0 {
		return err
	}
	legs := float64(m.ground.Nodes) * m.Fastest / m.meanArc
	if m.StartPaused {
		return m.CheckPace(seconds, legs)
	}
	return checkSteady(m.Pace, seconds, legs)
}

// Bounds implements [plane.Movement].
func (m *Map) Bounds(float64) plane.Rect { return m.ground.Map.Bounds() }

// TopSpeed implements [plane.Movement].
func (m *Map) TopSpeed(float64) (float64, bool) { return m.Fastest, false }

// Traits has the roads.
func (m *Map) Traits() plane.Traits {
	if m.ground.Map == nil {
		return plane.Traits{}
	}
	return plane.Traits{Notes: m.keepsWay(), Roads: m.ground.Map.Lines()}
}

// keepsWay reports whether a node must remember the roads ahead, as the map cannot tell it at each vertex.
func (m *Map) keepsWay() bool { return m.Trips != Wander && !m.ground.Map.Small() }

// First implements [plane.Movement]. With a Fastest of 0 a node stays where it starts.
func (m *Map) First(n plane.Node) (s plane.State) {
	t := traveller{Map: m, node: n.Index, dice: s.Dice(n)}
	switch {
	case m.Fastest == 0:
		s.Stay(t.startPaused(), 0, math.Inf(1))
	case m.StartPaused:
		s.Stay(t.startPaused(), 0, m.DrawPause(t.dice))
	default:
		t.startSteady(&s)
	}
	t.keep(&s)
	return s
}

// Next implements [plane.Movement].
func (m *Map) Next(n plane.Node, s plane.State) plane.State {
	t := traveller{Map: m, node: n.Index, dice: s.Dice(n)}
	t.recall(&s)
	at := t.end()
	switch {
	case s.Moving() && t.step():
		s.Go(at, t.end(), s.End, min(s.Speed(), m.Fastest))
	case s.Moving() && m.MeanPause() > 0:
		s.Stay(at, s.End, s.End+m.DrawPause(t.dice))
	case !s.Moving() && s.From != at.Point: // it started beside its vertex
		t.plan()
		s.Go(flat(s.From), at, s.End, m.DrawSpeed(t.dice))
	case t.setOff():
		s.Go(at, t.end(), s.End, m.DrawSpeed(t.dice))
	default: // the trip is to where it is
		s.Stay(at, s.End, s.End+m.DrawPause(t.dice))
	}
	t.keep(&s)
	return s
}
