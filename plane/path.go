package plane

import "math"

// Path builds a node's legs from what it is told to do, in order of time. Until
// it is first told anything, and after, it stays where it is. Times may start before 0.
type Path struct {
	// Name is what the node is called, if that is more than its number.
	Name string
	// Absent has the spans in which it is not there, in any order.
	Absent []Span

	legs []Leg
	// heights has one for each leg, or none while the node has kept to the ground.
	heights []Extra
	current State
	target  Position // where the current leg ends, free of rounding
}

// NewPath starts a node at a place, with room for so many legs.
func NewPath(start Point, legs int) *Path { return NewPath3D(Position{Point: start}, legs) }

// NewPath3D is NewPath with a height.
func NewPath3D(start Position, legs int) *Path {
	p := &Path{legs: make([]Leg, 0, legs+1), target: start}
	p.current.Stay(start, 0, math.Inf(1))
	return p
}

// Stop3D ends any move under way at a time, and returns where the node then is.
func (p *Path) Stop3D(t float64) Position {
	p.current.Start = min(p.current.Start, t) // which only a first time below 0 changes
	if p.current.End <= t {
		p.rest(p.current.End, p.target)
	}
	at := p.current.Position(t)
	if p.current.Moving() || p.current.Climb() != 0 {
		p.rest(t, at)
	}
	return at
}

// Jump3D puts the node somewhere, at rest.
func (p *Path) Jump3D(t float64, to Position) {
	if p.Stop3D(t) != to {
		p.rest(t, to)
	}
}

// Head3D sends the node from where it is toward a position, in place of any move under
// way. It stops there. At a speed of 0 it stops where it is.
func (p *Path) Head3D(t float64, to Position, speed float64) {
	if from := p.Stop3D(t); speed > 0 && from != to {
		p.endLeg(t, to)
		p.current.Go(from, to, t, speed)
	}
}

// Reach3D sends the node, from a time, so that it gets to a position at a later one.
func (p *Path) Reach3D(start, end float64, to Position) {
	if from := p.Stop3D(start); from != to {
		p.endLeg(start, to)
		p.current.Glide(from, velocity(from, to, end-start), start, end)
	}
}

// Stop is Stop3D for a node that keeps its height.
func (p *Path) Stop(t float64) Point { return p.Stop3D(t).Point }

// Jump is Jump3D for a node that keeps its height.
func (p *Path) Jump(t float64, to Point) { p.Jump3D(t, Position{to, p.Stop3D(t).Z}) }

// Head is Head3D for a node that keeps its height.
func (p *Path) Head(t float64, to Point, speed float64) {
	p.Head3D(t, Position{to, p.Stop3D(t).Z}, speed)
}

// Reach is Reach3D for a node that keeps its height.
func (p *Path) Reach(start, end float64, to Point) {
	p.Reach3D(start, end, Position{to, p.Stop3D(start).Z})
}

func (p *Path) rest(t float64, at Position) {
	p.endLeg(t, at)
	p.current.Stay(at, t, math.Inf(1))
}

// endLeg keeps what of the current leg is from time 0 on, and sets the target of the next.
func (p *Path) endLeg(t float64, target Position) {
	s := &p.current
	s.End, p.target = t, target
	if s.End <= max(s.Start, 0) {
		return
	}
	if s.Start < 0 {
		s.Glide(s.Position(0), Position{s.Velocity, s.Climb()}, 0, s.End)
	}
	p.legs = append(p.legs, s.Leg)
	if s.Extra != nil || p.heights != nil {
		p.heights = append(p.heights, make([]Extra, len(p.legs)-len(p.heights))...)
		p.heights[len(p.legs)-1] = Extra{Height: s.Position(s.Start).Z, Climb: s.Climb()}
	}
}

// finish adds the last leg, which never ends.
func (p *Path) finish() {
	if end := p.current.End; !math.IsInf(end, 1) {
		p.Stop3D(end)
	}
	if len(p.legs) == 0 || !math.IsInf(p.legs[len(p.legs)-1].End, 1) { // or a recording has been made of it before
		p.endLeg(math.Inf(1), p.target)
	}
}
