package spread

import (
	"encoding/binary"
	"sync"

	"manet/internal/patch"
	"manet/plane"
)

// State is what a mule has of the message.
type State uint8

// The states, in the order in which a mule goes through them.
const (
	Unreached State = iota
	Receiving
	Carrying
	Expired

	// States is how many there are.
	States = iota
	// Absent is the state of a [Mark] whose mule is not there.
	Absent State = States
)

func (s State) String() string {
	return [States]string{"unreached", "receiving", "carrying", "expired"}[s]
}

// Mule is all that there is to know of one, so that it can be handed to another patch.
type Mule struct {
	Course plane.Compact
	Index  int32
	// Reached is the step at which it was reached, or never.
	Reached int32
	// It was in contact with a carrier at every step from Since to Last.
	Since, Last int32
}

const never = 2 * forEver

func (p *Plan) first(index int32) Mule {
	course := p.firstCourse(index)
	m := Mule{Course: course.Compact(), Index: index, Reached: never, Last: -1}
	if int(index) < p.Carriers {
		m.Reached = -int32(p.Incubation)
	}
	return m
}

func (p *Plan) firstCourse(index int32) plane.State {
	if p.keptCourses != nil {
		return p.keptCourses()[index]
	}
	return p.startCourse(index)
}

func (p *Plan) startCourses() []plane.State {
	courses := make([]plane.State, len(p.IDs))
	for i := range courses {
		courses[i] = p.startCourse(int32(i))
	}
	return courses
}

func (p *Plan) startCourse(index int32) plane.State {
	course := p.Movement.First(p.node(index))
	course.Follow(p.Movement, p.node(index), 0)
	return course
}

func (p *Plan) node(index int32) plane.Node { return plane.Node{Index: int(index), Seed: p.Seed} }

// Placement is where each mule starts: in which tile, and in which of its blocks.
type Placement struct {
	plan *Plan
	keys []uint32
}

// A tile's mules are kept in order of block, so that those near each other in the field are near in memory.
const blocksAcross = 64

// Place finds where all mules start, on so many goroutines.
func (p *Plan) Place(workers int) Placement {
	keys := make([]uint32, len(p.IDs))
	size := p.TileSize()
	block := func(offset, side float64) uint32 {
		if side == 0 {
			return 0
		}
		return uint32(int64(offset/side*blocksAcross)) % blocksAcross
	}
	var placers sync.WaitGroup
	for w := range workers {
		placers.Go(func() {
			for i := w * len(keys) / workers; i < (w+1)*len(keys)/workers; i++ {
				m := p.first(int32(i))
				at := m.Course.At(0)
				tile := uint32(p.Number(p.Owner(at)))
				row := block(at.Y-p.Field.Low.Y, size.Y)
				column := block(at.X-p.Field.Low.X, size.X)
				keys[i] = (tile*blocksAcross+row)*blocksAcross + column
			}
		})
	}
	placers.Wait()
	return Placement{p, keys}
}

// Mules returns those that a tile owns at first, with room for its padding.
func (pl Placement) Mules(t patch.Tile) []Mule {
	const blocks = blocksAcross * blocksAcross
	first := uint32(pl.plan.Number(t)) * blocks
	starts := make([]int32, blocks+1)
	for _, key := range pl.keys {
		if key-first < blocks {
			starts[key-first+1]++
		}
	}
	for b := range blocks {
		starts[b+1] += starts[b]
	}
	order := make([]int32, starts[blocks])
	for i, key := range pl.keys {
		if key-first < blocks {
			order[starts[key-first]] = int32(i)
			starts[key-first]++
		}
	}
	mules := make([]Mule, len(order), int(float64(len(order))*1.06*pl.plan.overlap()))
	for i, index := range order {
		mules[i] = pl.plan.first(index)
	}
	return mules
}

// MuleSize is the bytes in which a mule goes to another process.
const MuleSize = 16 + plane.StateSize

// Pack appends the mule, exactly.
func (m *Mule) Pack(data []byte) []byte {
	for _, n := range [...]int32{m.Index, m.Reached, m.Since, m.Last} {
		data = binary.LittleEndian.AppendUint32(data, uint32(n))
	}
	return m.Course.Pack(data)
}

// Unpack reads a packed mule, and reports whether it could be one of the plan's at a step.
func (p *Plan) Unpack(data []byte, step int) (m Mule, ok bool) {
	for i, n := range [...]*int32{&m.Index, &m.Reached, &m.Since, &m.Last} {
		*n = int32(binary.LittleEndian.Uint32(data[4*i:]))
	}
	ok = uint(m.Index) < uint(len(p.IDs)) && (m.Reached == never || int(m.Reached) <= step) && int(m.Last) <= step &&
		m.Course.Unpack(data[16:], p.Movement, p.node(m.Index), p.Time(step))
	return m, ok
}
