package field

// stepper moves mules as the model tells it: one by one, over a bit for each cell.
type stepper struct {
	index addressing
	mules []course
	step  offsets
	// masks has each bit of a word. A shift would become instructions that wait
	// on the word, and fewer words could then be fetched at once.
	masks [64]uint64
	taken bitset // the walls too, so that the usual step needs no test for them
}

func newStepper(index addressing, mules []course) *stepper {
	s := &stepper{index: index, mules: mules, step: index.steps(1), taken: newBitset(index.size())}
	for i := range s.masks {
		s.masks[i] = 1 << i
	}
	for _, m := range mules {
		s.taken.set(m.cell())
	}
	side := int32(index.side)
	for i := range side {
		for _, wall := range [...]Place{{0, i}, {side + 1, i}, {i + 1, -1}, {i + 1, side}} {
			s.taken.set(index.cell(wall))
		}
	}
	return s
}

func (s *stepper) move() {
	for i := s.glide(0); i < len(s.mules); i = s.glide(i + 1) {
		from := s.mules[i]
		to := s.step.apply(from)
		for s.taken.has(to.cell()) && s.index.inside(to.cell()) {
			to = s.step.apply(to)
		}
		if s.index.inside(to.cell()) {
			s.taken.shift(from.cell(), to.cell())
			s.mules[i] = to
		} else {
			s.mules[i] = from.reversed()
		}
	}
}

// glide steps mules ahead, from the i-th, and returns the first whose way is not free.
func (s *stepper) glide(i int) int {
	for taken, mules := s.taken, s.mules; uint(i) < uint(len(mules)); i++ {
		from := mules[i]
		to := s.step.apply(from)
		ahead := &taken[to.cell()>>6]
		bit := s.masks[to.cell()&63]
		if *ahead&bit != 0 {
			break
		}
		*ahead ^= bit
		taken[from.cell()>>6] ^= s.masks[from.cell()&63]
		mules[i] = to
	}
	return i
}
