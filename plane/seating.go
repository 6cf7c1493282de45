package plane

import "math/bits"

// GroupSize is the nodes of a group, so that any set of them is one word.
const GroupSize = 64

// Seating puts the nodes in groups that lie close together, so a node's neighbours are in few of them.
// It never changes, but a [Vicinity] makes a new one now and then.
type Seating struct {
	Groups [][GroupSize]int32
	// Seats has, for each node, its group times GroupSize plus its place in that.
	Seats []int32
}

// NewSeating seats all the nodes of a network in the order given.
func NewSeating(order []int32) *Seating {
	s := &Seating{make([][GroupSize]int32, (len(order)+GroupSize-1)/GroupSize), make([]int32, len(order))}
	for seat, node := range order {
		s.Groups[seat/GroupSize][seat%GroupSize] = node
		s.Seats[node] = int32(seat)
	}
	return s
}

// Seat returns a node's group, and its bit in a set of that.
func (s *Seating) Seat(node int32) (group int32, bit uint64) {
	seat := uint32(s.Seats[node])
	return int32(seat / GroupSize), 1 << (seat % GroupSize)
}

// Append appends the nodes of a set of one group.
func (s *Seating) Append(nodes []int32, group int32, set uint64) []int32 {
	for members := &s.Groups[group]; set != 0; set &= set - 1 {
		nodes = append(nodes, members[bits.TrailingZeros64(set)%GroupSize])
	}
	return nodes
}
