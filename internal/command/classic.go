package command

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"manet/field"
	"manet/internal/setting"
	"manet/link"
	"manet/sim/load"
)

func runClassic(config *setting.Config, streams Streams) error {
	if err := loadClassic(config, streams); err != nil {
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

// loadClassic reads the files into the scenario, and reports the faults of all.
func loadClassic(config *setting.Config, streams Streams) error {
	scenario, files := &config.Scenario, config.Files
	var warnings load.Faults
	readInput := func(r io.Reader, name string) (err error) {
		scenario.Flows, warnings, err = load.Input(r, name, scenario)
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
	if err := load.Join(inputErr, layoutErr, readLinks(config)); err != nil {
		return badInput{err}
	}
	streams.warn(append(warnings, unusedLinks(config)...))
	return nil
}

func readLinks(config *setting.Config) error {
	if config.Files.Links == "" {
		return nil
	}
	return read(config.Files.Links, config.ReadLinks)
}

// unusedLinks warns of rows of the links file that no route goes through. They
// are no error, as one file may serve several inputs.
func unusedLinks(config *setting.Config) load.Faults {
	unused := maps.Clone(config.Scenario.Links)
	for i := 0; i < len(config.Scenario.Flows) && len(unused) > 0; i++ {
		for route := config.Scenario.Flows[i].Route; len(route) > 1; route = route[1:] {
			delete(unused, link.Pair{From: route[0], To: route[1]})
		}
	}
	if len(unused) == 0 {
		return nil
	}
	first := slices.MinFunc(slices.Collect(maps.Keys(unused)), link.Pair.Compare)
	return load.Faults{{File: config.Files.Links, Err: fmt.Errorf(
		"no route uses %d of its links, such as that from %d to %d", len(unused), first.From, first.To)}}
}
