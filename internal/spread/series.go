package spread

import (
	"math"
	"slices"
	"sync"
)

// Series is the counts of the field or of one area at each step from 0.
type Series []Counts

// Coverage returns the share of the mules that have been reached, or NaN if there are none.
func (c Counts) Coverage() float64 {
	return float64(c.reached()) / float64(c.reached()+int64(c[Unreached]))
}

func (c Counts) reached() int64 { return int64(c[Receiving]) + int64(c[Carrying]) + int64(c[Expired]) }

// StepTo returns the first step with a coverage of so many per cent, or -1.
func (s Series) StepTo(percent int64) int {
	return slices.IndexFunc(s, func(c Counts) bool {
		return c.reached() > 0 && 100*c.reached() >= percent*(c.reached()+int64(c[Unreached]))
	})
}

// MeanStepsToReach returns the mean step at which a mule that began without the
// message was reached. Unless all were, it is NaN. It is for the field's series.
func (s Series) MeanStepsToReach() float64 {
	if len(s) == 0 || s[len(s)-1][Unreached] > 0 {
		return math.NaN()
	}
	waited := int64(0)
	for _, c := range s {
		waited += int64(c[Unreached])
	}
	return float64(waited) / float64(s[0][Unreached])
}

// Result is what a run counted.
type Result struct {
	*Plan
	// Series has that of the field, then that of each area.
	Series []Series
}

// Partial reports whether the run was stopped before its last step.
func (r *Result) Partial() bool { return len(r.Series[0]) <= r.Steps }

// Ledger adds up the counts of all tiles, as they come. It is safe for concurrent use.
type Ledger struct {
	plan   *Plan
	mu     sync.Mutex
	series []Series
	steps  []int // that each tile has handed in
}

// NewLedger returns an empty ledger.
func (p *Plan) NewLedger() *Ledger {
	l := &Ledger{plan: p, series: make([]Series, 1+len(p.Areas)), steps: make([]int, p.Columns*p.Rows)}
	for i := range l.series {
		l.series[i] = make(Series, p.Steps+1)
	}
	return l
}

// Add takes the counts of the next step of the tile with that number.
func (l *Ledger) Add(tile int, counts []Counts) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for i, c := range counts {
		for state, n := range c {
			l.series[i][l.steps[tile]][state] += n
		}
	}
	l.steps[tile]++
}

// Result returns the steps that every tile has handed in.
func (l *Ledger) Result() Result {
	l.mu.Lock()
	defer l.mu.Unlock()
	r, complete := Result{Plan: l.plan}, slices.Min(l.steps)
	for _, s := range l.series {
		r.Series = append(r.Series, s[:complete])
	}
	return r
}
