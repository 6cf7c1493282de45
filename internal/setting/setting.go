// Package setting declares each setting once. Its flag, its help and the
// meaning of its value all come from that declaration.
package setting

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Command is a set of commands.
type Command uint8

// The commands.
const (
	Classic Command = 1 << iota
	Generate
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

	in      Command
	perLink bool // it is also a column of a links file
	apply   func(c *Config, text string) error
}

// Label returns the setting as a user writes it.
func (s *Setting) Label() string {
	if s.Positional {
		return s.Placeholder
	}
	return "--" + s.Name
}

// Of returns the settings of a command.
func Of(command Command) []Setting {
	settings := slices.DeleteFunc(slices.Concat(declarations(), linkDeclarations()), func(s Setting) bool { return s.in&command == 0 })
	units := strings.NewReplacer("{time}", "ticks", "{length}", "cells", "{router}", "mule")
	for i := range settings {
		settings[i].Help = units.Replace(settings[i].Help)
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

// Resolve turns values into a configuration, with defaults for the rest. Its
// error has a line for each value that is wrong.
func Resolve(command Command, values Values) (Config, error) {
	c := Config{command: command}
	var faults []error
	for _, s := range Of(command) {
		text, given := values[s.Name]
		if !given {
			if text = s.Default; text == "" {
				continue
			}
		}
		if err := s.apply(&c, text); err != nil {
			faults = append(faults, fmt.Errorf("%s %w", s.Label(), err))
		}
		if given && s.Group == linksGroup {
			// Even --loss 0 gets the full report, so that the runs of a series are alike.
			c.Scenario.MeasureLinks = true
			c.LinkFlags = append(c.LinkFlags, s.Label()+" "+text)
		}
	}
	if len(faults) > 0 {
		return c, errors.Join(faults...)
	}
	if err := c.Scenario.Shape.Check(); err != nil {
		return c, err
	}
	return c, c.checkTogether(values)
}
