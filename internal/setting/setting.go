// Package setting declares each setting once. Its flag, its key in a scenario
// file, its help and the meaning of its value all come from that declaration.
package setting

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"manet/internal/study"
	"manet/model"
	"manet/units"
)

// Command is a set of commands.
type Command uint16

// The commands.
const (
	Classic Command = 1 << iota
	Generate
	Run
	Topology
	Merge
	Show
	Spread
	Completion
	Import
	// Those of manetd. Control is pause, resume and status.
	Peer
	Control
	RTI
	Federate

	// Any is all of them.
	Any = ^Command(0)
	// simulating is those that make runs, and so can make a study.
	simulating = Classic | Run | Spread
	// stored is those that report a study from its folders.
	stored = Merge | Show
	// realUnits is those that count metres and seconds, not cells and ticks.
	realUnits = Run | Topology | Spread | Peer | Federate
)

// role says what a setting is to a study.
type role uint8

const (
	deciding role = iota // what a run measures, so it can be varied
	shaping              // the study or its report
	oneRun               // for a single run only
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
	// Group is its heading in help and in a printed scenario. It may be empty.
	Group string
	// Topic, if set, is the page of help that has it, in place of the command's own.
	Topic string
	// Models has the names of those whose setting it is.
	Models []string
	// Repeats lets it be given many times.
	Repeats bool

	in Command
	// common is the commands whose own help has it, whatever its topic.
	common Command
	role   role
	// unit is that of a bare number.
	unit string
	// separator joins the items of a list in a scenario.
	separator string
	// realDefault takes the place of Default in real units.
	realDefault string
	// byModel, if set, gives a default that depends on the chosen models. Where it gives none, Default holds.
	byModel     func(c *Config) string
	perLink     bool // it is also a column of a links file
	forCarriers bool // a setting of links that routers which store and carry have too
	perGroup    bool // a group of nodes may have its own
	reads       bool // it names a file to read
	// flagOnly keeps it out of scenario files, so that running someone else's cannot overwrite anything.
	flagOnly bool
	apply    func(c *Config, text string) error
	// noEffect, if set, says why the setting would have no effect, as in "without --loss". It is empty if it has one.
	noEffect func(c *Config) string
}

// Label returns the setting as a user writes it.
func (s *Setting) Label() string {
	if s.Positional {
		return s.Placeholder
	}
	return "--" + s.Name
}

// Choices returns the words that a setting of a command takes, or for --vary begins with, if they are few.
func (c *Catalogue) Choices(s *Setting, command Command) (words []string) {
	if s.Name == "vary" {
		for _, other := range c.Of(command) {
			if other.role == deciding {
				words = append(words, other.Name+"=")
			}
		}
		return words
	}
	// Its parser knows them, and lists them when it is given none.
	refusal, _ := errors.AsType[model.ChoiceError](s.apply(c.newConfig(command, nil), "?"))
	return refusal.Words
}

// defaultIn returns the setting's default beside the others of a configuration.
func (s *Setting) defaultIn(c *Config) string {
	if s.byModel == nil {
		return s.Default
	}
	return cmp.Or(s.byModel(c), s.Default)
}

func (s *Setting) whyNoEffect(c *Config) string {
	switch why := c.Peer.overrides(s); {
	case why != "":
		return why
	case s.perGroup && c.groups != nil && !c.FromFiles():
		return c.whyNoGroupUses(s)
	case s.Group == linksGroup && !s.forCarriers && withCarrier(c) != "":
		return withCarrier(c)
	case s.noEffect == nil:
		return ""
	}
	return s.noEffect(c)
}

func (s *Setting) column() study.Column {
	return study.Column{Name: s.Name, Unit: s.unit, File: s.reads}
}

// Of returns the settings of some commands, in their units. The slice is shared.
func (c *Catalogue) Of(command Command) []Setting {
	settings, known := c.byCommand[command]
	for i := 0; !known && i < len(c.all); i++ {
		if c.all[i].in&command != 0 {
			settings = append(settings, c.all[i].inUnitsOf(command))
		}
	}
	c.byCommand[command] = settings
	return settings
}

// inUnitsOf fills in what differs between commands, such as the words in braces in the help.
func (s Setting) inUnitsOf(command Command) Setting {
	fill := func(mark, unit, words string) {
		if strings.Contains(s.Help, mark) {
			s.Help = strings.Replace(s.Help, mark, words, 1)
			s.unit = cmp.Or(unit, s.unit)
		}
	}
	if command&(Spread|Peer) != 0 {
		fill("{contact}", "", "contact, in each step,")
	}
	if command&realUnits != 0 {
		fill("{time}", "s", " (seconds, or as in 50ms)")
		fill("{length}", "m", " (metres, or as in 1km)")
		fill("{router}", "", "node")
		s.Default = cmp.Or(s.realDefault, s.Default)
	}
	fill("{time}", "ticks", " ticks")
	fill("{length}", "cells", " cells")
	fill("{router}", "", "mule")
	fill("{contact}", "", "transmission")
	if apply, unit := s.apply, s.unit; units.IsCount(unit) {
		s.apply = func(c *Config, text string) error { return apply(c, units.Trim(text, unit)) }
	}
	if s.common&command != 0 {
		s.Topic = ""
	}
	return s
}

// topic moves some settings to a page of help of their own.
func topic(name string, settings []Setting) []Setting {
	for i := range settings {
		settings[i].Topic = name
	}
	return settings
}

// group gives some settings a heading, and a set of commands unless they have their own.
func group(heading string, in Command, settings []Setting) []Setting {
	for i := range settings {
		settings[i].Group = heading
		settings[i].in = cmp.Or(settings[i].in, in)
	}
	return settings
}

// without is the noEffect of a setting that needs any one of some others.
func without(names ...string) func(*Config) string {
	return func(c *Config) string {
		if slices.ContainsFunc(names, c.given.Has) {
			return ""
		}
		return "without --" + names[0]
	}
}

// because returns why if the condition holds.
func because(condition bool, why string) string {
	if condition {
		return why
	}
	return ""
}
