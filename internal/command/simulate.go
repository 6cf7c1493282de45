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
func simulate(config setting.Config, streams Streams) error {
	ctx, stop := interruptible()
	defer stop()
	scenario := config.Scenario
	out := report.New(streams.Out, config.Report, &scenario)
	if config.Report.Frames {
		scenario.Observe.Frame = out.Frame
	}
	bar := newProgress(streams.Err)
	// Frames that scroll past show progress themselves, and a bar would tear them.
	if isTerminal(streams.Err) && (!config.Report.Frames || !isTerminal(streams.Out)) {
		scenario.Observe.Progress = bar.show
	}
	run, err := sim.New(scenario)
	if err != nil {
		return err
	}
	if err := out.Begin(run.Grid()); err != nil {
		return writeFailed(err)
	}
	err = run.Advance(ctx, eventlist.Never)
	bar.clear()
	switch {
	case errors.Is(err, sim.ErrInFlight):
		return fmt.Errorf("%w\nsend fewer packets, give the mules more --radios, or raise --max-in-flight", err)
	case err != nil && !errors.Is(err, context.Canceled):
		return writeFailed(err)
	}
	stop() // a long report can be cut short as usual
	result := run.Summary
	if !config.Report.Summary {
		result = run.Result
	}
	if failed := out.End(new(result())); failed != nil {
		return writeFailed(failed)
	}
	return err
}

func writeFailed(err error) error { return fmt.Errorf("the report is incomplete: %w", err) }
