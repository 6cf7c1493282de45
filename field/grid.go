package field

import "fmt"

// mover moves every mule once. No one method is fast at every density, so there
// are three. They never differ in their answers.
type mover interface{ move() }

// Grid is the classic field in motion.
type Grid struct {
	shape   Shape
	index   addressing
	courses []course // by router ID
	// forecast is the mover, if it is that one. It leaves the mules' courses as they were, and works out where one is when asked.
	forecast *forecast
	mover    mover  // nil until the first move
	left     []bool // by sender ID
}

// NewGrid puts the routers of a valid shape on their places.
func NewGrid(s Shape, layout Layout) (*Grid, error) {
	if layout.shape != s {
		return nil, fmt.Errorf("the layout is for the field %v, not %v", layout.shape, s)
	}
	g := &Grid{shape: s, index: newAddressing(s), courses: make([]course, s.Routers()+1), left: make([]bool, s.Senders+1)}
	for i, p := range layout.places {
		h := still
		if s.Role(i+1) == Mule {
			h = heading((i - s.Senders) % 4)
		}
		g.courses[i+1] = newCourse(g.index.cell(p), h)
	}
	return g, nil
}

func (g *Grid) mules() []course { return g.courses[g.shape.Senders+1:][:g.shape.Mules] }

// Shape returns the field's size and its numbers of routers.
func (g *Grid) Shape() Shape { return g.shape }

// Place returns where a router is. A sender that has left keeps its place.
func (g *Grid) Place(id int) Place { return g.index.place(g.course(int32(id)).cell()) }

func (g *Grid) course(id int32) course {
	if mule := id - int32(g.shape.Senders) - 1; g.forecast != nil && uint(mule) < uint(g.shape.Mules) {
		return g.forecast.course(mule)
	}
	return g.courses[id]
}

// Span is where two routers are, until the next move.
type Span struct{ from, to course }

// Span looks two routers up. It is apart from SquaredLength so that a loop can
// fetch many from memory at once.
func (g *Grid) Span(from, to int32) Span { return Span{g.course(from), g.course(to)} }

// KeepsPlaces reports whether KeptSpan may be used.
func (g *Grid) KeepsPlaces() bool { return g.forecast == nil }

// KeptSpan is Span with no call.
func (g *Grid) KeptSpan(from, to int32) Span { return Span{g.courses[from], g.courses[to]} }

// SquaredLength returns the square of the distance between two routers, in cells.
func (g *Grid) SquaredLength(s Span) int64 {
	a, b := s.from.cell(), s.to.cell()
	shift := g.index.shift & 63
	dy := a>>shift - b>>shift
	dx := a - b - dy<<shift
	return dx*dx + dy*dy
}

// Leave takes a sender off the field.
func (g *Grid) Leave(sender int) { g.left[sender] = true }

// Present reports whether a router is still on the field.
func (g *Grid) Present(id int) bool { return id >= len(g.left) || !g.left[id] }

// Move takes each mule, in order of ID, to the nearest free cell ahead of it.
// A mule with none stays and turns round.
func (g *Grid) Move() {
	if g.mover == nil {
		g.moveBy(g.fastestMover())
	}
	g.mover.move()
}

func (g *Grid) moveBy(m mover) {
	g.mover = m
	g.forecast, _ = m.(*forecast)
}

func (g *Grid) fastestMover() mover {
	mules := int64(g.shape.Mules)
	side := g.index.side
	switch cellsPerMule := side * side / mules; {
	case 4*mules > 3*side*side:
		return newCrowd(g.index, g.mules())
	case cellsPerMule > min(100+6*mules/side, 512):
		// The first is where the two cross in BenchmarkMove. Past the second, a bit
		// for each cell would outweigh the mules.
		return newForecast(g.index, g.mules())
	default:
		return newStepper(g.index, g.mules())
	}
}
