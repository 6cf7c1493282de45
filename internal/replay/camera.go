package replay

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"manet/chance"
	"manet/field"
	"manet/packet"
	"manet/plane"
	"manet/sim"
)

// Limits on what is shown of a large run.
const (
	MaxRouters = 4000
	// MaxFlows is for a run whose routers are all shown. Of any other the flows' ends must leave room for more.
	MaxFlows = 5000
	// longestRoute is the most routers of a route that is shown.
	longestRoute = 200
)

// The gauges of a [Camera]'s frames.
const (
	Sent = iota
	Delivered
	Dropped
	InFlight
	MeanDelay
	// Only a network with batteries has these.
	NodesAlive
	MeanCharge
)

// Camera looks at a classic run or a network.
type Camera struct {
	Scene
	// Paths has those of the first flows. A route that is not all shown is left out.
	Paths []sim.Path

	run   *sim.Simulation
	kinds []Kind
	// nodes has the IDs of all those of a network, and battery the joules that each starts with.
	nodes   []int32
	battery float64
	// The ticks in the unit of time, and in that of delay.
	timeTicks, delayTicks float64
}

// NewCamera chooses what to show of a run of the scenario.
func NewCamera(run *sim.Simulation, sc *sim.Scenario) *Camera {
	c := &Camera{run: run, timeTicks: 1, delayTicks: 1}
	c.Scene = Scene{
		Packets:  true,
		Range:    sc.Range,
		TimeUnit: "ticks",
		Gauges:   []string{"sent", "delivered", "dropped", "in flight", "mean delay (ticks)"},
	}
	ends := map[int32]Kind{}
	if sc.Network == nil {
		side := float64(sc.Shape.Dimension)
		c.Cells = true
		c.Bounds = plane.Rect{High: plane.Point{X: side + 1, Y: side - 1}}
		c.Routers = sc.Shape.Routers()
		c.choose(func(i int) int32 { return int32(i + 1) })
	} else {
		c.faceNetwork(sc)
		if !c.Carries { // where, as a rule, every node sends and receives
			ends = c.ends()
		}
	}
	for _, id := range c.IDs {
		kind, isEnd := ends[id]
		if c.Cells {
			kind = map[field.Role]Kind{field.Sender: Sender, field.Mule: Mule, field.Receiver: Receiver}[sc.Shape.Role(int(id))]
		} else if !isEnd {
			kind = Node
		}
		c.kinds = append(c.kinds, kind)
	}
	c.Kinds = slices.Compact(slices.Sorted(slices.Values(c.kinds)))
	if c.Batteries {
		c.Kinds = append(c.Kinds, Dead)
	}
	return c
}

func (c *Camera) faceNetwork(sc *sim.Scenario) {
	movement := sc.Network.Movement
	c.nodes = movement.IDs()
	c.timeTicks = sim.TicksPerSecond
	c.TimeUnit = "s"
	c.delayTicks, c.Gauges[MeanDelay] = sim.TicksPerSecond/1e3, "mean delay (ms)"
	if c.Carries = sc.Network.Carrier != nil; c.Carries {
		c.delayTicks, c.Gauges[MeanDelay] = sim.TicksPerSecond, "mean delay (s)"
	}
	c.Bounds = movement.Bounds(sim.Seconds(sc.Duration))
	c.Regions = obstacles(movement)
	c.Roads = plane.TraitsOf(movement).Roads
	c.Heights = plane.TraitsOf(movement).Heights
	c.Routers = len(c.nodes)
	c.choose(func(i int) int32 { return c.nodes[i] })
	indexes := make([]int, len(c.IDs))
	for i, id := range c.IDs {
		indexes[i], _ = slices.BinarySearch(c.nodes, id)
	}
	c.Names = namesAt(movement, indexes)
	var ranges []float64 // by index
	for _, g := range sc.Network.Groups {
		ranges = append(ranges, slices.Repeat([]float64{cmp.Or(g.Range, sc.Range)}, g.Nodes)...)
	}
	for i := 0; ranges != nil && i < len(indexes); i++ {
		c.Ranges = append(c.Ranges, ranges[indexes[i]])
	}
	if sc.Network.Contacts != nil {
		c.showContacts(sc.Network.Contacts, sc.Duration)
	}
	if c.battery = sc.Network.Energy.Battery; c.battery > 0 {
		c.Batteries = true
		c.Gauges = append(c.Gauges, "nodes alive", "mean charge (%)")
	}
}

// choose takes the routers of the first flows, up to half of all that it may, and the rest from all alike.
func (c *Camera) choose(id func(index int) int32) {
	shown := map[int32]bool{}
	for path := range c.run.Paths() {
		if len(c.Paths) == MaxFlows || c.Routers > MaxRouters && len(c.Paths) == MaxRouters/4 {
			break
		}
		if len(path.Route) > longestRoute || c.Routers > MaxRouters && len(shown)+len(path.Route) > MaxRouters/2 {
			path.Route = nil
		}
		for _, id := range append([]int32{path.Source, path.Destination}, path.Route...) {
			shown[id] = true
		}
		c.Paths = append(c.Paths, path)
	}
	delete(shown, sim.All) // where a beacon goes
	for _, i := range Sample(c.Routers, MaxRouters) {
		if len(shown) < MaxRouters {
			shown[id(i)] = true
		}
	}
	c.IDs = slices.Sorted(maps.Keys(shown))
}

// Sample returns at most so many of the numbers below n, in an order whose every start is an even sample too.
func Sample(n, most int) (sample []int) {
	taken := map[int]bool{}
	for i := 0; len(sample) < min(n, most); i++ {
		k := i
		if n > most {
			k = int(chance.Scramble(uint64(i)) % uint64(n))
		}
		if !taken[k] {
			taken[k] = true
			sample = append(sample, k)
		}
	}
	return sample
}

// ends returns the kinds of the shown nodes at which flows begin or end.
func (c *Camera) ends() map[int32]Kind {
	ends := map[int32]Kind{}
	mark := func(id int32, kind Kind) {
		if _, shown := slices.BinarySearch(c.IDs, id); !shown {
			return
		}
		if was, marked := ends[id]; marked && was != kind {
			kind = SenderReceiver
		}
		ends[id] = kind
	}
	for path := range c.run.Paths() {
		mark(path.Source, Sender)
		mark(path.Destination, Receiver)
	}
	return ends
}

// Time returns ticks in the scene's unit.
func (c *Camera) Time(ticks int64) float64 { return float64(ticks) / c.timeTicks }

// Reading returns the run's figures as they are now.
func (c *Camera) Reading() Reading {
	g := c.run.Gauges()
	gauges := []float64{
		Sent: float64(g.Sent), Delivered: float64(g.Delivered), Dropped: float64(g.Dropped),
		InFlight: float64(g.Sent - g.Delivered - g.Dropped), MeanDelay: g.Delay / c.delayTicks / float64(g.Delivered),
	}
	if c.Batteries {
		var alive, charge float64
		for _, id := range c.nodes {
			if joules, works := c.run.Battery(id); works {
				alive++
				charge += joules
			}
		}
		gauges = append(gauges, alive, 100*charge/c.battery/float64(len(c.nodes)))
	}
	return Reading{c.Time(c.run.Now()), gauges}
}

// Frame returns the run as it is now.
func (c *Camera) Frame() Frame {
	reading := c.Reading()
	f := Frame{Time: reading.Time, Marks: make([]Mark, len(c.IDs)), Gauges: reading.Gauges}
	for i, id := range c.IDs {
		f.Marks[i] = c.mark(id, c.kinds[i])
	}
	return f
}

func (c *Camera) mark(id int32, kind Kind) Mark {
	state := c.run.Router(id)
	m := Mark{Point: state.Place, Queue: uint32(min(state.Waiting, math.MaxUint32)), Kind: kind}
	if c.Heights {
		m.Height = float32(c.run.Height(id))
	}
	if c.Batteries {
		joules, alive := c.run.Battery(id)
		m.Charge = uint8(math.Ceil(100 * (joules / c.battery)))
		if !alive {
			m.Kind, m.Charge = Dead, 0
		}
	}
	if state.Left {
		m.Kind = Absent
	}
	return m
}

// Flight places a sighting that the run is making now.
func (c *Camera) Flight(s packet.Sighting) Flight {
	return Flight{
		Sighting: s, Made: c.Time(s.Born), Leaves: c.Time(s.Start), Arrives: c.Time(s.End),
		Origin: c.run.Router(s.From).Place, Target: c.run.Router(s.To).Place,
	}
}

func (c *Camera) peakTime(id int32) float64 {
	if tick, known := c.run.PeakTime(id); known {
		return c.Time(tick)
	}
	return math.NaN()
}
