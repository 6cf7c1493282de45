package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"manet/units"
)

// FlowChecker returns a function that reports what would be wrong with a flow of
// the network, which has its movement.
func (n *Network) FlowChecker() func(*NetworkFlow) error {
	ids := n.Movement.IDs()
	return func(f *NetworkFlow) error {
		for i, id := range append([]int32{f.From, f.To}, f.Route...) {
			if err := checkNode(ids, int64(id)); err != nil && (id != All || i >= 2) {
				return fmt.Errorf("%s: %w", [...]string{"from", "to", "route"}[min(i, 2)], err)
			}
		}
		if f.From == f.To && f.To != All {
			return fmt.Errorf("from and to are both %d: a flow goes to another node", f.From)
		}
		if n.pattern(f.Pattern) == nil {
			return fmt.Errorf("pattern is %s: it must be %s", units.Quote(string(f.Pattern)), n.patternNames())
		}
		if err := f.checkCarried(); err != nil && n.Carrier != nil {
			return err
		}
		if f.Settings != nil && n.CheckSettings != nil {
			if err := n.CheckSettings(cmp.Or(f.Pattern, CBR), f.Settings); err != nil {
				return err
			}
		}
		return cmp.Or(f.checkTraffic(), n.checkRoute(f))
	}
}

func (n *Network) patternNames() string {
	names := []string{string(CBR), string(Jittered), string(Poisson)}
	for _, own := range slices.Sorted(maps.Keys(n.Patterns)) {
		if !slices.Contains(names, string(own)) {
			names = append(names, string(own))
		}
	}
	return units.Either(names)
}

func checkNode(ids []int32, id int64) error {
	if _, found := slices.BinarySearch(ids, int32(id)); found && int64(int32(id)) == id {
		return nil
	}
	first := ids[0]
	last := ids[len(ids)-1]
	gaps := ""
	if int(last-first) >= len(ids) {
		gaps = ", with gaps"
	}
	return fmt.Errorf("there is no node %d: nodes are %d to %d%s", id, first, last, gaps)
}

func (f *NetworkFlow) checkTraffic() error {
	switch {
	case f.Pattern == TCP && f.To == All:
		return errors.New("tcp goes to one node, not to all")
	case f.Interval < 0 || f.Interval == 0 && f.Pattern != TCP:
		return errors.New("interval must be more than 0")
	case f.Bytes < 1 || f.Bytes > MaxBytes:
		return fmt.Errorf("bytes is %d: it must be from 1 to %d", f.Bytes, int64(MaxBytes))
	case min(f.Start, f.Stop, f.Count) < 0 || max(f.Start, f.Stop, f.Interval) > MaxNetworkTicks:
		return errors.New("start, stop, interval and count cannot be negative, and no time may pass 10^8 s")
	case f.Stop != 0 && f.Stop <= f.Start:
		return fmt.Errorf("stop is %v s: it must be after start, %v s", Seconds(f.Stop), Seconds(f.Start))
	}
	return nil
}

func (n *Network) checkRoute(f *NetworkFlow) error {
	switch route := f.Route; {
	case len(route) > 0 && (f.From == All || f.To == All):
		return errors.New("a flow from all or to all takes no route")
	case len(route) == 0 && !n.findsRoutes() && f.To != All:
		return errors.New("the flow has no route, which routing given needs: add one, or choose another routing")
	case len(route) == 0:
	case route[0] != f.From || route[len(route)-1] != f.To:
		return fmt.Errorf("route goes from %d to %d: it must start with from, %d, and end with to, %d",
			route[0], route[len(route)-1], f.From, f.To)
	case slices.Index(route, f.To) < len(route)-1:
		return fmt.Errorf("route goes on past %d: it ends there", f.To)
	case len(slices.Compact(slices.Clone(route))) < len(route):
		return errors.New("route has a node twice in a row")
	}
	return nil
}

// packets returns about how many packets a flow creates before a tick.
func (f *NetworkFlow) packets(end int64) float64 {
	if f.Pattern == TCP { // there is no telling
		return float64(max(f.Count, 1))
	}
	if f.Stop != 0 {
		end = min(end, f.Stop)
	}
	n := max(float64(end-f.Start), 0)/float64(f.Interval) + 1
	if f.Count != 0 {
		return min(n, float64(f.Count))
	}
	return n
}

func (s *Scenario) checkNetworkFlows() error {
	n := s.Network
	packets := 0.0
	largest := int64(0)
	flows, nodes := n.RandomFlows.Flows, len(n.Movement.IDs())
	hasTCP := flows > 0 && n.RandomFlows.Pattern == TCP
	check := n.FlowChecker()
	for i := range n.Flows {
		f := &n.Flows[i]
		if err := check(f); err != nil {
			return fmt.Errorf("flow %d: %w", i, err)
		}
		copies := 1
		if f.From == All {
			copies = nodes
		}
		flows += copies
		packets += float64(copies) * f.packets(s.Duration)
		hasTCP = hasTCP || f.Pattern == TCP
		largest = max(largest, f.Bytes)
	}
	if r := n.RandomFlows; r.Flows > 0 {
		f, err := s.typicalRandomFlow()
		if err != nil {
			return err
		}
		packets += float64(r.Flows) * f.packets(s.Duration)
		largest = max(largest, f.Bytes, r.MostBytes)
	}
	switch {
	case packets > MaxPackets:
		return fmt.Errorf("the flows would send %.3g packets: the limit is %d in all", packets, int64(MaxPackets))
	case flows > MaxFlows:
		return fmt.Errorf("there would be %d flows: the limit is %d", flows, MaxFlows)
	case hasTCP && s.TTL != 0:
		return errors.New("ttl does not go with tcp, which sends a segment again until it arrives")
	}
	return n.checkAirTime(largest)
}

// typicalRandomFlow checks the random flows, and returns one that starts as early as any can.
func (s *Scenario) typicalRandomFlow() (f NetworkFlow, err error) {
	r, ids := s.Network.RandomFlows, s.Network.Movement.IDs()
	if len(ids) < 2 {
		return f, errors.New("random flows need two nodes or more")
	}
	if r.Sink != nil {
		if err := checkNode(ids, int64(*r.Sink)); err != nil {
			return f, fmt.Errorf("sink: %w", err)
		}
	}
	if r.MostBytes > MaxBytes {
		return f, fmt.Errorf("random flows may have at most %d bytes", int64(MaxBytes))
	}
	starts := r.starts(s.Duration)
	f = NetworkFlow{
		From: ids[0], To: ids[1], Start: starts.Low, Stop: r.Stop,
		Interval: r.Interval, Bytes: r.Bytes, Pattern: r.Pattern,
	}
	if err := r.checkTimes(starts, s.Duration); err != nil {
		return f, err
	}
	if err := s.Network.FlowChecker()(&f); err != nil {
		return f, fmt.Errorf("random flows: %w", err)
	}
	return f, nil
}

func (n *Network) checkAirTime(bytes int64) error {
	if 8*float64(bytes)/n.Bitrate > Seconds(MaxNetworkTicks) {
		return fmt.Errorf("a packet of %d bytes would take longer than the limit of 10^8 s to transmit", bytes)
	}
	return nil
}

func (r RandomFlows) checkTimes(starts Between, duration int64) error {
	switch last := Seconds(starts.High); {
	case starts.Low > starts.High || starts.High >= duration:
		return fmt.Errorf("random flows start as late as %v s: all must start before the run ends, at %v s",
			last, Seconds(duration))
	case r.Stop != 0 && r.Stop <= starts.High:
		return fmt.Errorf("flow-stop is %v s: it must be after the last start, which may be as late as %v s",
			Seconds(r.Stop), last)
	}
	return nil
}
