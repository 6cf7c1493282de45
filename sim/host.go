package sim

import (
	"math"
	"slices"

	"manet/eventlist"
	"manet/figure"
	"manet/mac"
	"manet/packet"
	"manet/plane"
	"manet/router"
)

// protocolHost stands between a routing protocol and its network. It knows which packets the protocol
// holds, so that a call which would make a figure wrong is an error instead.
type protocolHost struct {
	services
	router.Protocol
	batches router.BatchHearer // the protocol again, if it is one
	custody packet.Column[custody]
	// hearing is the packet that the protocol is being shown, to which its link added hearingDelay.
	hearing      *packet.Journey
	hearingDelay int64
	causes       []packet.Cause // those that are known to be valid

	// kinds has those of control packets that have been made. The first is for those with no name.
	kinds    []controlKind
	controls uint32 // the control packets made
	// These count control packets at each hop.
	transmissions, bytes int64
}

type controlKind struct {
	name          string
	transmissions *figure.Counter
}

type custody struct {
	held bool
	// at is the router that holds it.
	at int32
	// kind is the place of a control packet's among the kinds.
	kind int32
	// since is when the protocol got it.
	since int64
	// The packet's hops and link delay as it was last transmitted, for the copies of those who hear it.
	hops      int32
	linkDelay int64
}

func (n *networkRun) startProtocol(start func(router.Network) router.Protocol) {
	h := &protocolHost{services: services{n}, causes: slices.Concat(NetworkCauses(), n.scenario.Network.Causes)}
	h.kinds = []controlKind{{"", new(figure.Counter)}}
	n.protocol = h
	h.Protocol = start(h)
	if h.Protocol == nil {
		h.misuse("New", "it returned no protocol")
	}
	h.batches, _ = h.Protocol.(router.BatchHearer)
	if choice, ok := h.Protocol.(router.Overhearer); !ok || choice.Overhears() {
		n.medium.Overhear()
	}
	n.events.Schedule(0, eventlist.Tick, 0) // it may have transmitted already
}

// give makes a packet the protocol's.
func (h *protocolHost) give(p *packet.Journey, at int32) *packet.Journey {
	c := h.custody.Of(p)
	c.held = true
	c.at = at
	p.Hop = uint32(at)
	c.since = h.Now()
	return p
}

// take makes sure that a packet is the protocol's, and that it no longer is.
func (h *protocolHost) take(call string, p *packet.Journey) *custody {
	c := h.held(call, p)
	c.held = false
	h.addWait(p, p)
	return c
}

// addWait counts the time for which the protocol has held a packet as a wait for a route, of it or of its copy.
func (h *protocolHost) addWait(held, of *packet.Journey) {
	if wait := h.Now() - h.custody.Of(held).since; wait > 0 && !held.IsControl() {
		h.run.origins.Of(of).routeWait += wait
	}
}

func (h *protocolHost) held(call string, p *packet.Journey) *custody {
	if !h.run.journeys.Holds(p) {
		h.misuse(call, "the packet is nil, or was not made by the network: use NewControl or Copy")
	}
	c := h.custody.Of(p)
	switch {
	case c.held:
	case p == h.hearing:
		h.misuse(call, "a packet that is only heard stays the medium's: use a Copy of it")
	default:
		h.misuse(call, "the protocol has already handed the packet on, with Transmit, Deliver or Drop")
	}
	return c
}

func (h *protocolHost) checkRouter(call string, router int32) {
	if router < 0 || int(router) >= h.Routers() {
		h.misuse(call, "there is no router %d: they are numbered from 0 to %d", router, h.Routers()-1)
	}
}

// Send, Receive and LinkBroke pass the calls of the run on to the protocol.
func (h *protocolHost) Send(p *packet.Journey, source, destination int32) {
	h.Protocol.Send(h.give(p, source), source, destination)
}

func (h *protocolHost) Receive(p *packet.Journey, at int32) { h.Protocol.Receive(h.give(p, at), at) }

func (h *protocolHost) LinkBroke(p *packet.Journey, at, to int32, cause packet.Cause) {
	if p != nil {
		h.give(p, at)
	}
	h.Protocol.LinkBroke(p, at, to, cause)
}

// hearAll shows the protocol a packet, to which its links added so many ticks, at each router that heard it.
func (h *protocolHost) hearAll(p *packet.Journey, hearers []int32, from int32, added int64) {
	h.hearing, h.hearingDelay = p, added
	if h.batches != nil {
		h.batches.HearAll(p, hearers, from)
	} else {
		for _, at := range hearers {
			h.Hear(p, at, from)
		}
	}
	h.hearing = nil
}

// What follows implements router.Network.

func (h *protocolHost) Routers() int { return len(h.run.ids) }

func (h *protocolHost) Away(id int32) int64 {
	h.checkRouter("Away", id)
	if !h.run.isAbsent(id) {
		return 0
	}
	if back := h.run.together(id, id, h.Now()); back != eventlist.Never {
		return back - h.Now()
	}
	return router.ForGood
}

func (h *protocolHost) MostInPlay() int {
	if h.run.absences == nil {
		return h.Routers()
	}
	return h.run.absences.MostInPlay()
}

func (h *protocolHost) Place(router int32) plane.Point {
	h.checkRouter("Place", router)
	if h.run.contacts != nil {
		h.misuse("Place", "the network is a trace of contacts, which has no places")
	}
	return h.run.plane.At(router, h.run.second)
}

func (h *protocolHost) Height(router int32) float64 {
	h.checkRouter("Height", router)
	return h.run.plane.Position(router, h.run.second).Z
}

func (h *protocolHost) Charge(router int32) float64 {
	h.checkRouter("Charge", router)
	return h.run.meter.Charge(router)
}

func (h *protocolHost) Power(router int32) float64 {
	h.checkRouter("Power", router)
	if radios, ok := h.run.medium.(mac.Radios); ok {
		return radios.Power(router)
	}
	return math.NaN()
}

func (h *protocolHost) NewControl(bytes int64) *packet.Journey { return h.NewControlOf("", bytes) }

func (h *protocolHost) NewControlOf(kind string, bytes int64) *packet.Journey {
	place := slices.IndexFunc(h.kinds, func(k controlKind) bool { return k.name == kind })
	if place < 0 {
		place = len(h.kinds)
		h.kinds = append(h.kinds, controlKind{kind, h.counter("NewControlOf", "Controls", kind, router.ControlMetric(kind))})
	}
	h.checkRoom()
	p := h.run.journeys.New()
	p.Born, p.Size = h.Now(), bytes
	p.Flow, p.Serial = packet.Control, h.controls
	h.controls++
	h.custody.Of(p).kind = int32(place)
	return h.give(p, packet.Nobody)
}

func (h *protocolHost) Copy(p *packet.Journey, at int32) *packet.Journey {
	h.checkRouter("Copy", at)
	h.checkRoom()
	heard := p != nil && p == h.hearing
	if !heard {
		h.held("Copy", p)
	}
	c := h.run.copy(p, at)
	if heard {
		c.Hops = h.custody.Of(p).hops + 1
		c.LinkDelay = h.custody.Of(p).linkDelay + h.hearingDelay
	}
	h.custody.Of(c).kind = h.custody.Of(p).kind
	if !p.IsControl() {
		*h.run.origins.Of(c) = *h.run.origins.Of(p)
	}
	if !heard {
		h.addWait(p, c)
	}
	return h.give(c, at)
}

func (h *protocolHost) Transmit(p *packet.Journey, from, to int32) {
	c := h.take("Transmit", p)
	h.checkBytes("Transmit", p.Size)
	h.checkRouter("Transmit", from)
	if to != router.Broadcast {
		h.checkRouter("Transmit", to)
	}
	if to == from {
		h.misuse("Transmit", "from and to are both %d", to)
	}
	if p.Expired {
		h.run.Drop(p, from, packet.Expired)
		return
	}
	if h.run.isAbsent(from) {
		h.run.Drop(p, from, packet.Absent)
		return
	}
	if !h.run.meter.Alive(from) {
		h.run.Drop(p, from, packet.Battery)
		return
	}
	if p.IsControl() {
		h.transmissions++
		h.bytes += p.Size
		h.kinds[c.kind].transmissions.Add(1)
	}
	c.hops, c.linkDelay = p.Hops, p.LinkDelay
	h.run.medium.Transmit(p, from, to)
}

func (h *protocolHost) Deliver(p *packet.Journey) {
	at := h.take("Deliver", p).at
	if !p.IsControl() && at != h.run.flows[p.Flow].destination {
		h.misuse("Deliver", "the packet is at router %d, not at its destination, %d", at, h.run.flows[p.Flow].destination)
	}
	h.run.deliver(p)
}

func (h *protocolHost) Drop(p *packet.Journey, at int32, cause packet.Cause) {
	h.take("Drop", p)
	h.checkRouter("Drop", at)
	switch {
	case slices.Contains(h.causes, cause):
	case h.run.scenario.Network.Metrics != nil:
		h.misuse("Drop", "%q is not among the model's Causes, so no report would have it", cause)
	case !figure.IsName(string(cause)):
		h.misuse("Drop", "the cause %q is not lower-case words joined by _", cause)
	default:
		h.causes = append(h.causes, cause)
	}
	h.run.Drop(p, at, cause)
}
