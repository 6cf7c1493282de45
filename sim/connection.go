package sim

import (
	"math"
	"slices"

	"manet/figure"
	"manet/packet"
	"manet/traffic"
)

// connection is what a flow keeps for a transport. Each message that is open has a copy at the source,
// so it counts once however often it is sent, and is in flight until it arrives.
type connection struct {
	traffic.Transport
	open   []*packet.Journey
	closed int64 // the number of the first of them
	// back is the index of the flow that carries the acknowledgements.
	back uint32
	// waking says that the source will be woken when both ends are there again.
	waking      bool
	lastArrival int64              // of a message
	before      traffic.Statistics // as the warm-up ended
}

// connectBack gives a flow of a transport its way back. That is a flow too, after all others and in no result.
func (n *networkRun) connectBack(f *flowSource, transport traffic.Transport) {
	spec := *f.spec
	spec.From, spec.To, spec.Route = spec.To, spec.From, slices.Clone(spec.Route)
	slices.Reverse(spec.Route)
	f.connection = &connection{Transport: transport, back: uint32(len(n.flows))}
	n.flows = append(n.flows, flow{})
	n.makeFlow(f.connection.back, &spec).connection = f.connection
	n.flows[f.connection.back].acknowledges = true
	n.arrive = n.tellTransport
}

func (f *flowSource) connected(call string) *connection {
	if f.connection == nil {
		f.misuse(call, "the source is no traffic.Transport, or is still being made")
	}
	return f.connection
}

// Open, Transmit, Close and Acknowledge implement traffic.Connection.
func (f *flowSource) Open(bytes int64) bool {
	c := f.connected("Open")
	if !f.maySend("Open", bytes) {
		if !c.waking && f.sendsAt(f.Now()) {
			c.waking = true
			f.wakeAt(f.Now() + 1)
		}
		return false
	}
	p := f.make(bytes, nil)
	p.Hop = math.MaxUint32 // at no router, so that it outlasts the source's absence
	c.open = append(c.open, p)
	return true
}

func (f *flowSource) Transmit(number, header int64) {
	c := f.connected("Transmit")
	if number < c.closed || number >= c.closed+int64(len(c.open)) {
		f.misuse("Transmit", "message %d is not open", number)
	}
	f.checkRoom()
	kept := c.open[number-c.closed]
	p := f.run.copy(kept, f.run.flows[f.index].source)
	*f.run.origins.Of(p) = *f.run.origins.Of(kept)
	p.Size += header
	f.checkBytes("Transmit", p.Size)
	f.run.dispatch(p)
}

func (f *flowSource) Close(below int64) {
	for c := f.connected("Close"); c.closed < below && len(c.open) > 0; c.closed++ {
		f.run.Drop(c.open[0], f.run.flows[f.index].source, packet.Loss) // which counts only if it never arrived
		c.open = c.open[1:]
	}
}

func (f *flowSource) Acknowledge(number, bytes int64) {
	back := f.run.flows[f.connected("Acknowledge").back]
	f.checkBytes("Acknowledge", bytes)
	f.checkRoom()
	p := f.run.journeys.New()
	p.Born, p.Size = f.Now(), bytes
	p.Flow, p.Serial, p.Hop = int32(back.network.index), f.run.acknowledgements, uint32(back.source)
	f.run.acknowledgements++
	*f.run.origins.Of(p) = origin{number: number}
	f.run.dispatch(p)
}

// tellTransport is the tracker's arrive. It waits a tick, as the protocol is in the middle of a call.
func (n *networkRun) tellTransport(p *packet.Journey) {
	f, number := &n.flows[p.Flow], n.origins.Of(p).number
	switch c := f.network.connection; {
	case c == nil:
	case f.acknowledges:
		f.network.After(1, func() { c.Acknowledged(number) })
	default:
		f.network.After(1, func() { c.receive(number, n.events.Now()-1) })
	}
}

// receive hands over a message that arrived at a tick. A duplicate does not make the transfer last longer.
func (c *connection) receive(number, tick int64) {
	before := c.Statistics().InOrder
	if c.Received(number); c.Statistics().InOrder > before {
		c.lastArrival = tick
	}
}

// statistics returns those since the warm-up.
func (c *connection) statistics() traffic.Statistics {
	now := c.Statistics()
	return traffic.Statistics{
		InOrder: now.InOrder - c.before.InOrder, Retransmissions: now.Retransmissions - c.before.Retransmissions,
		RoundTrips: now.RoundTrips - c.before.RoundTrips, Samples: now.Samples - c.before.Samples,
	}
}

// transfer returns the figures of a flow's transport, which are NaN if it has none.
func (f *flowSource) transfer(end int64) Transfer {
	if f.connection == nil {
		return Transfer{math.NaN(), math.NaN(), math.NaN()}
	}
	s := f.connection.statistics()
	return Transfer{
		Goodput: f.rate(float64(s.InOrder), f.transferEnd(end)), Retransmissions: float64(s.Retransmissions),
		RoundTripTime: float64(s.RoundTrips) / float64(s.Samples),
	}
}

// transferEnd returns the end of the run, or the arrival of a transfer's last segment if that is sooner.
func (f *flowSource) transferEnd(end int64) int64 {
	if f.spec.Count > 0 && f.connection.closed == f.spec.Count {
		return min(end, f.connection.lastArrival)
	}
	return end
}

// transferFigures returns those of all transports together, or none if there are none.
// One that has not started, or that ended in the warm-up, has no share to be fair about.
func (n *networkRun) transferFigures(end int64) []figure.Figure {
	if n.arrive == nil {
		return nil
	}
	var flows, goodput, squares, retransmissions, roundTrips, samples float64
	for f := range n.madeFlows {
		if source := f.network; source.connection != nil && source.countedTicks(source.transferEnd(end)) > 0 {
			own, s := source.transfer(end), source.connection.statistics()
			flows++
			goodput += own.Goodput
			squares += float64(own.Goodput * own.Goodput)
			retransmissions += own.Retransmissions
			roundTrips += Seconds(s.RoundTrips)
			samples += float64(s.Samples)
		}
	}
	return []figure.Figure{
		{Metric: traffic.Goodput, Value: goodput},
		{Metric: traffic.Retransmissions, Value: retransmissions},
		{Metric: traffic.RoundTripTime, Value: roundTrips / samples},
		{Metric: traffic.Fairness, Value: min(goodput*goodput/(flows*squares), 1)},
	}
}
