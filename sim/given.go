package sim

import "manet/packet"

// given is source routing on the routes that the scenario gives, which the ideal
// medium follows by itself.
type given struct {
	*tracker
	firstHops []uint32 // by flow
}

func newGiven(t *tracker) *given {
	g := &given{tracker: t, firstHops: make([]uint32, len(t.flows))}
	for i := range t.flows {
		g.firstHops[i] = t.medium.AddRoute(i, t.flows[i].Route)
	}
	return g
}

// Send implements router.Protocol.
func (g *given) Send(p *packet.Journey, _, _ int32) { g.medium.Send(p, g.firstHops[p.Flow]) }

// Receive implements router.Protocol.
func (g *given) Receive(p *packet.Journey, _ int32) { g.Deliver(p) }
