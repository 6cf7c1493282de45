// Package plane moves nodes in metres and seconds, and finds who is near whom.
package plane

import (
	"math"

	"manet/chance"
)

// Point is a place in metres, or a velocity in metres a second.
//
// Here and wherever a path is worked out, a product is converted before it is added to. That forbids a fused
// multiply-add, which only some processors have and which rounds otherwise.
type Point struct{ X, Y float64 }

func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{float64(p.X * k), float64(p.Y * k)} }
func (p Point) dot(q Point) float64   { return float64(p.X*q.X) + float64(p.Y*q.Y) }

// SquaredDistance returns the square of the distance to q.
func (p Point) SquaredDistance(q Point) float64 {
	dx, dy := p.X-q.X, p.Y-q.Y
	return float64(dx*dx) + float64(dy*dy)
}

// Distance returns the distance to q.
func (p Point) Distance(q Point) float64 { return math.Sqrt(p.SquaredDistance(q)) }

// Farther returns the greater of two distances, or of their squares. Numbers that
// are not negative are in the order of their bits, which are quicker to compare.
func Farther(a, b float64) float64 {
	return math.Float64frombits(max(math.Float64bits(a), math.Float64bits(b)))
}

// IsLess returns 1 if a is less than b, and 0 if not. It takes a sign, for loops in which a branch cannot be foreseen.
func IsLess(a, b float64) uint64 { return math.Float64bits(a-b) >> 63 }

// Leg is a stretch of a node's path at one velocity, from Start until just before End.
type Leg struct {
	Start, End     float64
	From, Velocity Point
}

// At returns the place at a time within the leg.
func (l *Leg) At(t float64) Point {
	t -= l.Start
	return Point{l.From.X + float64(l.Velocity.X*t), l.From.Y + float64(l.Velocity.Y*t)}
}

// Moving reports whether the node moves on this leg.
func (l *Leg) Moving() bool { return l.Velocity != Point{} }

// Rest returns a leg on which a node stays where it is.
func Rest(at Point, start, end float64) Leg { return Leg{Start: start, End: end, From: at} }

// Travel returns the leg from one place to another at a speed above 0.
func Travel(from, to Point, start, speed float64) Leg {
	var s State
	s.Go(Position{Point: from}, Position{Point: to}, start, speed)
	return s.Leg
}

// State is all that there is to know of a moving node: a small value, from which
// its [Movement] gives the rest of its path.
type State struct {
	Leg
	// count is the legs so far, or the random draws, as the movement has it.
	count int64
	// Memory is one number for the movement's own use, such as when a walker next changes its course.
	Memory float64
	// Extra is nil for a node on the ground whose movement keeps no notes.
	Extra *Extra
}

// Node names a node to a [Movement], and keys its random draws.
type Node struct {
	Index int
	Seed  uint64
}

// Movement is a mobility model or a recorded movement. It never changes, so runs may share it.
type Movement interface {
	// IDs returns the nodes' numbers, ascending. A node's index is its place here.
	IDs() []int32
	// Check reports why the movement cannot be followed for so many seconds.
	Check(seconds float64) error
	// Bounds returns a rectangle that the nodes stay in for so many seconds.
	Bounds(seconds float64) Rect
	// TopSpeed returns the greatest speed within so many seconds, and whether any node also jumps.
	TopSpeed(seconds float64) (speed float64, jumps bool)
	// First returns the state at time 0.
	First(n Node) State
	// Next returns the state on the leg that follows. It may start somewhere else: a jump.
	Next(n Node, s State) State
}

// Follow takes a state on to the leg that the node is on at a time.
func (s *State) Follow(m Movement, n Node, t float64) {
	for t >= s.End {
		*s = m.Next(n, *s)
	}
}

// Dice makes a node's next random draws.
type Dice struct {
	key   chance.Key
	state *State
}

// Dice returns the draws of a node. They are counted in its state, so make them before that is returned.
func (s *State) Dice(n Node) Dice {
	return Dice{chance.NewKey(n.Seed, chance.NodeMovement, uint64(n.Index)), s}
}

// Uniform draws from between 0 and 1, both left out.
func (d Dice) Uniform() float64 {
	d.state.count++
	return d.key.Uniform(d.state.count)
}

// Between draws from between two numbers.
func (d Dice) Between(low, high float64) float64 { return low + float64((high-low)*d.Uniform()) }

// Place draws a place from (0,0) to a corner.
func (d Dice) Place(area Point) Point {
	return Point{float64(d.Uniform() * area.X), float64(d.Uniform() * area.Y)}
}
