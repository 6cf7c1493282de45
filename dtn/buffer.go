package dtn

import (
	"math/bits"
	"slices"
)

// stored is all that a buffer keeps of a copy, but for its note. A run may have 10^8.
type stored struct {
	// arrival orders the copies of one node, and tells a copy from an earlier one in its slot.
	arrival uint32
	history int32 // an index into histories
}

// buffer is the copies of one node, by the slots of their messages.
type buffer struct {
	// held has a bit for each slot. For each of its words, pages has the copies of the bits that are set, in order.
	held  []uint64
	pages [][]stored
	// notes goes with pages. One of its own is missing until a note there is not 0, as most routers have none.
	notes [][]int32

	copies, bytes, capacity int64
	arrivals                uint32
}

// word returns the bits of 64 slots.
func (b *buffer) word(i int) uint64 {
	if i < len(b.held) {
		return b.held[i]
	}
	return 0
}

func (b *buffer) holds(slot int32) bool { return b.word(int(slot>>6))&(1<<(slot&63)) != 0 }

// place returns where in its page a slot's copy is, or would go.
func (b *buffer) place(slot int32) int { return bits.OnesCount64(b.held[slot>>6] & (1<<(slot&63) - 1)) }

// at returns a copy that is held. It is valid until the buffer changes.
func (b *buffer) at(slot int32) *stored { return &b.pages[slot>>6][b.place(slot)] }

func (b *buffer) add(slot int32, bytes int64, history, note int32) {
	i := int(slot >> 6)
	for len(b.held) <= i {
		b.held, b.pages = append(b.held, 0), append(b.pages, nil)
	}
	page := b.pages[i]
	if len(page) == cap(page) { // few and large steps leave little garbage
		page = append(make([]stored, 0, max(4*len(page), 4)), page...)
	}
	b.arrivals++
	b.pages[i] = slices.Insert(page, b.place(slot), stored{b.arrivals, history})
	b.held[i] |= 1 << (slot & 63)
	if b.hasNotes(slot) {
		b.notes[i] = slices.Insert(b.notes[i], b.place(slot), 0)
	}
	b.setNote(slot, note)
	b.copies++
	b.bytes += bytes
}

func (b *buffer) remove(slot int32, bytes int64) {
	i, place := slot>>6, b.place(slot)
	b.pages[i] = slices.Delete(b.pages[i], place, place+1)
	if b.hasNotes(slot) {
		b.notes[i] = slices.Delete(b.notes[i], place, place+1)
	}
	b.held[i] &^= 1 << (slot & 63)
	b.copies--
	b.bytes -= bytes
}

func (b *buffer) hasNotes(slot int32) bool {
	return int(slot>>6) < len(b.notes) && b.notes[slot>>6] != nil
}

func (b *buffer) note(slot int32) int32 {
	if !b.hasNotes(slot) {
		return 0
	}
	return b.notes[slot>>6][b.place(slot)]
}

func (b *buffer) setNote(slot, note int32) {
	if !b.hasNotes(slot) {
		if note == 0 {
			return
		}
		b.notes = append(b.notes, make([][]int32, len(b.pages)-len(b.notes))...)
		b.notes[slot>>6] = make([]int32, len(b.pages[slot>>6]))
	}
	b.notes[slot>>6][b.place(slot)] = note
}

// slots yields those that are held, ascending. The loop may remove any.
func (b *buffer) slots(yield func(int32) bool) {
	for i := range b.held {
		for rest := b.held[i]; rest != 0; rest &= (rest - 1) & b.held[i] {
			if !yield(int32(i<<6 + bits.TrailingZeros64(rest))) {
				return
			}
		}
	}
}

// nth returns the slot that has so many held before it.
func (b *buffer) nth(n int) int32 {
	i := 0
	for ; n >= len(b.pages[i]); i++ {
		n -= len(b.pages[i])
	}
	rest := b.held[i]
	for range n {
		rest &= rest - 1
	}
	return int32(i<<6 + bits.TrailingZeros64(rest))
}

// history is the way that a copy has come. Very many copies have the same, so they share it.
type history struct {
	hops         int32
	ticksPerByte float64 // summed over the hops
}

// histories numbers those that there have been. The first is that of a new message.
type histories struct {
	all     []history
	numbers map[history]int32
	// latest has, for each, the number that it last led to. With one bit rate, that is always the answer.
	latest []int32
}

// after returns the number of a history with one more hop.
func (hs *histories) after(number int32, ticksPerByte float64) int32 {
	next := history{hs.all[number].hops + 1, hs.all[number].ticksPerByte + ticksPerByte}
	if hs.all[hs.latest[number]] != next {
		if _, known := hs.numbers[next]; !known {
			hs.numbers[next] = int32(len(hs.all))
			hs.all, hs.latest = append(hs.all, next), append(hs.latest, 0)
		}
		hs.latest[number] = hs.numbers[next]
	}
	return hs.latest[number]
}
