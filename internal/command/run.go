package command

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"manet/contact"
	"manet/internal/results"
	"manet/internal/setting"
	"manet/plane"
	"manet/radio"
	"manet/sim"
	"manet/sim/load"
)

func runNetwork(config *setting.Config, streams Streams) error {
	if config.Report.Scenario {
		return config.WriteScenario(streams.Out)
	}
	if err := saveMovement(config, streams); err != nil {
		return err
	}
	if err := saveContacts(config, streams); err != nil {
		return err
	}
	if err := saveFlows(config, streams); err != nil {
		return err
	}
	return simulate(config, streams)
}

func saveFlows(config *setting.Config, streams Streams) error {
	if config.Files.SaveFlows == "" {
		return nil
	}
	flows := config.Scenario.NetworkFlows()
	if slices.ContainsFunc(flows, func(f sim.NetworkFlow) bool { return f.Piece > 0 && f.Pattern != sim.CBR }) {
		streams.Tell("warning: the saved flows that are pieces of one message will each draw their own gaps")
	}
	write := func(w io.Writer) error { return load.WriteFlows(w, flows) }
	return save("--save-flows", config.Files.SaveFlows, filesInUse(config, streams, config.Files.SaveMovement), write)
}

// LoadNetwork reads the files into the scenario, and checks it.
func LoadNetwork(config *setting.Config, in *Inputs) error {
	network := config.Scenario.Network
	if err := LoadMovement(config, in); err != nil {
		return err
	}
	// Flows that name their nodes mean other numbers in each movement.
	var named any
	if names := plane.TraitsOf(network.Movement).Names; names != nil {
		named = &names[0]
	}
	var listed []sim.NetworkFlow
	var flowsErr error
	if path := config.Files.Flows; path != "" {
		readFlows := func(r io.Reader, name string) ([]sim.NetworkFlow, error) {
			return load.NamedFlows(r, name, load.NamesOf(network.Movement), network.FlowChecker())
		}
		listed, flowsErr = parse(in, source{"flows", path}, named, readFlows)
	} else if config.HasInlineFlows() {
		if in.inlineFlows == nil || named != nil {
			in.inlineFlows, flowsErr = config.ReadInlineFlows()
		}
		listed = in.inlineFlows
	}
	network.Flows = config.WithBeacons(listed)
	if err := load.Join(flowsErr, readLinks(config, in)); err != nil {
		return err
	}
	if err := config.FindSink(); err != nil {
		return err
	}
	if err := config.NoteFiles(!in.forStudy); err != nil {
		return err
	}
	return cmp.Or(config.Scenario.Check(), results.CheckNames(results.NewRun(nil, config).Summary(nil, new(sim.Result))))
}

func survey(ctx context.Context, config *setting.Config, progress func(float64)) (contact.Figures, error) {
	sc := &config.Scenario
	if sc.Network.Contacts != nil || config.GroupsDifferInRange() {
		return contact.Measure(ctx, sc.ContactSource(sc.Duration), len(sc.Network.Movement.IDs()), sc.Duration)
	}
	return contact.Survey(ctx, sc.Network.Movement, sc.Seed, sc.Range, sim.Seconds(sc.Duration), progress)
}

func runTopology(config *setting.Config, streams Streams) (err error) {
	sc := &config.Scenario
	var nodeRadio *radio.Radio
	if !sc.Network.Radio.IsDisk() {
		if nodeRadio, err = sc.Radio(); err != nil {
			return BadInput(err)
		}
	}
	if err := saveMovement(config, streams); err != nil {
		return err
	}
	if err := saveContacts(config, streams); err != nil {
		return err
	}
	ctx, stop := Interruptible()
	defer stop()
	bar := newProgress(streams.Err)
	var progress func(float64)
	if isTerminal(streams.Err) {
		progress = bar.show
	}
	topology, err := survey(ctx, config, progress)
	bar.clear()
	if errors.Is(err, plane.ErrCrowded) {
		return BadInput(err)
	}
	stop()
	partial := errors.Is(err, context.Canceled)
	if failed := results.Topology(NewReport(config, streams), config, &topology, nodeRadio, partial); failed != nil {
		return failed
	}
	return err
}
