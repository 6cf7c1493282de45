package plane

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// MaxObstacles bounds the obstacles of a model.
const MaxObstacles = 1000

// leastFree is the share of the area that obstacles must leave.
const leastFree = 0.01

// skin is how far nodes keep from obstacles, so that rounding never lets one slip between two that touch.
func (m *Static) skin() float64 { return 1e-9 * max(m.Area.X, m.Area.Y) }

func (m *Static) checkObstacles() error {
	if len(m.Obstacles) > MaxObstacles {
		return fmt.Errorf("there are %d obstacles: the limit is %d", len(m.Obstacles), MaxObstacles)
	}
	area, free := Rect{High: m.Area}, 0.0
	for i, o := range m.Obstacles {
		if size := o.Intersect(area).Size(); !(size.X > 0 && size.Y > 0) {
			return fmt.Errorf("obstacle %d has no part within the area, which is from 0,0 to %v,%v", i+1, m.Area.X, m.Area.Y)
		}
	}
	for _, strip := range m.Room(area) {
		for _, r := range strip {
			free += r.Size().X * r.Size().Y
		}
	}
	if free < leastFree*m.Area.X*m.Area.Y {
		return errors.New("the obstacles leave less than 1% of the area free")
	}
	return nil
}

// place draws a place that is uniform outside the obstacles.
func (m *Static) place(d dice) Point {
	for skin := m.skin(); ; {
		p := d.place(m.Area)
		if !slices.ContainsFunc(m.Obstacles, func(o Rect) bool { return o.Grown(skin).Holds(p) }) {
			return p
		}
	}
}

// Room returns where in a rectangle the nodes can be, in upright strips from left to right.
func (m *Static) Room(within Rect) (strips [][]Rect) {
	if within = within.Intersect(Rect{High: m.Area}); within.Empty() {
		return nil
	}
	var solid []Rect
	edges := []float64{within.Low.X, within.High.X}
	for _, o := range m.Obstacles {
		if o = o.Grown(m.skin() / 2).Intersect(within); !o.Empty() {
			solid, edges = append(solid, o), append(edges, o.Low.X, o.High.X)
		}
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	slices.SortFunc(solid, func(a, b Rect) int { return cmp.Compare(a.Low.Y, b.Low.Y) })
	for i := range edges[1:] {
		var strip []Rect
		left, right, bottom := edges[i], edges[i+1], within.Low.Y
		freeUpTo := func(top float64) {
			if top > bottom {
				strip = append(strip, Rect{Point{left, bottom}, Point{right, top}})
			}
		}
		for _, o := range solid {
			if o.Low.X <= left && o.High.X >= right {
				freeUpTo(o.Low.Y)
				bottom = max(bottom, o.High.Y)
			}
		}
		freeUpTo(within.High.Y)
		strips = append(strips, strip)
	}
	return strips
}

// bounce is a node meeting a wall or an obstacle.
type bounce struct {
	after  float64 // seconds into its leg
	alongX bool    // it is the x of its velocity that turns
	face   float64 // of an obstacle, on that axis; NaN for a wall
}

// strike returns the first obstacle that a leg meets before another bounce, or else that bounce.
func (m *Static) strike(l *Leg, first bounce) bounce {
	skin := m.skin()
	for _, o := range m.Obstacles {
		o = o.Grown(skin)
		enterX, leaveX, faceX := crossing(l.From.X, l.Velocity.X, o.Low.X, o.High.X)
		if enterX >= first.after || leaveX <= 0 {
			continue
		}
		enterY, leaveY, faceY := crossing(l.From.Y, l.Velocity.Y, o.Low.Y, o.High.Y)
		b, speed := bounce{enterX, true, faceX}, l.Velocity.X
		if enterY > enterX {
			b, speed = bounce{enterY, false, faceY}, l.Velocity.Y
		}
		// In a corner, rounding may have put the node a hair inside.
		if leave := min(leaveX, leaveY); b.after < min(leave, first.after) && leave > 0 && b.after*math.Abs(speed) > -skin/4 {
			first = b
			first.after = max(b.after, 0)
		}
	}
	return first
}

// crossing returns when a coordinate comes between two bounds and when it leaves, and the bound that it comes in by.
func crossing(at, velocity, low, high float64) (enter, leave, face float64) {
	switch {
	case velocity > 0:
		return (low - at) / velocity, (high - at) / velocity, low
	case velocity < 0:
		return (high - at) / velocity, (low - at) / velocity, high
	case at > low && at < high:
		return math.Inf(-1), math.Inf(1), low
	default:
		return math.Inf(1), math.Inf(-1), low
	}
}
