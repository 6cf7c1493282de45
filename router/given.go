package router

import "manet/packet"

// Given is source routing on routes that the user gave.
type Given struct {
	Network Network
	// Routes has the route of each flow.
	Routes [][]int32
}

// Send implements [Protocol].
func (g *Given) Send(p *packet.Journey, source, _ int32) { g.Receive(p, source, packet.Nobody) }

// Receive implements [Protocol].
func (g *Given) Receive(p *packet.Journey, _, _ int32) { Follow(g.Network, p, g.Routes[p.Flow]) }

// Follow passes a packet to the next router of the route that it set out on, or delivers it.
func Follow(n Network, p *packet.Journey, route []int32) {
	if rest := route[p.Hops:]; len(rest) > 1 {
		n.Transmit(p, rest[0], rest[1])
	} else {
		n.Deliver(p, rest[0])
	}
}
