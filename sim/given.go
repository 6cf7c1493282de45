package sim

import (
	"manet/mac"
	"manet/packet"
)

// given is source routing on the routes of a classic run, which the ideal
// medium follows by itself.
type given struct {
	fixed
	ideal     *mac.Ideal
	firstHops []uint32 // by flow
}

func newGiven(t *tracker, medium *mac.Ideal) *given {
	g := &given{fixed: fixed{t}, ideal: medium, firstHops: make([]uint32, len(t.flows))}
	for i := range t.flows {
		g.firstHops[i] = medium.AddRoute(i, t.flows[i].route)
	}
	return g
}

// Send implements router.Protocol.
func (g *given) Send(p *packet.Journey, _, _ int32) { g.ideal.Send(p, g.firstHops[p.Flow]) }

// Receive implements router.Protocol.
func (g *given) Receive(p *packet.Journey, _ int32) { g.Deliver(p) }
