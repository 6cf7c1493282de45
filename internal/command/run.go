package command

import (
	"context"
	"errors"
	"fmt"
	"io"

	"manet/internal/report"
	"manet/internal/setting"
	"manet/plane"
	"manet/sim"
	"manet/sim/load"
)

func runNetwork(config *setting.Config, streams Streams) error {
	network := config.Scenario.Network
	if err := loadMovement(config, streams); err != nil {
		return err
	}
	flowsErr := config.ReadInlineFlows()
	if config.Files.Flows != "" {
		flowsErr = read(config.Files.Flows, func(r io.Reader, name string) (err error) {
			network.Flows, err = load.Flows(r, name, network.FlowChecker())
			return err
		})
	}
	if err := load.Join(flowsErr, readLinks(config)); err != nil {
		return badInput{err}
	}
	if err := config.Scenario.Check(); err != nil {
		return err
	}
	if config.Report.Scenario {
		return config.WriteScenario(streams.Out)
	}
	if err := saveMovement(config, streams); err != nil {
		return err
	}
	return simulate(config, streams)
}

// loadMovement reads the movement file, if there is one, and checks the movement.
func loadMovement(config *setting.Config, streams Streams) error {
	network := config.Scenario.Network
	if path := config.Files.Movement; path != "" {
		err := read(path, func(r io.Reader, name string) error {
			movement, warnings, err := load.Movement(r, name)
			network.Movement = movement
			streams.warn(warnings)
			return err
		})
		if err != nil {
			return badInput{err}
		}
	}
	if err := network.Movement.Check(sim.Seconds(max(config.Scenario.Duration, config.Report.At))); err != nil {
		return badInput{err}
	}
	return nil
}

func saveMovement(config *setting.Config, streams Streams) error {
	sc := &config.Scenario
	if config.Files.SaveMovement == "" {
		return nil
	}
	return save("--save-movement", config.Files.SaveMovement, filesInUse(config, streams), func(w io.Writer) error {
		shift, err := load.WriteMovement(w, sc.Network.Movement, sc.Seed, sim.Seconds(max(sc.Duration, config.Report.At)))
		if shift != (plane.Point{}) {
			streams.tell(fmt.Sprintf("the saved movement is shifted by %v m in x and %v m in y, as ns-2 takes no negative coordinates", shift.X, shift.Y))
		}
		return err
	})
}

func runTopology(config *setting.Config, streams Streams) error {
	if err := loadMovement(config, streams); err != nil {
		return err
	}
	if err := saveMovement(config, streams); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	sc, bar := &config.Scenario, newProgress(streams.Err)
	var progress func(float64)
	if isTerminal(streams.Err) {
		progress = bar.show
	}
	topology, err := plane.Survey(ctx, sc.Network.Movement, sc.Seed, sc.Range, sim.Seconds(sc.Duration), progress)
	bar.clear()
	if errors.Is(err, plane.ErrCrowded) {
		return badInput{err}
	}
	stop()
	if failed := report.New(streams.Out, config).Topology(&topology, errors.Is(err, context.Canceled)); failed != nil {
		return failed
	}
	return err
}
