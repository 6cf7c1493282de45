package queue

import (
	"cmp"
	"slices"

	"manet/packet"
)

// rank orders packets that reach a router together: by flow, then by number.
func (s *Stations) rank(p packet.Packet) uint64 {
	return uint64(s.routes.Flows[p.Hop()])<<32 | uint64(p.Tag())
}

// RankBy sets another order for packets that reach a router together.
func (s *Stations) RankBy(compare func(a, b packet.Packet) int) { s.rankBy = compare }

func (s *Stations) sort(st *station, first int) {
	compare := s.rankBy
	sorting := s.sorting[:0]
	if compare == nil {
		compare = func(a, b packet.Packet) int { return cmp.Compare(s.rank(a), s.rank(b)) }
	}
	for i := first; i < st.tail; i++ {
		sorting = append(sorting, *st.at(i))
	}
	slices.SortFunc(sorting, compare)
	for i, p := range sorting {
		*st.at(first + i) = p
	}
	s.sorting = sorting
}

// breakTies sorts the packets that a station accepted in this batch.
func (s *Stations) breakTies(st *station) {
	n := int(st.mark - s.base)
	first := st.tail - n
	switch ahead, behind := st.at(first), st.at(first+1); {
	case n == 2 && s.rankBy == nil:
		order(ahead, behind, s.rank(*behind) < s.rank(*ahead))
		return
	case n == 2:
		order(ahead, behind, s.rankBy(*ahead, *behind) > 0)
		return
	case n > 8 || s.rankBy != nil:
		s.sort(st, first)
		return
	}
	// An insertion sort that never stops early: which of two packets comes
	// first is a branch that the processor cannot predict.
	for i := first + 1; i < st.tail; i++ {
		for j := i; j > first; j-- {
			ahead, behind := st.at(j-1), st.at(j)
			order(ahead, behind, s.rank(*behind) < s.rank(*ahead))
		}
	}
}

// order swaps two packets if they are the wrong way round, with no branch.
func order(ahead, behind *packet.Packet, wrong bool) {
	swap := (*ahead ^ *behind) & -packet.Packet(oneIf(wrong))
	*ahead ^= swap
	*behind ^= swap
}
