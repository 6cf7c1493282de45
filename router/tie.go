package router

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
func (s *Stations) RankBy(rank func(packet.Packet) uint64) { s.rankBy = rank }

type ranked struct {
	rank uint64
	p    packet.Packet
}

func (s *Stations) sort(st *station, first int) {
	rank, sorting := s.rank, s.sorting[:0]
	if s.rankBy != nil {
		rank = s.rankBy
	}
	for i := first; i < st.tail; i++ {
		sorting = append(sorting, ranked{rank(*st.at(i)), *st.at(i)})
	}
	slices.SortFunc(sorting, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	for i, r := range sorting {
		*st.at(first + i) = r.p
	}
	s.sorting = sorting
}

// untie sorts the packets that a station accepted in this batch.
func (s *Stations) untie(st *station) {
	n := int(st.mark - s.base)
	first := st.tail - n
	if n > 8 || s.rankBy != nil {
		s.sort(st, first)
		return
	}
	// An insertion sort that never stops early: which of two packets comes
	// first is a branch that the processor cannot predict.
	for i := first + 1; i < st.tail; i++ {
		for j := i; j > first; j-- {
			ahead, behind := st.at(j-1), st.at(j)
			swap := (*ahead ^ *behind) & -packet.Packet(oneIf(s.rank(*behind) < s.rank(*ahead)))
			*ahead ^= swap
			*behind ^= swap
		}
	}
}
