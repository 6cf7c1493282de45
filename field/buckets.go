package field

import "math/bits"

// filed is a mule in a bucket. On a diagonal, at is an image of its lane; in a
// lane, its phase.
type filed struct{ mule, at int32 }

// buckets files mules by lane or by diagonal. On a large field several keys share
// a bucket, which gives false hints but keeps memory in step with the mules.
type buckets [][]filed

// leastRoom is the capacity of the smallest bucket. So many can be copied with no look at how many there are.
const leastRoom = 4

func (b buckets) of(key int32) *[]filed { return &b[int(key)&(len(b)-1)] }

func (f *forecast) images(t track) [2]int32 { return [2]int32{t.lane, f.mirror(t.lane)} }

// slots is where a mule is in its buckets, which saves looking for it.
type slots struct {
	inLane      int32
	onDiagonals [2]int32
}

// slotOf returns where a mule that is filed on a diagonal is kept. Of its two images, the mirror is past the side.
func (f *forecast) slotOf(m filed) *int32 {
	return &f.slots[m.mule].onDiagonals[oneIf(m.at >= f.side)&1]
}

// fileTracks fills the buckets, with one allocation for each set of them.
func (f *forecast) fileTracks() {
	for ax := range int32(2) {
		f.lanes[ax] = f.newBuckets(ax, f.side, 0, func(t track, file func(key, at int32)) { file(t.lane, t.phase) })
		f.diagonals[ax] = f.newBuckets(ax, f.period, 2, func(t track, file func(key, at int32)) {
			for _, image := range f.images(t) {
				file(f.plus(t.phase, image), image)
			}
		})
		for _, lane := range f.lanes[ax] {
			for i, m := range lane {
				f.slots[m.mule].inLane = int32(i)
			}
		}
		for _, diagonal := range f.diagonals[ax] {
			for i, m := range diagonal {
				*f.slotOf(m) = int32(i)
			}
		}
	}
}

func (f *forecast) newBuckets(ax, keys int32, spare int, each func(track, func(key, at int32))) buckets {
	b := make(buckets, 1<<bits.Len(uint(min(int(keys)-1, len(f.tracks)/4+1<<10))))
	var mule int32
	all := func(file func(key, at int32)) {
		for i, t := range f.tracks {
			mule = int32(i)
			if axis(mule) == ax {
				each(t, file)
			}
		}
	}
	counts := make([]int32, len(b))
	total := 0
	all(func(key, _ int32) { counts[int(key)&(len(b)-1)]++ })
	room := func(n int32) int { return max(int(n)+spare*(1+int(n)/8), leastRoom) }
	for _, n := range counts {
		total += room(n)
	}
	store := make([]filed, total)
	for i, n := range counts {
		b[i], store = store[:0:room(n)], store[room(n):]
	}
	all(func(key, at int32) { *b.of(key) = append(*b.of(key), filed{mule, at}) })
	return b
}

// refile moves a mule whose phase has changed to its new buckets.
func (f *forecast) refile(mule int32, before track) {
	t := f.tracks[mule]
	(*f.lanes[axis(mule)].of(t.lane))[f.slots[mule].inLane].at = t.phase
	diagonals := f.diagonals[axis(mule)]
	for _, image := range f.images(t) {
		from, to := diagonals.of(f.plus(before.phase, image)), diagonals.of(f.plus(t.phase, image))
		own, last := f.slotOf(filed{mule, image}), (*from)[len(*from)-1]
		(*from)[*own] = last
		*f.slotOf(last) = *own
		*from = (*from)[:len(*from)-1]
		*own = int32(len(*to))
		*to = append(*to, filed{mule, image})
	}
}
