package field

import "math/bits"

type bitset []uint64

func newBitset(size int64) bitset {
	b := make(bitset, size/64+1)
	// A fresh page that is read before it is written faults twice.
	for i := 0; i < len(b); i += 512 {
		b[i] = 0
	}
	return b
}

func (b bitset) has(i int64) bool { return b[i>>6]&(1<<(i&63)) != 0 }
func (b bitset) set(i int64)      { b[i>>6] |= 1 << (i & 63) }
func (b bitset) clear(i int64)    { b[i>>6] &^= 1 << (i & 63) }

func (b bitset) shift(from, to int64) {
	b.set(to)
	b.clear(from)
}

// nextClear returns the nearest clear bit from i to limit, up or down, or else limit.
func (b bitset) nextClear(i, limit int64) int64 {
	if i < limit {
		for ; i < limit; i = i | 63 + 1 {
			if free := ^b[i>>6] >> (i & 63); free != 0 {
				return min(i+int64(bits.TrailingZeros64(free)), limit)
			}
		}
		return limit
	}
	for ; i > limit; i = i&^63 - 1 {
		if free := ^b[i>>6] << (63 - i&63); free != 0 {
			return max(i-int64(bits.LeadingZeros64(free)), limit)
		}
	}
	return limit
}
