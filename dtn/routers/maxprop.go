package routers

import (
	"fmt"
	"slices"

	"manet/dtn"
)

const (
	// MaxMaxPropNodes bounds the memory and the time for what every node knows of every other.
	MaxMaxPropNodes = 5_000
	// recentContacts is how many the bytes of a usual contact are judged from.
	recentContacts = 10
	// costlyRank is past any hop count, and hopWeight lets hops settle only ties of cost.
	costlyRank = 1 << 16
	hopWeight  = 1e-10
)

// MaxProp floods, but sends first and drops last the copies that have made few hops, and then those with the
// likeliest path. Acknowledgements clear what was delivered (Burgess, Gallagher, Jensen and Levine, 2006).
func MaxProp(network dtn.Network) dtn.Router {
	nodes := network.Nodes()
	if nodes > MaxMaxPropNodes {
		network.Fail(fmt.Errorf("there are %d nodes, and the limit for maxprop is %d", nodes, MaxMaxPropNodes))
	}
	return &maxProp{network: network, paths: newLikelyPaths(nodes), nodes: make([]maxPropNode, nodes)}
}

type maxProp struct {
	network dtn.Network
	paths   *likelyPaths
	nodes   []maxPropNode
	travels dtn.ByMessage[travels]
}

type maxPropNode struct {
	// acknowledged has a bit for the slot of each message that the node knows to have been delivered.
	acknowledged []uint64
	// contacts has the bytes of the latest, and bytesByHops those in the buffer.
	contacts, bytesByHops []int64
	// Copies with fewer hops than threshold get a head start.
	threshold int32
}

// travels is the transfers of a message. The note of a copy is the index of that which brought it.
type travels struct {
	hops []hop
	// latest has, by node, the index of the last transfer to it.
	latest map[int32]int32
}

// hop has the indexes of the transfer before it on the copy's path, and of the one before it to the same node.
type hop struct{ from, to, before, earlier int32 }

func (r *maxProp) Created(c dtn.Copy) {
	*r.travels.Of(c.Message) = travels{[]hop{{from: -1, to: c.Holder}}, map[int32]int32{c.Holder: 0}}
	for i := range r.nodes {
		n := &r.nodes[i]
		for len(n.acknowledged) <= int(c.Slot/64) {
			n.acknowledged = append(n.acknowledged, 0)
		}
		n.acknowledged[c.Slot/64] &^= 1 << (c.Slot % 64)
	}
}

// Forwards refuses a node on the copy's path, and one that the holder has sent the message to before.
func (r *maxProp) Forwards(c dtn.Copy, peer int32) bool {
	t := r.travels.Of(c.Message)
	latest, hasHad := t.latest[peer]
	if !hasHad {
		return true
	}
	for i := latest; i > 0; i = t.hops[i].earlier {
		if t.hops[i].from == c.Holder {
			return false
		}
	}
	for i := c.Note; i > 0; i = t.hops[i].before {
		if t.hops[i].from == peer {
			return false
		}
	}
	return true
}

func (r *maxProp) Transferred(sent, received dtn.Copy) {
	if received.Holder == sent.To {
		r.nodes[sent.Holder].acknowledged[sent.Slot/64] |= 1 << (sent.Slot % 64)
		r.nodes[sent.To].acknowledged[sent.Slot/64] |= 1 << (sent.Slot % 64)
		r.network.Remove(sent)
		return
	}
	t := r.travels.Of(sent.Message)
	index := int32(len(t.hops))
	t.hops = append(t.hops, hop{sent.Holder, received.Holder, sent.Note, t.latest[received.Holder]})
	t.latest[received.Holder] = index
	r.network.SetNote(received, index)
}

func (r *maxProp) Met(a, b int32) {
	r.paths.meet(a, b)
	known := r.nodes[a].acknowledged
	for i, word := range r.nodes[b].acknowledged {
		known[i] |= word
	}
	copy(r.nodes[b].acknowledged, known)
	for _, node := range [...]int32{a, b} {
		for c := range r.network.Copies(node) {
			if known[c.Slot/64]&(1<<(c.Slot%64)) != 0 && !r.network.IsSending(c) {
				r.network.Remove(c)
			}
		}
	}
}

func (r *maxProp) Parted(a, b int32, bytes int64) {
	for _, node := range [...]int32{a, b} {
		n := &r.nodes[node]
		if len(n.contacts) == recentContacts {
			n.contacts = slices.Delete(n.contacts, 0, 1)
		}
		n.contacts = append(n.contacts, bytes)
		r.setThreshold(node)
	}
}

func (r *maxProp) BufferChanged(c dtn.Copy, entered bool) {
	n := &r.nodes[c.Holder]
	for len(n.bytesByHops) <= int(c.Hops) {
		n.bytesByHops = append(n.bytesByHops, 0)
	}
	if entered {
		n.bytesByHops[c.Hops] += c.Bytes
	} else {
		n.bytesByHops[c.Hops] -= c.Bytes
	}
	r.setThreshold(c.Holder)
}

// setThreshold gives a head start to as many bytes as a usual contact carries, or fewer if that is most of the buffer.
func (r *maxProp) setThreshold(node int32) {
	n := &r.nodes[node]
	var sum, used int64
	for _, bytes := range n.contacts {
		sum += bytes
		used += min(bytes, 1)
	}
	usual := sum / max(used, 1)
	threshold := int32(0)
	left := min(usual, r.network.Buffer(node)-usual)
	for hops := 0; hops < len(n.bytesByHops) && left > 0; hops++ {
		if n.bytesByHops[hops] > 0 {
			left -= n.bytesByHops[hops]
			threshold = int32(hops) + 1
		}
	}
	if threshold != n.threshold {
		n.threshold = threshold
		r.network.Reconsider(node)
	}
}

func (r *maxProp) SendRank(c dtn.Copy, peer int32) float64 {
	if c.Hops < r.nodes[c.Holder].threshold {
		return float64(c.Hops)
	}
	return costlyRank + r.paths.cost(c.Holder, peer, c.To) + float64(float64(c.Hops)*hopWeight)
}

func (r *maxProp) DropRank(c dtn.Copy) float64 { return -r.SendRank(c, c.Holder) }
