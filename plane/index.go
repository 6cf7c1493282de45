package plane

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// slackShare is how far a node may stray from where it was filed, as a share of the reach.
	slackShare = 0.25
	// mostRestless is how many nodes may stray sooner than the rest. They are
	// looked at in every search, so that a few fast ones do not wear the index out.
	mostRestless = 8
	// lookAhead bounds, in seconds, how far paths are followed to see how long the index will hold.
	lookAhead = 100
)

// Index finds the nodes within reach of a node. It files nodes by square cells,
// and files them afresh only once they may have strayed too far for that.
type Index struct {
	*Plane
	reach, slack float64

	// The filing holds until then, and nothing at all moves until stillUntil.
	until, stillUntil float64
	filings           int64

	// Cells lie row by row, and wrap round so that memory follows the nodes and not the area.
	side          float64
	columns, rows int64
	starts        []int32 // by cell, an index into filed
	filed         []filedNode
	homes         []Point // by node
	restless      []int32
	// settled is the nodes that are filed, and away those that are absent for as long as the filing holds.
	settled, away []int32
}

type filedNode struct {
	home Point
	node int32
}

// NewIndex returns an index for searches out to reach.
func NewIndex(p *Plane, reach float64) *Index {
	x := &Index{Plane: p, reach: reach, homes: make([]Point, p.Len())}
	x.setSlack(reach * slackShare)
	return x
}

func (x *Index) setSlack(slack float64) {
	x.slack = slack
	x.side = x.reach + 2*slack
	x.Forget()
}

// Refresh makes the index hold at a time. It returns until when it will, and how
// often the nodes have been filed.
func (x *Index) Refresh(t float64) (until float64, filings int64) {
	if t >= x.until {
		x.survey(t)
		x.part(t)
		x.file()
	}
	return x.until, x.filings
}

// Forget has the nodes filed afresh when it is next asked.
func (x *Index) Forget() { x.until = math.Inf(-1) }

// StillUntil returns a time before which no node moves. It is t or less if any may be moving.
func (x *Index) StillUntil(t float64) float64 {
	x.Refresh(t)
	return x.stillUntil
}

// survey notes where the nodes are, and finds how long all but the restless stay near there.
func (x *Index) survey(t float64) {
	type stray struct {
		node int32
		time float64
	}
	var soonest []stray
	x.until = t + lookAhead
	x.stillUntil = math.Inf(1)
	for node := range int32(x.Len()) {
		present, change := x.absences.At(node, t)
		if !present && change >= t+lookAhead {
			x.stillUntil = min(x.stillUntil, change)
			continue
		}
		leg := x.State(node, t)
		x.homes[node] = leg.At(t)
		if leg.Moving() || leg.Climb() != 0 {
			x.stillUntil = t
		}
		x.stillUntil = min(x.stillUntil, leg.End, change)
		seconds := x.until - t
		if leg.End >= x.until && leg.Velocity.dot(leg.Velocity)*seconds*seconds <= x.slack*x.slack {
			continue
		}
		if s := (stray{node, x.strayTime(node, t, x.slack, x.until)}); s.time < x.until {
			i, _ := slices.BinarySearchFunc(soonest, s, func(a, b stray) int { return int(math.Copysign(1, a.time-b.time)) })
			soonest = slices.Insert(soonest, i, s)
			if len(soonest) > min(mostRestless, x.Len()/64) {
				x.until = soonest[len(soonest)-1].time
				soonest = soonest[:len(soonest)-1]
			}
		}
	}
	x.until = max(x.until, x.stillUntil, math.Nextafter(t, math.Inf(1)))
	x.restless = x.restless[:0]
	for _, s := range soonest {
		x.restless = append(x.restless, s.node)
	}
	slices.Sort(x.restless)
}

// part finds the settled nodes and those that are away.
func (x *Index) part(t float64) {
	x.settled, x.away = x.settled[:0], x.away[:0]
	restless := x.restless
	for node := range int32(x.Len()) {
		switch present, change := x.absences.At(node, t); {
		case len(restless) > 0 && restless[0] == node:
			restless = restless[1:]
		case !present && change >= x.until:
			x.away = append(x.away, node)
		default:
			x.settled = append(x.settled, node)
		}
	}
}

// file sorts the settled nodes into their cells.
func (x *Index) file() {
	box := Nowhere()
	for _, nodes := range [...][]int32{x.settled, x.restless} {
		for _, node := range nodes {
			box = box.Including(x.homes[node])
		}
	}
	span := func(extent float64) int64 { return 1 << bits.Len64(uint64(min(max(extent, 0)/x.side, 1<<30))+3) }
	x.columns, x.rows = span(box.Size().X), span(box.Size().Y)
	for x.columns*x.rows > int64(4*x.Len()+16) {
		if x.columns > x.rows {
			x.columns /= 2
		} else {
			x.rows /= 2
		}
	}
	x.starts = slices.Grow(x.starts[:0], int(x.columns*x.rows+2))[:x.columns*x.rows+2]
	clear(x.starts)
	for _, node := range x.settled {
		x.starts[x.cell(x.homes[node], 0, 0)+2]++
	}
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	x.filed = slices.Grow(x.filed[:0], x.Len())[:len(x.settled)]
	for _, node := range x.settled {
		next := &x.starts[x.cell(x.homes[node], 0, 0)+1]
		x.filed[*next] = filedNode{x.homes[node], node}
		*next++
	}
	x.filings++
}

// cell returns the cell so many columns and rows from that of a place.
func (x *Index) cell(p Point, right, down int64) int64 {
	column, row := int64(math.Floor(p.X/x.side))+right, int64(math.Floor(p.Y/x.side))+down
	return row&(x.rows-1)*x.columns + column&(x.columns-1)
}

// around calls do with the nodes filed in the nine cells round a place, and the place in filed of the first of them.
func (x *Index) around(p Point, do func(first int32, nodes []filedNode)) {
	for down := int64(-1); down <= 1; down++ {
		left, right := x.cell(p, -1, down), x.cell(p, 1, down)
		if left > right { // the row wraps round
			row := left &^ (x.columns - 1)
			do(x.starts[left], x.filed[x.starts[left]:x.starts[row+x.columns]])
			left = row
		}
		do(x.starts[left], x.filed[x.starts[left]:x.starts[right+1]])
	}
}

// Candidates appends every other node that may come within reach of a node while
// the index holds. Refresh must have been called.
func (x *Index) Candidates(node int32, found []int32) []int32 {
	if slices.Contains(x.restless, node) {
		for other := range int32(x.Len()) {
			if other != node {
				found = append(found, other)
			}
		}
		return found
	}
	if _, isAway := slices.BinarySearch(x.away, node); isAway {
		return found
	}
	home := x.homes[node]
	limit := Squared(x.side)
	x.around(home, func(_ int32, nodes []filedNode) {
		for i := range nodes {
			if f := &nodes[i]; f.home.SquaredDistance(home) <= limit && f.node != node {
				found = append(found, f.node)
			}
		}
	})
	return append(found, x.restless...)
}

// Neighbours appends the other nodes that are within reach of a node at a time.
// Those for which skip is true, if it is given, are left out unmeasured.
func (x *Index) Neighbours(node int32, t float64, skip func(int32) bool, found []int32) []int32 {
	x.Refresh(t)
	own := x.Position(node, t)
	at := own.Point
	reach := Squared(x.reach)
	measure := func(other int32) {
		if other != node && (skip == nil || !skip(other)) && x.Position(other, t).SquaredDistance(own) <= reach &&
			x.absences.Present(other, t) {
			found = append(found, other)
		}
	}
	limit := Squared(x.reach + x.slack)
	x.around(at, func(_ int32, nodes []filedNode) {
		for i := range nodes {
			if nodes[i].home.SquaredDistance(at) <= limit {
				measure(nodes[i].node)
			}
		}
	})
	for _, other := range x.restless {
		measure(other)
	}
	return found
}

// Crowding returns about how many pairs of nodes share a cell. Refresh must have been called.
func (x *Index) Crowding() (pairs float64) {
	for cell := range x.columns * x.rows {
		n := float64(x.starts[cell+1] - x.starts[cell])
		pairs += n * (n - 1) / 2
	}
	return pairs
}
