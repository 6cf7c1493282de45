// Package one imports the settings of The ONE (Opportunistic Network Environment).
package one

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"manet/internal/importer"
	"manet/sim/load"
)

const (
	defaultsFile = "default_settings.txt"
	// maxRuns bounds those that the run arrays make.
	maxRuns = 2000
)

// experiment is an import in the making.
type experiment struct {
	settings map[string]*setting
	// folders are where to look for the files that the settings name.
	folders []string
	shelf
	faults, lost load.Faults
	notes        []string
}

// Read imports a settings file, over the default_settings.txt that is beside it, in a folder just above,
// or in the current one. The error is [load.Faults].
func Read(path string) (importer.Import, error) {
	e := &experiment{settings: map[string]*setting{}, shelf: newShelf()}
	files := e.findFiles(path)
	for _, file := range files {
		if err := readProperties(file, e.settings); err != nil {
			return importer.Import{}, load.Join(err)
		}
	}
	var plans []*plan
	// Reading a run shows which arrays have an effect, and so how many runs there are.
	for index := 0; index < e.countRuns() && e.faults == nil; index++ {
		r := run{experiment: e, index: index, path: path}
		plans = append(plans, r.plan())
	}
	if e.faults != nil {
		if len(files) == 1 && filepath.Base(path) != defaultsFile {
			e.faults = append(e.faults, load.Fault{File: path, Err: errNoDefaults})
		}
		return importer.Import{}, e.faults
	}
	e.noteUnknownKeys()
	e.writeScenarios(filepath.Base(path), plans)
	return importer.Import{Files: e.files, Lost: e.lost, Notes: e.notes}, nil
}

var errNoDefaults = errors.New("no " + defaultsFile + " is beside it, in the two folders above " +
	"or in the current one: if it relies on that file, import it from The ONE's folder")

// findFiles returns the settings files in the order to read them. The ONE is run in the folder of its defaults.
func (e *experiment) findFiles(path string) []string {
	own := filepath.Dir(path)
	e.folders = []string{own}
	if filepath.Base(path) == defaultsFile {
		return []string{path}
	}
	for _, folder := range []string{own, filepath.Join(own, ".."), filepath.Join(own, "../.."), "."} {
		if defaults := filepath.Join(folder, defaultsFile); isFile(defaults) {
			e.folders = []string{filepath.Dir(defaults), own}
			e.notef("What the file does not set comes from %s, as in The ONE.", defaults)
			return []string{defaults, path}
		}
	}
	return []string{path}
}

// countRuns returns after how many runs the arrays that have been read all start again.
func (e *experiment) countRuns() int {
	runs := 1
	for _, s := range e.inOrder() {
		for period := runs; s.read && runs%len(s.values) != 0; {
			runs += period
		}
		if runs > maxRuns {
			e.faults = append(e.faults, s.fault(fmt.Errorf("the run arrays make more than the limit of %d runs", maxRuns)))
			return 0
		}
	}
	return runs
}

func (e *experiment) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(e.notes, note) {
		e.notes = append(e.notes, note)
	}
}

// once adds a fault to a list that does not have it yet.
func once(list *load.Faults, f load.Fault) {
	same := func(g load.Fault) bool { return g.Line == f.Line && g.Error() == f.Error() }
	if !slices.ContainsFunc(*list, same) {
		*list = append(*list, f)
	}
}

// run reads the settings as they are in one run of a batch.
type run struct {
	*experiment
	index  int
	path   string
	groups []*group
	// top is the settings that are not a group's.
	top table
}

// plan is a run in manet's terms.
type plan struct {
	top    table
	groups []table
	seed   string
}

// table has the values of manet's settings, by name. A list has a line for each item.
type table map[string]string

func (r *run) plan() *plan {
	if r.get("Scenario.endTime").text == "" && r.get("Scenario.nrofHostGroups").text == "" {
		r.faults = append(r.faults, load.Fault{File: r.path, Err: errors.New("there is no Scenario.endTime: " +
			"if these are The ONE's settings, put its " + defaultsFile + " beside them")})
		return nil
	}
	end := r.need("Scenario.endTime").number()
	r.top = table{"duration": decimal(end) + "s"}
	if warmUp := r.get("MessageStatsReport.warmup", "Report.warmup").numberOr(0); warmUp > 0 {
		r.top["warm-up"] = decimal(warmUp) + "s"
	}
	if step := r.get("Scenario.updateInterval"); step.numberOr(0) > 1 {
		step.lose("manet has no time step, so it finds the contacts and transfers that so long a step misses")
	}
	if r.readGroups(); r.faults != nil {
		return nil
	}
	r.readRouter()
	contacts := r.readEvents(end)
	if !r.readLinks(contacts) {
		r.readMovement()
	}
	return &plan{r.top, r.groupTables(), r.get("MovementModel.rngSeed").text}
}
