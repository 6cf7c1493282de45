package field

// heading is the direction in which a router moves.
type heading uint8

// Mules take the first four in turn. Opposite headings differ in the lowest bit.
const (
	north heading = iota
	south
	east
	west
	still

	headingBits = 3
)

// course is a cell and a heading in one word, since on a large field memory is
// what a move costs.
type course int64

func newCourse(cell int64, h heading) course { return course(cell<<headingBits) | course(h) }
func (c course) cell() int64                 { return int64(c >> headingBits) }
func (c course) heading() heading            { return heading(c & (1<<headingBits - 1)) }
func (c course) reversed() course            { return c ^ 1 }

// offsets has, for each heading, an amount to add to a course.
type offsets [1 << headingBits]course

func (o *offsets) apply(c course) course { return c + o[c.heading()] }

// steps returns the offsets of n steps ahead. They may wrap round.
func (a addressing) steps(n int64) offsets {
	row, column := newCourse(n*a.stride(), 0), newCourse(n, 0)
	return offsets{north: -row, south: row, east: column, west: -column}
}
