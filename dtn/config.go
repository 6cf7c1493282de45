// Package dtn stores, carries and forwards messages over contacts, as a delay-tolerant network does. It has the
// buffers, the transfers and the drop policies, and asks a [Router] only what to forward.
// Times are in nanoseconds, and nodes are indexes from 0. docs/store-and-carry.md is its manual.
package dtn

import (
	"errors"
	"fmt"
	"slices"

	"manet/contact"
	"manet/figure"
	"manet/packet"
)

// Config is a network, and how its nodes treat messages.
type Config struct {
	Contacts contact.Source
	// Bitrates has the bits a second of every node. A contact has the slower of its two.
	Bitrates []float64
	// Buffers has the bytes that each node can hold. There is no limit if it is nil, or for a node with 0.
	Buffers []int64
	// TTL is the ticks after its creation at which all copies of a message go. There is none if it is 0.
	TTL        int64
	DropPolicy DropPolicy
	SendOrder  SendOrder
	// DeleteDelivered has a node drop its copy on meeting the destination, if that has had the message.
	DeleteDelivered bool
	Seed            uint64
	// MaxCopies bounds those that are held at once. It is [DefaultMaxCopies] if it is 0.
	MaxCopies int64
	Router    func(Network) Router
	// Trace, if set, is told of every transfer and every dropped copy.
	Trace func(Event)
}

// Limits on what a run holds at once. At any of them it takes 2 to 4 GB.
const (
	DefaultMaxCopies = 150_000_000
	// MaxPlaces bounds the nodes times the messages that have copies.
	MaxPlaces    = 2_000_000_000
	maxOfferRoom = 2 << 30
)

// ErrTooManyCopies is wrapped by the error of a run that reaches a limit.
var ErrTooManyCopies = errors.New("the buffers hold too much")

// DropPolicy chooses what a full buffer drops to make room. The zero value stands for DropOldest.
type DropPolicy string

// The policies.
const (
	// DropOldest and DropYoungest go by when a copy came to the node.
	DropOldest   DropPolicy = "oldest"
	DropYoungest DropPolicy = "youngest"
	// DropExpiring takes the message that was created first, and so has the least time to live.
	DropExpiring DropPolicy = "expiring"
	DropLargest  DropPolicy = "largest"
	DropRandom   DropPolicy = "random"
)

// DropPolicies returns the names of all, with the default first.
func DropPolicies() []string {
	return []string{
		string(DropOldest), string(DropYoungest), string(DropExpiring), string(DropLargest), string(DropRandom),
	}
}

// SendOrder chooses among the copies that a node could send. The zero value stands for SendRandom.
type SendOrder string

// The orders.
const (
	SendRandom SendOrder = "random"
	// SendFIFO takes the copy that came to the node first.
	SendFIFO SendOrder = "fifo"
)

// SendOrders returns the names of all, with the default first.
func SendOrders() []string { return []string{string(SendRandom), string(SendFIFO)} }

// The causes for which a copy is dropped, beside [packet.Expired] and [packet.Absent].
const (
	// BufferFull is a copy that made room for another.
	BufferFull packet.Cause = "buffer"
	// TooLarge is a message that is larger than the whole buffer of its source.
	TooLarge packet.Cause = "too_large"
	// Removed is a copy that its router let go, or that was known to have been delivered.
	Removed packet.Cause = "removed"
)

// Causes returns all for which a copy may be dropped.
func Causes() []packet.Cause {
	return []packet.Cause{BufferFull, TooLarge, packet.Expired, packet.Absent, Removed}
}

// Host is who drives an [Engine]. It is told once of the fate of each message, and must not call the engine then.
type Host interface {
	// Delivered tells of the first copy to reach the destination, and the ticks that it spent in transfers.
	Delivered(m Message, tick int64, hops int32, transferTicks int64)
	// Dropped tells of the loss of the last copy of a message that was never delivered.
	Dropped(m Message, tick int64, node int32, cause packet.Cause)
	// Counter and Fail serve the router, as in [Network]. Fail also takes the engine's errors, and must not return.
	Counter(figure.Metric) *figure.Counter
	Fail(err error)
}

// Step is what an [Event] is of.
type Step uint8

// The steps.
const (
	TransferStarted Step = iota
	TransferCompleted
	TransferAborted
	CopyDropped
)

// Event is something that happens to a copy, which in a transfer is the sender's.
type Event struct {
	Tick int64
	Step Step
	Copy Copy
	// Peer is the receiver of a transfer, or packet.Nobody. Started and Due are when it began and is to be complete.
	Peer         int32
	Started, Due int64
	// Cause is set for CopyDropped.
	Cause packet.Cause
}

// Check reports what is wrong with it.
func (c *Config) Check() error {
	switch {
	case c.Contacts == nil || c.Router == nil:
		return errors.New("store and carry needs contacts and a router")
	case len(c.Bitrates) == 0 || slices.ContainsFunc(c.Bitrates, func(rate float64) bool { return !(rate > 0) }):
		return errors.New("every node needs a bit rate above 0")
	case c.Buffers != nil && (len(c.Buffers) != len(c.Bitrates) || slices.Min(c.Buffers) < 0):
		return errors.New("every node needs a buffer of 0 bytes or more, or else none may have one")
	case c.TTL < 0 || c.MaxCopies < 0:
		return errors.New("the time to live and the limit on copies must be 0 or more")
	case c.DropPolicy != "" && !slices.Contains(DropPolicies(), string(c.DropPolicy)):
		return fmt.Errorf("there is no drop policy %q", c.DropPolicy)
	case c.SendOrder != "" && !slices.Contains(SendOrders(), string(c.SendOrder)):
		return fmt.Errorf("there is no send order %q", c.SendOrder)
	}
	return nil
}
