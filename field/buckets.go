package field

import "math/bits"

// filed is a mule in a bucket. If its key is a diagonal, at is an image of its lane.
// If its key is its lane, at is its phase.
type filed struct{ mule, key, at int32 }

// buckets has mules in the order of their keys, so that those of neighbouring keys lie together.
// On a large field several keys share a bucket, which keeps memory in step with the mules.
type buckets struct {
	shift  uint8
	starts []int32
	filed  []filed
}

func newBuckets(keys int32, all []filed) buckets {
	b := buckets{shift: uint8(bits.Len(uint(int(keys) / (len(all) + 1<<11)))), filed: make([]filed, len(all))}
	b.starts = make([]int32, b.of(keys-1)+3)
	for _, m := range all {
		b.starts[b.of(m.key)+2]++
	}
	for i := 1; i < len(b.starts); i++ {
		b.starts[i] += b.starts[i-1]
	}
	for _, m := range all {
		end := &b.starts[b.of(m.key)+1]
		b.filed[*end] = m
		*end++
	}
	return b
}

func (b *buckets) of(key int32) int32 { return key >> (b.shift & 31) }

// between returns the mules with the keys from first to last, and those that share their buckets.
func (b *buckets) between(first, last int32) []filed {
	return b.filed[b.starts[b.of(first)]:b.starts[b.of(last)+1]]
}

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

func (f *forecast) fileTracks() {
	for ax := range int32(2) {
		inLanes, onDiagonals := make([]filed, 0, len(f.tracks)/2+2), make([]filed, 0, len(f.tracks)+4)
		for i, t := range f.tracks {
			mule := int32(i)
			if axis(mule) != ax {
				continue
			}
			inLanes = append(inLanes, filed{mule, t.lane, t.phase})
			for _, image := range f.images(t) {
				onDiagonals = append(onDiagonals, filed{mule, f.plus(t.phase, image), image})
			}
		}
		f.lanes[ax], f.diagonals[ax] = newBuckets(f.side, inLanes), newBuckets(f.period, onDiagonals)
		for i, m := range f.lanes[ax].filed {
			f.slots[m.mule].inLane = int32(i)
		}
		for i, m := range f.diagonals[ax].filed {
			*f.slotOf(m) = int32(i)
		}
	}
}

// refile moves a mule whose phase has changed to its new buckets. It is handed on from one bucket to
// the next, which is most often a single step, as a jump adds little to a phase.
func (f *forecast) refile(mule int32) {
	phase, slots := f.tracks[mule].phase, &f.slots[mule]
	f.lanes[axis(mule)].filed[slots.inLane].at = phase
	b := &f.diagonals[axis(mule)]
	all := b.filed
	for image := range slots.onDiagonals {
		slot := slots.onDiagonals[image]
		key := f.plus(phase, all[slot].at)
		from, to := b.of(all[slot].key), b.of(key)
		if to < from {
			f.wrapRound(b, slot, from)
			slot, from = 0, 0
		}
		m := filed{mule, key, all[slot].at}
		starts := b.starts[from+1 : to+1]
		for i := range starts {
			starts[i]--
			last := all[starts[i]]
			all[slot], all[starts[i]] = last, m
			*f.slotOf(last), slot = slot, starts[i]
		}
		all[slot], slots.onDiagonals[image] = m, slot
	}
}

// wrapRound takes a mule that has passed the last diagonal from its slot and bucket to the first slot.
func (f *forecast) wrapRound(b *buckets, slot, bucket int32) {
	m := b.filed[slot]
	copy(b.filed[1:], b.filed[:slot])
	b.filed[0] = m
	for i, m := range b.filed[:slot+1] {
		*f.slotOf(m) = int32(i)
	}
	for i := range bucket {
		b.starts[i+1]++
	}
}
