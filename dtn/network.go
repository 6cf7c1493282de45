package dtn

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"reflect"

	"manet/chance"
	"manet/figure"
)

// network is an engine as its router sees it: it implements [Network].
type network struct{ e *Engine }

func (e *Engine) makeRouter() {
	e.router = e.config.Router(network{e})
	if e.router == nil {
		e.host.Fail(errors.New("the router's maker returned nil"))
	}
	e.sendRanker, _ = e.router.(SendRanker)
	e.dropRanker, _ = e.router.(DropRanker)
	e.watcher, _ = e.router.(BufferWatcher)
	// A method with a slip in its signature would otherwise never be called, and nothing would say so.
	router := reflect.ValueOf(e.router)
	switch {
	case e.sendRanker == nil && router.MethodByName("SendRank").IsValid():
		e.misuse("SendRank", "its signature is not that of dtn.SendRanker")
	case e.dropRanker == nil && router.MethodByName("DropRank").IsValid():
		e.misuse("DropRank", "its signature is not that of dtn.DropRanker")
	case e.watcher == nil && router.MethodByName("BufferChanged").IsValid():
		e.misuse("BufferChanged", "its signature is not that of dtn.BufferWatcher")
	}
}

// callKind says what a router may do in a call.
type callKind uint8

const (
	// asking is a question, which may change nothing.
	asking callKind = iota
	// watching lets the router reconsider, and telling also lets it change copies.
	watching
	telling
)

func (e *Engine) tell(call func()) {
	e.call = telling
	call()
	e.call = asking
}

func (e *Engine) watch(c Copy, entered bool) {
	if e.watcher != nil {
		was := e.call
		e.call = watching
		e.watcher.BufferChanged(c, entered)
		e.call = was
	}
}

func (e *Engine) misuse(call, format string, args ...any) {
	e.host.Fail(fmt.Errorf("%s: %s", call, fmt.Sprintf(format, args...)))
}

func (e *Engine) checkRank(call string, rank float64) float64 {
	if math.IsNaN(rank) {
		e.misuse(call, "the rank is not a number")
	}
	return rank
}

func (n network) Nodes() int                              { return len(n.e.nodes) }
func (n network) Now() int64                              { return n.e.now }
func (n network) Counter(m figure.Metric) *figure.Counter { return n.e.host.Counter(m) }
func (n network) Fail(err error)                          { n.e.host.Fail(err) }

func (n network) Random(purpose chance.Purpose, subject uint64) chance.Draws {
	return chance.NewKey(n.e.config.Seed, purpose, subject).Draws()
}

func (n network) node(call string, node int32) *node {
	if !n.e.isNode(node) {
		n.e.misuse(call, "there is no node %d", node)
	}
	return &n.e.nodes[node]
}

func (n network) Buffer(node int32) int64 { return n.node("Buffer", node).capacity }

func (n network) Copies(node int32) iter.Seq[Copy] {
	holder := n.node("Copies", node)
	return func(yield func(Copy) bool) {
		for slot := range holder.slots {
			if !yield(n.e.view(node, slot)) {
				return
			}
		}
	}
}

func (n network) holds(call string, c Copy) bool {
	return c.Slot >= 0 && n.node(call, c.Holder).holds(c.Slot) && n.e.messages[c.Slot].Number == c.Number
}

func (n network) IsSending(c Copy) bool {
	return n.holds("IsSending", c) && n.e.isSending(c.Holder, c.Slot)
}

func (n network) Reconsider(node int32) {
	n.node("Reconsider", node)
	if n.e.call == asking {
		n.e.misuse("Reconsider", "it cannot be called from Forwards, SendRank or DropRank")
	}
	n.e.reconsider(node)
}

// mayChange checks a call that changes a copy. It reports false for one that its destination has just received.
func (n network) mayChange(call string, c Copy) bool {
	switch {
	case n.e.call != telling:
		n.e.misuse(call, "it can be called only from Created, Transferred, Met and Parted")
	case c.Holder == c.To && n.isFresh(c):
		return false
	case !n.holds(call, c):
		n.e.misuse(call, "node %d holds no copy of message %d", c.Holder, c.Number)
	}
	return true
}

func (n network) isFresh(c Copy) bool { return n.e.fresh.node == c.Holder && n.e.fresh.slot == c.Slot }

func (n network) SetNote(c Copy, note int32) {
	if !n.mayChange("SetNote", c) || n.e.nodes[c.Holder].note(c.Slot) == note {
		return
	}
	n.e.nodes[c.Holder].setNote(c.Slot, note)
	if !n.isFresh(c) {
		n.e.reconsiderCopy(c.Holder, c.Slot)
	}
}

func (n network) Remove(c Copy) {
	if n.mayChange("Remove", c) {
		n.e.call = asking
		n.e.drop(c.Holder, c.Slot, Removed)
		n.e.call = telling
	}
}
