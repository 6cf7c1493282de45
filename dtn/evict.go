package dtn

// A node ranks its whole buffer only when it has run out of victims. It then keeps
// one copy in victimShare as the next, or all if that is less than fewVictims.
const (
	victimShare = 8
	fewVictims  = 64
)

// makeRoom drops copies until so many bytes fit, which an empty buffer must be able to hold.
func (e *Engine) makeRoom(node int32, bytes int64) {
	for n := &e.nodes[node]; n.capacity-n.bytes < bytes; {
		e.drop(node, e.victim(node), BufferFull)
	}
}

// victim returns the slot of the copy to drop next. One that is being sent goes last.
func (e *Engine) victim(node int32) int32 {
	n := &e.nodes[node]
	if n.copies == 1 {
		return n.nth(0)
	}
	for e.config.DropPolicy == DropRandom && e.dropRanker == nil {
		if slot := n.nth(int(e.random.Below(n.copies))); !e.isSending(node, slot) {
			return slot
		}
	}
	first := e.takeVictim(node)
	if !e.isSending(node, first.subject) {
		return first.subject
	}
	second := e.takeVictim(node)
	for second.subject == first.subject { // they have been chosen afresh
		second = e.takeVictim(node)
	}
	n.victims.push(first)
	return second.subject
}

// takeVictim takes the first that the node still holds.
func (e *Engine) takeVictim(node int32) entry {
	for n := &e.nodes[node]; ; {
		if len(n.victims) == 0 {
			e.chooseVictims(node)
		}
		first := n.victims[0]
		n.victims.pop()
		if n.has(&first) {
			return first
		}
	}
}

// has reports whether the very copy of an entry is still held.
func (b *buffer) has(e *entry) bool { return b.holds(e.subject) && b.at(e.subject).arrival == e.serial }

func (e *Engine) chooseVictims(node int32) {
	n := &e.nodes[node]
	all := e.ranked[:0]
	for slot := range n.slots {
		all = append(all, e.dropEntry(node, slot))
	}
	all.arrange()
	e.ranked = all
	if len(all) <= fewVictims {
		n.victims, n.worstVictim = append(n.victims, all...), last()
		return
	}
	for range min(max(len(all)/victimShare, fewVictims), len(all)) {
		n.victims, n.worstVictim = append(n.victims, all[0]), all[0]
		all.pop()
	}
}

// addVictim takes a new copy among the victims, if it belongs there.
func (e *Engine) addVictim(node, slot int32) {
	n := &e.nodes[node]
	if len(n.victims) > 2*max(int(n.copies)/victimShare, fewVictims) {
		n.victims = n.victims[:0]
	} else if candidate := e.dropEntry(node, slot); !n.worstVictim.before(&candidate) {
		n.victims.push(candidate)
	}
}

// dropEntry ranks a copy for dropping. Chance settles the ties of a router, and age those of a policy.
func (e *Engine) dropEntry(node, slot int32) entry {
	arrival := e.nodes[node].at(slot).arrival
	rank := 0.0
	switch {
	case e.dropRanker != nil:
		rank = e.checkRank("DropRank", e.dropRanker.DropRank(e.view(node, slot)))
		return entry{rank, int64(e.random.Uint64()), slot, arrival}
	case e.config.DropPolicy == DropYoungest:
		rank = -float64(arrival)
	case e.config.DropPolicy == DropExpiring:
		rank = float64(e.messages[slot].Number)
	case e.config.DropPolicy == DropLargest:
		rank = -float64(e.messages[slot].Bytes)
	}
	return entry{rank, int64(arrival), slot, arrival}
}
