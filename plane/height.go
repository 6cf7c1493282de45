package plane

import "math"

// Position is a place with its height, in metres.
type Position struct {
	Point
	Z float64
}

// SquaredDistance returns the square of the distance to q, through the air.
func (p Position) SquaredDistance(q Position) float64 {
	dz := p.Z - q.Z
	return p.Point.SquaredDistance(q.Point) + float64(dz*dz)
}

// Distance returns the distance to q, through the air.
func (p Position) Distance(q Position) float64 { return math.Sqrt(p.SquaredDistance(q)) }

// Extra is the part of a [State] that most movements do without. Copies of the state share it, so it never changes.
type Extra struct {
	// Height is that at the start of the leg, and Climb is in metres a second.
	Height, Climb float64
	// Notes is whatever else the movement must remember, such as the roads ahead.
	Notes any
}

// Climb returns how fast the node rises on its leg.
func (s *State) Climb() float64 {
	if s.Extra == nil {
		return 0
	}
	return s.Extra.Climb
}

// Position returns where the node is at a time within its leg.
func (s *State) Position(t float64) Position {
	if s.Extra == nil {
		return Position{Point: s.At(t)}
	}
	return Position{s.At(t), s.Extra.Height + float64(s.Extra.Climb*(t-s.Start))}
}

// Speed returns that of the node on its leg, through the air.
func (s *State) Speed() float64 { return Position{s.Velocity, s.Climb()}.Distance(Position{}) }

// Glide puts the node on a leg from a position, at a velocity. Like Stay and Go, it throws any notes away.
func (s *State) Glide(from, velocity Position, start, end float64) {
	s.Leg = Leg{Start: start, End: end, From: from.Point, Velocity: velocity.Point}
	s.Extra = nil
	if from.Z != 0 || velocity.Z != 0 {
		s.Extra = &Extra{Height: from.Z, Climb: velocity.Z}
	}
}

// Stay has the node rest at a position.
func (s *State) Stay(at Position, start, end float64) { s.Glide(at, Position{}, start, end) }

// Go sends the node from one position to another, at a speed above 0.
func (s *State) Go(from, to Position, start, speed float64) {
	seconds := from.Distance(to) / speed
	s.Glide(from, velocity(from, to, seconds), start, start+seconds)
}

// velocity returns that which covers a way in so many seconds. It is zero if they are.
func velocity(from, to Position, seconds float64) Position {
	if seconds == 0 {
		return Position{}
	}
	return Position{to.minus(from.Point).times(1 / seconds), float64((to.Z - from.Z) * (1 / seconds))}
}

// Note keeps something of the movement's own with the leg that the node has just been put on.
// A movement that does so says so in its [Traits].
func (s *State) Note(notes any) {
	s.Extra = &Extra{Height: s.Position(s.Start).Z, Climb: s.Climb(), Notes: notes}
}
