package replay

import (
	"cmp"
	"math"
	"slices"

	"manet/chance"
	"manet/packet"
)

// Sampler keeps an even sample of packets, each with all its hops, within a budget
// for each kind of sight. When one is spent it keeps half as many packets from
// then on, and lets go of those that it would not have kept.
type Sampler struct {
	camera *Camera
	piles  [packet.Sights]pile
	// first has the number of each shown flow's first packet, or until then any. It is kept
	// while there is room, so that every flow has a route to show.
	first []numbers
}

type numbers struct{ low, high uint32 }

type pile struct {
	flights []Flight
	budget  int
	// A packet is kept if its lot is no more than this.
	lots uint64
}

// NewSampler returns a sampler of at most so many hops of data packets, and a quarter as many of each other sight.
func NewSampler(c *Camera, budget int) *Sampler {
	s := &Sampler{camera: c, first: slices.Repeat([]numbers{{0, math.MaxUint32}}, len(c.Paths))}
	for sight := range s.piles {
		s.piles[sight] = pile{budget: budget / 4, lots: math.MaxUint64}
	}
	s.piles[packet.DataHop].budget = budget
	if c.Carries {
		s.piles[packet.DataHop].budget += budget / 2
	}
	return s
}

// pileOf keeps the drops of carried copies with their hops, so that a message has all of both or none.
func (s *Sampler) pileOf(sight packet.Sight) *pile {
	if s.camera.Carries {
		sight = packet.DataHop
	}
	return &s.piles[sight%packet.Sights]
}

func (s *Sampler) drawn(seen *packet.Sighting) bool {
	return chance.Scramble(uint64(seen.Flow)<<32|uint64(seen.Number)) <= s.pileOf(seen.Sight).lots
}

// mayBeFirst reports whether a sighting is of a shown flow's first packet, or of a flow that has had none.
func (s *Sampler) mayBeFirst(seen *packet.Sighting) bool {
	return uint(seen.Flow) < uint(len(s.first)) &&
		seen.Number >= s.first[seen.Flow].low && seen.Number <= s.first[seen.Flow].high &&
		(seen.Sight == packet.DataHop || s.camera.Carries)
}

// Sight is an observer for the camera's run.
func (s *Sampler) Sight(sightings []packet.Sighting) {
	for i := range sightings {
		if seen := &sightings[i]; s.mayBeFirst(seen) {
			s.first[seen.Flow] = numbers{seen.Number, seen.Number}
			s.keep(*seen)
		} else if s.drawn(seen) {
			s.keep(*seen)
		}
	}
}

func (s *Sampler) keep(seen packet.Sighting) {
	p := s.pileOf(seen.Sight)
	for p.flights = append(p.flights, s.camera.Flight(seen)); len(p.flights) > p.budget; {
		// First packets alone may fill the budget: then those of half the flows go too.
		p.lots /= 2
		if p == s.pileOf(packet.DataHop) && s.firstHops() > p.budget/2 {
			s.first = s.first[:len(s.first)/2]
		}
		p.flights = slices.DeleteFunc(p.flights, func(f Flight) bool {
			return !s.mayBeFirst(&f.Sighting) && !s.drawn(&f.Sighting)
		})
	}
}

func (s *Sampler) firstHops() (n int) {
	for _, f := range s.piles[packet.DataHop].flights {
		if s.mayBeFirst(&f.Sighting) {
			n++
		}
	}
	return n
}

// OneIn returns how many packets there are for each that is kept of a sight.
func (s *Sampler) OneIn(sight packet.Sight) float64 {
	return math.Round(math.MaxUint64 / float64(max(s.pileOf(sight).lots, 1)))
}

// Flights returns all that are kept, in the order in which they leave.
func (s *Sampler) Flights() (all []Flight) {
	for _, p := range s.piles {
		all = append(all, p.flights...)
	}
	slices.SortStableFunc(all, func(a, b Flight) int { return cmp.Compare(a.Start, b.Start) })
	return all
}

// Forget lets go of the flights that arrived before a time, and keeps more packets again if that makes room.
func (s *Sampler) Forget(before float64) {
	for sight := range s.piles {
		p := &s.piles[sight]
		if len(p.flights) < p.budget/4 {
			p.lots = p.lots<<1 | 1
		}
		p.flights = slices.DeleteFunc(p.flights, func(f Flight) bool { return f.Arrives < before })
	}
}
