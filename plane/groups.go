package plane

import (
	"fmt"
	"sort"

	"manet/chance"
	"manet/figure"
)

// Groups is sets of nodes that each have a model of their own. They are numbered from 0, one group after another.
type Groups struct {
	models []Movement
	ends   []int // by group, the index after its last node
}

// NewGroups joins some models.
func NewGroups(models ...Movement) *Groups {
	g := &Groups{models: models}
	nodes := 0
	for _, m := range models {
		nodes += len(m.IDs())
		g.ends = append(g.ends, nodes)
	}
	return g
}

// of returns a node's model, and the node as that knows it. Each group has a seed of its own, or all would draw alike.
func (g *Groups) of(n Node) (Movement, Node) {
	group := sort.SearchInts(g.ends, n.Index+1)
	if group > 0 {
		n = Node{n.Index - g.ends[group-1], chance.Scramble(chance.Scramble(n.Seed) + uint64(group))}
	}
	return g.models[group], n
}

// IDs implements [Movement].
func (g *Groups) IDs() []int32 { return Static{Nodes: g.ends[len(g.ends)-1]}.IDs() }

// Check implements [Movement].
func (g *Groups) Check(seconds float64) error {
	for i, m := range g.models {
		if err := m.Check(seconds); err != nil {
			return fmt.Errorf("group %d: %w", i+1, err)
		}
	}
	return nil
}

// Bounds implements [Movement].
func (g *Groups) Bounds(seconds float64) Rect {
	all := Nowhere()
	for _, m := range g.models {
		own := m.Bounds(seconds)
		all = all.Including(own.Low).Including(own.High)
	}
	return all
}

// TopSpeed implements [Movement].
func (g *Groups) TopSpeed(seconds float64) (speed float64, jumps bool) {
	for _, m := range g.models {
		own, ownJumps := m.TopSpeed(seconds)
		speed, jumps = max(speed, own), jumps || ownJumps
	}
	return speed, jumps
}

// First implements [Movement].
func (g *Groups) First(n Node) State {
	m, n := g.of(n)
	return m.First(n)
}

// Next implements [Movement].
func (g *Groups) Next(n Node, s State) State {
	m, n := g.of(n)
	return m.Next(n, s)
}

// Traits has those of any group, but no ground: an obstacle to one need not be so to another.
func (g *Groups) Traits() (all Traits) {
	drawn := map[*Point]bool{}
	for _, m := range g.models {
		own := TraitsOf(m)
		all.Heights = all.Heights || own.Heights
		all.Notes = all.Notes || own.Notes
		for _, line := range own.Roads {
			if len(line) > 0 && !drawn[&line[0]] { // groups on one map share its lines
				drawn[&line[0]] = true
				all.Roads = append(all.Roads, line)
			}
		}
	}
	return all
}

// Figures implements [Measurer], with those of the first group that has each.
func (g *Groups) Figures(seed uint64, seconds float64) (all []figure.Figure) {
	for group := len(g.models) - 1; group >= 0; group-- {
		m, last := g.of(Node{g.ends[group] - 1, seed})
		all = figure.Merge(all, Figures(m, last.Seed, seconds))
	}
	return all
}
