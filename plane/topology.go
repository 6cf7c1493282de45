package plane

import (
	"context"
	"errors"
	"fmt"
	"math"

	"manet/chance"
)

// MaxCrowding bounds the pairs of nodes that are near each other at once.
const MaxCrowding = 1e8

// ErrCrowded is wrapped by the error for a movement past [MaxCrowding].
var ErrCrowded = errors.New("the nodes are too crowded")

// CheckCrowding refuses nodes that are so close together, at a time, that every search would be slow.
func (x *Index) CheckCrowding(t float64) error {
	x.Refresh(t)
	if x.Crowding() > MaxCrowding {
		return fmt.Errorf("%w: about %.2g pairs are near each other, and the limit is 10^8; "+
			"use a larger area or a shorter range",
			ErrCrowded, x.Crowding())
	}
	return nil
}

// Topology says who can reach whom over a time. A figure with no data is NaN.
type Topology struct {
	// Seconds is how long was looked at: less than asked only if the survey was stopped.
	Seconds float64
	// LinksMade and LinksBroken count the pairs that came within range or left it, after time 0.
	LinksMade, LinksBroken int64
	// MeanNodes is how many are present, and MeanDegree the neighbours of one that is, both averaged over time.
	MeanNodes, MeanDegree float64
	// LinkLifetime is the seconds that all links were up, for each that broke.
	LinkLifetime float64
	// Connected is the share of pairs with a route between them, and MeanHops the
	// mean of those routes' fewest hops. Unlike the rest they are from a sample.
	Connected, MeanHops float64
}

// surveyor follows every pair that may meet, from one filing of the index to the next.
type surveyor struct {
	Topology
	index       *Index
	linkSeconds float64
	// up has, for each node, the later nodes that it is linked to; next is the same in the making.
	up, next   adjacency
	wasUp      []bool
	candidates []int32

	search                 *Search
	pairs, connected, hops float64
}

type adjacency struct{ starts, nodes []int32 }

// Survey follows a movement for so many seconds. If ctx ends first, it returns
// the error with the figures so far. progress, if given, is told the share done.
func Survey(
	ctx context.Context, m Movement, seed uint64, reach, seconds float64, progress func(float64),
) (Topology, error) {
	// Sampling moves its nodes on within a filing, so it has a plane of its own.
	s := surveyor{index: NewIndex(New(m, seed), reach), search: NewSearch(NewIndex(New(m, seed), reach))}
	nodes := s.index.Len()
	s.wasUp = make([]bool, nodes)
	s.up.starts = make([]int32, nodes+1)
	moments := min(max(25_000/nodes, 4), 500)
	sampled := 0
	if seconds == 0 {
		moments = 1
	}
	sources := min(max(1_000_000/(nodes*moments), 1), nodes)
	tuner := newTuner(s.index, m.Bounds(seconds), seconds)
	for t := 0.0; ; t = s.Seconds {
		until, crowded := tuner.refresh(t)
		if err := errors.Join(ctx.Err(), crowded); err != nil {
			return s.result(), err
		}
		s.Seconds = min(until, seconds)
		s.follow(t, s.Seconds)
		for ; sampled < moments && (float64(sampled)+0.5)*seconds/float64(moments) <= s.Seconds; sampled++ {
			key := chance.NewKey(seed, chance.SampledNodes, uint64(sampled))
			s.sample(key, (float64(sampled)+0.5)*seconds/float64(moments), sources)
		}
		if s.Seconds >= seconds {
			return s.result(), nil
		} else if progress != nil {
			progress(s.Seconds / seconds)
		}
	}
}

func (s *surveyor) follow(from, to float64) {
	x := s.index
	s.next = adjacency{append(s.next.starts[:0], 0), s.next.nodes[:0]}
	for a := range int32(x.Len()) {
		were := s.up.nodes[s.up.starts[a]:s.up.starts[a+1]]
		for _, b := range were {
			s.wasUp[b] = true
		}
		s.candidates = x.Candidates(a, s.candidates[:0])
		for _, b := range s.candidates {
			if b > a && s.followPair(a, b, from, to, s.wasUp[b]) {
				s.next.nodes = append(s.next.nodes, b)
			}
			s.wasUp[b] = false
		}
		for _, b := range were {
			if s.wasUp[b] { // one of them jumped or left
				s.wasUp[b] = false
				s.LinksBroken++
			}
		}
		s.next.starts = append(s.next.starts, int32(len(s.next.nodes)))
	}
	s.up, s.next = s.next, s.up
}

// followPair counts the changes of one link, leg by leg, and returns whether it is up at the end.
func (s *surveyor) followPair(a, b int32, from, to float64, up bool) bool {
	first, second := s.index.states[a], s.index.states[b]
	set := func(now bool, t float64) {
		switch {
		case now == up || t == 0:
		case now:
			s.LinksMade++
		default:
			s.LinksBroken++
		}
		up = now
	}
	for t := from; ; {
		s.index.advance(a, &first, t)
		s.index.advance(b, &second, t)
		present, change := s.index.absences.Both(a, b, t)
		end := min(first.End, second.End, change, to)
		enter, leave := math.Inf(1), math.Inf(1)
		if present {
			enter, leave = within(&first, &second, s.index.reach, t)
		}
		set(enter <= t && t < leave, t)
		if t < enter && enter < end {
			set(true, enter)
		}
		if t < leave && leave < end {
			set(false, leave)
		}
		s.linkSeconds += max(min(leave, end)-max(enter, t), 0)
		t = end
		if t >= to {
			return up
		}
	}
}

// sample floods from some sources, evenly spread from a random first.
func (s *surveyor) sample(key chance.Key, t float64, sources int) {
	present := s.present(t)
	nodes := len(present)
	if nodes == 0 {
		return
	}
	first := int(key.Below(0, int64(nodes)))
	// Every moment counts by its pairs, whatever share of its nodes are sources.
	weight := float64(nodes) / float64(s.index.Len()) * float64(sources) / float64(min(sources, nodes))
	sources = min(sources, nodes)
	for i := range sources {
		reached, hops := s.search.Flood(present[(first+i*nodes/sources)%nodes], t, math.MaxInt)
		s.pairs += float64(weight * float64(nodes-1))
		s.connected += float64(weight * float64(reached))
		s.hops += float64(weight * float64(hops))
	}
}

// present returns the nodes that are there at a time. The slice is valid until the next call.
func (s *surveyor) present(t float64) []int32 {
	s.candidates = s.candidates[:0]
	for node := range int32(s.index.Len()) {
		if s.index.absences.Present(node, t) {
			s.candidates = append(s.candidates, node)
		}
	}
	return s.candidates
}

func (s *surveyor) result() Topology {
	r := s.Topology
	links := s.linkSeconds / s.Seconds
	r.MeanNodes = float64(s.index.Len()) - s.index.absences.Seconds(s.Seconds)/s.Seconds
	if r.Seconds == 0 {
		links, r.MeanNodes = float64(len(s.up.nodes)), float64(len(s.present(0)))
	}
	r.MeanDegree = 2 * links / r.MeanNodes
	r.Connected = s.connected / s.pairs
	r.MeanHops = s.hops / s.connected
	r.LinkLifetime = math.NaN()
	if r.LinksBroken > 0 {
		r.LinkLifetime = s.linkSeconds / float64(r.LinksBroken)
	}
	return r
}
