package plane

import (
	"errors"
	"fmt"
	"math"
)

// Limits on any movement.
const (
	MaxNodes = 5_000_000
	// MaxCoordinate is in metres, and MaxSpeed in metres a second.
	MaxCoordinate = 1e9
	MaxSpeed      = 1e8
	// MaxLegs bounds the legs that a model's nodes are expected to take in all.
	MaxLegs = 1e10
)

// Static is nodes placed uniformly in an area, from (0,0) to Area, that stay there.
// The other models start from it.
type Static struct {
	Nodes int
	Area  Point
	// Ceiling, if above 0, is the third side of the area: nodes are from the ground up to it.
	Ceiling float64
	// Obstacles are where nodes cannot be. They stop no signal.
	Obstacles Obstacles
}

// IDs implements [Movement]. They count from 0.
func (m Static) IDs() []int32 {
	ids := make([]int32, m.Nodes)
	for i := range ids {
		ids[i] = int32(i)
	}
	return ids
}

// Check implements [Movement].
func (m Static) Check(float64) error {
	if m.Nodes < 1 || m.Nodes > MaxNodes {
		return fmt.Errorf("nodes is %d: it must be from 1 to %d", m.Nodes, MaxNodes)
	}
	if !(min(m.Area.X, m.Area.Y) >= 1 && max(m.Area.X, m.Area.Y) <= MaxCoordinate) {
		return fmt.Errorf("area is %vx%v: each side must be from 1 m to 10^9 m", m.Area.X, m.Area.Y)
	}
	if !(m.Ceiling >= 0 && m.Ceiling <= MaxCoordinate) {
		return fmt.Errorf("the area is %v m high: it must be at most 10^9 m", m.Ceiling)
	}
	return m.checkObstacles()
}

// TopSpeed implements [Movement].
func (m Static) TopSpeed(float64) (float64, bool) { return 0, false }

// Traits returns the ground, and says whether it has a third dimension.
func (m Static) Traits() Traits { return Traits{Heights: m.Ceiling > 0, Ground: m} }

// Lift gives a place a height, which is drawn uniformly if the area has any.
func (m *Static) Lift(place Point, d Dice) Position {
	if m.Ceiling == 0 {
		return Position{Point: place}
	}
	return Position{place, d.Between(0, m.Ceiling)}
}

// Anywhere draws a position that is uniform outside the obstacles.
func (m *Static) Anywhere(d Dice) Position { return m.Lift(m.place(d), d) }

// Bounds implements [Movement].
func (m Static) Bounds(float64) Rect { return Rect{High: m.Area} }

// First implements [Movement].
func (m Static) First(n Node) (s State) {
	s.Stay(m.Anywhere(s.Dice(n)), 0, math.Inf(1))
	return s
}

// Next implements [Movement].
func (m Static) Next(_ Node, s State) State { return s }

// Pace is how fast a model's nodes go, and how long they pause between legs.
type Pace struct {
	// A speed is drawn uniformly from Slowest to Fastest.
	Slowest, Fastest float64
	// A pause is Pause, and up to MorePause longer.
	Pause, MorePause float64
}

// DrawSpeed draws that of a leg.
func (p Pace) DrawSpeed(d Dice) float64 { return d.Between(p.Slowest, p.Fastest) }

// DrawPause draws how long a pause lasts.
func (p Pace) DrawPause(d Dice) float64 {
	if p.MorePause == 0 {
		return p.Pause
	}
	return d.Between(p.Pause, p.Pause+p.MorePause)
}

// MeanPause returns how long a pause lasts on average.
func (p Pace) MeanPause() float64 { return p.Pause + p.MorePause/2 }

// DrawRestOfPause draws what is left of the pause that a random moment falls in, which is more often a long one.
func (p Pace) DrawRestOfPause(d Dice) float64 {
	pause := p.DrawPause(d)
	for p.MorePause > 0 && d.Between(0, p.Pause+p.MorePause) > pause {
		pause = p.DrawPause(d)
	}
	return pause * d.Uniform()
}

// CheckPace reports what is wrong with it. It takes the legs that all nodes together start in a second, at the most.
func (p Pace) CheckPace(seconds, legsPerSecond float64) error {
	switch {
	case !(p.Slowest >= 0 && p.Slowest <= p.Fastest && p.Fastest > 0 && p.Fastest <= MaxSpeed):
		return fmt.Errorf("speed is %v..%v: it must go from 0 or more up to more than 0 "+
			"(use static mobility for nodes at rest)", p.Slowest, p.Fastest)
	case !(p.Pause >= 0 && p.MorePause >= 0):
		return errors.New("pause must be 0 or more")
	case !(seconds*legsPerSecond <= MaxLegs):
		return fmt.Errorf("the nodes would change course about %.2g times: the limit is 10^10", seconds*legsPerSecond)
	}
	return nil
}
