package watch

import (
	"context"

	"manet/internal/replay"
)

// Pictures is how many a run of known length takes at the first speed: half a minute's worth.
const Pictures = 600

// Pacer shows a run that goes in fixed steps.
type Pacer struct {
	screen *Screen
	// Both are in steps, of which a picture may take less than one.
	next, stride float64
}

// NewPacer returns a pacer for a run of so many steps. A short one shows each for four pictures.
func (s *Screen) NewPacer(steps int) *Pacer {
	return &Pacer{screen: s, stride: max(float64(steps)/Pictures, 0.25)}
}

// Step shows a step for as many pictures as the speed gives it, which may be none.
func (p *Pacer) Step(ctx context.Context, step int, scene *replay.Scene, frame func() replay.Frame) error {
	for p.next = max(p.next, float64(step)); p.next < float64(step+1); p.next += p.stride * p.screen.Speed {
		if err := p.screen.Show(ctx, scene, frame(), nil); err != nil {
			return err
		}
	}
	return nil
}
