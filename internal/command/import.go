package command

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"manet/internal/importer"
	"manet/internal/importer/ns2"
	"manet/internal/importer/one"
	"manet/internal/safefile"
	"manet/internal/setting"
	"manet/sim/load"
)

// isSettingsOfTheONE goes by their keys, which are of a form that no Tcl has.
func isSettingsOfTheONE(path string) (isSettings bool) {
	_ = Read(path, func(r io.Reader, _ string) error { // the importer says what is wrong with a file
		keys := regexp.MustCompile(`(?m)^\s*(Scenario|Group\d*|MovementModel|Events\d*|Report)\.\w+\s*[=:]`)
		isSettings = keys.MatchReader(bufio.NewReader(io.LimitReader(load.Decode(r), 1<<20)))
		return nil
	})
	return isSettings
}

// readExperiment chooses the importer for a file, and calls it.
func readExperiment(config *setting.Config, streams Streams) (importer.Import, error) {
	given := config.Import
	switch isSettings := isSettingsOfTheONE(given.File); {
	case isSettings && (len(given.Arguments) > 0 || config.Value("seed") != "" || config.Value("time-limit") != ""):
		return importer.Import{}, BadInputf(
			"arguments, --seed and --time-limit are for scripts, and %s has settings of The ONE", given.File)
	case isSettings:
		return one.Read(given.File)
	}
	options := ns2.Options{Arguments: given.Arguments, Seed: config.Scenario.Seed, TimeLimit: given.TimeLimit}
	if !isTerminal(streams.In) { // nobody would see the script's question
		options.Input = streams.In
	}
	return ns2.Read(context.Background(), given.File, options)
}

// runImport writes another simulator's experiment as a scenario, in a folder of its own.
func runImport(config *setting.Config, streams Streams) error {
	dir := config.Import.Out
	if err := checkEmpty(dir); err != nil {
		return BadInput(err)
	}
	imported, err := readExperiment(config, streams)
	if _, bad := errors.AsType[load.Faults](err); bad {
		return BadInput(err)
	} else if err != nil {
		return err
	}
	if len(imported.Lost) > 0 && !config.Import.AcceptLosses {
		return BadInputf("%s\nthe results would differ, so nothing was written; to import the rest, add --accept-losses",
			strings.Join(lossesOf(imported), "\n"))
	}
	for _, remark := range slices.Concat(lossesOf(imported), imported.Notes) {
		streams.Tell(remark)
	}
	imported.Files[importer.Scenario] = slices.Concat(imported.Files[importer.Scenario],
		comments("Lost in the import, so that the results differ:", lossesOf(imported)), comments("Notes:", imported.Notes))
	if err := writeImport(dir, imported.Files); err != nil {
		return err
	}
	scenario := filepath.Join(dir, importer.Scenario)
	if err := checkRuns(scenario, config.Catalogue, streams); err != nil {
		streams.Tell("the scenario needs more before it can run:\n" + err.Error())
	}
	_, err = fmt.Fprintf(streams.Out, "Wrote %s in %s.\nTry: %s run %s\n",
		strings.Join(slices.Sorted(maps.Keys(imported.Files)), ", "), dir, config.Program, scenario)
	return err
}

func checkEmpty(dir string) error {
	if dir == "" {
		return errors.New("--out is required: a new folder for the scenario")
	}
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 {
		return fmt.Errorf("--out %s has files in it: choose a new or an empty folder", dir)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("--out must be a new or an empty folder: %w", err)
	}
	return nil
}

// lossesOf lists them all, where Faults.Error would stop after the first few.
func lossesOf(imported importer.Import) (lines []string) {
	for _, fault := range imported.Lost {
		lines = append(lines, fault.Error())
	}
	return lines
}

// comments returns a list for the end of a scenario. No text can break out of its comment.
func comments(heading string, items []string) (text []byte) {
	for i, item := range items {
		if i == 0 {
			text = fmt.Appendf(text, "\n# %s\n", heading)
		}
		words := strings.FieldsFunc(strings.ToValidUTF8(item, "?"), unicode.IsControl)
		text = fmt.Appendf(text, "# - %s\n", strings.Join(words, " "))
	}
	return text
}

func writeImport(dir string, files map[string][]byte) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		err := safefile.Write(path, func(w io.Writer) error {
			_, err := w.Write(files[name])
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// checkRuns loads a scenario as manet run would.
func checkRuns(path string, catalogue *setting.Catalogue, streams Streams) error {
	p := program{catalogue: catalogue}
	config, err := p.configure(Job{Command: setting.Run, Scenario: true}, setting.Values{}, []string{path})
	if err != nil || config.IsStudy() {
		return err
	}
	streams.Err = io.Discard // the run will give its own warnings
	return LoadNetwork(config, NewInputs(streams, false))
}
