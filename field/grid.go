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
	// forecast is the mover, if it is that one. It leaves the courses as they were, and works out places when asked.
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
func (g *Grid) Place(id int) Place {
	if g.forecast == nil {
		return g.index.place(g.courses[id].cell())
	}
	return g.forecast.place(int32(id), g.forecast.onLane(g.forecast.routers[id]))
}

// Span is two routers, and the square of the distance between them, in cells.
type Span struct {
	Ends          [2]int32
	SquaredLength int64
}

// Measure sets the lengths of some spans. With many at a time, the processor fetches their places from memory at once.
func (g *Grid) Measure(spans []Span) {
	if g.forecast != nil {
		g.forecast.measure(spans)
		return
	}
	index, courses := g.index, g.courses
	for i := range spans {
		s := &spans[i]
		s.SquaredLength = index.place(courses[s.Ends[0]].cell()).squaredDistance(index.place(courses[s.Ends[1]].cell()))
	}
}

func (p Place) squaredDistance(q Place) int64 {
	dx, dy := int64(p.X-q.X), int64(p.Y-q.Y)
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
		return newForecast(g)
	default:
		return newStepper(g.index, g.mules())
	}
}
