package command

import (
	"errors"

	"github.com/dustin/go-humanize/english"

	"manet/internal/report"
	"manet/internal/results"
	"manet/internal/setting"
	"manet/sim"
	"manet/sim/load"
)

// runCheck compares another program's figures with those of the classic run. It fails if any differ.
func runCheck(config *setting.Config, streams Streams) error {
	theirs, err := parse(NewInputs(streams, false), source{"figures", config.Files.Figures}, nil, load.Figures)
	if err != nil {
		return BadInput(err)
	}
	ctx, stop := Interruptible()
	defer stop()
	compare := func(radios int) (results.Comparison, error) {
		scenario := config.Scenario
		scenario.Radios = radios
		result, err := sim.Run(ctx, scenario)
		return results.Compare(theirs, &result), adviseOn(err)
	}
	comparison, err := compare(config.Scenario.Radios)
	if err == nil {
		err = comparison.Print(report.New(streams.Out, setting.Table))
	}
	if err != nil || len(comparison.Differences) == 0 {
		return err
	}
	verdict := "the figures differ in " + english.Plural(len(comparison.Differences), "place", "")
	if other, err := compare(sim.UnlimitedRadios); err == nil && len(other.Differences) == 0 {
		verdict += "\nall agree with --radios unlimited, where a mule never makes a packet wait, as in the 2014 program"
	} else if config.Files.Layout == "" {
		verdict += "\nthe routers were placed by manet's own seed: give the other program's places with --layout"
	}
	return errors.New(verdict)
}
