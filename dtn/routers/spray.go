package routers

import (
	"errors"

	"manet/dtn"
)

// Spray is spray and wait (Spyropoulos, Psounis and Raghavendra, 2005). A message
// starts with so many copies to give away, and a node that is down to one waits for the destination.
type Spray struct {
	Copies int32
	// Binary has a node give away half of its copies. Without it, the source gives one at a time.
	Binary bool
}

// Router makes that of a run.
func (s Spray) Router(network dtn.Network) dtn.Router {
	if s.Copies < 1 {
		network.Fail(errors.New("spray and wait needs at least 1 copy"))
	}
	return spray{Spray: s, network: network}
}

// spray keeps, in the note of a copy, how many that stands for.
type spray struct {
	dtn.Basic
	Spray
	network dtn.Network
}

func (r spray) Created(c dtn.Copy) { r.network.SetNote(c, r.Copies) }

func (spray) Forwards(c dtn.Copy, _ int32) bool { return c.Note > 1 }

func (r spray) Transferred(sent, received dtn.Copy) {
	given := int32(1)
	if r.Binary {
		given = sent.Note / 2
	}
	r.network.SetNote(received, given)
	r.network.SetNote(sent, sent.Note-given)
}
