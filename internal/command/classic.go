package command

import (
	"fmt"
	"io"

	"manet/field"
	"manet/internal/setting"
	"manet/sim/load"
)

func runClassic(config setting.Config, streams Streams) error {
	if err := loadClassic(&config, streams); err != nil {
		return err
	}
	scenario := &config.Scenario
	if err := scenario.Check(); err != nil {
		return err
	}
	if path := config.Files.SaveLayout; path != "" {
		if scenario.Layout.IsZero() {
			scenario.Layout = field.Shuffle(scenario.Shape, scenario.Seed)
		}
		err := save("--save-layout", path, filesInUse(config, streams), func(w io.Writer) error {
			return load.WriteLayout(w, scenario.Layout)
		})
		if err != nil {
			return err
		}
	}
	return simulate(config, streams)
}

// loadClassic reads the input and the layout into the scenario, and reports the faults of both.
func loadClassic(config *setting.Config, streams Streams) error {
	scenario, files := &config.Scenario, config.Files
	var warnings load.Faults
	readInput := func(r io.Reader, name string) (err error) {
		scenario.Flows, warnings, err = load.Input(r, name, scenario.Shape)
		return err
	}
	var inputErr, layoutErr error
	switch {
	case files.Input != "" && files.Input != "-":
		inputErr = read(files.Input, readInput)
	case files.Input == "" && isTerminal(streams.In):
		s := scenario.Shape
		args := fmt.Sprint(s.Senders, s.Receivers, s.Mules, s.Dimension)
		return badInputf("no input: it needs a line for each sender, %s\n"+
			"from a file:  manet %s < input.txt\nat random:    manet generate %[2]s | manet %[2]s\n"+
			"to type it:   manet %[2]s --input -", load.InputLine, args)
	default:
		inputErr = readInput(streams.In, "")
	}
	if files.Layout != "" {
		layoutErr = read(files.Layout, func(r io.Reader, name string) (err error) {
			scenario.Layout, err = load.Layout(r, name, scenario.Shape)
			return err
		})
	}
	if err := load.Join(inputErr, layoutErr); err != nil {
		return badInput{err}
	}
	streams.warn(warnings)
	return nil
}
