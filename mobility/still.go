package mobility

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"manet/plane"
)

// Grid is nodes that stay in rows, which are filled from the lowest, and each from the left.
type Grid struct {
	plane.Static
	// Columns is the nodes of a row. If it is 0, the cells are as near to square as they can be.
	Columns int
	// Spacing is the distance to the next node, from one at (0,0).
	// If it is 0, the area is cut into equal cells, and a node is in the middle of each.
	Spacing float64
}

func (m *Grid) shape() (columns, rows int) {
	columns = m.Columns
	if columns == 0 {
		columns = int(min(math.Ceil(math.Sqrt(float64(m.Nodes)*m.Area.X/m.Area.Y)), float64(m.Nodes)))
	}
	return columns, (m.Nodes-1)/columns + 1
}

// Check implements [plane.Movement].
func (m Grid) Check(float64) error {
	if err := checkFlat(m.Static, "grid"); err != nil {
		return err
	}
	if !(m.Columns >= 0 && m.Spacing >= 0) {
		return errors.New("columns and spacing cannot be negative")
	}
	columns, rows := m.shape()
	columns = min(columns, m.Nodes)
	const rounding = 1 + 1e-12
	width, height := float64(columns-1)*m.Spacing, float64(rows-1)*m.Spacing
	if width > m.Area.X*rounding || height > m.Area.Y*rounding {
		return fmt.Errorf("%d columns and %d rows, %v m apart, need an area of %.9gx%.9g: "+
			"give that, or other --columns or --spacing", columns, rows, m.Spacing, max(width, 1), max(height, 1))
	}
	return nil
}

// First implements [plane.Movement].
func (m Grid) First(n plane.Node) (s plane.State) {
	columns, rows := m.shape()
	column, row := float64(n.Index%columns), float64(n.Index/columns)
	at := xyz(column*m.Spacing, row*m.Spacing, 0)
	if m.Spacing == 0 {
		at = xyz((column+0.5)*m.Area.X/float64(columns), (row+0.5)*m.Area.Y/float64(rows), 0)
	}
	s.Stay(at, 0, math.Inf(1))
	return s
}

// Placed is nodes that stay at given places, which are dealt to them in turn. It has no area.
type Placed struct {
	Nodes  int
	Places []plane.Position
}

// IDs implements [plane.Movement].
func (m Placed) IDs() []int32 { return plane.Static{Nodes: m.Nodes}.IDs() }

// Check implements [plane.Movement].
func (m Placed) Check(float64) error {
	if err := checkCount(m.Nodes); err != nil {
		return err
	}
	if len(m.Places) == 0 || len(m.Places) > m.Nodes {
		return fmt.Errorf("there are %d places for %d nodes: give from 1 to %[2]d", len(m.Places), m.Nodes)
	}
	return nil
}

// Bounds implements [plane.Movement].
func (m Placed) Bounds(float64) plane.Rect {
	bounds := plane.Nowhere()
	for _, p := range m.Places {
		bounds = bounds.Including(p.Point)
	}
	return bounds
}

// TopSpeed implements [plane.Movement].
func (m Placed) TopSpeed(float64) (float64, bool) { return 0, false }

// Traits says whether any place is off the ground.
func (m Placed) Traits() plane.Traits {
	return plane.Traits{Heights: slices.ContainsFunc(m.Places, func(p plane.Position) bool { return p.Z != 0 })}
}

// First implements [plane.Movement].
func (m Placed) First(n plane.Node) (s plane.State) {
	s.Stay(m.Places[n.Index%len(m.Places)], 0, math.Inf(1))
	return s
}

// Next implements [plane.Movement].
func (m Placed) Next(_ plane.Node, s plane.State) plane.State { return s }
