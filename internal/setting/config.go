package setting

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"manet/internal/spread"
	"manet/plane"
	"manet/sim"
	"manet/sim/load"
)

// The formats of a report.
const (
	Table = "table"
	JSON  = "json"
	CSV   = "csv"
)

// The ways to draw the field.
const (
	FieldAuto = "auto"
	FieldFull = "full"
	FieldNone = "none"
)

// Limits on what a report is asked to print.
const (
	MaxFullDimension = 20_000
	MaxAllSenders    = 10_000_000 // rows
	MaxSeries        = 10_000_000 // rows
)

// Config is the meaning of a command's settings.
type Config struct {
	Catalogue *Catalogue
	// Program and Arguments are the command line, for a report to repeat.
	Program   string
	Arguments []string
	// Scenario lacks what is in the files.
	Scenario sim.Scenario
	// SeedDrawn is set if the seed was "random", so the user has yet to learn it.
	SeedDrawn  bool
	Files      Files
	Report     Report
	Traffic    sim.Traffic
	Peer       PeerSettings
	Federate   FederateSettings
	Connection Connection
	Study      Study
	Shell      string
	// MovementOptions says how to read the movement files, and MovementNotes how they were read.
	MovementOptions load.MovementOptions
	MovementNotes   []string
	Import          ImportSettings
	// LinkFlags is the link settings that were given, for the report to repeat.
	LinkFlags []string

	command Command
	given   Values
	ground  plane.Static
	// patterns has those of the listed flows, once they have been read.
	patterns map[sim.Pattern]bool
	carrier  sim.Carrier
	bytes    sim.Between
	beacons  beacons
	txPower  float64
	fading   string
	spread   spread.Scenario
	// members and groups are for a run that has groups, and membership for one of those.
	members    []membership
	groups     []*Config
	membership membership
	inline     ScenarioFile // if its flows are the ones to run
	// A study has its resolver and, once expanded, the settings that have an effect at some point.
	resolver *resolver
	used     map[string]bool
}

func (c *Catalogue) newConfig(command Command, given Values) *Config {
	config := &Config{Catalogue: c, command: command, given: given}
	if command&realUnits != 0 {
		config.Scenario.Network = new(sim.Network)
	}
	return config
}

func (c *Config) settings() []Setting { return c.Catalogue.Of(c.command) }

// Files is the paths that were given. The rest are empty.
type Files struct {
	Scenario, Cases, Input, Layout, Links, Flows, Figures string
	Movement, Map                                         []string
	Activity, Outages, Routes, Contacts                   string
	SaveLayout, SaveMovement, SaveFlows, SaveContacts     string
	Trace, Series, HTML                                   string
	Study, Plots                                          string // folders
	FOM                                                   string
	Shards                                                []string
}

// NamedFile is a file that a setting names.
type NamedFile struct{ Setting, Path string }

// FilesRead returns those that the settings name, the groups' too, each once.
func (c *Config) FilesRead() (files []NamedFile) {
	for _, config := range append([]*Config{c}, c.groups...) {
		for _, s := range c.settings() {
			for path := range strings.SplitSeq(config.given[s.Name], "\n") {
				if file := (NamedFile{s.Name, path}); s.reads && path != "" && !slices.Contains(files, file) {
					files = append(files, file)
				}
			}
		}
	}
	return files
}

// Saved returns the paths of the files that are written before a run.
func (f *Files) Saved() []string {
	return []string{f.SaveLayout, f.SaveMovement, f.SaveFlows, f.SaveContacts}
}

// Written returns the paths of all the files that are written.
func (f *Files) Written() []string { return append(f.Saved(), f.Trace, f.Series, f.HTML) }

// SamePath reports whether two paths that were given lead to one name, whether or not a file has it yet.
func SamePath(a, b string) bool {
	if a == "" || b == "" || a == os.DevNull || filepath.Base(a) != filepath.Base(b) {
		return false
	}
	first, _ := os.Stat(filepath.Dir(a))
	second, _ := os.Stat(filepath.Dir(b))
	return filepath.Clean(a) == filepath.Clean(b) || os.SameFile(first, second)
}

// Report says what to print.
type Report struct {
	Format     string
	Field      string
	Summary    bool
	Frames     bool
	AllSenders bool
	Watch      bool
	// Scenario asks for the scenario in place of a run.
	Scenario bool
	// Places asks for the nodes' places at the tick At.
	Places bool
	At     int64
}

// refuser notes a fault if something is wrong.
type refuser func(wrong bool, format string, args ...any)

func refuseInto(faults *[]error) refuser {
	return func(wrong bool, format string, args ...any) {
		if wrong {
			*faults = append(*faults, fmt.Errorf(format, args...))
		}
	}
}

// complete puts together what takes several settings, and refuses those that are
// each valid but not beside the others.
func (c *Config) complete() error {
	var faults []error
	refuse := refuseInto(&faults)
	switch {
	case c.command == Merge:
		refuse(c.Study.Out == "", "--out is required: the folder for the whole study")
	case c.command == Peer:
		c.completePeer(refuse)
	case c.command == Federate:
		c.completeFederate(refuse)
	case c.command&realUnits != 0:
		c.completeNetwork(refuse)
	case c.command&(Classic|Generate|Check) != 0:
		if err := c.Scenario.Shape.Check(); err != nil {
			return err
		}
	}
	r, shape := c.Report, c.Scenario.Shape
	refuse(r.Field == FieldFull && shape.Dimension > MaxFullDimension,
		"--field full would draw %d rows: the limit is a DIMENSION of %d", shape.Dimension, MaxFullDimension)
	refuse(r.Watch && r.Frames, "--watch and --frames both draw every move: keep one")
	written := c.Files.Written()
	for i, path := range written {
		refuse(slices.ContainsFunc(written[:i], func(other string) bool { return SamePath(path, other) }),
			"two flags would both write %s: choose another name for one", path)
	}
	rows := int64(shape.Senders) * int64(shape.Receivers)
	refuse(r.AllSenders && rows > MaxAllSenders, "--all-senders would print %d rows: the limit is %d", rows, MaxAllSenders)
	return errors.Join(append(faults, c.Scenario.Link.Check())...)
}

// Value returns a setting as it was given, or nothing.
func (c *Config) Value(name string) string { return c.given[name] }
