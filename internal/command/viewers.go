package command

import (
	"context"
	"math"

	"manet/eventlist"
	"manet/internal/replay"
	"manet/internal/report"
	"manet/internal/setting"
	"manet/internal/watch"
	"manet/packet"
	"manet/sim"
)

// viewer looks at a run now and then.
type viewer interface {
	// Next returns the tick at which Look is due.
	Next() int64
	Look() error
	Sight([]packet.Sighting)
}

// viewers is those of --html, --series and --watch.
// They are told of sightings only once they exist, after the run is set up.
type viewers []viewer

func (vs *viewers) sight(seen []packet.Sighting) {
	for _, v := range *vs {
		v.Sight(seen)
	}
}

// advance runs to the end, stopping for each viewer when it is due.
func (vs viewers) advance(ctx context.Context, run *sim.Simulation) error {
	for {
		until := eventlist.Never
		for _, v := range vs {
			until = min(until, v.Next())
		}
		if err := run.Advance(ctx, until); err != nil || run.Done() {
			return err
		}
		for _, v := range vs {
			if v.Next() != until {
				continue
			}
			if err := v.Look(); err != nil {
				return err
			}
		}
	}
}

// OpenScreen returns the terminal if --watch asks for it, or else nil.
func OpenScreen(config *setting.Config) (*watch.Screen, error) {
	if !config.Report.Watch {
		return nil, nil
	}
	screen, err := watch.Open()
	if err != nil {
		return nil, BadInputf("--watch cannot start: %w", err)
	}
	return screen, nil
}

// watchedHops is the most packets that the terminal draws.
const watchedHops = 2000

// watcher shows a run on the terminal.
type watcher struct {
	*replay.Sampler
	camera *replay.Camera
	// follower is nil unless nodes store and carry.
	follower *replay.Follower
	screen   *watch.Screen
	show     func(replay.Frame, []replay.Flight) error
	// Both are in ticks, of which a picture may take less than one.
	next, step float64
}

func newWatcher(ctx context.Context, screen *watch.Screen, camera *replay.Camera, horizon int64) *watcher {
	step := float64(horizon) / watch.Pictures
	if camera.Cells {
		step = math.Ceil(step) // so that mules move evenly
	}
	w := &watcher{
		Sampler: replay.NewSampler(camera, watchedHops), camera: camera, screen: screen, step: max(step, 1),
		show: func(frame replay.Frame, flights []replay.Flight) error {
			return screen.Show(ctx, &camera.Scene, frame, flights)
		},
	}
	if camera.Carries {
		w.follower = replay.NewFollower(camera)
	}
	return w
}

func (w *watcher) Sight(seen []packet.Sighting) {
	w.Sampler.Sight(seen)
	if w.follower != nil {
		w.follower.Sight(seen)
	}
}

func (w *watcher) Next() int64 { return int64(min(w.next, 4e18)) }

func (w *watcher) Look() error {
	frame := w.camera.Frame()
	if w.follower != nil {
		w.screen.Note = report.Printable(w.follower.Mark(&frame))
	}
	err := w.show(frame, w.Flights())
	w.Forget(frame.Time)
	w.next += w.screen.Speed * w.step
	return err
}
