package setting

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"manet/internal/study"
	"manet/sim/load"
)

// beginStudy checks the settings that are of the study as a whole.
func (r *resolver) beginStudy(c *Config) error {
	c.resolver = r
	var faults []error
	refuse := refuseInto(&faults)
	for i := range r.settings {
		s := &r.settings[i]
		refuse(s.role == oneRun && c.given.Has(s.Name),
			"%s is for one run, not a study: repeat a run alone with its --seed from runs.csv", s.Label())
		if why := s.whyNoEffect(c); why != "" && s.role == shaping {
			faults = append(faults, r.refuseNoEffect(s, why, changes{}))
		}
	}
	c.completeStudy(refuse)
	return errors.Join(faults...)
}

// readVariations takes those of the file that no flag overrides, then those of the flags.
func (r *resolver) readVariations(asked *Study) error {
	var faults []error
	read := func(text, dir string, locate func(error) error) (list []variation) {
		for line := range strings.Lines(text) {
			v, err := parseVariation(strings.TrimSpace(line), r.settings)
			if err == nil && slices.ContainsFunc(list, v.sameSetting) {
				err = fmt.Errorf("%s comes twice: put all its values in one list", v.Name)
			}
			if err != nil {
				faults = append(faults, locate(err))
				continue
			}
			v.dir = dir
			v.locate = func(err error) error { return locate(fmt.Errorf("%s %w", v.Name, err)) }
			list = append(list, v)
		}
		return list
	}
	locateInFile := func(err error) error { return r.file.fault("vary", err) }
	inFile := read(r.file.values["vary"], filepath.Dir(r.file.path), locateInFile)
	inFlags := read(r.flags["vary"], "", func(err error) error { return fmt.Errorf("--vary %w", err) })
	if r.flags.Has("vary") && len(inFlags)+len(faults) == 0 {
		faults = append(faults, errors.New("--vary is empty: it must be NAME=a,b,c or NAME=from:to:step"))
	}
	isReplaced := func(v variation) bool { return r.flags.Has(v.Name) || slices.ContainsFunc(inFlags, v.sameSetting) }
	inFile = slices.DeleteFunc(inFile, isReplaced)
	asked.varied = slices.Concat(inFile, inFlags)
	return errors.Join(faults...)
}

func (v variation) sameSetting(other variation) bool { return v.Name == other.Name }

// expansion is a study's grid in the making.
type expansion struct {
	*resolver
	asked   *Study
	grid    study.Grid
	configs [][]*Config
	// A setting that was given is in used once it has had an effect, and in unused once it has had none.
	used   map[string]bool
	unused map[string]*unusedSetting
}

type unusedSetting struct {
	why     string
	refusal error
	cases   int
}

// Expand returns the points of a study, and for each case of each a configuration that
// lacks only what is in its files. A setting is refused if it has an effect at
// no point; there is a warning if it has none at some.
func (c *Config) Expand() (grid study.Grid, configs [][]*Config, warnings load.Faults, err error) {
	e := expansion{resolver: c.resolver, asked: &c.Study, used: map[string]bool{}, unused: map[string]*unusedSetting{}}
	table := &c.Study.cases
	pools := c.Study.cases.pools()
	combinations, err := e.check(pools)
	if err != nil {
		return study.Grid{}, nil, nil, err
	}
	e.grid.Axes, e.grid.Details = split(table, table.columns)
	for _, v := range c.Study.varied {
		e.grid.Axes = append(e.grid.Axes, v.column())
	}
	for _, pool := range pools {
		for n := range combinations {
			if err := e.addPoint(pool, n); err != nil {
				return study.Grid{}, nil, nil, err
			}
		}
	}
	var faults []error
	for _, s := range e.settings {
		if unused := e.unused[s.Name]; unused != nil && !e.used[s.Name] {
			faults = append(faults, unused.refusal)
		} else if unused != nil && (e.flags.Has(s.Name) || c.varies(s.Name)) {
			leftOut := fmt.Errorf("%s is left out of %d of the cases, as it has no effect %s",
				s.Label(), unused.cases, unused.why)
			warnings = append(warnings, load.Fault{Err: leftOut})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.unused)) {
		if _, _, ofGroup := cutGroup(name); ofGroup && !e.used[name] {
			faults = append(faults, e.unused[name].refusal)
		}
	}
	c.used = e.used
	return e.grid, e.configs, warnings, errors.Join(faults...)
}

// check refuses settings that are given in two ways, and a study past its limits.
// It returns the number of combinations of the varied values.
func (e *expansion) check(pools [][]caseRow) (int, error) {
	var faults []error
	refuse := refuseInto(&faults)
	table := &e.asked.cases
	combinations := 1.0
	overridden := func(name string) bool {
		isPositional := func(s Setting) bool { return s.Name == name && s.Positional }
		return e.flags.Has(name) && !slices.ContainsFunc(e.settings, isPositional)
	}
	for _, v := range e.asked.varied {
		combinations *= float64(len(v.values))
		refuse(overridden(v.Name), "--%s has no effect, as --vary sets it at every point", v.Name)
		refuse(slices.ContainsFunc(table.columns, func(c study.Column) bool { return c.Name == v.Name }),
			"%s is varied, and also a column of %s: keep one", v.Name, table.path)
	}
	for i, column := range table.columns {
		filled := !slices.ContainsFunc(table.rows, func(row caseRow) bool { return row.cells[i] == "" })
		refuse(!column.Label && filled && overridden(column.Name),
			"--%s has no effect, as every row of %s sets it", column.Name, table.path)
	}
	cases := combinations * float64(max(len(table.rows), 1))
	refuse(cases > study.MaxCases,
		"the study has %.0f cases at all its points together: the limit is %d", cases, study.MaxCases)
	runs := cases * float64(e.asked.Runs)
	refuse(cases <= study.MaxCases && runs > study.MaxRuns,
		"the study has %.0f runs at all its points together: the limit is %d", runs, study.MaxRuns)
	largest := len(slices.MaxFunc(pools, func(a, b []caseRow) int { return len(a) - len(b) }))
	// An interval of a few means is tight now and then by luck, and trying it after every round would find that.
	isTooSmall := func(p []caseRow) bool { return len(p) > 1 && len(p) < study.LeastForPrecision }
	refuse(e.asked.Precision > 0 && slices.ContainsFunc(pools, isTooSmall),
		"--precision needs %d or more rows in each pool of cases, as its interval is of their means", study.LeastForPrecision)
	refuse(e.asked.Precision > 0 && e.asked.Runs*largest < study.LeastForPrecision,
		"--precision has no effect with --runs %d: it stops no point before %d runs", e.asked.Runs, study.LeastForPrecision)
	return int(min(combinations, study.MaxCases)), errors.Join(faults...)
}

// addPoint adds the rows of a pool with the n-th combination of the varied values, of which the last changes fastest.
func (e *expansion) addPoint(pool []caseRow, n int) error {
	varied := changes{Values{}, map[string]func(error) error{}}
	table := &e.asked.cases
	values := make([]string, len(e.asked.varied))
	for i, v := range slices.Backward(e.asked.varied) {
		values[i] = v.values[n%len(v.values)]
		n /= len(v.values)
		varied.set(v.column(), v.dir, values[i], v.locate)
	}
	labels, _ := split(table, pool[0].cells)
	e.grid.Points = append(e.grid.Points, study.Point{Values: append(append([]string{}, labels...), values...)})
	point := &e.grid.Points[len(e.grid.Points)-1]
	var configs []*Config
	for _, row := range pool {
		changed := changes{maps.Clone(varied.values), maps.Clone(varied.locate)}
		for i, column := range table.columns {
			if !column.Label && row.cells[i] != "" {
				changed.set(column, filepath.Dir(table.path), row.cells[i], func(err error) error {
					return load.Fault{File: table.path, Line: row.line, Err: fmt.Errorf("%s %w", column.Name, err)}
				})
			}
		}
		c, err := e.configureCase(changed)
		if err != nil {
			return err
		}
		_, details := split(table, row.cells)
		point.Cases = append(point.Cases, study.Case{Values: details})
		configs = append(configs, c)
		if err := c.complete(); err != nil {
			return fmt.Errorf("%s%w", e.grid.Where(len(e.grid.Points)-1, len(point.Cases)-1), err)
		}
	}
	e.configs = append(e.configs, configs)
	return nil
}

func (c changes) set(column study.Column, dir, text string, locate func(error) error) {
	if column.File {
		text = beside(dir, text)
	}
	c.values[column.Name] = text
	c.locate[column.Name] = locate
}

// configureCase leaves out the settings that would have no effect in the case.
func (e *expansion) configureCase(changed changes) (*Config, error) {
	c, faults := e.configure(changed)
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	e.noteGroupChanges(c, changed)
	var unused []string
	for i := range e.settings {
		s := &e.settings[i]
		if s.role != deciding {
			continue
		}
		if why := s.whyNoEffect(c); why == "" {
			e.used[s.Name] = true
		} else if c.given.Has(s.Name) {
			e.unused[s.Name] = cmp.Or(e.unused[s.Name], &unusedSetting{why: why, refusal: e.refuseNoEffect(s, why, changed)})
			e.unused[s.Name].cases++
			unused = append(unused, s.Name)
		}
	}
	if unused != nil {
		values, inline := c.given, c.inline
		maps.DeleteFunc(values, func(name, _ string) bool { return slices.Contains(unused, name) })
		c, _ = e.apply(values, changed)
		c.inline = inline
	}
	e.noteLinkFlags(c)
	return c, nil
}

// Fixed returns the settings, but for files, that decide an expanded study's runs and
// that it does not vary: those that differ from their defaults, and those that do not.
func (c *Config) Fixed() (settings, defaults Values) {
	settings, defaults = Values{}, Values{}
	for _, s := range c.resolver.settings {
		if !c.used[s.Name] || s.reads || c.varies(s.Name) {
			continue
		}
		text := s.column().Canonical(cmp.Or(c.given[s.Name], s.defaultIn(c)))
		usual := s.column().Canonical(s.defaultIn(c))
		if text != usual || s.byModel != nil && c.given.Has(s.Name) && c.variesModels() {
			settings[s.Name] = text
		} else if text != "" {
			defaults[s.Name] = text
		}
	}
	return settings, defaults
}

// variesModels reports whether the cases of a study may differ in a default that goes by their models.
func (c *Config) variesModels() bool { return c.varies(Routing) || c.varies(Pattern) }

// varies reports whether every case of a study has its own value of a setting.
func (c *Config) varies(name string) bool {
	table := &c.Study.cases
	i := slices.IndexFunc(table.columns, func(c study.Column) bool { return c.Name == name })
	return i >= 0 && !slices.ContainsFunc(table.rows, func(row caseRow) bool { return row.cells[i] == "" }) ||
		slices.ContainsFunc(c.Study.varied, func(v variation) bool { return v.Name == name })
}
