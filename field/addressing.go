package field

import "math/bits"

// addressing numbers the cells row by row, with a wall above and below. A row's
// length is a power of two, so x and y come back without a division.
type addressing struct {
	side  int64
	shift uint
}

func newAddressing(s Shape) addressing {
	return addressing{side: int64(s.Dimension), shift: uint(bits.Len(uint(s.Dimension + 1)))}
}

func (a addressing) stride() int64      { return 1 << (a.shift & 63) }
func (a addressing) size() int64        { return (a.side + 2) * a.stride() }
func (a addressing) cell(p Place) int64 { return int64(p.Y+1)*a.stride() + int64(p.X) }

func (a addressing) place(cell int64) Place {
	return Place{int32(cell & (a.stride() - 1)), int32(cell>>(a.shift&63)) - 1}
}

// inside reports whether a mule may stand on the cell.
func (a addressing) inside(cell int64) bool {
	p := a.place(cell)
	return uint64(p.X-1) < uint64(a.side) && uint64(p.Y) < uint64(a.side)
}

// transpose mirrors a cell in the diagonal of the mules' square.
func (a addressing) transpose(cell int64) int64 {
	p := a.place(cell)
	return a.cell(Place{X: p.Y + 1, Y: p.X - 1})
}
