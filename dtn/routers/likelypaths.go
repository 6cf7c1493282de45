package routers

import "slices"

// unreachable is the cost of no path. A hop costs at most 1.
const unreachable = MaxMaxPropNodes

// likelyPaths is what the nodes of MaxProp know of who meets whom, and the costs of paths by that.
type likelyPaths struct {
	// known has, for each node, the newest meetings of every node that it has heard of.
	known [][]*meetings
	// searches has those that each node has begun since it last learnt anything.
	searches [][]*search
	spare    []*search
}

// meetings is how likely a node is to meet each other next. Nodes share it, so it never changes.
type meetings struct {
	version int64
	chances []meeting
}

type meeting struct {
	node   int32
	chance float32
}

// search is Dijkstra's from one node. It goes only as far as it has been asked to.
type search struct {
	from  int32
	costs []float32
	// open has the nodes that have been reached, but whose costs may still fall. None will below floor.
	open  []int32
	floor float32
}

func newLikelyPaths(nodes int) *likelyPaths {
	p := &likelyPaths{searches: make([][]*search, nodes)}
	p.known = slices.Collect(slices.Chunk(slices.Repeat([]*meetings{{}}, nodes*nodes), nodes))
	return p
}

// meet counts a meeting at both ends, which then share all that they know.
func (p *likelyPaths) meet(a, b int32) {
	p.known[a][a] = p.known[a][a].after(b)
	p.known[b][b] = p.known[b][b].after(a)
	ours, theirs := p.known[a], p.known[b]
	for node, own := range ours {
		if other := theirs[node]; own.version > other.version {
			theirs[node] = own
		} else if own != other {
			ours[node] = other
		}
	}
	for _, node := range [...]int32{a, b} {
		p.spare = append(p.spare, p.searches[node]...)
		p.searches[node] = p.searches[node][:0]
	}
}

// after returns the chances once a peer has been met: it gains 1, and all are scaled to sum to 1.
func (m *meetings) after(peer int32) *meetings {
	next := &meetings{m.version + 1, append(make([]meeting, 0, len(m.chances)+1), meeting{peer, 1})}
	if len(m.chances) > 0 {
		next.chances[0].chance = 0.5
	}
	for _, old := range m.chances {
		if old.node == peer {
			next.chances[0].chance += old.chance / 2
		} else {
			next.chances = append(next.chances, meeting{old.node, old.chance / 2})
		}
	}
	return next
}

// cost returns that of the cheapest path between two nodes, as a third knows it.
// A hop costs the chance that it is not the next meeting.
func (p *likelyPaths) cost(knower, from, to int32) float64 {
	s := p.searchFrom(knower, from)
	for len(s.open) > 0 && s.costs[to] > s.floor {
		s.step(p.known[knower])
	}
	return float64(s.costs[to])
}

func (p *likelyPaths) searchFrom(knower, from int32) *search {
	for _, s := range p.searches[knower] {
		if s.from == from {
			return s
		}
	}
	if len(p.spare) == 0 {
		p.spare = append(p.spare, &search{costs: make([]float32, len(p.known))})
	}
	s := p.spare[len(p.spare)-1]
	p.spare = p.spare[:len(p.spare)-1]
	for i := range s.costs {
		s.costs[i] = unreachable
	}
	s.from, s.costs[from], s.open, s.floor = from, 0, append(s.open[:0], from), 0
	p.searches[knower] = append(p.searches[knower], s)
	return s
}

// step goes on from the nearest open node.
func (s *search) step(known []*meetings) {
	nearest := 0
	for i, node := range s.open {
		if s.costs[node] < s.costs[s.open[nearest]] {
			nearest = i
		}
	}
	node := s.open[nearest]
	s.open[nearest] = s.open[len(s.open)-1]
	s.open = s.open[:len(s.open)-1]
	s.floor = s.costs[node]
	for _, m := range known[node].chances {
		if cost := s.floor + (1 - m.chance); cost < s.costs[m.node] {
			if s.costs[m.node] == unreachable {
				s.open = append(s.open, m.node)
			}
			s.costs[m.node] = cost
		}
	}
}
