package plane

import "manet/figure"

// Traits is what a movement has beyond flat paths of nodes that are always there.
// A movement with any has the method Traits() Traits.
type Traits struct {
	// Heights and Notes say what its states have in their [Extra].
	Heights, Notes bool
	Absences       Absences
	// Names has, by index, what the nodes are called in the user's file. It is nil if they only have numbers.
	Names []string
	// Roads are lines to draw under the nodes.
	Roads [][]Point
	// Ground is a model's area and obstacles. It is zero for a movement that is no model.
	Ground Static
}

// TraitsOf returns those of a movement.
func TraitsOf(m Movement) Traits {
	if own, ok := m.(interface{ Traits() Traits }); ok {
		return own.Traits()
	}
	return Traits{}
}

// WithTraits returns a movement with the same paths and other traits, such as more absences.
func WithTraits(m Movement, t Traits) Movement { return amended{unamended(m), t} }

type amended struct {
	Movement
	traits Traits
}

func (a amended) Traits() Traits { return a.traits }

func (a amended) Figures(seed uint64, seconds float64) []figure.Figure {
	return Figures(a.Movement, seed, seconds)
}

func unamended(m Movement) Movement {
	if a, ok := m.(amended); ok {
		return a.Movement
	}
	return m
}
