package load

import "manet/plane"

// order is a timed line about one node.
type order struct {
	time  float64
	to    plane.Point
	speed float64
	verb  verb
	// height is the place of one among its node's heights, from 1, or 0 for the ground. So flat files pay nothing.
	height int32
}

// orderRead is an order as it is read, with all three coordinates.
type orderRead struct {
	order
	target plane.Position
}

// verb is what an order does. At one time, coordinates are set before anything else is done.
type verb uint8

const (
	setX verb = iota
	setY
	setZ
	switchOff
	switchOn
	setdest
	setdest3D
)

// coordinate returns that of a position which setX, setY or setZ sets.
func (v verb) coordinate(p *plane.Position) *float64 {
	switch v {
	case setX:
		return &p.X
	case setY:
		return &p.Y
	}
	return &p.Z
}

// keep adds an order that has been read.
func (n *ns2Node) keep(s orderRead) {
	if s.to = s.target.Point; s.target.Z != 0 {
		n.heights = append(n.heights, s.target.Z)
		s.height = int32(len(n.heights))
	}
	n.orders = append(n.orders, s.order)
}

// target returns the position that one of the node's orders names.
func (n *ns2Node) target(o order) plane.Position {
	if o.height == 0 {
		return plane.Position{Point: o.to}
	}
	return plane.Position{Point: o.to, Z: n.heights[o.height-1]}
}

// set gives a position the coordinate that an order sets.
func (n *ns2Node) set(at *plane.Position, o order) {
	target := n.target(o)
	*o.verb.coordinate(at) = *o.verb.coordinate(&target)
}
