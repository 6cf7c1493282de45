package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"manet/plane"
	"manet/radio"
	"manet/units"
)

// Limits on a [Network]. Those of its movement are in package plane.
const (
	// MaxNetworkTicks is 10^8 seconds, about three years.
	MaxNetworkTicks = units.MaxTicks
	MaxFlows        = 5_000_000
	MaxBytes        = 1 << 40
	// MinRange is in metres.
	MinRange = 1e-3
)

// FlowChecker returns a function that reports what would be wrong with a flow of
// the network, which has its movement.
func (n *Network) FlowChecker() func(*NetworkFlow) error {
	ids := n.Movement.IDs()
	return func(f *NetworkFlow) error {
		for i, id := range append([]int32{f.From, f.To}, f.Route...) {
			if err := checkNode(ids, int64(id)); err != nil {
				return fmt.Errorf("%s: %w", [...]string{"from", "to", "route"}[min(i, 2)], err)
			}
		}
		if f.From == f.To {
			return fmt.Errorf("from and to are both %d: a flow goes to another node", f.From)
		}
		if n.pattern(f.Pattern) == nil {
			return fmt.Errorf("pattern is %s: it must be %s", units.Quote(string(f.Pattern)), n.patternNames())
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
	case f.Interval < 1:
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
	case len(route) == 0 && !n.findsRoutes():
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
	if f.Stop != 0 {
		end = min(end, f.Stop)
	}
	n := max(float64(end-f.Start), 0)/float64(f.Interval) + 1
	if f.Count != 0 {
		return min(n, float64(f.Count))
	}
	return n
}

func (s *Scenario) checkNetwork() error {
	n := s.Network
	switch {
	case n.Movement == nil:
		return errors.New("the network has no movement")
	case s.Duration < 1 || s.Duration > MaxNetworkTicks:
		return errors.New("a network needs a duration, of at most 10^8 s")
	case !(s.Range >= MinRange && s.Range <= plane.MaxCoordinate):
		return fmt.Errorf("range is %v: a network needs one from 1 mm to 10^9 m", s.Range)
	case !(n.Bitrate >= 1 && n.Bitrate <= 1e15):
		return fmt.Errorf("bitrate is %v: it must be from 1 to 10^15 bits a second", n.Bitrate)
	case s.Radios > 1 || len(s.Flows) > 0 || !s.Layout.IsZero():
		return errors.New("radios, classic flows and a layout are for the classic run, not for a network")
	case n.WarmUp < 0 || n.WarmUp >= s.Duration:
		return fmt.Errorf("warm-up is %v s: it must end before the run does, at %v s", Seconds(n.WarmUp), Seconds(s.Duration))
	case n.Routing > Shortest:
		return fmt.Errorf("there is no routing %d", n.Routing)
	case n.RandomFlows.Flows < 0 || n.RandomFlows.Flows > MaxFlows-len(n.Flows):
		return fmt.Errorf("there are too many flows: the limit is %d", MaxFlows)
	}
	if err := n.Movement.Check(Seconds(s.Duration)); err != nil {
		return err
	}
	return cmp.Or(n.checkGroups(), s.checkMedium(), s.checkNetworkFlows(), s.checkLinks())
}

func (n *Network) checkGroups() error {
	nodes := 0
	for _, g := range n.Groups {
		nodes += g.Nodes
		if g.Nodes < 1 || g.Queue < NoQueue {
			return fmt.Errorf("the group %q needs a node or more, and a queue of 0 or more", g.Name)
		}
	}
	if len(n.Groups) > 0 && nodes != len(n.Movement.IDs()) {
		return fmt.Errorf("the groups have %d nodes, and the movement %d", nodes, len(n.Movement.IDs()))
	}
	return nil
}

// Radio returns that of a network's nodes, or nil on the ideal medium.
func (s *Scenario) Radio() (*radio.Radio, error) {
	if s.Network.MAC == nil {
		return nil, nil
	}
	return s.Network.Radio.New(s.Network.Bitrate, s.Range)
}

// sensing returns the radio, and how far a transmission of it has an effect.
func (s *Scenario) sensing() (r *radio.Radio, distance float64, err error) {
	if r, err = s.Radio(); r == nil {
		return nil, s.Range, err
	}
	distance, err = s.Network.MAC.Sensing(r)
	return r, distance, err
}

func (s *Scenario) checkMedium() error {
	if s.Carry && (s.Network.MAC != nil || s.Network.Protocol != nil) {
		return errors.New("carry belongs to the ideal link, with given or shortest routes")
	}
	if n := s.Network; n.MAC == nil && (n.CountsEnergy() || n.Radio != radio.Settings{}) {
		return errors.New("the ideal medium has no radio, and uses no energy")
	}
	_, _, err := s.sensing()
	return cmp.Or(err, s.Network.Energy.Check())
}

func (s *Scenario) checkNetworkFlows() error {
	n := s.Network
	packets := 0.0
	largest := int64(0)
	check := n.FlowChecker()
	for i := range n.Flows {
		f := &n.Flows[i]
		if err := check(f); err != nil {
			return fmt.Errorf("flow %d: %w", i, err)
		}
		packets += f.packets(s.Duration)
		largest = max(largest, f.Bytes)
	}
	if r := n.RandomFlows; r.Flows > 0 {
		ids := n.Movement.IDs()
		if len(ids) < 2 {
			return errors.New("random flows need two nodes or more")
		}
		starts := r.starts(s.Duration)
		if err := r.checkTimes(starts, s.Duration); err != nil {
			return err
		}
		f := NetworkFlow{
			From: ids[0], To: ids[1], Start: starts.Low, Stop: r.Stop,
			Interval: r.Interval, Bytes: r.Bytes, Pattern: r.Pattern,
		}
		if err := check(&f); err != nil {
			return fmt.Errorf("random flows: %w", err)
		}
		packets += float64(r.Flows) * f.packets(s.Duration)
		largest = max(largest, f.Bytes)
	}
	if packets > MaxPackets {
		return fmt.Errorf("the flows would send %.3g packets: the limit is %d in all", packets, int64(MaxPackets))
	}
	return n.checkAirTime(largest)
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
