package routers

import "slices"

const (
	// certain is a chance of 1, and the cost of a hop that has no chance.
	certain = 1 << 28
	// unreachable is the cost of no path.
	unreachable = MaxMaxPropNodes * certain
	// band is how far a search goes in one step. Few hops cost less.
	band = certain / 2
)

// likelyPaths is what the nodes of MaxProp know of who meets whom, and the costs of paths by that.
type likelyPaths struct {
	// knowledge is by node. Two that have just met know the same, and so share one.
	knowledge []*knowledge
	spare     []*knowledge
}

type knowledge struct {
	// meetings has the newest of every node.
	meetings []*meetings
	searches []search
	sharers  int
}

// meetings is how likely a node is to meet each other next, the likeliest first.
// Nodes share it, so it never changes.
type meetings struct {
	version int64
	chances []meeting
}

type meeting struct{ node, chance int32 }

// search finds the cheapest paths from one node. It goes only as far as it has been asked to.
type search struct {
	from int32
	// These are by node. costs has the least so far. next is the first of its meetings
	// that has not been tried at that cost, and no path by that or a later one costs less than due.
	costs, due []int64
	next       []int32
	// No cost that is at most floor will fall any more.
	floor int64
}

func newLikelyPaths(nodes int) *likelyPaths {
	nothing := &knowledge{meetings: slices.Repeat([]*meetings{{}}, nodes), sharers: nodes}
	return &likelyPaths{knowledge: slices.Repeat([]*knowledge{nothing}, nodes)}
}

// meet counts a meeting at both ends, which then share all that they know.
func (p *likelyPaths) meet(a, b int32) {
	if len(p.spare) == 0 {
		p.spare = append(p.spare, &knowledge{meetings: make([]*meetings, len(p.knowledge))})
	}
	both := p.spare[len(p.spare)-1]
	p.spare = p.spare[:len(p.spare)-1]
	both.searches, both.sharers = both.searches[:0], 2
	copy(both.meetings, p.knowledge[a].meetings)
	for node, theirs := range p.knowledge[b].meetings {
		if theirs.version > both.meetings[node].version {
			both.meetings[node] = theirs
		}
	}
	both.meetings[a], both.meetings[b] = both.meetings[a].after(b), both.meetings[b].after(a)
	for _, node := range [...]int32{a, b} {
		old := p.knowledge[node]
		p.knowledge[node] = both
		old.sharers--
		if old.sharers == 0 {
			p.spare = append(p.spare, old)
		}
	}
}

// after returns the chances once a peer has been met: it gains 1, and all are scaled to sum to 1.
func (m *meetings) after(peer int32) *meetings {
	next := &meetings{m.version + 1, append(make([]meeting, 0, len(m.chances)+1), meeting{peer, certain})}
	if len(m.chances) > 0 {
		next.chances[0].chance /= 2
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
	k := p.knowledge[knower]
	s := k.searchFrom(from)
	for s.costs[to] > s.floor {
		s.step(k.meetings, min(s.floor+band, s.costs[to]))
	}
	return float64(s.costs[to]) / certain
}

func (k *knowledge) searchFrom(from int32) *search {
	for i := range k.searches {
		if k.searches[i].from == from {
			return &k.searches[i]
		}
	}
	k.searches = slices.Grow(k.searches, 1)[:len(k.searches)+1] // with the lists of an earlier one
	s := &k.searches[len(k.searches)-1]
	if s.costs == nil {
		nodes := len(k.meetings)
		s.costs, s.due, s.next = make([]int64, nodes), make([]int64, nodes), make([]int32, nodes)
	}
	for i := range s.costs {
		s.costs[i] = unreachable
	}
	copy(s.due, s.costs)
	s.from, s.floor = from, 0
	s.costs[from], s.due[from], s.next[from] = 0, 0, 0
	return s
}

// step tries all the hops that give a cost below a limit. Most meetings are unlikely, and so are never tried.
func (s *search) step(known []*meetings, limit int64) {
	for node := range s.due {
		if s.due[node] >= limit {
			continue
		}
		chances, next := known[node].chances, int(s.next[node])
		s.due[node] = unreachable
		for most := s.costs[node] + certain; next < len(chances); next++ {
			to, cost := chances[next].node, most-int64(chances[next].chance)
			if cost >= limit {
				s.due[node] = cost
				break
			}
			if cost < s.costs[to] {
				s.costs[to], s.due[to], s.next[to] = cost, cost, 0
			}
		}
		s.next[node] = int32(next)
	}
	s.floor = slices.Min(s.due)
}
