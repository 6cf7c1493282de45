package routers

import "manet/dtn"

// FirstContact hands the only copy of a message to the first neighbour
// that has never had it (Jain, Fall and Patra, 2004).
func FirstContact(network dtn.Network) dtn.Router { return &firstContact{network: network} }

type firstContact struct {
	dtn.Basic
	network dtn.Network
	visited dtn.ByMessage[map[int32]bool]
}

func (r *firstContact) Created(c dtn.Copy) { *r.visited.Of(c.Message) = map[int32]bool{c.Holder: true} }

func (r *firstContact) Forwards(c dtn.Copy, peer int32) bool {
	return !(*r.visited.Of(c.Message))[peer]
}

func (r *firstContact) Transferred(sent, received dtn.Copy) {
	(*r.visited.Of(sent.Message))[received.Holder] = true
	r.network.Remove(sent)
}
