package plane

import (
	"math"
	"slices"
)

// Search finds routes of the fewest hops. It keeps its scratch space between searches.
type Search struct {
	index *Index
	marks []mark
	round uint32
	// open has the nodes to go on from, by the least hops that a route through them can have, modulo 3.
	open       [3][]int32
	neighbours []int32
	back       *Search // floods from the destination, to find that it is cut off
}

type mark struct {
	round    uint32
	hops     int32
	previous int32
	bound    int32
}

// NewSearch returns a search over the links of an index.
func NewSearch(x *Index) *Search { return &Search{index: x, marks: make([]mark, x.Len())} }

func (s *Search) begin(from int32) {
	s.round++
	if s.round == 0 {
		clear(s.marks)
		s.round = 1
	}
	s.marks[from] = mark{round: s.round, previous: -1}
	for i := range s.open {
		s.open[i] = s.open[i][:0]
	}
}

// Route returns a route of the fewest hops at a time, or nil if there is none. It
// returns old, an earlier route or nil, if that is still one.
//
// The search is A*: no hop gains more than the reach, which bounds the hops still to go.
func (s *Search) Route(from, to int32, t float64, old []int32) []int32 {
	x := s.index
	enough := int32(math.MaxInt32)
	if s.holds(old, t) {
		enough = int32(len(old) - 1)
	}
	goal := x.At(to, t)
	perMetre := 1 / (x.reach * (1 + 1e-9))
	toGo := func(node int32) int32 { return int32(min(math.Ceil(x.At(node, t).Distance(goal)*perMetre), 1<<29)) }
	s.begin(from)
	bound, hops := toGo(from), int32(0)
	s.marks[from].bound = bound
	s.open[bound%3] = append(s.open[bound%3], from)
	reached := func(node int32) bool { return s.marks[node].round == s.round && s.marks[node].hops <= hops }
	for visits, waiting := 1, 1; waiting > 0 && bound < enough; {
		open := &s.open[bound%3]
		if len(*open) == 0 {
			bound++
			continue
		}
		node := (*open)[len(*open)-1]
		*open = (*open)[:len(*open)-1]
		waiting--
		if s.marks[node].bound != bound {
			continue // it has since been reached in fewer hops
		}
		if node == to {
			return s.trace(to)
		}
		visits++
		if visits >= 256 && visits&(visits-1) == 0 && enough == math.MaxInt32 && s.cutOff(to, from, t, visits/16) {
			return nil
		}
		hops = s.marks[node].hops + 1
		s.neighbours = x.Neighbours(node, t, reached, s.neighbours[:0])
		for _, next := range s.neighbours {
			m := mark{s.round, hops, node, min(max(hops+toGo(next), bound), bound+2)}
			s.marks[next] = m
			s.open[m.bound%3] = append(s.open[m.bound%3], next)
			waiting++
		}
	}
	if enough == math.MaxInt32 {
		return nil
	}
	return old
}

func (s *Search) holds(route []int32, t float64) bool {
	for i := 1; i < len(route); i++ {
		if s.index.SquaredDistance(route[i-1], route[i], t) > Squared(s.index.reach) {
			return false
		}
	}
	return route != nil
}

func (s *Search) trace(to int32) (route []int32) {
	route = make([]int32, 0, s.marks[to].hops+1)
	for node := to; node >= 0; node = s.marks[node].previous {
		route = append(route, node)
	}
	slices.Reverse(route)
	return route
}

// cutOff reports whether a node is on an island of fewer than most nodes, without the other.
func (s *Search) cutOff(node, other int32, t float64, most int) bool {
	if s.back == nil {
		s.back = NewSearch(s.index)
	}
	reached, _ := s.back.Flood(node, t, most)
	return reached < most && s.back.marks[other].round != s.back.round
}

// Flood goes out from a node, breadth first, until it has reached most others or
// all that it can. It returns how many it reached, and the sum of their hops.
func (s *Search) Flood(from int32, t float64, most int) (reached int, hops int64) {
	s.begin(from)
	seen := func(node int32) bool { return s.marks[node].round == s.round }
	queue := append(s.open[0], from) //nolint:gocritic // it is stored back below
	for head := 0; head < len(queue) && len(queue) <= most && len(queue) < len(s.marks); head++ {
		known := len(queue)
		next := s.marks[queue[head]].hops + 1
		queue = s.index.Neighbours(queue[head], t, seen, queue)
		for _, node := range queue[known:] {
			s.marks[node] = mark{round: s.round, hops: next}
			hops += int64(next)
		}
	}
	s.open[0] = queue
	return len(queue) - 1, hops
}
