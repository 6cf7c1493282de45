package contact

import (
	"cmp"
	"context"
	"slices"

	"manet/chance"
	"manet/plane"
)

// Figures says who can reach whom over a time, and for how long. A figure with no data is NaN.
type Figures struct {
	plane.Topology
	Times
}

// Measure follows a source among so many nodes until a tick. If ctx ends first, it returns the error with
// the figures so far. For a movement, [Survey] also allows for absent nodes.
func Measure(ctx context.Context, source Source, nodes int, duration int64) (Figures, error) {
	var links plane.LinkTally
	var timer Timer
	routes := newSampler(nodes, duration)
	event, more := source.Next()
	for count := 0; more && event.Tick <= duration; count++ {
		if count%4096 == 0 && ctx.Err() != nil {
			duration = event.Tick
			break
		}
		routes.take(event)
		timer.Take(event)
		seconds := float64(event.Tick) / Second
		links.Reach(seconds)
		links.Count(plane.LinkChange{Time: seconds, Up: event.Up})
		event, more = source.Next()
	}
	routes.sampleBefore(duration + 1)
	links.Reach(float64(duration) / Second)
	f := Figures{links.Topology(float64(nodes)), timer.Times()}
	f.Connected, f.MeanHops = routes.connected/routes.pairs, routes.hops/routes.connected
	return f, cmp.Or(ctx.Err(), Err(source))
}

// Survey is [plane.Survey] with the times of the contacts.
func Survey(
	ctx context.Context, m plane.Movement, seed uint64, reach, seconds float64, progress func(float64),
) (Figures, error) {
	var timer Timer
	take := func(c plane.LinkChange) { timer.Take(eventOf(c)) }
	topology, err := plane.SurveyLinks(ctx, m, seed, reach, seconds, progress, take)
	return Figures{topology, timer.Times()}, err
}

// sampler looks at the routes of a network at evenly spread moments.
type sampler struct {
	neighbours              [][]int32
	duration                int64
	moments, sources, taken int
	pairs, connected, hops  float64
	distances, queue        []int32
}

func newSampler(nodes int, duration int64) *sampler {
	s := &sampler{neighbours: make([][]int32, nodes), duration: duration, distances: make([]int32, nodes)}
	s.moments, s.sources = plane.SampleSize(nodes, float64(duration)/Second)
	return s
}

func (s *sampler) take(e Event) {
	s.sampleBefore(e.Tick)
	for _, pair := range [...][2]int32{{e.A, e.B}, {e.B, e.A}} {
		list := &s.neighbours[pair[0]]
		if e.Up {
			*list = append(*list, pair[1])
		} else if i := slices.Index(*list, pair[1]); i >= 0 {
			*list = slices.Delete(*list, i, i+1)
		}
	}
}

func (s *sampler) sampleBefore(tick int64) {
	nodes := len(s.neighbours)
	for ; s.taken < s.moments && (float64(s.taken)+0.5)*float64(s.duration)/float64(s.moments) < float64(tick); s.taken++ {
		first := int(chance.NewKey(0, chance.SampledNodes, uint64(s.taken)).Below(0, int64(nodes)))
		for i := range s.sources {
			s.flood(int32((first + i*nodes/s.sources) % nodes))
		}
	}
}

// flood goes out from a node, breadth first. A distance is one more than the hops, and 0 if it is unknown.
func (s *sampler) flood(from int32) {
	s.queue = append(s.queue[:0], from)
	s.distances[from] = 1
	for head := 0; head < len(s.queue); head++ {
		node := s.queue[head]
		for _, next := range s.neighbours[node] {
			if s.distances[next] == 0 {
				s.distances[next] = s.distances[node] + 1
				s.hops += float64(s.distances[node])
				s.queue = append(s.queue, next)
			}
		}
	}
	s.pairs += float64(len(s.neighbours) - 1)
	s.connected += float64(len(s.queue) - 1)
	for _, node := range s.queue {
		s.distances[node] = 0
	}
}
