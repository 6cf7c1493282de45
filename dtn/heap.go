package dtn

import "math"

// entry is a copy or a transfer that waits its turn: the lowest rank first, and then the lowest tie.
type entry struct {
	rank float64
	tie  int64
	// subject is a slot, or the sender of a transfer. serial is that of the copy's arrival, or of the transfer.
	subject int32
	serial  uint32
}

func (a *entry) before(b *entry) bool { return a.rank < b.rank || a.rank == b.rank && a.tie < b.tie }

// heap has its first entry at 0. Package container/heap would box every entry.
type heap []entry

func (h *heap) push(e entry) {
	*h = append(*h, e)
	entries := *h
	i := len(entries) - 1
	for ; i > 0 && e.before(&entries[(i-1)/2]); i = (i - 1) / 2 {
		entries[i] = entries[(i-1)/2]
	}
	entries[i] = e
}

func (h *heap) pop() {
	entries, end := *h, len(*h)-1
	*h = entries[:end]
	if end > 0 {
		h.sink(0, entries[end])
	}
}

// arrange makes a heap of entries in any order.
func (h heap) arrange() {
	for i := len(h)/2 - 1; i >= 0; i-- {
		h.sink(i, h[i])
	}
}

// sink puts an entry at a place, or as far below it as it belongs.
func (h heap) sink(i int, e entry) {
	for child := 2*i + 1; child < len(h); child = 2*i + 1 {
		if child+1 < len(h) && h[child+1].before(&h[child]) {
			child++
		}
		if !h[child].before(&e) {
			break
		}
		h[i] = h[child]
		i = child
	}
	h[i] = e
}

// last returns an entry that no other comes after.
func last() entry { return entry{rank: math.Inf(1), tie: math.MaxInt64} }
