package eventlist

import (
	"math/bits"

	"manet/packet"
)

const (
	digitBits = 6
	digits    = 1 << digitBits
	levels    = (63 + digitBits - 1) / digitBits

	// A larger bucket gives its memory back, or each could keep the most it ever held.
	keptEntries = 1 << 12
)

type entry struct {
	at    int64
	kind  Kind
	lag   uint8 // from the end of a wholeHop's transmission to its arrival
	event packet.Packet
}

type bucket struct {
	entries  []entry
	earliest int64
}

type level struct {
	occupied uint64
	buckets  [digits]bucket
}

// radixHeap files each event under the highest base-64 digit in which its tick
// differs from base. The first bucket of the lowest level holds the earliest.
type radixHeap struct {
	base     int64
	earliest int64  // meaningful only if levels != 0
	levels   uint64 // a bit for each level that holds events
	level    [levels]*level
}

func (h *radixHeap) push(e entry) {
	if h.levels == 0 || e.at < h.earliest {
		h.earliest = e.at
	}
	height := uint(bits.Len64(uint64(e.at^h.base))-1) / digitBits
	lv := h.level[height]
	if lv == nil {
		lv = new(level)
		h.level[height] = lv
	}
	digit := e.at >> (height * digitBits) & (digits - 1)
	b := &lv.buckets[digit]
	if len(b.entries) == 0 || e.at < b.earliest {
		b.earliest = e.at
	}
	b.entries = append(b.entries, e)
	lv.occupied |= 1 << digit
	h.levels |= 1 << height
}

// popBucket removes the bucket that holds the earliest event and makes that
// event's tick the base. Its entries then belong on lower levels, so pushing
// them again does not overwrite the returned slice.
func (h *radixHeap) popBucket() []entry {
	h.base = h.earliest
	lv, b := h.first()
	entries := b.entries
	b.entries = entries[:0]
	if cap(entries) > keptEntries {
		b.entries = nil
	}
	lv.occupied &= lv.occupied - 1
	if lv.occupied == 0 {
		h.levels &= h.levels - 1
	}
	if h.levels != 0 {
		_, b = h.first()
		h.earliest = b.earliest
	}
	return entries
}

func (h *radixHeap) first() (*level, *bucket) {
	lv := h.level[bits.TrailingZeros64(h.levels)]
	return lv, &lv.buckets[bits.TrailingZeros64(lv.occupied)]
}
