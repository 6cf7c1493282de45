package spread

import (
	"math/bits"
	"slices"

	"manet/chance"
	"manet/internal/patch"
	"manet/plane"
)

// spot is where a mule is in one step.
type spot struct {
	plane.Point
	slot, index int32 // among the patch's mules, and among all
}

// cells are a little over two ranges wide, so all that a mule can reach is in four
// of them. They wrap round tables whose size follows the mules, not the field.
type cells struct {
	origin   plane.Point
	perMetre float64
	across   uint64 // the patch's columns, and odd, so that a column of cells does not wrap onto itself
}

// contacts finds who is in range of a carrier.
type contacts struct {
	cells
	squared float64
	loss    chance.Odds
	heights []float64 // by slot, or nil if all are on the ground

	marks       []uint8
	heads, next []int32
}

func newContacts(p *Plan, t patch.Tile) contacts {
	size := p.Field.Size()
	side := max(2.001*p.Range, 1e-9*max(size.X, size.Y))
	return contacts{
		cells:   cells{p.Field.Grown(side).Low, 1 / side, uint64(p.Padded(t).Intersect(p.Field).Size().X/side+4) | 1},
		squared: plane.Squared(p.Range), loss: chance.OddsOf(p.Loss),
	}
}

// cell returns that of a point or, with a shift of half, the lowest of the four within its reach.
func (c cells) cell(p plane.Point, shift float64) uint64 {
	return uint64(int64((p.Y-c.origin.Y)*c.perMetre-shift))*c.across + uint64(int64((p.X-c.origin.X)*c.perMetre-shift))
}

func cleared[T any](table []T, least int) []T {
	size := 1 << bits.Len(uint(least))
	table = slices.Grow(table[:0], size)[:size]
	clear(table)
	return table
}

// sift keeps, in their own memory, those of many that may be in range of one of few.
func (c *contacts) sift(few, many []spot) []spot {
	c.marks = cleared(c.marks, min(64*len(few), 4*max(len(few), len(many))))
	cells := c.cells
	marks := c.marks
	mask := uint64(len(c.marks) - 1)
	kept := 0
	for i := range few {
		cell := cells.cell(few[i].Point, 0.5)
		marks[cell&mask], marks[(cell+1)&mask] = 1, 1
		marks[(cell+cells.across)&mask], marks[(cell+cells.across+1)&mask] = 1, 1
	}
	// Looking a batch up before moving any keeps each load from waiting for the store before it.
	for batch := range slices.Chunk(many, 64) {
		near := uint64(0)
		for i := range batch {
			near |= uint64(marks[cells.cell(batch[i].Point, 0)&mask]) << (i & 63)
		}
		for ; near != 0; near &= near - 1 {
			many[kept] = batch[bits.TrailingZeros64(near)]
			kept++
		}
	}
	return many[:kept]
}

// find returns, in their own memory, those of the unreached that have a contact which does not fail.
func (c *contacts) find(carriers, unreached []spot, luck chance.Key) []spot {
	if len(carriers) < len(unreached) {
		unreached = c.sift(carriers, unreached)
		carriers = c.sift(unreached, carriers)
	} else {
		carriers = c.sift(unreached, carriers)
		unreached = c.sift(carriers, unreached)
	}
	c.heads = cleared(c.heads, 4*len(carriers))
	c.next = slices.Grow(c.next[:0], len(carriers))[:len(carriers)]
	mask := uint64(len(c.heads) - 1)
	for i := range carriers {
		head := &c.heads[c.cell(carriers[i].Point, 0)&mask]
		c.next[i], *head = *head, int32(i+1)
	}
	found := unreached[:0]
	for _, s := range unreached {
		if c.meets(&s, carriers, luck) {
			found = append(found, s)
		}
	}
	return found
}

func (c *contacts) meets(s *spot, carriers []spot, luck chance.Key) bool {
	cell := c.cell(s.Point, 0.5)
	mask := uint64(len(c.heads) - 1)
	for _, near := range [...]uint64{cell, cell + 1, cell + c.across, cell + c.across + 1} {
		for i := c.heads[near&mask]; i != 0; i = c.next[i-1] {
			carrier := &carriers[i-1]
			// A contact's draw is named by its step and its two mules, so every patch makes the same.
			if s.SquaredDistance(carrier.Point) <= c.squared && c.withinHeight(s, carrier) &&
				(c.loss == 0 || !luck.Of(uint64(s.index)).Hits(int64(carrier.index), c.loss)) {
				return true
			}
		}
	}
	return false
}

// withinHeight reports whether two mules that are in range over the ground are so through the air.
func (c *contacts) withinHeight(a, b *spot) bool {
	at := func(s *spot) plane.Position { return plane.Position{Point: s.Point, Z: c.heights[s.slot]} }
	return c.heights == nil || at(a).SquaredDistance(at(b)) <= c.squared
}
