package sim

import (
	"errors"
	"math"
	"slices"

	"manet/energy"
	"manet/eventlist"
	"manet/figure"
	"manet/link"
	"manet/mac"
	"manet/packet"
	"manet/plane"
	"manet/router"
	"manet/stats"
)

// networkRun is a Network under way. It joins the traffic, the routing protocol, the medium and the movement.
type networkRun struct {
	tracker
	presence
	plane    *plane.Plane
	vicinity *plane.Vicinity
	contacts *contactSpace // in its place, for a trace
	carrying *carrying     // nil unless nodes store and carry
	timers   eventlist.Timers
	meter    *energy.Meter // nil if energy is not counted
	// fixed routes the flows that have a route, and all if there is no protocol.
	fixed    sourceRouting
	protocol *protocolHost
	outside  outside
	warming  bool
	second   float64 // that of the current tick
	// origins has what a message was as it was made.
	origins          packet.Column[origin]
	beacons          *beacons // nil if no flow has any
	acknowledgements uint32   // how many there have been
	work             int      // of this tick beyond that of the medium, in hops
}

func newNetworkRun(s *Simulation) (*networkRun, error) {
	sc, network := &s.scenario, s.scenario.Network
	s.ids = network.Movement.IDs()
	special := make(map[link.Pair]link.Settings, len(sc.Links))
	for pair, settings := range sc.Links {
		special[link.Pair{From: s.index(pair.From), To: s.index(pair.To)}] = settings
	}
	n := &networkRun{
		tracker: newTracker(s, special), presence: newPresence(network.Movement), plane: plane.New(network.Movement, sc.Seed),
	}
	n.settle = n.settleMessage
	n.warmUp = network.WarmUp
	n.warming = n.warmUp > 0
	if n.warming {
		n.events.Schedule(n.warmUp, eventlist.Tick, 0) // so that there is a tick then
	}
	n.fixed.run = n
	for _, m := range network.Metrics {
		n.counters.Of(m)
	}
	if network.Carrier != nil {
		n.startCarrying()
	} else if err := n.connect(); err != nil {
		return nil, err
	}
	if len(n.changes) > 0 && n.changes[0].Time == 0 {
		n.changePresence() // before a protocol can send
	} else {
		n.scheduleChange()
	}
	if network.Protocol != nil {
		n.startProtocol(network.Protocol)
	}
	n.startBeacons()
	n.startFlows()
	return n, nil
}

// connect gives the network its medium.
func (n *networkRun) connect() error {
	sc, network := &n.scenario, n.scenario.Network
	nodeRadio, sensing, _ := sc.sensing() // it has been checked
	var space mac.Space = n
	if network.Contacts != nil {
		n.contacts = newContactSpace(n)
		space = n.contacts
	} else if network.MAC != nil || network.findsRoutes() { // or else no node ever looks round
		n.vicinity = plane.NewVicinity(n.plane, sc.Range, sensing)
		n.vicinity.Foresee(Seconds(sc.Duration))
		// Crowding is refused before the costly radios are made.
		if err := n.vicinity.CheckCrowding(0); err != nil {
			return err
		}
	}
	world := n.world(space, n, 8*TicksPerSecond/network.Bitrate)
	world.Absent = n.absent
	if world.Trace != nil {
		world.Trace = n.emitWithKind
	}
	if network.MAC != nil {
		n.startMeter()
		world.Meter = n.meter
		setup := mac.Setup{Routers: len(n.ids), Queue: sc.queue(), Queues: sc.queues(), Seed: sc.Seed, Radio: nodeRadio}
		n.medium = network.MAC.New(world, setup)
		if _, switches := n.medium.(mac.Radios); !switches && (n.meter != nil || n.absent != nil) {
			return errors.New("this medium has no radios to switch off, so it takes neither energy nor absent nodes")
		}
		return nil
	}
	stationOf := make([]int32, len(n.ids))
	for i := range stationOf {
		stationOf[i] = int32(i)
	}
	settings := sc.idealSettings(stationOf, len(stationOf))
	settings.SquaredRange = plane.Squared(sc.Range)
	settings.Queues = sc.queues()
	settings.Expiring = settings.Expiring || n.absent != nil
	n.medium = mac.NewIdeal(world, settings)
	return nil
}

func (n *networkRun) tick() (work int, err error) {
	n.second = Seconds(n.events.Now())
	n.takeEvents()
	work = n.medium.StartTransmissions() + 1
	// Most ticks on a shared channel are the medium's alone, and need not go round the whole loop.
	for work < checkEvery && !n.Done() && n.events.SkipToWake(n.horizon) {
		n.second = Seconds(n.events.Now())
		n.medium.EndTransmissions()
		work += n.medium.StartTransmissions() + 1
	}
	work += n.work
	n.work = 0
	return work, n.checkInFlight(n.journeys.Len())
}

func (n *networkRun) takeEvents() {
	if n.warming && n.events.Now() >= n.warmUp {
		n.endWarmUp()
	}
	n.expire()
	n.changePresence()
	n.medium.EndTransmissions()
	n.wakeFlows()
	n.medium.EndPropagations()
	n.timers.Fire(&n.events)
}

// endWarmUp starts afresh all that is counted as it happens. Messages go by when they were made.
func (n *networkRun) endWarmUp() {
	n.warming = false
	n.counters.Reset()
	n.medium.ResetLoads()
	n.links.Restart()
	if n.meter != nil {
		n.meter.Restart()
	}
	for f := range n.madeFlows {
		if c := f.network.connection; c != nil {
			c.before = c.Statistics()
		}
	}
	if n.protocol != nil {
		n.protocol.transmissions, n.protocol.bytes = 0, 0
	}
}

// emitWithKind traces an event, with the kind of its control packet.
func (n *networkRun) emitWithKind(e packet.Event) {
	if p := e.Journey; p.IsControl() {
		e.Control = n.protocol.kinds[n.protocol.custody.Of(p).kind].name
	}
	n.emit(e)
}

func (s *Simulation) index(id int32) int32 {
	if id == All {
		return All
	}
	i, _ := slices.BinarySearch(s.ids, id)
	return int32(i)
}

// routingOf returns who decides a packet's way.
func (n *networkRun) routingOf(p *packet.Journey) router.Protocol {
	if n.protocol == nil || p != nil && !p.IsControl() && n.flows[p.Flow].route != nil {
		return &n.fixed
	}
	return n.protocol
}

// Departed implements mac.Host. A network's flows go by the clock.
func (*networkRun) Departed(*packet.Journey) {}

// Contended implements mac.Host.
func (n *networkRun) Contended(p *packet.Journey, ticks int64) {
	if !p.IsControl() {
		n.origins.Of(p).channelWait += ticks
	}
}

// Arrived implements mac.Host.
func (n *networkRun) Arrived(p *packet.Journey, at int32) {
	if n.isAbsent(at) { // it has left while the packet was on its way
		n.Drop(p, at, packet.Absent)
		return
	}
	n.routingOf(p).Receive(p, at)
}

// LinkBroke implements mac.Host.
func (n *networkRun) LinkBroke(p *packet.Journey, at, to int32, cause packet.Cause) {
	if !n.isAbsent(at) {
		n.routingOf(p).LinkBroke(p, at, to, cause)
	} else if p != nil {
		n.Drop(p, at, packet.Absent)
	}
}

// Hear implements mac.Host. Only a protocol overhears, and only it and beacons broadcast.
func (n *networkRun) Hear(p *packet.Journey, hearers []int32, from int32, added int64) {
	switch {
	case added > 0 && n.isAbsent(hearers[0]): // one whom a link has kept waiting comes alone
	case n.isBeacon(p):
		n.hearBeacon(p, hearers, added)
	case p.IsControl() || n.flows[p.Flow].route == nil:
		n.protocol.hearAll(p, hearers, from, added)
	}
}

// Measure implements mac.Space. Radio waves take under a microsecond over such
// ranges, so propagation is left out.
func (n *networkRun) Measure(reaches []mac.Reach) {
	t := n.second
	for i := range reaches {
		r := &reaches[i]
		r.SquaredLength = n.plane.SquaredDistance(r.From, r.To, t)
		r.Propagation = 0
	}
}

// Around implements mac.Space.
func (n *networkRun) Around(node int32) ([]plane.Nearby, *plane.Seating) {
	return n.vicinity.Around(node, n.second)
}

// Place implements mac.Space.
func (n *networkRun) Place(node int32) plane.Position { return n.plane.Position(node, n.second) }

// Places implements mac.Space.
func (n *networkRun) Places(places []plane.Position, members *[plane.GroupSize]int32, set uint64) []plane.Position {
	return n.plane.Places(places, members, set, n.second)
}

// NextChange implements mac.Space.
func (n *networkRun) NextChange(pair link.Pair, reach float64) int64 {
	tick := math.Ceil(n.plane.NextChange(pair.From, pair.To, reach, n.second) * TicksPerSecond)
	if tick > MaxNetworkTicks {
		return eventlist.Never
	}
	return max(int64(tick), n.events.Now()+1)
}

func (n *networkRun) router(id int32) RouterState {
	i, now := n.index(id), Seconds(n.Now())
	return RouterState{Place: n.plane.At(i, now), Waiting: n.medium.Waiting(i), Left: !n.absences.Present(i, now)}
}

func (n *networkRun) addTotals(r *Result, delivered *stats.Delays) {
	n.tracker.addTotals(r, delivered)
	t, hops := &r.Total, int64(0)
	for f := range n.madeFlows {
		hops += f.network.hops
		t.Throughput += f.network.shareOfThroughput(r.EndTime)
	}
	t.MeanHops = float64(hops) / float64(t.Delivered)
	t.Overhead = Overhead{ExtraHops: n.fixed.extraHops / n.fixed.sampled, Duplicates: n.duplicates}
	if n.protocol != nil {
		t.Overhead.Transmissions = n.protocol.transmissions
		t.Overhead.Bytes = n.protocol.bytes
	}
	moved := plane.Figures(n.scenario.Network.Movement, r.Seed, Seconds(r.EndTime))
	t.Energy = n.totalEnergy(r.EndTime)
	worked := slices.Concat(moved, n.transferFigures(r.EndTime), n.carrying.figures(r.EndTime), n.routedFigures())
	t.Counted = figure.Merge(n.counters.Figures(), worked)
	n.beacons.addTotals(t)
}

func (n *networkRun) addLists(r *Result) {
	i := 0
	for f := range n.madeFlows {
		result := &r.Flows[i]
		result.Median = f.network.delays.Percentile(50, &f.delays)
		result.MeanHops = float64(f.network.hops) / float64(result.Delivered)
		result.Throughput = f.network.rate(f.network.bytes, r.EndTime)
		result.Transfer = f.network.transfer(r.EndTime)
		i++
	}
	r.Nodes = make([]NodeResult, len(n.ids))
	for i, id := range n.ids {
		node := int32(i)
		r.Nodes[i] = NodeResult{ID: int(id), Load: n.medium.Load(node), Energy: n.used(node, r.EndTime)}
		r.Nodes[i].Locate(n.plane, node, Seconds(r.EndTime))
	}
	n.addLinks(r)
}
