package sim

import (
	"cmp"
	"slices"

	"manet/contact"
	"manet/energy"
	"manet/figure"
	"manet/mac"
	"manet/packet"
	"manet/plane"
	"manet/radio"
	"manet/router"
	"manet/traffic"
	"manet/units"
)

// TicksPerSecond makes a tick of a [Network] a nanosecond.
const TicksPerSecond = units.Second

// Seconds converts the ticks of a [Network].
func Seconds(ticks int64) float64 { return float64(ticks) / TicksPerSecond }

// Network is any network, in metres, seconds and bytes. In its [Scenario], Range
// and Duration are required, and Queue applies to every node.
type Network struct {
	Movement plane.Movement
	// Contacts, if set, says who can reach whom, and the movement is only for drawing. See [Network.UseContacts].
	Contacts *contact.Trace
	// Groups, if any, share all the nodes out among them, in order.
	Groups []Group
	Flows  []NetworkFlow
	// RandomFlows and RandomMessages add flows to those.
	RandomFlows    RandomFlows
	RandomMessages RandomMessages
	// WarmUp is the tick before which nothing counts. A message counts if it is made then or later.
	WarmUp int64
	// Bitrate is in bits a second.
	Bitrate float64
	// Protocol makes the routing protocol, such as dsr.Options{}.Protocol. With none, Routing finds the routes.
	Protocol func(router.Network) router.Protocol
	Routing  Routing
	// Carrier, if set, takes the place of those two, and of the MAC.
	Carrier *Carrier
	// MAC is the way to share the air.
	MAC mac.Model
	// Radio and Energy are for a MAC that is not the ideal one.
	Radio  radio.Settings
	Energy energy.Settings
	// Patterns has traffic models of your own, beside the three that are built in.
	Patterns map[Pattern]traffic.Pattern
	// CheckSettings, if set, reports what is wrong with the settings that a flow has for its pattern.
	CheckSettings func(Pattern, map[string]string) error
	// Metrics and Causes declare what the models count, and the protocol's own causes of drops. Every metric is
	// then in the result, in this order, and the use of any other is an error. If Metrics is nil, any may be used.
	Metrics []figure.Metric
	Causes  []packet.Cause
}

// Group is some nodes of a network, with what they have of their own. What is 0 is as in the scenario.
type Group struct {
	Name  string
	Nodes int
	Queue int64
	// These need a [Carrier]. A contact has the smaller range and the slower rate of its two nodes.
	Range, Bitrate float64
	Buffer         int64
}

// ofEachNode returns, by index, what each node's group has, or else the usual.
func ofEachNode[T comparable](n *Network, usual T, of func(Group) T) (values []T) {
	if len(n.Groups) == 0 {
		return slices.Repeat([]T{usual}, len(n.Movement.IDs()))
	}
	for _, g := range n.Groups {
		values = append(values, slices.Repeat([]T{cmp.Or(of(g), usual)}, g.Nodes)...)
	}
	return values
}

// queues returns each node's own, or nil if all have the scenario's.
func (s *Scenario) queues() []int64 {
	if len(s.Network.Groups) == 0 {
		return nil
	}
	queues := ofEachNode(s.Network, s.queue(), func(g Group) int64 { return g.Queue })
	for i := range queues {
		queues[i] = max(queues[i], 0)
	}
	return queues
}

// Values of [Network.MAC].
var (
	// Ideal has a hop take its bytes over the bit rate, and disturb no other. It is the zero value.
	Ideal mac.Model
	// CSMA is 802.11 on one shared channel, with its default settings.
	CSMA mac.Model = mac.DCF{}
)

// Routing is a way to find routes with no protocol, and at no cost.
type Routing uint8

// The ways.
const (
	// Given finds none, so every flow needs its own.
	Given Routing = iota
	// Shortest hands a source the route of fewest hops at that moment.
	Shortest
)

// CountsEnergy reports whether the result has that of each node.
func (n *Network) CountsEnergy() bool { return n.Energy != energy.Settings{} }

func (n *Network) findsRoutes() bool {
	return n.Protocol != nil || n.Routing != Given || n.Carrier != nil
}

// ClassicCauses returns the causes for which a classic run drops packets.
func ClassicCauses() []packet.Cause {
	return []packet.Cause{packet.Loss, packet.QueueFull, packet.OutOfRange, packet.Expired}
}

// NetworkCauses returns those for which any network may.
func NetworkCauses() []packet.Cause {
	return append(ClassicCauses(), packet.NoRoute, packet.RetryLimit, packet.Unresolved)
}

// Pattern names a traffic model. The zero value stands for CBR.
type Pattern string

// The patterns of package traffic.
const (
	CBR      Pattern = "cbr"
	Jittered Pattern = "jittered"
	Poisson  Pattern = "poisson"
)

// TCP is the name of the pattern of package traffic/tcp, which goes by no interval.
const TCP Pattern = "tcp"

// All as the To of a flow makes its messages beacons: each is broadcast once, to whoever hears it.
// As its From, it stands for such a flow from every other node, each starting at a random time within one interval.
const All = packet.Nobody

// pattern returns the traffic model of a name, or nil.
func (n *Network) pattern(name Pattern) traffic.Pattern {
	if own := n.Patterns[name]; own != nil {
		return own
	}
	switch name {
	case "", CBR:
		return traffic.CBR
	case Jittered:
		return traffic.Jittered
	case Poisson:
		return traffic.Poisson
	}
	return nil
}

// NetworkFlow is the packets from one node to another. Nodes go by their numbers.
type NetworkFlow struct {
	From, To int32
	// Start is the tick of the first packet or, for Poisson, that at which the first gap begins.
	// Interval is the mean ticks between packets.
	Start, Interval int64
	Bytes           int64
	// The flow ends before the tick Stop, after Count packets, or with the run. 0 means no limit.
	Stop, Count int64
	Pattern     Pattern
	// Route, if given, lists the nodes from From to To.
	Route []int32
	// Piece is the place, from 0, among neighbouring flows that carry the pieces of one larger message.
	// They draw the same gaps, so the pieces leave together.
	Piece uint32
	// Settings has those of its pattern that are its own, as text by their names.
	Settings map[string]string
}
