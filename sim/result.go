package sim

import (
	"math"

	"manet/energy"
	"manet/field"
	"manet/figure"
	"manet/mac"
	"manet/packet"
	"manet/plane"
)

// Result is what a run measured. Times are in ticks. A figure for which there
// is no data, such as the variance of one packet, is NaN.
type Result struct {
	Seed uint64
	// Partial is set if the run was stopped before its end.
	Partial bool
	// EndTime is the tick of the last delivery or drop, 0 if there is none, or the
	// tick at which the run was cut short.
	EndTime int64
	Total   Total
	// Flows has every flow: those of a classic run in order of source.
	Flows []FlowResult
	// Receivers and Mules have every router of their role, in order of ID.
	Receivers []ReceiverResult
	Mules     []MuleResult
	// Nodes has every node of a network, in order of ID, in place of those two.
	Nodes []NodeResult
	// Links has every link that was used, in order of its routers, if the
	// scenario is [Scenario.Imperfect].
	Links []LinkResult
}

// Drops counts dropped packets by their cause. It is nil if there are none.
type Drops map[packet.Cause]int64

// Sum returns the number of dropped packets.
func (d Drops) Sum() (n int64) {
	for _, count := range d {
		n += count
	}
	return n
}

// Counts says what became of some packets. Sent is Delivered plus Dropped plus InFlight.
type Counts struct {
	Sent, Delivered, InFlight int64
	Dropped                   Drops
	// OutOfOrder counts those delivered after a later packet of their flow. Only
	// a run that is [Scenario.Imperfect] counts them.
	OutOfOrder int64
}

// Delay describes the delays of delivered packets: arrival less creation.
type Delay struct {
	Mean float64
	// Variance is the sample variance.
	Variance float64
	Min, Max float64
	// Jitter is the mean absolute difference between the delays of packets of
	// one flow that arrived one after the other.
	Jitter float64
}

// Total is the figures of all flows together.
type Total struct {
	Counts
	Delay Delay
	// Median, P95 and P99 are percentiles of delay by nearest rank.
	Median, P95, P99 float64
	Parts            Parts
	Carriage
	Overhead Overhead
	Energy   Energy
	// Bands has what became of a network's beacons, by distance.
	Bands []Band
	// Counted has the figures of a network's models, such as a protocol's route requests.
	Counted []figure.Figure
	// LinksOverTarget counts the links with [LinkResult.OverTarget].
	LinksOverTarget int
}

// Count returns the figure of a model by its name, or NaN if there is none.
func (t *Total) Count(name string) float64 {
	for _, f := range t.Counted {
		if f.Name == name {
			return f.Value
		}
	}
	return math.NaN()
}

// Parts is where the mean delay went. They add up to it.
type Parts struct {
	// Route is being held by a network's protocol, as while it looks for a route. Channel is being first
	// in the queue of a shared channel: backing off, and the frames round the data. ARP's wait is in it too.
	Route, Channel float64
	// Queueing is waiting for a radio, and Carrying for the next router to come within range.
	Queueing, Carrying        float64
	Transmission, Propagation float64
	// Link is what the links' delay and jitter added. Symmetric jitter can make it negative.
	Link float64
}

// FlowResult is the figures of one flow.
type FlowResult struct {
	Source, Receiver int
	Counts
	Delay Delay
	// Median is within 1% of the median delay. Like Carriage, it is only for a network.
	Median float64
	Carriage
	Transfer
}

// Transfer is the figures of a flow with a transport, such as TCP. They are NaN for any other flow of a network.
type Transfer struct {
	// Goodput is as Throughput, but of the messages that arrived with all before them.
	Goodput, Retransmissions, RoundTripTime float64
}

// Carriage is what a network did for the packets that it delivered.
type Carriage struct {
	MeanHops float64
	// Throughput is their bits over the seconds from the flow's start to its stop or the run's end.
	// That of all flows is their sum.
	Throughput float64
}

// Overhead is what it took a network to find routes.
type Overhead struct {
	// Transmissions counts control packets, at each hop.
	Transmissions int64
	// Bytes is theirs, with their IP headers.
	Bytes int64
	// Duplicates counts the copies that reached their destination after another.
	Duplicates int64
	// ExtraHops is the mean hops of a delivered packet over the fewest possible as it
	// arrived, for a sample of the packets.
	ExtraHops float64
}

// Energy is what the radios of a network used. It is zero unless the network counts that.
type Energy struct {
	// Mean is the joules of a node, and PerBit those of all nodes for each bit delivered.
	Mean, PerBit float64
	// FirstDeath is the second at which the first battery was spent. Alive counts the nodes whose own was not.
	FirstDeath float64
	Alive      int
}

// NodeResult is where a node ended and how busy it was.
type NodeResult struct {
	ID     int
	Place  plane.Point
	Height float64
	// Absent says that it was not there at the end. Its place and height are then NaN.
	Absent bool
	mac.Load
	// Energy is zero unless the network counts it.
	Energy energy.Use
}

// Locate notes where the node of an index is at a time.
func (r *NodeResult) Locate(p *plane.Plane, node int32, seconds float64) {
	at := p.Position(node, seconds)
	r.Place, r.Height, r.Absent = at.Point, at.Z, !p.Present(node, seconds)
	if r.Absent {
		r.Place, r.Height = plane.Point{X: math.NaN(), Y: math.NaN()}, math.NaN()
	}
}

// ReceiverResult is the figures of all flows to one receiver.
type ReceiverResult struct {
	ID        int
	Delivered int64
	Delay     Delay
}

// MuleResult is where a mule ended and how busy it was.
type MuleResult struct {
	ID    int
	Place field.Place
	// Forwarded counts its transmissions, retries too.
	Forwarded int64
	// MaxQueue is the most packets that it left waiting at the end of a tick.
	MaxQueue int64
}

// LinkResult is what one link carried.
type LinkResult struct {
	From, To int
	// Sent counts the transmissions, retries too, that were within range, and Lost those that were lost.
	Sent, Lost int64
	// Jitter is the mean absolute difference between the link delays (propagation
	// plus added delay) of consecutive packets that got through, in order of sending.
	Jitter float64
	// MovementJitter is the same for propagation alone. OverTarget says that it
	// exceeds the jitter that the link was to steer to.
	MovementJitter float64
	OverTarget     bool
}
