package plane

import "math"

// Rect is a rectangle with its sides along the axes.
type Rect struct{ Low, High Point }

// Nowhere returns the empty rectangle, from which Including makes a bounding box.
func Nowhere() Rect { return Rect{Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}} }

// Empty reports whether the rectangle holds no point.
func (r Rect) Empty() bool { return r.Low.X > r.High.X || r.Low.Y > r.High.Y }

// Size returns the width and the height.
func (r Rect) Size() Point { return r.High.minus(r.Low) }

// Including returns the least rectangle that holds r and a point.
func (r Rect) Including(p Point) Rect {
	return Rect{Point{min(r.Low.X, p.X), min(r.Low.Y, p.Y)}, Point{max(r.High.X, p.X), max(r.High.Y, p.Y)}}
}
