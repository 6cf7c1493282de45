package field

// crowd moves mules on a field so full that jumps are long. It keeps a bit for
// each cell both by row and by column, and so passes 64 mules at a time.
type crowd struct {
	index         addressing
	mules         []course
	rows, columns bitset
}

func newCrowd(index addressing, mules []course) *crowd {
	c := &crowd{index: index, mules: mules, rows: newBitset(index.size()), columns: newBitset(index.size())}
	for _, m := range mules {
		c.rows.set(m.cell())
		c.columns.set(index.transpose(m.cell()))
	}
	return c
}

func (c *crowd) move() {
	for i, m := range c.mules {
		from, h := m.cell(), m.heading()
		var to int64
		if h >= east {
			to = c.nextFree(c.rows, from, h == east)
		} else {
			to = c.index.transpose(c.nextFree(c.columns, c.index.transpose(from), h == south))
		}
		if c.index.inside(to) {
			c.rows.shift(from, to)
			c.columns.shift(c.index.transpose(from), c.index.transpose(to))
			c.mules[i] = newCourse(to, h)
		} else {
			c.mules[i] = m.reversed()
		}
	}
}

// nextFree returns the nearest free cell of a lane, or the wall.
func (c *crowd) nextFree(lanes bitset, cell int64, forward bool) int64 {
	wall := cell &^ (c.index.stride() - 1)
	if forward {
		wall += c.index.side + 1
	}
	return lanes.nextClear(cell, wall)
}
