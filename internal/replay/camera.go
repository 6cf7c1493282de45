package replay

import (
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
	MaxFlows   = 1000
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
)

// Camera looks at a classic run or a network.
type Camera struct {
	Scene
	// Paths has those of the first flows. A route that is not all shown is left out.
	Paths []sim.Path

	run   *sim.Simulation
	kinds []Kind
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
		ids := sc.Network.Movement.IDs()
		c.timeTicks = sim.TicksPerSecond
		c.delayTicks = sim.TicksPerSecond / 1e3
		c.TimeUnit = "s"
		c.Gauges[MeanDelay] = "mean delay (ms)"
		c.Bounds = sc.Network.Movement.Bounds(sim.Seconds(sc.Duration))
		c.Routers = len(ids)
		c.choose(func(i int) int32 { return ids[i] })
		ends = c.ends()
		c.Regions = obstacles(sc.Network.Movement)
		c.Roads = plane.TraitsOf(sc.Network.Movement).Roads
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
	return c
}

// choose takes the routers of the first flows, up to half of all that it may, and the rest from all alike.
func (c *Camera) choose(id func(index int) int32) {
	shown := map[int32]bool{}
	for path := range c.run.Paths() {
		if len(c.Paths) == MaxFlows {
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

// Frame returns the run as it is now.
func (c *Camera) Frame() Frame {
	g := c.run.Gauges()
	f := Frame{Time: c.Time(c.run.Now()), Marks: make([]Mark, len(c.IDs)), Gauges: []float64{
		Sent: float64(g.Sent), Delivered: float64(g.Delivered), Dropped: float64(g.Dropped),
		InFlight: float64(g.Sent - g.Delivered - g.Dropped), MeanDelay: g.Delay / c.delayTicks / float64(g.Delivered),
	}}
	for i, id := range c.IDs {
		state := c.run.Router(id)
		f.Marks[i] = (Mark{state.Place, uint32(min(state.Waiting, math.MaxUint32)), c.kinds[i]})
		if state.Left {
			f.Marks[i].Kind = Absent
		}
	}
	return f
}

// Flight places a sighting that the run is making now.
func (c *Camera) Flight(s packet.Sighting) Flight {
	return Flight{s, c.Time(s.Start), c.Time(s.End), c.run.Router(s.From).Place, c.run.Router(s.To).Place}
}
