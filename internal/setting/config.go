package setting

import (
	"errors"
	"fmt"

	"manet/sim"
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

// Limits on what a table report is asked to print.
const (
	MaxFullDimension = 20_000
	MaxAllSenders    = 10_000_000 // rows
)

// Config is the meaning of a command's settings.
type Config struct {
	// Scenario lacks what is in the files.
	Scenario sim.Scenario
	// SeedDrawn is set if the seed was "random", so the user has yet to learn it.
	SeedDrawn bool
	Files     Files
	Report    Report
	Traffic   sim.Traffic
	// LinkFlags is the link settings that were given, for the report to repeat.
	LinkFlags []string

	command Command
}

// Files is the paths that were given. The rest are empty.
type Files struct {
	Input, Layout, Links string
	SaveLayout, Trace    string
}

// Read returns the paths of the files that are read.
func (f *Files) Read() []string { return []string{f.Input, f.Layout, f.Links} }

// Report says what to print.
type Report struct {
	Format     string
	Field      string
	Summary    bool
	Frames     bool
	AllSenders bool
}

// refuser notes a fault if something is wrong.
type refuser func(wrong bool, format string, args ...any)

// checkTogether refuses settings that are each valid, but would have no effect
// beside the others or would print without end.
func (c *Config) checkTogether(given Values) error {
	var faults []error
	refuse := func(wrong bool, format string, args ...any) {
		if wrong {
			faults = append(faults, fmt.Errorf(format, args...))
		}
	}
	c.checkLinks(given, refuse)
	r, shape := c.Report, c.Scenario.Shape
	for _, tableOnly := range []struct {
		label string
		on    bool
	}{{"--frames", r.Frames}, {"--all-senders", r.AllSenders}, {"--field " + r.Field, given.Has("field") && r.Field != FieldNone}} {
		refuse(tableOnly.on && r.Format != Table, "%s has no effect with --format %s: it is for the table format", tableOnly.label, r.Format)
		refuse(tableOnly.on && r.Summary, "%s has no effect with --summary, which prints the overall figures alone", tableOnly.label)
	}
	refuse(r.Frames && r.Field == FieldNone, "--frames has no effect with --field none")
	refuse(r.Field == FieldFull && shape.Dimension > MaxFullDimension,
		"--field full would draw %d rows: the limit is a DIMENSION of %d", shape.Dimension, MaxFullDimension)
	rows := int64(shape.Senders) * int64(shape.Receivers)
	refuse(r.AllSenders && rows > MaxAllSenders, "--all-senders would print %d rows: the limit is %d", rows, MaxAllSenders)
	return errors.Join(faults...)
}
