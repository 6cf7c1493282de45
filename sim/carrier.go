package sim

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"manet/contact"
	"manet/dtn"
	"manet/eventlist"
	"manet/figure"
	"manet/link"
	"manet/mac"
	"manet/packet"
	"manet/plane"
)

// Carrier has a network store, carry and forward its messages over contacts, in place of a protocol and a medium.
type Carrier struct {
	// Router makes the one that decides what to forward, such as routers.Epidemic.
	Router func(dtn.Network) dtn.Router
	// Buffer is the bytes that a node can hold. 0 means no limit.
	Buffer          int64
	DropPolicy      dtn.DropPolicy
	SendOrder       dtn.SendOrder
	DeleteDelivered bool
}

// NoBufferLimit is a buffer with room for anything. Unlike 0, it can be a group's own.
const NoBufferLimit = math.MaxInt64

// ContactMedium stands for the medium of a [Carrier], where a model must be named.
type ContactMedium struct{}

// CarrierCauses returns those for which a [Carrier] drops messages, beside those of any network.
func CarrierCauses() []packet.Cause { return []packet.Cause{dtn.BufferFull, dtn.TooLarge, dtn.Removed} }

func (s *Scenario) checkCarrier() error {
	n := s.Network
	if n.Carrier == nil {
		if slices.ContainsFunc(n.Groups, func(g Group) bool { return g.Range != 0 || g.Bitrate != 0 || g.Buffer != 0 }) {
			return errors.New("groups can differ in range, bit rate and buffer only where nodes store and carry")
		}
		return nil
	}
	switch {
	case n.Carrier.Router == nil:
		return errors.New("the carrier has no router")
	case n.Protocol != nil || n.MAC != nil || s.Carry || s.Link != link.Settings{} || len(s.Links) > 0:
		return errors.New("nodes that store and carry take no protocol, no other medium and no imperfect links")
	}
	config := s.carrierConfig()
	config.Contacts = new(contact.Trace).Source() // as the real ones are costly to start
	return config.Check()
}

func (f *NetworkFlow) checkCarried() error {
	switch {
	case f.Pattern == TCP:
		return errors.New("tcp needs a route from end to end, so nodes cannot store and carry it")
	case f.To == All || f.Route != nil:
		return errors.New("a message that is stored and carried goes to one node, and has no route")
	}
	return nil
}

func (s *Scenario) carrierConfig() dtn.Config {
	n, c := s.Network, s.Network.Carrier
	buffers := ofEachNode(n, c.Buffer, func(g Group) int64 { return g.Buffer })
	for i := range buffers {
		buffers[i] %= NoBufferLimit // the engine's word for that is 0
	}
	return dtn.Config{
		Bitrates: ofEachNode(n, n.Bitrate, func(g Group) float64 { return g.Bitrate }),
		Buffers:  buffers,
		TTL:      s.TTL, DropPolicy: c.DropPolicy, SendOrder: c.SendOrder, DeleteDelivered: c.DeleteDelivered,
		Seed: s.Seed, Router: c.Router,
	}
}

// carrying is a [Carrier] under way. It is the network's medium, and its engine's host.
// The engine keeps the copies, so a message has one journey, which is at no router, until its fate is known.
type carrying struct {
	services
	engine   *dtn.Engine
	journeys map[uint32]*packet.Journey // by serial
}

func (n *networkRun) startCarrying() {
	c := &carrying{services: services{n}, journeys: map[uint32]*packet.Journey{}}
	n.carrying, n.medium = c, c
	n.ttl = 0 // the engine sees to that
	config := n.scenario.carrierConfig()
	config.Contacts = n.scenario.ContactSource(n.scenario.Duration)
	if observe := n.scenario.Observe; observe.Trace != nil || observe.Sight != nil {
		config.Trace = c.show
	}
	c.engine = dtn.New(config, c)
	n.events.Schedule(0, eventlist.Tick, 0)
}

func (c *carrying) send(p *packet.Journey, source, destination int32) {
	c.journeys[p.Serial] = p
	c.engine.Create(uint64(p.Flow)<<32|uint64(p.Serial), source, destination, p.Size)
}

func (c *carrying) setAbsent(node int32, absent bool) {
	c.engine.Advance(c.Now())
	if absent {
		c.engine.Leave(node)
	} else {
		c.engine.Join(node)
	}
}

func (c *carrying) take(m dtn.Message) *packet.Journey {
	p := c.journeys[uint32(m.Tag)]
	delete(c.journeys, uint32(m.Tag))
	return p
}

// Delivered, Dropped and Fail implement dtn.Host.
func (c *carrying) Delivered(m dtn.Message, _ int64, hops int32, transferTicks int64) {
	p := c.take(m)
	p.Hops, p.Transmission = hops, transferTicks
	c.run.deliver(p)
}

func (c *carrying) Dropped(m dtn.Message, _ int64, node int32, cause packet.Cause) {
	c.run.Drop(c.take(m), node, cause)
}

func (c *carrying) Fail(err error) {
	if errors.Is(err, dtn.ErrTooManyCopies) || errors.Is(err, plane.ErrCrowded) { // for which no model is to blame
		panic(failure{fmt.Errorf("at %s %w", c.run.when(), err)})
	}
	c.services.Fail(err)
}

// show tells the observers of something that happens to a copy.
func (c *carrying) show(e dtn.Event) {
	n, from := c.run, e.Copy.Holder
	p := &packet.Journey{Born: e.Copy.Created, Size: e.Copy.Bytes, Hops: e.Copy.Hops}
	p.Flow, p.Serial = int32(e.Copy.Tag>>32), uint32(e.Copy.Tag)
	if n.scenario.Observe.Trace != nil {
		step := [...]packet.Step{
			dtn.TransferStarted: packet.TransmissionStart, dtn.TransferCompleted: packet.TransmissionEnd,
			dtn.TransferAborted: packet.Lose, dtn.CopyDropped: packet.DropCopy,
		}[e.Step]
		n.emit(packet.Event{Step: step, Cause: e.Cause, Router: from, Peer: e.Peer, Journey: p})
		if e.Step == dtn.TransferCompleted {
			n.emit(packet.Event{Step: packet.PropagationEnd, Router: e.Peer, Peer: from, Journey: p})
		}
	}
	switch {
	case n.scenario.Observe.Sight == nil:
	case e.Step == dtn.TransferCompleted:
		n.sight(p.Sighted(from, e.Peer, e.Started, e.Tick))
	case e.Step == dtn.CopyDropped:
		seen := p.Sighted(from, from, e.Tick, e.Tick)
		seen.Sight, seen.Cause = packet.Dropped, e.Cause
		n.sight(seen)
	}
}

// What follows implements mac.Medium.

func (c *carrying) EndTransmissions() { c.engine.Advance(c.Now()) }

func (c *carrying) StartTransmissions() (work int) {
	events := &c.run.events
	events.Wake(min(c.engine.Next(), events.Next()))
	return 16
}

// Carried is all of a delivered message's time but that of its transfers.
func (c *carrying) Carried(p *packet.Journey) int64 { return c.Now() - p.Born - p.Transmission }

func (c *carrying) Load(node int32) mac.Load {
	load := c.engine.Load(node)
	return mac.Load{Transmissions: load.Transfers, MaxQueue: load.MostCopies}
}

func (c *carrying) Waiting(node int32) int64 { return c.engine.Load(node).Copies }

func (c *carrying) ResetLoads() {
	c.engine.Advance(c.Now() - 1) // nothing of this tick has happened yet
	c.engine.ResetFigures()
}

// The rest are for packets that go by a protocol.
func (*carrying) Holder(*packet.Journey) int32           { return packet.Nobody }
func (*carrying) Transmit(*packet.Journey, int32, int32) {}
func (*carrying) Withdraw(*packet.Journey)               {}
func (*carrying) Overhear()                              {}
func (*carrying) Moved(int64)                            {}
func (*carrying) EndPropagations()                       {}

// figures returns the engine's, up to the end of a run or to where it has got.
func (c *carrying) figures(end int64) []figure.Figure {
	if c == nil {
		return nil
	}
	if end < c.engine.Next() { // so that the last of the time is in the means
		c.engine.Advance(max(end, c.engine.Now()))
	}
	figures := c.engine.Figures()
	return figures.List()
}
