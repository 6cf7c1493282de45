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

// untie sorts the packets that a station accepted in this batch.
func (s *Stations) untie(st *station) {
	n := int(st.mark - s.base)
	first := st.tail - n
	if n > 8 {
		s.sorting = s.sorting[:0]
		for i := range n {
			s.sorting = append(s.sorting, *st.at(first + i))
		}
		slices.SortFunc(s.sorting, func(a, b packet.Packet) int { return cmp.Compare(s.rank(a), s.rank(b)) })
		for i, p := range s.sorting {
			*st.at(first + i) = p
		}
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
