package load

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"manet/sim"
	"manet/units"
)

// setForTCP is set for a TCP agent, its sink or its source.
func (o *tclObject) setForTCP(name, value string, time units.Quantity) (err error) {
	var n int64
	switch {
	case name == "packetSize_" && o.class == tcpClass:
		o.flow.Bytes, err = ns2Count(value)
	case name == "window_" && o.class == tcpClass:
		n, err = ns2Count(value)
		o.flow.Settings["tcp-window"] = strconv.FormatInt(n, 10)
	case name == "interval_" && o.class == delayingSinkClass:
		n, err = time.Ticks(value, 1)
		o.flow.Settings["tcp-delayed-ack"] = exactSeconds(n) + "s"
	case name == "maxpkts_" && o.class == ftpSourceClass:
		o.flow.Count, err = ns2Count(value)
	case name == "maxpkts_" && o.class == ftpClass:
		return errors.New(`has no effect in ns-2 on an Application/FTP: start it with "produce COUNT"`)
	default:
		return errors.New("is not modelled: TCP has packetSize_ and window_, and a sink that delays has interval_")
	}
	return wrongValue(name, err)
}

// addFlows passes on a generator's traffic, once the whole file has been read. Each time that it runs is a flow.
func (o *tclObject) addFlows(add func(sim.NetworkFlow) error) error {
	agent := cmp.Or(o.agent, o)
	periods, inTurn := o.periods()
	name := units.Quote(o.name)
	switch {
	case agent.node == nil || agent.peer == nil || agent.peer.node == nil:
		return fmt.Errorf("%s is not attached to one node and connected to another", name)
	case len(o.switches) == 0:
		return fmt.Errorf("%s is never started", name)
	case !inTurn:
		return fmt.Errorf("%s must be started and stopped in turn, with each stop after its start", name)
	case o.isFTP() && (agent.class != tcpClass || !agent.peer.isTCPSink()):
		return fmt.Errorf("%s must send through a TCP agent to a TCPSink", name)
	case o.isCBR() && agent.class >= tcpClass:
		return fmt.Errorf("%s sends through TCP, which is modelled only with FTP", name)
	case len(periods) > 1 && o.flow.Count > 0:
		return fmt.Errorf("%s is started again, and has a limit on its packets: only one of the two is modelled", name)
	}
	for _, f := range periods {
		f.From, f.To = *agent.node, *agent.peer.node
		var err error
		if o.isFTP() {
			f.Pattern, f.Bytes, f.Settings = "tcp", agent.flow.Bytes, maps.Clone(agent.flow.Settings)
			maps.Copy(f.Settings, agent.peer.flow.Settings)
			err = add(f)
		} else {
			err = o.addPieces(f, agent.flow.Bytes, add)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// periods returns a copy of the generator's flow for each start, until the next stop. Later stops do nothing.
func (o *tclObject) periods() (flows []sim.NetworkFlow, inTurn bool) {
	slices.SortStableFunc(o.switches, func(a, b switching) int { return cmp.Compare(a.tick, b.tick) })
	running := false
	for _, s := range o.switches {
		last := len(flows) - 1
		switch {
		case s.starts && running, !s.starts && (last < 0 || s.tick == flows[last].Start):
			return nil, false
		case s.starts:
			flows = append(flows, o.flow)
			flows[last+1].Start = s.tick
		case running:
			flows[last].Stop = s.tick
		}
		running = s.starts
	}
	return flows, true
}

// addPieces passes on a CBR flow. UDP splits what is larger than its own packetSize_, and each piece is a flow.
func (o *tclObject) addPieces(f sim.NetworkFlow, largest int64, add func(sim.NetworkFlow) error) error {
	f.Interval = int64(min(math.Round(o.ticksPerByte*float64(f.Bytes)), sim.MaxNetworkTicks))
	for left := f.Bytes; left > 0; left -= f.Bytes {
		f.Bytes = min(left, largest)
		if err := add(f); err != nil {
			return err
		}
		f.Piece++
	}
	return nil
}
