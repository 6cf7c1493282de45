package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"manet/eventlist"
	"manet/packet"
	"manet/plane"
)

// This file lets another simulator hand packets and positions to a network, between two calls of Advance.

// MaxRanks bounds [Message.Rank].
const MaxRanks = 100_000

// Message is a packet from outside.
type Message struct {
	// Tag is the caller's own, and comes back in the packet's [Fate].
	Tag      any
	From, To int32
	Bytes    int64
	// Route, if given, lists the nodes from From to To.
	Route []int32
	// Rank, from 0, orders packets that meet in one tick, as the place of a flow among a network's does.
	Rank int
}

// Fate is the end of a packet.
type Fate struct {
	// Tag is nil for a packet of the scenario's own flows.
	Tag      any
	From, To int32
	Bytes    int64
	// It was created at the tick Born, and ended at the tick End, at the node At.
	Born, End int64
	At        int32
	Hops      int
	// Cause is why it was dropped, unless it was delivered.
	Delivered bool
	Cause     packet.Cause
}

// outside is what a network keeps for those who drive it.
type outside struct {
	check func(*NetworkFlow) error // nil until it is sent a message
	// A flow is made for each rank, pair of nodes and route. first is the number of the scenario's own.
	flows map[outsideFlow]uint32
	first int
	// A message waits under the tag of its event.
	waiting map[uint32]Message
	tags    uint32
	steered bool // since the last tick
}

type outsideFlow struct {
	rank     int
	from, to int32
	route    string
}

// NextEvent returns the tick at which something next happens, or [eventlist.Never].
func (s *Simulation) NextEvent() int64 { return s.events.Next() }

// Open returns the first tick that has not been run.
func (s *Simulation) Open() int64 {
	if !s.begun {
		return 0
	}
	return s.Now() + 1
}

func (s *Simulation) network() (*networkRun, error) {
	n, ok := s.engine.(*networkRun)
	if !ok {
		return nil, errors.New("only a network takes packets and positions from outside")
	}
	if s.Done() {
		return nil, errors.New("the run has ended")
	}
	return n, nil
}

// Send has a node of a network create a packet at a tick, which is [Simulation.Open] or later.
func (s *Simulation) Send(m Message, tick int64) error {
	n, err := s.network()
	if err != nil {
		return err
	}
	o := &n.outside
	if o.check == nil {
		o.check = s.scenario.Network.FlowChecker()
		o.first = len(s.flows)
		o.flows = map[outsideFlow]uint32{}
		o.waiting = map[uint32]Message{}
	}
	spec := &NetworkFlow{From: m.From, To: m.To, Start: tick, Interval: 1, Bytes: m.Bytes, Route: m.Route}
	switch err := cmp.Or(o.check(spec), s.scenario.Network.checkAirTime(m.Bytes)); {
	case tick < s.Open() || tick >= s.scenario.Duration:
		return fmt.Errorf("%v s is not in what is left of the run", Seconds(tick))
	case err != nil:
		return err
	case m.From == All || m.To == All:
		return errors.New("a message from outside goes from one node to another")
	case m.Rank < 0 || m.Rank >= MaxRanks:
		return fmt.Errorf("the rank is %d: it must be from 0 to %d", m.Rank, MaxRanks-1)
	case len(s.flows) >= MaxFlows || n.made+int64(len(o.waiting)) >= MaxPackets:
		return fmt.Errorf("the run is at its limit of %d flows or %d packets", MaxFlows, int64(MaxPackets))
	}
	o.tags++
	o.waiting[o.tags] = m
	s.events.Schedule(tick, eventlist.SenderInit, packet.New(n.flowFor(spec, m.Rank), o.tags))
	return nil
}

// flowFor returns a message's flow. A new one takes the place of its rank if that is free, or else goes last.
func (n *networkRun) flowFor(spec *NetworkFlow, rank int) uint32 {
	o := &n.outside
	key := outsideFlow{rank, spec.From, spec.To, ""}
	if spec.Route != nil {
		key.route = fmt.Sprint(spec.Route)
	}
	if index, known := o.flows[key]; known {
		first := n.flows[index].network.spec
		first.Start = min(first.Start, spec.Start)
		return index
	}
	index := o.first + rank
	if index < len(n.flows) && n.flows[index].network != nil {
		index = len(n.flows)
	}
	n.flows = append(n.flows, make([]flow, max(index+1-len(n.flows), 0))...)
	n.makeFlow(uint32(index), spec)
	o.flows[key] = uint32(index)
	return uint32(index)
}

// claim takes the message that waits under a tag.
func (o *outside) claim(tag uint32) Message {
	m := o.waiting[tag]
	delete(o.waiting, tag)
	return m
}

// Steer puts a node of a network at a place at [Simulation.Open], from where it keeps a velocity until it is
// steered again.
func (s *Simulation) Steer(id int32, place, velocity plane.Point) error {
	n, err := s.network()
	if err != nil {
		return err
	}
	if err := checkNode(s.ids, int64(id)); err != nil {
		return err
	}
	if n.contacts != nil || n.carrying != nil {
		return errors.New("nodes cannot be steered where their contacts are known beforehand")
	}
	leg := plane.Rest(place, Seconds(s.Open()), math.Inf(1))
	field := plane.Rect{}.Grown(plane.MaxCoordinate)
	leg.Velocity = velocity
	if !field.Holds(place) || !field.Holds(leg.At(Seconds(s.scenario.Duration))) {
		return errors.New("the node would be more than 10^9 m from the origin")
	}
	n.plane.Steer(s.index(id), leg)
	n.outside.steered = true
	return nil
}

// forgetCourses drops all that was worked out from where nodes were heading, if any has been steered.
func (n *networkRun) forgetCourses() {
	if !n.outside.steered {
		return
	}
	n.outside.steered = false
	if n.vicinity != nil {
		n.vicinity.Forget()
	}
	if n.beacons != nil {
		n.beacons.index.Forget()
	}
	n.fixed.forget()
	n.medium.Moved(n.Open())
}
