package plane

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"manet/figure"
)

// This file is for a mobility model of your own.

// Measurer is a movement with figures of its own.
type Measurer interface {
	// Figures measures the first so many seconds. [Legs] gives each node's path.
	Figures(seed uint64, seconds float64) []figure.Figure
}

// Figures returns those of a movement, if it has any.
func Figures(m Movement, seed uint64, seconds float64) []figure.Figure {
	if measurer, ok := m.(Measurer); ok {
		return measurer.Figures(seed, seconds)
	}
	return nil
}

// Legs yields a node's path, up to the leg that it is on at a time.
func Legs(m Movement, n Node, seconds float64) iter.Seq[Leg] {
	return func(yield func(Leg) bool) {
		States(m, n, seconds)(func(s State) bool { return yield(s.Leg) })
	}
}

// States is Legs with their heights. With infinite seconds it ends at a leg that does not.
func States(m Movement, n Node, seconds float64) iter.Seq[State] {
	return func(yield func(State) bool) {
		s := m.First(n)
		for yield(s) && s.End <= seconds && !math.IsInf(s.End, 1) {
			s = m.Next(n, s)
		}
	}
}

// ErrFlat is the error of a model that gives no heights in an area which has some. It follows the model's name.
var ErrFlat = errors.New("keeps its nodes on the ground, so its area cannot have a third side")

// Verify follows the start of a few paths, and reports where a movement breaks its own word.
// A run would else hang, or miss the meetings of nodes that go faster than was promised.
func Verify(m Movement, nodes int, seconds float64) error {
	const sampledNodes, sampledLegs, rounding = 4, 50, 1 + 1e-6
	top, _ := m.TopSpeed(seconds)
	traits, aloft := TraitsOf(m), false
	for node := range min(nodes, sampledNodes) {
		call := "First"
		end := 0.0
		legs := 0
		instant := 0
		for leg := range States(m, Node{Index: node}, seconds) {
			speed := leg.Speed()
			switch {
			case leg.Start > end || !(leg.End >= end) || legs > 0 && leg.Start != end:
				return fmt.Errorf("%s: a leg of node %d lasts from %v to %v s, and must start at %v s",
					call, node, leg.Start, leg.End, end)
			case math.IsNaN(leg.From.X + leg.From.Y + speed):
				return fmt.Errorf("%s: the place or the velocity of node %d is not a number", call, node)
			case leg.Extra != nil && !traits.Heights && !traits.Notes:
				return fmt.Errorf("%s: node %d has a height or notes, and Traits has neither", call, node)
			case speed > top*rounding:
				return fmt.Errorf("%s: node %d goes at %v m/s, and TopSpeed says %v", call, node, speed, top)
			}
			aloft = aloft || leg.Extra != nil
			if leg.End == end {
				instant++
			}
			call, end = "Next", leg.End
			legs++
			if legs == sampledLegs {
				break
			}
		}
		if instant >= sampledLegs-1 {
			return fmt.Errorf("Next: the legs of node %d take no time", node)
		}
	}
	if traits.Heights && traits.Ground.Ceiling > 0 && !aloft {
		return ErrFlat
	}
	return nil
}
