package command

import (
	"context"
	"errors"
	"fmt"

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
	if errors.Is(err, sim.ErrInFlight) {
		return fmt.Errorf("%w\nsend fewer packets, shorten the queues with --queue, or raise --max-in-flight", err)
	} else if err != nil && !errors.Is(err, context.Canceled) {
		return err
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
