// Package replay looks at a run as it goes, for the HTML report and the terminal
// view: it picks the routers to show, takes frames of them, and samples packets.
package replay

import (
	"cmp"
	"math"
	"strconv"

	"manet/packet"
	"manet/plane"
)

// Kind is what a router is drawn as.
type Kind uint8

// The kinds.
const (
	Absent Kind = iota
	Sender
	Mule
	Receiver
	// SenderReceiver is a node of a network with flows both from it and to it.
	SenderReceiver
	Node
	// Dead is a node whose battery is spent.
	Dead
	// A mule of a spread is Unreached, or one of the next three, in the order of its states.
	Unreached
	Receiving
	Carrying
	Expired
	// Alive is a cell of Life.
	Alive
)

func (k Kind) String() string {
	return [...]string{
		"absent", "sender", "mule", "receiver", "sender and receiver", "node", "battery spent",
		"unreached", "receiving", "carrying", "expired", "alive",
	}[k]
}

// Scene is what stays the same through a run.
type Scene struct {
	// Cells is set for a grid, whose y grows downward. Otherwise lengths are metres.
	Cells bool
	// Packets is set if the run has packets and queues.
	Packets bool
	// Carries is set if nodes store copies of packets, and carry them.
	Carries bool
	// Batteries and Heights are set if marks have a charge, and a height.
	Batteries, Heights bool
	// Bounds is the field.
	Bounds plane.Rect
	// Range is that of a link, or 0 for no limit.
	Range float64
	// Ranges, if set, has each shown router's own. A link has the smaller of its two.
	Ranges []float64
	// Placeless is set if places mean nothing, and Contacts, in order of their starts, say who is linked.
	// They are 1 in so many of all.
	Placeless     bool
	Contacts      []Contact
	ContactsOneIn int
	// TimeUnit is that of a frame's time.
	TimeUnit string
	// IDs has the routers that are shown, ascending, out of Routers.
	IDs     []int32
	Routers int
	// Names has what the user calls each of the IDs. It is nil if they only have numbers.
	Names []string
	// OneIn, in a tile through which mules come and go, says in their place how many there are for each that is shown.
	OneIn int
	// Kinds has those for the legend, and Gauges the names of a frame's running figures.
	Kinds  []Kind
	Gauges []string
	// Regions are obstacles, which have no name, and query areas.
	Regions []Region
	// Roads are lines under the nodes.
	Roads [][]plane.Point
}

// Region is a part of the field.
type Region struct {
	Name string
	plane.Rect
}

// obstacles returns those of a movement.
func obstacles(m plane.Movement) (regions []Region) {
	ground := plane.TraitsOf(m).Ground
	for _, o := range ground.Obstacles.All() {
		regions = append(regions, Region{Rect: o.Intersect(plane.Rect{High: ground.Area})})
	}
	return regions
}

// Reading is the running figures of a run at one moment, in the order of the scene's Gauges.
type Reading struct {
	Time   float64
	Gauges []float64
}

// namesAt returns the names of some of a movement's nodes, by index, or nil if it has none.
func namesAt(m plane.Movement, indexes []int) (names []string) {
	all, ids := plane.TraitsOf(m).Names, m.IDs()
	for i := 0; all != nil && i < len(indexes); i++ {
		names = append(names, cmp.Or(all[indexes[i]], strconv.Itoa(int(ids[indexes[i]]))))
	}
	return names
}

// Frame is the shown routers at one moment.
type Frame struct {
	Time   float64
	Marks  []Mark // in the order of the scene's IDs
	Gauges []float64
}

// Mark is one router in a frame.
type Mark struct {
	plane.Point
	Height float32
	Queue  uint32
	Kind   Kind
	// Charge is the per cent of its battery that is left, rounded up.
	Charge uint8
}

// Flight is a sighting of a packet, in the scene's time, with the places of its ends.
type Flight struct {
	packet.Sighting
	Made, Leaves, Arrives float64
	Origin, Target        plane.Point
}

// Framed returns bounds that have some width and height, and are not a sliver.
func Framed(bounds plane.Rect) plane.Rect {
	size := bounds.Size()
	least := math.Max(math.Max(size.X, size.Y)/8, 1)
	dx, dy := math.Max(least-size.X, 0)/2, math.Max(least-size.Y, 0)/2
	return plane.Rect{
		Low:  plane.Point{X: bounds.Low.X - dx, Y: bounds.Low.Y - dy},
		High: plane.Point{X: bounds.High.X + dx, Y: bounds.High.Y + dy},
	}
}
