package command

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"manet/eventlist"
	"manet/internal/report"
	"manet/internal/setting"
	"manet/sim"
)

// simulate runs a loaded scenario and prints its report, also if it is interrupted.
func simulate(config *setting.Config, streams Streams) (err error) {
	ctx, stop := interruptible()
	defer stop()
	observe := &config.Scenario.Observe
	out := report.New(streams.Out, config)
	if config.Report.Frames {
		observe.Frame = out.Frame
	}
	bar := newProgress(streams.Err)
	// Frames that scroll past show progress themselves, and a bar would tear them.
	if isTerminal(streams.Err) && (!config.Report.Frames || !isTerminal(streams.Out)) {
		observe.Progress = bar.show
	}
	var trace *traceFile
	if config.Files.Trace != "" {
		if trace, err = openTrace(config, streams, stop); err != nil {
			return err
		}
		defer trace.file.Discard()
		observe.Trace = trace.Event
	}
	run, err := sim.New(config.Scenario)
	if err != nil {
		return err
	}
	if err := out.Begin(run.Grid()); err != nil {
		return err
	}
	err = run.Advance(ctx, eventlist.Never)
	bar.clear()
	if trace != nil {
		if err := trace.finish(); err != nil {
			return err
		}
	}
	if err != nil && !errors.Is(err, context.Canceled) {
		return adviseOn(err)
	}
	stop() // a long report can be cut short as usual
	result := run.Summary
	if !config.Report.Summary {
		result = run.Result
	}
	if failed := out.End(new(result())); failed != nil {
		return failed
	}
	return err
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
func measureRuns(cases []*setting.Config) measurement {
	fullest := cases[max(slices.IndexFunc(cases, func(c *setting.Config) bool { return c.Scenario.Imperfect() }), 0)]
	metrics, measure := report.Metrics(&fullest.Scenario)
	main, imperfect := "mean_delay", fullest.Scenario.Network == nil && fullest.Scenario.Imperfect()
	if fullest.Scenario.Network != nil {
		main = "delivery_ratio"
	}
	return measurement{metrics, main, func(ctx context.Context, c *setting.Config, seed uint64, values []float64) error {
		scenario := c.Scenario
		scenario.Seed, scenario.MeasureLinks = seed, imperfect
		run, err := sim.New(scenario)
		if err == nil {
			err = run.Advance(ctx, eventlist.Never)
			measure(new(run.Summary()), values)
		}
		return err
	}}
}
