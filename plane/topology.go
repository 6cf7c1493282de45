package plane

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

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
		return crowded(x.Crowding())
	}
	return nil
}

func crowded(pairs float64) error {
	return fmt.Errorf("%w: about %.2g pairs are near each other, and the limit is 10^8; "+
		"use a larger area or a shorter range", ErrCrowded, pairs)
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

// LinkTally counts the changes of links, for a [Topology]. The zero value has none.
type LinkTally struct {
	made, broken, up int64
	// upSeconds is the time that all links were up until now, if those that still are stay so.
	upSeconds, now float64
}

// Count takes in a change. The changes need not be in order of time.
func (c *LinkTally) Count(change LinkChange) {
	if change.Up {
		c.up++
		c.upSeconds += c.now - change.Time
		if change.Time > 0 {
			c.made++
		}
	} else {
		c.up--
		c.upSeconds -= c.now - change.Time
		c.broken++
	}
}

// Reach says that all the changes before a time have been counted.
func (c *LinkTally) Reach(t float64) {
	c.upSeconds += float64(float64(c.up) * (t - c.now))
	c.now = t
}

// Topology returns the figures of the links so far, among so many nodes on average. It has none of routes.
func (c *LinkTally) Topology(nodes float64) Topology {
	r := Topology{
		Seconds: c.now, LinksMade: c.made, LinksBroken: c.broken, MeanNodes: nodes,
		LinkLifetime: math.NaN(), Connected: math.NaN(), MeanHops: math.NaN(),
	}
	links := c.upSeconds / c.now
	if c.now == 0 {
		links = float64(c.up)
	}
	r.MeanDegree = 2 * links / nodes
	if c.broken > 0 {
		r.LinkLifetime = c.upSeconds / float64(c.broken)
	}
	return r
}

// surveyor counts the links of a movement, and samples its routes.
type surveyor struct {
	tally                  LinkTally
	index                  *Index
	search                 *Search
	candidates             []int32
	pairs, connected, hops float64
}

// Survey follows a movement for so many seconds. If ctx ends first, it returns
// the error with the figures so far. progress, if given, is told the share done.
func Survey(
	ctx context.Context, m Movement, seed uint64, reach, seconds float64, progress func(float64),
) (Topology, error) {
	return SurveyLinks(ctx, m, seed, reach, seconds, progress, nil)
}

// SurveyLinks is Survey that also tells report, if it is given, of each change, as [NewLinks] does.
func SurveyLinks(
	ctx context.Context, m Movement, seed uint64, reach, seconds float64, progress func(float64), report func(LinkChange),
) (Topology, error) {
	s := surveyor{index: NewIndex(New(m, seed), reach)}
	s.search = NewSearch(s.index)
	nodes := s.index.Len()
	moments, sources := SampleSize(nodes, seconds)
	sampled := 0
	links, err := NewLinks(m, seed, slices.Repeat([]float64{reach}, nodes), seconds, func(change LinkChange) {
		s.tally.Count(change)
		if report != nil {
			report(change)
		}
	})
	for {
		if err := errors.Join(ctx.Err(), err); err != nil {
			return s.result(), err
		}
		var until float64
		if until, err = links.Step(); err != nil {
			continue
		}
		s.tally.Reach(until)
		for ; sampled < moments && (float64(sampled)+0.5)*seconds/float64(moments) <= until; sampled++ {
			key := chance.NewKey(seed, chance.SampledNodes, uint64(sampled))
			s.sample(key, (float64(sampled)+0.5)*seconds/float64(moments), sources)
		}
		if until >= seconds {
			return s.result(), nil
		} else if progress != nil {
			progress(until / seconds)
		}
	}
}

// SampleSize returns at how many moments the routes of a network are sampled, and from how many sources at each.
func SampleSize(nodes int, seconds float64) (moments, sources int) {
	moments = min(max(25_000/nodes, 4), 500)
	if seconds == 0 {
		moments = 1
	}
	return moments, min(max(1_000_000/(nodes*moments), 1), nodes)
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
	seconds := s.tally.now
	nodes := float64(s.index.Len()) - s.index.absences.Seconds(seconds)/seconds
	if seconds == 0 {
		nodes = float64(len(s.present(0)))
	}
	r := s.tally.Topology(nodes)
	r.Connected = s.connected / s.pairs
	r.MeanHops = s.hops / s.connected
	return r
}
