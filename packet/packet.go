// Package packet defines a packet and the source routes that packets share.
package packet

// Packet is one machine word, copied from queue to event to queue. All else
// that is known of it is found through its hop and its tag.
type Packet uint64

// New returns a packet at a hop of [Routes].
func New(hop, tag uint32) Packet { return Packet(hop)<<32 | Packet(tag) }

// Hop returns the packet's place in its route, as an index into [Routes].
func (p Packet) Hop() uint32 { return uint32(p >> 32) }

// Tag tells the packet from others there: it is its number in its flow, from 0,
// or the index of its [Journey].
func (p Packet) Tag() uint32 { return uint32(p) }

// Forwarded returns the packet at the next router of its route.
func (p Packet) Forwarded() Packet { return p + 1<<32 }
