package dsr

import (
	"slices"

	"manet/packet"
)

// report is something that a node has told a source, about one of its neighbours.
type report struct {
	source, neighbour int32
	when              int64
}

// LinkBroke implements [router.Protocol].
func (d *DSR) LinkBroke(p *packet.Journey, at, to int32, cause packet.Cause) {
	n, broken := &d.nodes[at], brokenLink{at, to}
	if n.cache.cut(at, broken); p == nil {
		return
	}
	h := d.headers.Of(p)
	source, destination := h.route[0], h.route[len(h.route)-1]
	// Packets that come back together need only one error for each source.
	if r := (report{source, to, d.network.Now()}); h.at > 0 && r != n.reported {
		n.reported = r
		d.Errors++
		d.sendControl(header{kind: routeError, route: reversed(h.route[:h.at+1]), broken: &broken})
	}
	switch {
	case p.Expired || crosses(h.found, broken):
		d.network.Drop(p, at, cause)
	case h.kind == data && h.at == 0 && h.salvages == 0:
		d.originate(p, at, destination)
	case d.does(Salvaging) && h.salvages < maxSalvageCount:
		h.salvages++
		d.Salvaged++
		d.originate(p, at, destination)
	default:
		d.network.Drop(p, at, cause)
	}
}

func crosses(route []int32, l brokenLink) bool {
	end := slices.Index(route, l.to)
	return end > 0 && route[end-1] == l.from
}

// shorten tells a packet's source that a node, with the rest of the route, can be
// reached from the one that it has just overheard.
func (d *DSR) shorten(h *header, at int32, rest []int32) {
	n, r := &d.nodes[at], report{h.route[0], h.route[h.at], d.network.Now()}
	n.shortened = slices.DeleteFunc(n.shortened, func(old report) bool { return r.when-old.when > gratReplyHoldoff })
	if slices.ContainsFunc(n.shortened, func(old report) bool { return old.source == r.source && old.neighbour == r.neighbour }) {
		return
	}
	n.shortened = append(n.shortened, r)
	found := slices.Concat(h.route[:h.at+1], rest)
	d.Replies++
	d.sendControl(header{kind: reply, route: reversed(found[:h.at+2]), found: found})
}
