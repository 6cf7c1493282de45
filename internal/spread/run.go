package spread

import (
	"context"
	"runtime"
	"slices"
	"sync/atomic"

	"manet/internal/patch"
)

// Observers are told of a run as it goes. They never change its result.
type Observers struct {
	Watchers []Watcher
	// Progress, if set, is called by one patch at each step, with the share of them that are done.
	Progress func(done float64)
	// Pace, if set, is called by every patch at each step.
	Pace func(tile patch.Tile, step int)
}

// Watcher sees some mules of the whole field at some steps, in order. Patches wait
// for it, and so keep within a few of its steps of each other.
type Watcher struct {
	// Mules has their indexes, or is nil for all.
	Mules []int
	// It sees the last step, and those that are multiples of Every.
	Every int
	// See gets marks that are valid during the call. An error stops the run.
	See func(step int, marks []Mark, field Counts) error
}

// Run simulates the plan to its last step. If it is stopped first, it returns
// the error with the steps that all patches finished.
func (p *Plan) Run(ctx context.Context, observe Observers) (Result, error) {
	tiles := p.Columns * p.Rows
	ledger := patch.NewLedger(p.Width(), tiles, p.Steps)
	var galleries []*gallery
	for _, w := range observe.Watchers {
		galleries = append(galleries, newGallery(w, p, ledger))
	}
	placement := p.Place(min(tiles, runtime.GOMAXPROCS(0)))
	err := patch.RunAll(ctx, &p.Layout, p.Neighbours(), p.Steps, func(t patch.Tile) (patch.Rule[Mule], []Mule) {
		return p.NewRule(t, func(ctx context.Context, step int, counts []int32, own *Census) error {
			ledger.Add(p.Number(t), step, counts)
			if observe.Pace != nil {
				observe.Pace(t, step)
			}
			if observe.Progress != nil && p.Number(t) == tiles/2 {
				observe.Progress(float64(step) / float64(p.Steps))
			}
			for _, g := range galleries {
				if err := g.hang(ctx, p.Number(t), step, own); err != nil {
					return err
				}
			}
			return nil
		}), placement.Mules(t)
	})
	return p.Result(ledger.Complete()), err
}

// framesAtOnce is how many frames a gallery may have in the making.
const framesAtOnce = 2

// gallery puts a watcher's frames together from the patches' parts. Whichever patch completes one shows it.
type gallery struct {
	Watcher
	plan   *Plan
	ledger *patch.Ledger
	slots  []int32 // by index: the mule's place in a frame, or -1. It is nil for all mules.
	frames [framesAtOnce]struct {
		marks []Mark
		parts atomic.Int32
	}
	// A tile takes a ticket for each frame, and all get a new one when a frame has been seen.
	tickets []chan struct{}
}

func newGallery(w Watcher, p *Plan, ledger *patch.Ledger) *gallery {
	g := &gallery{Watcher: w, plan: p, ledger: ledger}
	shown := len(p.IDs)
	if w.Mules != nil {
		g.slots = slices.Repeat([]int32{-1}, shown)
		shown = len(w.Mules)
		for slot, index := range w.Mules {
			g.slots[index] = int32(slot)
		}
	}
	for range p.Columns * p.Rows {
		g.tickets = append(g.tickets, make(chan struct{}, framesAtOnce))
	}
	for i := range g.frames {
		g.frames[i].marks = make([]Mark, shown)
		g.issue()
	}
	return g
}

func (g *gallery) issue() {
	for _, tickets := range g.tickets {
		tickets <- struct{}{}
	}
}

func (g *gallery) hang(ctx context.Context, tile, step int, own *Census) error {
	if step%g.Every != 0 && step != g.plan.Steps {
		return nil
	}
	select {
	case <-g.tickets[tile]:
	case <-ctx.Done():
		return ctx.Err()
	}
	frame := &g.frames[(step+g.Every-1)/g.Every%framesAtOnce]
	for i := 0; g.plan.Absences != nil && i < len(frame.marks); i++ { // on one patch, so no other has filled any in
		frame.marks[i].State = Absent
	}
	own.Each(func(index int32, m Mark) {
		if g.slots != nil {
			index = g.slots[index]
		}
		if index >= 0 {
			frame.marks[index] = m
		}
	})
	if int(frame.parts.Add(1)) < len(g.tickets) {
		return nil
	}
	frame.parts.Store(0)
	err := g.See(step, frame.marks, Counts(g.ledger.Complete()[step*g.plan.Width():]))
	if err == nil {
		g.issue()
	}
	return err
}
