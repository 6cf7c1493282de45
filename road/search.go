package road

// everywhere is the goal of a search that reaches every vertex.
const everywhere = -1

// eagerness has A* follow one of many equal ways to its end, where on a grid of streets it would try them all.
// The way that it finds is longer than the shortest by a part in 10^11 at most.
const eagerness = 1 + 1e-11

// search is the memory of Dijkstra's algorithm, or of A*. It is used again and again.
type search struct {
	*Map
	labels []label // by vertex
	open   []lead  // a binary heap
	round  uint32
}

// label is the best way yet to a vertex. It is stale unless it is of this round.
type label struct {
	distance float64
	by       int32 // its last arc
	round    uint32
}

// lead is a vertex to go on from.
type lead struct {
	estimate float64 // of the whole way through it
	distance float64
	vertex   int32
}

func newSearch(m *Map) *search { return &search{Map: m, labels: make([]label, m.Vertices())} }

// run labels vertices until it is sure of the goal. The guide is nil if that is everywhere.
func (s *search) run(from, goal int32, guide []sightings) {
	s.round++
	s.labels[from] = label{round: s.round}
	s.open = append(s.open[:0], lead{vertex: from})
	for len(s.open) > 0 && s.open[0].vertex != goal {
		best := s.pop()
		if best.distance > s.labels[best.vertex].distance {
			continue
		}
		for arc, end := s.Exits(best.vertex); arc < end; arc++ {
			next, known := s.extend(best.distance, arc, goal)
			if known {
				continue
			}
			if guide != nil {
				next.estimate += float64(eagerness * guide[next.vertex].atLeast(&guide[goal]))
			}
			s.push(next)
		}
	}
}

// extend labels the vertices along an arc and on through any bends, where there is no choice to make.
// It returns the junction or the goal that it gets to, unless it finds nothing new to go on from.
func (s *search) extend(distance float64, arc, goal int32) (next lead, known bool) {
	for {
		a := s.arcs[arc]
		distance += a.Length
		l := &s.labels[a.To]
		if l.round == s.round && l.distance <= distance {
			return lead{}, true
		}
		*l = label{distance, arc, s.round}
		first, end := s.Exits(a.To)
		if end-first != 2 || a.To == goal {
			return lead{distance, distance, a.To}, false
		}
		if arc = first; s.arcs[arc].To == a.From {
			arc++
		}
	}
}

func (s *search) push(l lead) {
	s.open = append(s.open, l)
	s.rise(len(s.open)-1, l)
}

// rise puts a lead at a hole in the heap, or above it.
func (s *search) rise(hole int, l lead) {
	for hole > 0 && s.open[(hole-1)/2].estimate > l.estimate {
		s.open[hole] = s.open[(hole-1)/2]
		hole = (hole - 1) / 2
	}
	s.open[hole] = l
}

func (s *search) pop() lead {
	best, last := s.open[0], len(s.open)-1
	hole := 0
	for child := 1; child < last; child = 2*hole + 1 {
		if s.open[child+1].estimate < s.open[child].estimate {
			child++
		}
		s.open[hole], hole = s.open[child], child
	}
	s.rise(hole, s.open[last])
	s.open = s.open[:last]
	return best
}
