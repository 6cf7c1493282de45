// Package field knows where routers are: it places them, moves them and draws them.
package field

import (
	"errors"
	"fmt"
)

// The largest classic field.
const (
	MaxRouters   = 20_000_000
	MaxDimension = 10_000_000
)

// Shape is the four arguments of a classic run. Senders have the first IDs,
// from 1, then come the mules, then the receivers.
type Shape struct {
	Senders, Receivers, Mules int
	// Dimension is the side of the square in which mules move.
	Dimension int
}

// Role is what a router does in a classic run.
type Role uint8

// The roles. Unknown is that of an ID which no router has.
const (
	Unknown Role = iota
	Sender
	Mule
	Receiver
)

func (r Role) String() string { return [...]string{"router", "sender", "mule", "receiver"}[r] }

// Routers returns the number of routers, which is also the largest ID.
func (s Shape) Routers() int { return s.Senders + s.Mules + s.Receivers }

// Role returns the role of the router with that ID.
func (s Shape) Role(id int) Role {
	switch {
	case id < 1 || id > s.Routers():
		return Unknown
	case id <= s.Senders:
		return Sender
	case id <= s.Senders+s.Mules:
		return Mule
	}
	return Receiver
}

// IDs returns the first and last ID with a role, or of all routers for Unknown.
func (s Shape) IDs(r Role) (first, last int) {
	switch r {
	case Sender:
		return 1, s.Senders
	case Mule:
		return s.Senders + 1, s.Senders + s.Mules
	case Receiver:
		return s.Senders + s.Mules + 1, s.Routers()
	default:
		return 1, s.Routers()
	}
}

// Describe names the IDs of a role, for a message: "mules are 21 to 36".
func (s Shape) Describe(r Role) string {
	first, last := s.IDs(r)
	if first == last {
		return fmt.Sprintf("the only %v is %d", r, first)
	}
	return fmt.Sprintf("%vs are %d to %d", r, first, last)
}

// Check reports everything that makes the shape impossible or too large.
func (s Shape) Check() error {
	var faults []error
	fault := func(format string, args ...any) { faults = append(faults, fmt.Errorf(format, args...)) }
	if s.Senders < 1 {
		fault("SOURCES is %d: it must be 1 or more", s.Senders)
	}
	if s.Receivers < 1 {
		fault("RECEIVERS is %d: it must be 1 or more", s.Receivers)
	}
	if s.Mules < 4 || s.Mules%4 != 0 {
		below := max(s.Mules/4*4, 4)
		fault("MULES is %d: it must be a positive multiple of 4, such as %d or %d", s.Mules, below, below+4)
	}
	if max(s.Senders, s.Receivers, s.Mules) > MaxRouters || s.Routers() > MaxRouters {
		fault("SOURCES %d, RECEIVERS %d and MULES %d are too many: the limit is %d routers in all",
			s.Senders, s.Receivers, s.Mules, MaxRouters)
	}
	switch wall := max(s.Senders, s.Receivers, 1); {
	case s.Dimension > MaxDimension:
		fault("DIMENSION is %d: the limit is %d", s.Dimension, MaxDimension)
	case s.Dimension <= wall:
		fault("DIMENSION is %d: it must be greater than both SOURCES (%d) and RECEIVERS (%d)",
			s.Dimension, s.Senders, s.Receivers)
	case int64(s.Mules) > s.cells():
		fault("MULES is %d: a field of DIMENSION %d has room for %d", s.Mules, s.Dimension, s.cells())
	}
	return errors.Join(faults...)
}

// cells returns how many cells mules can be on.
func (s Shape) cells() int64 { return int64(s.Dimension) * int64(s.Dimension) }
