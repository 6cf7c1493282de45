// Package link says what one hop does to a packet.
package link

import "math"

// Propagation returns ceil(log2(distance)), the ticks that a signal takes in
// the classic model, from the squared distance, which is from 1 to 2^52.
//
// That is half the bit length of 2·square-1, rounded down. A float holds the
// integer exactly, and its exponent gives the length faster than bits.Len64
// does on AMD processors.
func Propagation(squaredDistance int64) int64 {
	const bias = 1022
	return int64(math.Float64bits(float64(2*squaredDistance-1))>>53) - bias/2
}
