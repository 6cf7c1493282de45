package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"manet/eventlist"
	"manet/figure"
	"manet/internal/page"
	"manet/internal/replay"
	"manet/internal/report"
	"manet/internal/results"
	"manet/internal/setting"
	"manet/sim"
	"manet/sim/load"
)

// simulate runs a loaded scenario and prints its report, also if it is stopped by the user.
func simulate(config *setting.Config, streams Streams) error {
	s, err := openSession(config, streams)
	if err != nil {
		return err
	}
	defer s.close()
	out := results.NewRun(NewReport(config, streams), config)
	observe := &config.Scenario.Observe
	var seen viewers
	observe.Progress = s.progress
	if config.Report.Frames {
		observe.Frame = out.Frame
	}
	if s.trace != nil {
		observe.Trace = s.trace.Event
	}
	if s.html != nil || config.Report.Watch {
		observe.Sight = seen.sight
	}
	run, err := sim.New(config.Scenario)
	if err != nil {
		return err
	}
	if s.trace != nil {
		s.trace.Grid = run.Grid()
	}
	var camera *replay.Camera
	var recorder *replay.Recorder
	if observe.Sight != nil {
		camera = replay.NewCamera(run, &config.Scenario)
	}
	if s.html != nil {
		recorder = replay.NewRecorder(camera)
		seen = append(seen, recorder)
	}
	if s.series != nil {
		s.series.Series = results.NewSeries(s.series.file, run, &config.Scenario)
		seen = append(seen, s.series)
	}
	if err := s.begin(func() error { return out.Begin(run) }); err != nil {
		return err
	}
	if s.screen != nil {
		seen = append(seen, newWatcher(s.ctx, s.screen, camera, run.Horizon()))
	}
	stopped, err := s.end(seen.advance(s.ctx, run))
	if err != nil {
		return adviseOn(err)
	}
	collect := run.Result
	if config.Report.Summary && s.html == nil {
		collect = run.Summary
	}
	result := collect()
	// The page comes first, as the reader of a pipe may close it on the report.
	err = s.html.write(func() *page.Page {
		return out.Page(&result, run.Delays(), recorder.Finish(), camera.Paths)
	})
	return cmp.Or(err, out.End(&result), stopped)
}

// adviseOn adds what a user can do about a run's failure.
func adviseOn(err error) error {
	if errors.Is(err, sim.ErrInFlight) {
		return fmt.Errorf("%w\nsend fewer packets, shorten the queues with --queue, or raise --max-in-flight", err)
	}
	return err
}

// measureRuns is how a study measures classic runs and networks. If any case has
// imperfect links, all get their figures.
func measureRuns(cases []*setting.Config, in *Inputs) (measurement, error) {
	in.warn(powerWarning(cases))
	imperfect := slices.ContainsFunc(cases, func(c *setting.Config) bool { return c.Scenario.Imperfect() })
	reports := map[*setting.Config]results.Run{}
	for _, c := range cases {
		c.Scenario.MeasureLinks = imperfect
		reports[c] = results.NewRun(nil, c)
	}
	return measurement{
		headlines: reports[cases[0]].Headlines(),
		blank:     func(c *setting.Config) []figure.Figure { return reports[c].Summary(nil, new(sim.Result)) },
		run: func(ctx context.Context, c *setting.Config, seed uint64, to []figure.Figure) ([]figure.Figure, error) {
			scenario := c.Scenario
			scenario.Seed = seed
			run, err := sim.New(scenario)
			if err != nil {
				return nil, err
			}
			err = run.Advance(ctx, eventlist.Never)
			return reports[c].Summary(to, new(run.Summary())), err
		},
	}, nil
}

// powerWarning is for a study in which the power makes up for what is varied, so that this may seem to have no effect.
func powerWarning(cases []*setting.Config) load.Faults {
	powerAt := map[float64]float64{} // by range
	for _, c := range cases {
		if c.Scenario.Network == nil || c.Scenario.Network.Radio.IsDisk() || c.Value("tx-power") != "" {
			continue
		}
		r, _ := c.Scenario.Radio() // it has been checked
		if other, known := powerAt[r.Range]; known && math.Abs(other-r.TxPower) > 0.01 {
			return load.Faults{{Err: fmt.Errorf("the range stays at %v m, so the power differs between cases, "+
				"as from %.1f to %.1f dBm: to keep the power instead, give --tx-power", r.Range, other, r.TxPower)}}
		}
		powerAt[r.Range] = r.TxPower
	}
	return nil
}

// NewReport returns the report of a command, on its standard output.
func NewReport(config *setting.Config, streams Streams) *report.Report {
	return report.New(streams.Out, config.Report.Format)
}
