package contact

import (
	"maps"
	"math"
	"slices"

	"manet/chance"
	"manet/stats"
)

// mostKept bounds the pairs that a timer follows, and the times that it keeps for a median. Past it, it samples.
const mostKept = 1 << 19

// Times says how long contacts last, and how long a pair is then apart, in seconds. A contact or a gap that
// has not ended is in no mean or median. They are exact up to half a million pairs and contacts.
type Times struct {
	// Contacts counts those that started, at time 0 too.
	Contacts                             int64
	MeanContact, MedianContact           float64
	MeanInterContact, MedianInterContact float64
}

// Timer gathers [Times]. The zero value has seen nothing.
type Timer struct {
	contacts int64
	// changed has when each pair last changed. A pair is followed if its hash has none of the bits of skipped.
	changed         map[uint64]int64
	skipped         uint64
	together, apart spells
}

// Take takes in an event. Only those of each pair need be in order of time.
func (t *Timer) Take(e Event) {
	if e.Up {
		t.contacts++
	}
	pair := chance.Scramble(pairOf(e.A, e.B))
	if pair&t.skipped != 0 {
		return
	}
	if t.changed == nil {
		t.changed = map[uint64]int64{}
	}
	if last, met := t.changed[pair]; met && e.Up {
		t.apart.add(e.Tick - last)
	} else if met {
		t.together.add(e.Tick - last)
	}
	t.changed[pair] = e.Tick
	if len(t.changed) > mostKept {
		t.skipped = 2*t.skipped + 1
		maps.DeleteFunc(t.changed, func(pair uint64, _ int64) bool { return pair&t.skipped != 0 })
		t.together.halve()
		t.apart.halve()
	}
}

// Times returns the figures so far.
func (t *Timer) Times() Times {
	return Times{t.contacts, t.together.mean(), t.together.median(), t.apart.mean(), t.apart.median()}
}

// spells is lengths of time. It keeps a sample of them: those whose hashed count has none of the bits of skipped.
type spells struct {
	kept          []int64
	seen, skipped uint64
}

func (s *spells) add(ticks int64) {
	s.seen++
	if chance.Scramble(s.seen)&s.skipped != 0 {
		return
	}
	s.kept = append(s.kept, ticks)
	if len(s.kept) > mostKept {
		s.skipped = 2*s.skipped + 1
		s.halve()
	}
}

// halve keeps every other one, so that the early ones weigh no more than those still to come.
func (s *spells) halve() {
	for i := range len(s.kept) / 2 {
		s.kept[i] = s.kept[2*i]
	}
	s.kept = s.kept[:len(s.kept)/2]
}

func (s *spells) mean() float64 {
	var sum stats.Sum
	for _, ticks := range s.kept {
		sum.Add(ticks)
	}
	return sum.Over(int64(len(s.kept))) / Second
}

func (s *spells) median() float64 {
	if len(s.kept) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(s.kept))
	return float64(sorted[(len(sorted)-1)/2]+sorted[len(sorted)/2]) / 2 / Second
}
