package dtn

import (
	"iter"

	"manet/chance"
	"manet/figure"
)

// Message is what a user sent. However many copies it has, it counts once.
type Message struct {
	// Tag is what the host gave to [Engine.Create].
	Tag uint64
	// Number counts the messages of a run in order of creation, from 0.
	Number int64
	// Created is a tick.
	Created, Bytes int64
	From, To       int32
	// Slot is a small number that no other message has while this one has copies. [ByMessage] goes by it.
	Slot int32
}

// Copy is a message at a node, as it was when the router was shown it.
type Copy struct {
	Message
	Holder int32
	// Hops counts the transfers that brought it here.
	Hops int32
	// Note is the router's own, as set by [Network.SetNote]. It starts as 0, and a new copy has that of the sender's.
	Note int32
}

// Router decides which copies go to which neighbours, for all the nodes of a run. A message for a neighbour
// is always sent, and before any other. Embed [Basic] to leave out the methods that have nothing to do.
//
// A router may also be a [SendRanker], a [DropRanker] or a [BufferWatcher].
type Router interface {
	// Forwards reports whether a copy should go to a neighbour that lacks the message and is not its destination.
	// A refusal stands until either node gains or loses a contact, the copy's note changes, or the router calls
	// [Network.Reconsider].
	Forwards(c Copy, peer int32) bool
	// Created shows the first copy of a message, at its source.
	Created(c Copy)
	// Transferred shows the sender's copy and the receiver's, once a transfer is complete.
	// The receiver keeps none if it is the destination.
	Transferred(sent, received Copy)
	// Met and Parted tell of the start and the end of a contact, with the bytes that were sent in it.
	Met(a, b int32)
	Parted(a, b int32, bytes int64)
}

// Basic is a router that forwards nothing, so only a source delivers.
type Basic struct{}

// Forwards implements [Router].
func (Basic) Forwards(Copy, int32) bool { return false }

// Created implements [Router].
func (Basic) Created(Copy) {}

// Transferred implements [Router].
func (Basic) Transferred(_, _ Copy) {}

// Met implements [Router].
func (Basic) Met(_, _ int32) {}

// Parted implements [Router].
func (Basic) Parted(_, _ int32, _ int64) {}

// SendRanker is a router that chooses what a node forwards first: the lowest rank, to whichever neighbour.
// The send order settles ties. A rank stands for as long as a refusal does, so it must not drift with time.
type SendRanker interface {
	SendRank(c Copy, peer int32) float64
}

// DropRanker is a router that chooses, in place of the drop policy, what a full buffer drops first: the lowest
// rank, and any of those that tie. A rank stands until the holder gains or loses a contact, a note there changes,
// or the router calls [Network.Reconsider].
type DropRanker interface {
	DropRank(c Copy) float64
}

// BufferWatcher is a router that is told of each copy that enters a buffer, and of each that leaves one.
type BufferWatcher interface {
	BufferChanged(c Copy, entered bool)
}

// Network is what a router can ask of a run. A call that breaks a rule ends the run, with an error that names it.
type Network interface {
	Nodes() int
	// Now is in nanoseconds.
	Now() int64
	// Random starts the draws of one subject, such as a node. They depend only on the run's seed and the two
	// arguments, so ask once and keep them. [chance.Named] gives a purpose of your own.
	Random(purpose chance.Purpose, subject uint64) chance.Draws
	// Counter returns what a metric is counted with. Ask once, and keep it.
	Counter(figure.Metric) *figure.Counter
	// Fail ends the run with an error. It does not return.
	Fail(err error)

	// Buffer returns the bytes that a node can hold.
	Buffer(node int32) int64
	// Copies yields those that a node holds. The loop may remove them.
	Copies(node int32) iter.Seq[Copy]
	// IsSending reports whether a copy is being transferred.
	IsSending(c Copy) bool
	// Reconsider has the router asked afresh about all that a node could send, receive or drop.
	Reconsider(node int32)

	// SetNote changes a copy's note, and Remove drops the copy. They may be
	// called only from Created, Transferred, Met and Parted.
	SetNote(c Copy, note int32)
	Remove(c Copy)
}

// ByMessage holds a T for each message that has copies, for a router's own use. The zero value is ready for use.
type ByMessage[T any] struct{ slots []owned[T] }

type owned[T any] struct {
	owner int64 // one more than the number of its message
	value T
}

// Of returns a message's T, which starts as zero. It is valid until the next call.
func (b *ByMessage[T]) Of(m Message) *T {
	for len(b.slots) <= int(m.Slot) {
		b.slots = append(b.slots, owned[T]{})
	}
	slot := &b.slots[m.Slot]
	if slot.owner != m.Number+1 {
		*slot = owned[T]{owner: m.Number + 1}
	}
	return &slot.value
}
