package plane

import (
	"math"
	"math/bits"
)

// Plane follows the nodes of a movement. Nothing moves until it is asked about,
// and the times asked about must never go back. Nodes go by their index.
type Plane struct {
	movement Movement
	seed     uint64
	states   []State
	heights  bool
	absences Absences
}

// New starts a movement at time 0.
func New(m Movement, seed uint64) *Plane {
	traits := TraitsOf(m)
	p := &Plane{m, seed, make([]State, len(m.IDs())), traits.Heights, traits.Absences}
	for i := range p.states {
		p.states[i] = m.First(Node{i, seed})
	}
	return p
}

// Len returns the number of nodes.
func (p *Plane) Len() int { return len(p.states) }

// State returns that of a node, on the leg that it is on at a time. It is valid until the next question.
func (p *Plane) State(node int32, t float64) *State {
	s := &p.states[node]
	if t >= s.End {
		p.advance(node, s, t)
	}
	return s
}

// advance takes a node's state, or a copy of it, on to a time.
func (p *Plane) advance(node int32, s *State, t float64) {
	s.Follow(p.movement, Node{int(node), p.seed}, t)
}

// Steer takes a node off its movement, and puts it on a leg that never ends, at the height that it has.
// An index must then Forget.
func (p *Plane) Steer(node int32, leg Leg) {
	var s State
	s.Glide(Position{leg.From, p.Position(node, leg.Start).Z}, Position{Point: leg.Velocity}, leg.Start, leg.End)
	p.states[node] = s
}

// At returns where a node is.
func (p *Plane) At(node int32, t float64) Point { return p.State(node, t).At(t) }

// Position is At with the node's height.
func (p *Plane) Position(node int32, t float64) Position { return p.State(node, t).Position(t) }

// Present reports whether a node is there at a time.
func (p *Plane) Present(node int32, t float64) bool { return p.absences.Present(node, t) }

// SquaredDistance returns the square of that between two nodes. It is infinite if either is absent.
func (p *Plane) SquaredDistance(a, b int32, t float64) float64 {
	if !p.absences.Present(a, t) || !p.absences.Present(b, t) {
		return math.Inf(1)
	}
	return p.Position(a, t).SquaredDistance(p.Position(b, t))
}

// Places appends where the nodes of a set of one group are.
func (p *Plane) Places(places []Position, members *[GroupSize]int32, set uint64, t float64) []Position {
	for ; set != 0; set &= set - 1 {
		node := members[bits.TrailingZeros64(set)%GroupSize]
		s := &p.states[node]
		if t >= s.End {
			p.advance(node, s, t)
		}
		places = append(places, s.Position(t))
	}
	return places
}

// NextChange returns a time after t before which two nodes neither come within
// reach of each other nor leave it. It may be infinite.
func (p *Plane) NextChange(a, b int32, reach, t float64) float64 {
	present, until := p.absences.Both(a, b, t)
	if !present {
		return until
	}
	first, second := p.State(a, t), p.State(b, t)
	course := relativeCourse(first, second, t)
	return course.nextCrossing(reach, t, min(first.End, second.End, until))
}

// Squared returns the greatest squared distance that is within reach. It allows
// for rounding, so that nodes placed just that far apart always are.
func Squared(reach float64) float64 { return float64(reach * reach * (1 + 1e-12)) }

// course is how one node moves as another sees it, from a time on.
type course struct {
	apart, closing Point
	above, rising  float64
	squared        float64 // the square of their distance
}

func relativeCourse(a, b *State, t float64) course {
	apart := a.At(t).minus(b.At(t))
	c := course{apart: apart, closing: a.Velocity.minus(b.Velocity), squared: apart.dot(apart)}
	if a.Extra != nil || b.Extra != nil {
		c.above, c.rising = a.Position(t).Z-b.Position(t).Z, a.Climb()-b.Climb()
		c.squared += float64(c.above * c.above)
	}
	return c
}

// nextCrossing returns when the nodes next come within reach or leave it, or limit if that is sooner.
func (c *course) nextCrossing(reach, t, limit float64) float64 {
	enter, leave := c.within(reach, t)
	switch {
	case enter >= t && enter < limit:
		return enter
	case leave >= t && leave < limit:
		return leave
	}
	return limit
}

// within returns when two nodes come within reach and when they leave it, were
// they to stay on their legs for ever. t is a time on both. If they never do,
// both times are infinitely far ahead.
func within(a, b *State, reach, t float64) (enter, leave float64) {
	c := relativeCourse(a, b, t)
	return c.within(reach, t)
}

func (c *course) within(reach, t float64) (enter, leave float64) {
	speed := c.closing.dot(c.closing) + float64(c.rising*c.rising)
	half := c.apart.dot(c.closing) + float64(c.above*c.rising)
	gap := c.squared - Squared(reach)
	if speed == 0 && gap <= 0 {
		return math.Inf(-1), math.Inf(1)
	}
	discriminant := float64(half*half) - float64(speed*gap)
	if gap > Squared(100*reach) {
		// From so far off, rounding would swallow the reach. By Lagrange's identity this is the same.
		cross := float64(c.apart.X*c.closing.Y) - float64(c.apart.Y*c.closing.X)
		upright := c.apart.times(c.rising).minus(c.closing.times(c.above))
		discriminant = float64(speed*Squared(reach)) - float64(cross*cross) - upright.dot(upright)
	}
	if discriminant > 0 {
		root := math.Sqrt(discriminant)
		return t + (-half-root)/speed, t + (-half+root)/speed
	}
	return math.Inf(1), math.Inf(1)
}

// strayTime returns when a node first gets farther than slack from where it is at
// t, over the ground, or limit if that is sooner.
func (p *Plane) strayTime(node int32, t, slack, limit float64) float64 {
	home := State{Leg: Rest(p.At(node, t), t, limit)}
	s := p.states[node]
	for ; t < limit; t = s.End {
		p.advance(node, &s, t)
		if enter, leave := within(&State{Leg: s.Leg}, &home, slack, t); enter > t || leave < s.End {
			if enter > t || leave < t { // it jumped
				return t
			}
			return min(leave, limit)
		}
	}
	return limit
}
