package mobility

import (
	"errors"
	"fmt"
	"math"

	"manet/plane"
)

// MaxBlocks bounds the blocks along a side of a [Manhattan] area.
const MaxBlocks = 100_000

// Manhattan is the Manhattan grid model (Bai, Sadagopan and Helmy, 2003): streets go round equal blocks. At a crossing
// a node pauses, then turns with the probability Turn, as often left as right, and draws a speed for the next block.
// It never turns back, and at the edge of the area it turns the way that it can. It starts in its steady state.
type Manhattan struct {
	plane.Static
	plane.Pace
	// Blocks is how many there are along x and along y.
	Blocks [2]int
	Turn   float64
}

// street is one side of a block, in one direction: from a crossing, by its column and row, toward the next.
type street struct {
	x, y    int
	heading int // in quarter turns to the left, from east
}

func (s street) turned(quarters int) street { return street{s.x, s.y, (s.heading + quarters) % 4} }

// onward returns the street that is straight on from this one.
func (s street) onward() street {
	return street{s.x + [4]int{1, 0, -1, 0}[s.heading], s.y + [4]int{0, 1, 0, -1}[s.heading], s.heading}
}

const left, right = 1, 3

// Check implements [plane.Movement].
func (m Manhattan) Check(seconds float64) error {
	if min(m.Blocks[0], m.Blocks[1]) < 1 || max(m.Blocks[0], m.Blocks[1]) > MaxBlocks {
		return fmt.Errorf("blocks is %dx%d: each must be from 1 to %d", m.Blocks[0], m.Blocks[1], MaxBlocks)
	}
	if !(m.Turn >= 0 && m.Turn <= 1) {
		return errors.New("turn must be from 0 to 1")
	}
	if err := checkFlat(m.Static, "manhattan"); err != nil || m.Fastest == 0 {
		return err
	}
	block := m.crossing(street{x: 1, y: 1})
	return checkSteady(m.Pace, seconds, float64(m.Nodes)/(min(block.X, block.Y)/m.Fastest+m.MeanPause()))
}

// TopSpeed implements [plane.Movement].
func (m Manhattan) TopSpeed(float64) (float64, bool) { return m.Fastest, false }

// crossing returns where a street starts.
func (m *Manhattan) crossing(s street) plane.Position {
	return xyz(float64(s.x)/float64(m.Blocks[0])*m.Area.X, float64(s.y)/float64(m.Blocks[1])*m.Area.Y, 0)
}

// has reports whether a street from a crossing of the area stays in it.
func (m *Manhattan) has(s street) bool {
	end := s.onward()
	return end.x >= 0 && end.x <= m.Blocks[0] && end.y >= 0 && end.y <= m.Blocks[1]
}

// anyStreet draws one as often as nodes take it. As many come to the edge as leave it,
// so an inner street is taken 2·Turn times as often as one along the edge.
func (m *Manhattan) anyStreet(d plane.Dice) street {
	for {
		s := street{int(below(d, m.Blocks[0]+1)), int(below(d, m.Blocks[1]+1)), int(below(d, 4))}
		weight := 1.0
		if m.has(s.turned(left)) && m.has(s.turned(right)) {
			weight = 2 * m.Turn
		}
		if m.has(s) && d.Between(0, max(1, 2*m.Turn)) < weight {
			return s
		}
	}
}

// First implements [plane.Movement]. A state's Memory is the node's heading.
func (m Manhattan) First(n plane.Node) (s plane.State) {
	if m.Fastest == 0 { // it stays where a node that moves would start
		m.Pace = plane.Pace{Slowest: 1, Fastest: 1}
		s = m.First(n)
		s.Stay(s.Position(0), 0, math.Inf(1))
		return s
	}
	d := s.Dice(n)
	block := m.crossing(street{x: 1, y: 1})
	var from, to plane.Position
	now := steady(m.Pace, d, max(block.X, block.Y), func() float64 {
		on := m.anyStreet(d)
		from, to, s.Memory = m.crossing(on), m.crossing(on.onward()), float64(on.heading)
		return from.Distance(to)
	})
	if now.paused {
		s.Stay(to, 0, m.DrawRestOfPause(d))
	} else {
		s.Go(partway(from, to, now.along/from.Distance(to)), to, 0, now.speed)
	}
	return s
}

// Next implements [plane.Movement].
func (m Manhattan) Next(n plane.Node, s plane.State) plane.State {
	at, d, block := s.At(s.End), s.Dice(n), m.crossing(street{x: 1, y: 1})
	on := street{int(math.Round(at.X / block.X)), int(math.Round(at.Y / block.Y)), int(s.Memory) & 3}
	if s.Moving() && m.MeanPause() > 0 {
		s.Stay(m.crossing(on), s.End, s.End+m.DrawPause(d))
		return s
	}
	if d.Uniform() < m.Turn || !m.has(on) {
		if !m.has(on.turned(right)) || m.has(on.turned(left)) && d.Uniform() < 0.5 {
			on = on.turned(left)
		} else {
			on = on.turned(right)
		}
	}
	s.Go(m.crossing(on), m.crossing(on.onward()), s.End, m.DrawSpeed(d))
	s.Memory = float64(on.heading)
	return s
}
