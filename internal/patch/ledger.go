package patch

import (
	"slices"
	"sync"
)

// Ledger adds up what the tiles count at each step, as it comes in. It is safe for concurrent use.
type Ledger struct {
	mu    sync.Mutex
	width int
	sums  []int32
	steps []int // that each tile has handed in
}

// NewLedger returns one for rows of so many counts, from so many tiles, up to a last step.
func NewLedger(width, tiles, last int) *Ledger {
	return &Ledger{width: width, sums: make([]int32, 0, width*(last+1)), steps: make([]int, tiles)}
}

// Join adds a tile that has counted nothing before a step.
func (l *Ledger) Join(step int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.steps = append(l.steps, step)
}

// Add takes a tile's rows from a step on. It passes over those that it has, and takes none after a gap.
func (l *Ledger) Add(tile, step int, rows []int32) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if step > l.steps[tile] {
		return
	}
	rows = rows[min((l.steps[tile]-step)*l.width, len(rows)):]
	start := l.steps[tile] * l.width
	l.sums = append(l.sums, make([]int32, max(start+len(rows)-len(l.sums), 0))...)
	for i, n := range rows {
		l.sums[start+i] += n
	}
	l.steps[tile] += len(rows) / l.width
}

// Complete returns the sums of the steps that every tile has handed in, a row after another. They no longer change.
func (l *Ledger) Complete() []int32 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clip(l.sums[:slices.Min(l.steps)*l.width])
}
