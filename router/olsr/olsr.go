// Package olsr is OLSR, the link state routing of RFC 3626. Where the RFC leaves a choice it takes ns-3's.
// docs/olsr.md lists those choices, and what of the RFC is left out.
//
// Three things make it quick. What a message lists never changes, so its receivers share it. No tuple has a timer:
// it counts while its time is later than now. Relays and routes are worked out only when they are needed.
package olsr

import (
	"fmt"

	"manet/chance"
	"manet/figure"
	"manet/packet"
	"manet/router"
	"manet/router/internal/nodeset"
	"manet/router/internal/tables"
)

// MaxNodes is the most nodes of a run. Each has entries for every other, which then take about 600 MB in all.
// There may be more if they come and go, as a node has its tables only while it is in play.
const MaxNodes = 4000

// OLSR is the protocol of all the nodes of a network.
type OLSR struct {
	network router.Network
	options Options
	nodes   []node
	headers packet.Column[header]

	// These are scratch space.
	draftHello    *hello
	selectors     nodeset.Set
	relaySelector relaySelector

	hellos, tcs, forwards *figure.Counter
}

type node struct {
	id int32
	// links is the link set, oldest first. linkTo has the same by neighbour, and nil for other nodes.
	links  []*link
	linkTo []*link
	// topology is the topology set, by originator.
	topology []topologyTuple
	routes   routingTable

	// lastHello and advertised are what it last said. twoHopsChanged says that the relays in that may be out of date.
	lastHello      *hello
	advertised     *advertisement
	twoHopsChanged bool

	// outbox has the messages that wait for a call of flush, which is made once so that no timer allocates.
	outbox []message
	flush  func()
	random chance.Draws
}

// New returns the protocol of a network.
func New(network router.Network, options Options) *OLSR {
	if err := options.complete(); err != nil {
		network.Fail(err)
	}
	if err := tables.Check(network, MaxNodes); err != nil {
		network.Fail(fmt.Errorf("OLSR %w", err))
	}
	count := network.Routers()
	o := &OLSR{
		network: network, options: options, nodes: make([]node, count),
		draftHello:    newHello(count),
		selectors:     nodeset.New(count),
		relaySelector: newRelaySelector(count),
		hellos:        network.Counter(helloMessages),
		tcs:           network.Counter(tcMessages),
		forwards:      network.Counter(tcForwards),
	}
	o.every(options.HelloInterval, o.sendHello)
	o.every(options.TCInterval, o.sendTC)
	return o
}

// node returns that of a router, which is set up when it is first needed.
func (o *OLSR) node(id int32) *node {
	if o.nodes[id].linkTo == nil {
		o.setUp(id)
	}
	return &o.nodes[id]
}

func (o *OLSR) setUp(id int32) {
	n, count := &o.nodes[id], len(o.nodes)
	*n = node{
		id:         id,
		linkTo:     make([]*link, count),
		topology:   make([]topologyTuple, count),
		lastHello:  newHello(count),
		advertised: &advertisement{},
		flush:      func() { o.flush(n) },
		random:     o.network.Random(chance.BroadcastJitter, uint64(id)),
	}
}

// every has the nodes that are there do something now, and after each interval.
// Only jitter keeps their packets apart.
func (o *OLSR) every(interval int64, do func(n *node, now int64)) {
	now := o.network.Now()
	for id := range int32(len(o.nodes)) {
		switch o.network.Away(id) {
		case 0:
			do(o.node(id), now)
		case router.ForGood:
			o.nodes[id] = node{}
		}
	}
	o.network.After(interval, func() { o.every(interval, do) })
}

// Overhears implements [router.Overhearer].
func (*OLSR) Overhears() bool { return false }

// Send implements [router.Protocol].
func (o *OLSR) Send(p *packet.Journey, source, destination int32) {
	o.headers.Of(p).destination = destination
	p.Size += router.IPHeaderBytes + udpBytes
	o.Receive(p, source)
}

// Receive implements [router.Protocol]. Only data is addressed to one neighbour, and it never waits for a route.
func (o *OLSR) Receive(p *packet.Journey, at int32) {
	switch destination := o.headers.Of(p).destination; {
	case p.Expired:
		o.network.Drop(p, at, packet.Expired)
	case at == destination:
		o.network.Deliver(p)
	case int(p.Hops) >= o.options.HopLimit:
		o.network.Drop(p, at, router.HopLimit)
	default:
		o.forward(p, at, destination)
	}
}

func (o *OLSR) forward(p *packet.Journey, at, destination int32) {
	next, found := o.node(at).nextHop(destination, o.network.Now())
	if !found {
		o.network.Drop(p, at, packet.NoRoute)
		return
	}
	o.network.Transmit(p, at, next)
}

// Hear implements [router.Protocol]. It is the packet processing of section 3.4.
func (o *OLSR) Hear(p *packet.Journey, at, from int32) {
	n, now := o.node(at), o.network.Now()
	for _, m := range o.headers.Of(p).messages {
		switch {
		case m.hello != nil:
			n.processHello(m.hello, from, now, o.options.neighbourHoldTime())
		case !m.tc.seenBy.Has(at):
			o.hearTC(n, m, from, now)
		}
	}
}

// LinkBroke implements [router.Protocol]. The packet is lost, and the link stays until its hellos are missed.
func (o *OLSR) LinkBroke(p *packet.Journey, at, _ int32, cause packet.Cause) {
	switch {
	case p == nil:
	case p.Expired:
		o.network.Drop(p, at, packet.Expired)
	default:
		o.network.Drop(p, at, cause)
	}
}
