package dsr

import "slices"

// The RFC leaves open when a flow counts as set up. These are ns-2's rules.
const (
	establishingPackets = 3
	advertisingPeriod   = 5 * second
)

// flow is a source's route to one destination, which the nodes on it remember
// (RFC 4728, section 3.5). They are taken never to forget it.
type flow struct {
	route      []int32
	packets    int
	advertised int64
}

// implies reports whether a source may leave its route out of a packet that it sends now.
func (d *DSR) implies(route []int32) bool {
	n, destination, now := &d.nodes[route[0]], route[len(route)-1], d.network.Now()
	f := n.flows[destination]
	if f == nil {
		if f = new(flow); n.flows == nil {
			n.flows = map[int32]*flow{}
		}
		n.flows[destination] = f
	}
	if !slices.Equal(f.route, route) {
		*f = flow{route: route}
	}
	if f.packets++; f.packets > establishingPackets && now-f.advertised <= advertisingPeriod {
		return true
	}
	f.advertised = now
	return false
}
