// Package setting declares each setting once. Its flag, its key in a scenario
// file, its help and the meaning of its value all come from that declaration.
package setting

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"manet/sim"
)

// Command is a set of commands.
type Command uint8

// The commands.
const (
	Classic Command = 1 << iota
	Generate
	Run
	Topology

	// realUnits is those that count metres and seconds, not cells and ticks.
	realUnits = Run | Topology
)

// Setting is one thing that a user can set.
type Setting struct {
	Name string
	// Placeholder stands for the value in help. A switch has none.
	Placeholder string
	Help        string
	// Default is the value as a user would type it. With none, the setting is off.
	Default string
	// Positional settings are given by their place, in the order of declaration.
	Positional bool
	// Group is the heading in help. It may be empty.
	Group string

	in Command
	// realDefault takes the place of Default in real units.
	realDefault string
	perLink     bool // it is also a column of a links file
	reads       bool // it names a file to read
	// flagOnly keeps it out of scenario files, so that running someone else's cannot overwrite anything.
	flagOnly bool
	apply    func(c *Config, text string) error
	// idle, if set, says why the setting would have no effect, as in "without --loss". It is empty if it has one.
	idle func(c *Config) string
}

// Label returns the setting as a user writes it.
func (s *Setting) Label() string {
	if s.Positional {
		return s.Placeholder
	}
	return "--" + s.Name
}

func (s *Setting) whyIdle(c *Config) string {
	if s.idle == nil {
		return ""
	}
	return s.idle(c)
}

// Of returns the settings of a command.
func Of(command Command) []Setting {
	settings := slices.Concat(classicDeclarations(), runDeclarations(), movementDeclarations(), trafficDeclarations(),
		networkDeclarations(), linkDeclarations())
	settings = slices.DeleteFunc(settings, func(s Setting) bool { return s.in&command == 0 })
	units := strings.NewReplacer("{time}", " ticks", "{length}", " cells", "{router}", "mule")
	if command&realUnits != 0 {
		units = strings.NewReplacer("{time}", " (seconds, or as in 50ms)", "{length}", " (metres, or as in 1km)", "{router}", "node")
	}
	for i := range settings {
		s := &settings[i]
		if s.Help = units.Replace(s.Help); s.realDefault != "" && command&realUnits != 0 {
			s.Default = s.realDefault
		}
	}
	return settings
}

// group gives some settings a heading, and a set of commands unless they have their own.
func group(heading string, in Command, settings []Setting) []Setting {
	for i := range settings {
		if settings[i].Group = heading; settings[i].in == 0 {
			settings[i].in = in
		}
	}
	return settings
}

// Values is what a user gave, as text, by the name of the setting.
type Values map[string]string

// Has reports whether the user gave the setting.
func (v Values) Has(name string) bool {
	_, ok := v[name]
	return ok
}

// Resolve turns flags, over a scenario file that may be empty, into a
// configuration. Its error has a line for each thing that is wrong.
func Resolve(command Command, flags Values, file ScenarioFile) (*Config, error) {
	values := Values{}
	maps.Copy(values, file.values)
	for flag, replaced := range map[string]string{"nodes": "movement", "random-flows": "flows"} {
		if flags.Has(flag) {
			delete(values, replaced)
		}
	}
	maps.Copy(values, flags)
	locate := func(s *Setting, err error) error {
		if flags.Has(s.Name) {
			return fmt.Errorf("%s %w", s.Label(), err)
		}
		return file.fault(s.Name, err)
	}
	settings := Of(command)
	c, faults := configure(command, settings, values, locate)
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	if !flags.Has("flows") && !flags.Has("random-flows") {
		c.inline = file
	}
	// A flag may put a setting of the file out of use; the file by itself may not.
	alone, _ := configure(command, settings, file.values, locate)
	alone.inline = file
	for _, s := range settings {
		if why := s.whyIdle(c); why != "" && (flags.Has(s.Name) || values.Has(s.Name) && s.whyIdle(alone) != "") {
			faults = append(faults, locate(&s, fmt.Errorf("has no effect %s", why)))
		} else if why == "" && s.Group == linksGroup && values.Has(s.Name) && (command == Classic || s.perLink || s.reads) {
			// Even --loss 0 gets the full report, so that the runs of a series are alike.
			c.Scenario.MeasureLinks = true
			c.LinkFlags = append(c.LinkFlags, s.Label()+" "+values[s.Name])
		}
	}
	return c, errors.Join(append(faults, c.complete())...)
}

// configure applies values, and defaults for the rest.
func configure(command Command, settings []Setting, values Values, locate func(*Setting, error) error) (c *Config, faults []error) {
	c = &Config{command: command, given: values}
	if command&realUnits != 0 {
		c.Scenario.Network = &sim.Network{}
	}
	for _, s := range settings {
		text, given := values[s.Name]
		if !given {
			if text = s.Default; text == "" {
				continue
			}
		}
		if err := s.apply(c, text); err != nil {
			faults = append(faults, locate(&s, err))
		}
	}
	return c, faults
}

// without is the idle of a setting that needs any one of some others.
func without(names ...string) func(*Config) string {
	return func(c *Config) string {
		if slices.ContainsFunc(names, c.given.Has) {
			return ""
		}
		return "without --" + names[0]
	}
}

// idleIf returns why if the condition holds.
func idleIf(condition bool, why string) string {
	if condition {
		return why
	}
	return ""
}
