package sim

import (
	"cmp"
	"errors"
	"slices"

	"manet/chance"
	"manet/eventlist"
	"manet/packet"
	"manet/stats"
	"manet/traffic"
)

// flowMedianBits keeps each flow's histogram small, and its median within 0.8%.
const flowMedianBits = 7

// flowSource is a flow of a network as its traffic model sees it, with the figures that only such a flow has.
type flowSource struct {
	services
	spec   *NetworkFlow
	index  uint32
	key    chance.Key
	source traffic.Source // nil for messages from outside

	connection *connection // nil unless the source is a transport
	// These are of the messages delivered.
	delays stats.Histogram
	hops   int64
	bytes  float64
}

// origin is what a message was as it was made, and what one copy of it has waited for since.
type origin struct {
	number, bytes          int64
	tag                    any // of one from outside
	routeWait, channelWait int64
}

func (n *networkRun) startFlows() {
	sc, network := &n.scenario, n.scenario.Network
	specs := sc.allFlows(n.ids)
	n.flows = make([]flow, len(specs))
	for i := range specs {
		f := n.makeFlow(uint32(i), &specs[i])
		f.key = chance.NewKey(sc.Seed, chance.FlowGaps, uint64(i)-uint64(f.spec.Piece))
		f.source = network.pattern(f.spec.Pattern)(f)
		if f.source == nil {
			f.misuse("New", "it returned no source")
		}
		if transport, ok := f.source.(traffic.Transport); ok {
			if sc.TTL != 0 || f.spec.To == All || network.Carrier != nil {
				f.Fail(errors.New("a transport sends a message until it arrives, so it takes no ttl, carrier or flow to all"))
			}
			n.connectBack(f, transport)
		}
		f.wakeAt(f.spec.Start)
	}
}

func (n *networkRun) makeFlow(index uint32, spec *NetworkFlow) *flowSource {
	source := &flowSource{services: services{n}, spec: spec, index: index, delays: stats.NewHistogram(flowMedianBits)}
	f := &n.flows[index]
	*f = flow{source: n.index(spec.From), destination: n.index(spec.To), network: source}
	for _, id := range spec.Route {
		f.route = append(f.route, n.index(id))
	}
	return source
}

// wakeFlows takes the flows that are due in their order. An event with a tag is a message from outside.
func (n *networkRun) wakeFlows() {
	due := n.events.Take(eventlist.SenderInit)
	if len(due) > 1 {
		slices.Sort(due)
	}
	for _, e := range due {
		f := n.flows[e.Hop()].network
		if e.Tag() != 0 {
			m := n.outside.claim(e.Tag())
			f.send(m.Bytes, m.Tag)
			continue
		}
		if f.connection != nil {
			f.connection.waking = false
		}
		wait := f.source.Wake()
		switch {
		case wait == traffic.Never:
		case wait < 1:
			f.misuse("Wake", "it returned %d, and a wait is at least 1 or else traffic.Never", wait)
		default:
			f.wakeAt(n.events.Now() + min(wait, MaxNetworkTicks))
		}
	}
}

// sendsAt reports whether the flow may make a message at a tick.
func (f *flowSource) sendsAt(tick int64) bool {
	end := f.run.scenario.Duration
	withinCount := f.spec.Count == 0 || f.run.flows[f.index].made < f.spec.Count
	return tick < min(cmp.Or(f.spec.Stop, end), end) && withinCount
}

func (f *flowSource) wakeAt(tick int64) {
	tick = f.skipAbsences(tick)
	if f.sendsAt(tick) {
		f.run.events.Schedule(tick, eventlist.SenderInit, packet.New(f.index, 0))
	}
}

// skipAbsences puts a tick off by whole intervals, until both ends of the flow are there.
func (f *flowSource) skipAbsences(tick int64) int64 {
	for ends := &f.run.flows[f.index]; f.run.absent != nil && f.sendsAt(tick); {
		together := f.run.together(ends.source, ends.farEnd(), tick)
		if together == tick || together == eventlist.Never {
			return together
		}
		interval := max(f.spec.Interval, 1)
		tick += (together - tick + interval - 1) / interval * interval
	}
	return tick
}

// farEnd returns the node that must be there with the source. For a beacon that is the source again.
func (f *flow) farEnd() int32 {
	if f.destination == All {
		return f.source
	}
	return f.destination
}

// Interval, Bytes, Settings, Uniform and Send implement traffic.Flow.
func (f *flowSource) Interval() int64         { return f.spec.Interval }
func (f *flowSource) Bytes() int64            { return f.spec.Bytes }
func (f *flowSource) Uniform(n int64) float64 { return f.key.Uniform(n) }

func (f *flowSource) Settings() map[string]string { return f.spec.Settings }

func (f *flowSource) Send(bytes int64) {
	if f.maySend("Send", bytes) {
		f.send(bytes, nil)
	}
}

// maySend reports whether a call of the source may make a message now.
func (f *flowSource) maySend(call string, bytes int64) bool {
	switch {
	case f.source == nil || f.Now() < f.spec.Start:
		f.misuse(call, "the flow has not started")
	case f.run.made == MaxPackets:
		f.misuse(call, "the run is at its limit of %d packets", int64(MaxPackets))
	}
	f.checkBytes(call, bytes)
	ends := &f.run.flows[f.index]
	return f.sendsAt(f.Now()) && !f.run.isAbsent(ends.source) && !f.run.isAbsent(ends.farEnd())
}

func (f *flowSource) send(bytes int64, tag any) { f.run.dispatch(f.make(bytes, tag)) }

func (f *flowSource) make(bytes int64, tag any) *packet.Journey {
	f.checkRoom()
	made := origin{number: f.run.flows[f.index].made, bytes: bytes, tag: tag}
	p := f.run.create(f.index, bytes)
	*f.run.origins.Of(p) = made
	return p
}

// dispatch starts a packet on its way from the source of its flow.
func (n *networkRun) dispatch(p *packet.Journey) {
	switch flow := &n.flows[p.Flow]; {
	case n.isAbsent(flow.source):
		n.Drop(p, flow.source, packet.Absent)
	case !n.meter.Alive(flow.source):
		n.Drop(p, flow.source, packet.Battery)
	case flow.destination == All:
		n.sendBeacon(p, flow.source)
	case n.carrying != nil:
		n.carrying.send(p, flow.source, flow.destination)
	default:
		n.routingOf(p).Send(p, flow.source, flow.destination)
	}
}

// settleMessage is the tracker's settle.
func (n *networkRun) settleMessage(p *packet.Journey, at int32, cause packet.Cause) {
	flow := &n.flows[p.Flow]
	made := n.origins.Of(p)
	now := n.events.Now()
	f := flow.network
	if cause == "" && n.counts(p) {
		f.delays.Record(now - p.Born)
		f.hops += int64(p.Hops)
		f.bytes += float64(made.bytes)
		n.parts.route.Add(made.routeWait)
		n.parts.channel.Add(made.channelWait)
		n.fixed.compareWithShortest(p)
	}
	if listener, ok := f.source.(traffic.Listener); ok && cause == "" {
		// Not at once, as the protocol is in the middle of a call.
		arrival := traffic.Arrival{Number: made.number, Delay: now - p.Born, Hops: int(p.Hops)}
		f.After(1, func() { listener.Arrived(arrival) })
	}
	if observe := n.scenario.Observe.Fate; observe != nil {
		observe(Fate{
			Tag: made.tag, From: n.id(flow.source), To: n.id(flow.destination), Bytes: made.bytes,
			Born: p.Born, End: now, At: n.id(at), Hops: int(p.Hops), Delivered: cause == "", Cause: cause,
		})
	}
}

// rate returns the bits of so many bytes, over the seconds from the flow's start to its stop or the run's end.
func (f *flowSource) rate(bytes float64, end int64) float64 {
	ticks := f.countedTicks(end)
	if ticks <= 0 {
		return 0
	}
	return 8 * bytes / Seconds(ticks)
}

// shareOfThroughput is the flow's part of the total. A single message has no rate, so it counts over the whole run.
func (f *flowSource) shareOfThroughput(end int64) float64 {
	if f.spec.Count != 1 || end <= f.run.warmUp {
		return f.rate(f.bytes, end)
	}
	return 8 * f.bytes / Seconds(end-f.run.warmUp)
}

// countedTicks returns how long the flow has run for since the warm-up. It is 0 or less if it has not.
func (f *flowSource) countedTicks(end int64) int64 {
	return min(cmp.Or(f.spec.Stop, end), end) - max(f.spec.Start, f.run.warmUp)
}
