package dtn

import (
	"math"
	"slices"
)

// longestTransfer is past the end of any run, and cannot overflow.
const longestTransfer = 1 << 61

// transfer is a copy on its way. Its serial tells it from the sender's earlier ones.
type transfer struct {
	started, due int64
	slot         int32
	serial       uint32
}

func (e *Engine) isSending(node, slot int32) bool {
	n := &e.nodes[node]
	return n.busy != nil && n.busy.from == node && n.transfer.slot == slot
}

// wake has an idle node look for something to send, once the events of the tick are over.
func (e *Engine) wake(node int32) {
	if n := &e.nodes[node]; !n.woke && n.busy == nil {
		n.woke = true
		e.woken = append(e.woken, node)
	}
}

// wakeAround wakes a node that has become free, and the neighbours that have something for it.
func (e *Engine) wakeAround(node int32) {
	e.wake(node)
	for _, l := range e.nodes[node].links {
		if l.back.mayOffer() {
			e.wake(l.to)
		}
	}
}

// startTransfers lets those who have just sent go on, and then the other nodes try in a random order.
func (e *Engine) startTransfers() {
	for _, sender := range e.senders {
		e.try(sender)
	}
	e.senders = e.senders[:0]
	for len(e.woken) > 0 {
		end := len(e.woken) - 1
		i := e.random.Below(int64(end + 1))
		node := e.woken[i]
		e.woken[i] = e.woken[end]
		e.woken = e.woken[:end]
		e.nodes[node].woke = false
		e.try(node)
	}
}

// try starts a transfer at an idle node, if there is any to make: of its messages for neighbours,
// then of neighbours' messages for it, and then of what its router forwards.
func (e *Engine) try(node int32) {
	n := &e.nodes[node]
	if !n.isFree() || n.copies == 0 {
		return
	}
	e.open = e.open[:0]
	for _, l := range n.links {
		if e.nodes[l.to].isFree() {
			e.open = append(e.open, l)
		}
	}
	if e.startBest(func(l *link) (*link, *offers) { return l, &l.deliveries }, true) ||
		e.startBest(func(l *link) (*link, *offers) { return l.back, &l.back.deliveries }, false) {
		return
	}
	e.startBest(func(l *link) (*link, *offers) { return l, &l.relays }, e.sendRanker != nil)
}

func (n *node) isFree() bool { return n.busy == nil && !n.absent }

// startBest starts a transfer from one kind of list, and reports whether there was any. It takes the
// oldest link that has one, unless the copies are ordered across all the links.
func (e *Engine) startBest(listOf func(*link) (*link, *offers), across bool) bool {
	var best *link
	var bestList *offers
	var first entry
	for _, open := range e.open {
		l, list := listOf(open)
		if l.stale {
			e.refresh(l)
		}
		if list.count() == 0 {
			continue
		}
		if choice, found := e.choose(l, list); found && (best == nil || choice.before(&first)) {
			best, bestList, first = l, list, choice
			if !across || len(list.ordered) == 0 {
				break
			}
		}
	}
	if best != nil {
		bestList.take()
		e.start(best, first.subject)
	}
	return best != nil
}

// start begins a transfer. The receiver makes room at once, even if it is the destination, as it needs that to receive.
func (e *Engine) start(l *link, slot int32) {
	sender, m := &e.nodes[l.from], &e.messages[slot]
	ticks := max(int64(min(math.Round(float64(m.Bytes)*l.ticksPerByte), longestTransfer)), 1)
	sender.busy, e.nodes[l.to].busy = l, l
	sender.transfer = transfer{e.now, e.now + ticks, slot, sender.transfer.serial + 1}
	e.transfers.push(entry{tie: e.now + ticks, subject: l.from, serial: sender.transfer.serial})
	sender.usage.transfers++
	e.makeRoom(l.to, m.Bytes)
	e.traceTransfer(TransferStarted, l)
}

func (e *Engine) nextTransferEnd() int64 {
	for ; len(e.transfers) > 0; e.transfers.pop() {
		first := &e.transfers[0]
		if n := &e.nodes[first.subject]; n.isSender(first) {
			return first.tie
		}
	}
	return Never
}

// isSender reports whether the transfer of an entry is still under way.
func (n *node) isSender(e *entry) bool {
	return n.busy != nil && n.busy.from == e.subject && n.transfer.serial == e.serial
}

// release frees both ends of a transfer.
func (e *Engine) release(l *link) {
	e.nodes[l.from].busy, e.nodes[l.to].busy = nil, nil
	e.wakeAround(l.from)
	e.wakeAround(l.to)
}

// abort ends a transfer before its time. Nothing of it is kept, so it may only start afresh.
func (e *Engine) abort(l *link) {
	t := &e.nodes[l.from].transfer
	if e.tally.counts(e.messages[t.slot].Number) {
		e.tally.aborted++
	}
	e.traceTransfer(TransferAborted, l)
	l.bytes += int64(float64(e.now-t.started) / float64(t.due-t.started) * float64(e.messages[t.slot].Bytes))
	l.stale = true
	e.release(l)
	// Those that were due far ahead would pile up.
	if len(e.transfers) > 2*len(e.nodes) {
		e.transfers = slices.DeleteFunc(e.transfers, func(t entry) bool { return !e.nodes[t.subject].isSender(&t) })
		e.transfers.arrange()
	}
}

func (e *Engine) complete(sender int32) {
	n := &e.nodes[sender]
	l, slot := n.busy, n.transfer.slot
	m, sent := &e.messages[slot], e.view(sender, slot)
	history := e.histories.after(n.at(slot).history, l.ticksPerByte)
	if e.tally.counts(m.Number) {
		e.tally.relayed++
	}
	e.traceTransfer(TransferCompleted, l)
	l.bytes += m.Bytes
	e.release(l)
	e.senders = append(e.senders, sender)
	received := Copy{m.Message, l.to, sent.Hops + 1, sent.Note}
	if l.to == m.To {
		e.deliver(m, e.histories.all[history])
		if e.config.DeleteDelivered {
			e.offer(l, slot)
		}
	} else {
		e.store(l.to, m, history, sent.Note)
	}
	e.introduce(received, func() { e.router.Transferred(sent, received) })
}

func (e *Engine) deliver(m *message, h history) {
	m.delivered = true
	if e.tally.counts(m.Number) {
		e.tally.delivered++
	}
	// Each hop was rounded to a tick, so this may be out by one for each.
	ticks := min(int64(math.Round(float64(m.Bytes)*h.ticksPerByte)), e.now-m.Created)
	e.host.Delivered(m.Message, e.now, h.hops, ticks)
}

func (e *Engine) traceTransfer(step Step, l *link) {
	if e.config.Trace != nil {
		t := &e.nodes[l.from].transfer
		c := e.view(l.from, t.slot)
		e.config.Trace(Event{Tick: e.now, Step: step, Copy: c, Peer: l.to, Started: t.started, Due: t.due})
	}
}
