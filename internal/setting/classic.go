package setting

import (
	"cmp"

	"manet/model"
	"manet/sim"
)

func classicDeclarations() []Setting {
	const shaped, running = Classic | Generate | Check, Classic | Check
	return []Setting{
		{
			Name: "sources", Placeholder: "SOURCES", Positional: true, in: shaped,
			Help:  "senders, on the left wall",
			apply: to(func(c *Config) *int { return &c.Scenario.Shape.Senders }, anyWhole),
		},
		{
			Name: "receivers", Placeholder: "RECEIVERS", Positional: true, in: shaped,
			Help:  "receivers, on the right wall",
			apply: to(func(c *Config) *int { return &c.Scenario.Shape.Receivers }, anyWhole),
		},
		{
			Name: "mules", Placeholder: "MULES", Positional: true, in: shaped,
			Help:  "moving routers between them, a multiple of 4",
			apply: to(func(c *Config) *int { return &c.Scenario.Shape.Mules }, anyWhole),
		},
		{
			Name: "dimension", Placeholder: "DIMENSION", Positional: true, in: shaped, unit: "cells",
			Help:  "the side of the field in cells, greater than SOURCES and RECEIVERS",
			apply: to(func(c *Config) *int { return &c.Scenario.Shape.Dimension }, anyWhole),
		},
		{
			Name: "figures", Placeholder: "FIGURES", Positional: true, in: Check,
			Help:  "a CSV of the other program's figures, with a row for each sender",
			apply: to(func(c *Config) *string { return &c.Files.Figures }, path),
		},
		{
			Name: "input", Placeholder: "FILE", in: running, reads: true,
			Help:  "read the input from FILE, not from standard input",
			apply: to(func(c *Config) *string { return &c.Files.Input }, path),
		},
		{
			Name: "layout", Placeholder: "FILE", in: running, reads: true,
			Help:  `take the starting places from FILE, as lines "id x y"`,
			apply: to(func(c *Config) *string { return &c.Files.Layout }, path),
		},
		{
			Name: "save-layout", Placeholder: "FILE", in: Classic, role: oneRun,
			Help:  "write the starting places to FILE",
			apply: to(func(c *Config) *string { return &c.Files.SaveLayout }, path),
		},
		{
			Name: "radios", Placeholder: "N", Default: "1", in: running,
			Help: `give each mule N radios, or "unlimited"`,
			apply: to(func(c *Config) *int { return &c.Scenario.Radios },
				model.WholeOr(1, sim.UnlimitedRadios, "unlimited", sim.UnlimitedRadios)),
		},
		{
			Name: "field", Placeholder: "HOW", Default: FieldAuto, in: Classic, role: oneRun,
			Help:     "draw the field: full, none or auto",
			apply:    to(func(c *Config) *string { return &c.Report.Field }, model.OneOf(FieldAuto, FieldFull, FieldNone)),
			noEffect: func(c *Config) string { return because(c.Report.Field != FieldNone, unseen(c)) },
		},
		{
			Name: "frames", in: Classic, role: oneRun,
			Help:  "also draw the field after every movement",
			apply: to(func(c *Config) *bool { return &c.Report.Frames }, onOff),
			noEffect: func(c *Config) string {
				return because(c.Report.Frames, cmp.Or(unseen(c), because(c.Report.Field == FieldNone, "with --field none")))
			},
		},
		{
			Name: "all-senders", in: Classic, role: oneRun,
			Help:     "list unheard senders under each receiver too, as -1",
			apply:    to(func(c *Config) *bool { return &c.Report.AllSenders }, onOff),
			noEffect: func(c *Config) string { return because(c.Report.AllSenders, unseen(c)) },
		},
		{
			Name: "packets", Placeholder: "A..B", Default: "10..100", in: Generate,
			Help:  "give each sender A..B packets",
			apply: to(func(c *Config) *sim.Between { return &c.Traffic.Packets }, between),
		},
		{
			Name: "size", Placeholder: "A..B", Default: "1..3", in: Generate,
			Help:  "give each sender's packets a pkt_size of A..B ticks",
			apply: to(func(c *Config) *sim.Between { return &c.Traffic.Size }, between),
		},
		{
			Name: "route-length", Placeholder: "A..B", Default: "3..10", in: Generate,
			Help:  "give each route A..B routers, with its sender and its receiver",
			apply: to(func(c *Config) *sim.Between { return &c.Traffic.RouteLength }, between),
		},
		{
			Name: "arrival", Placeholder: "A..B", Default: "0..100", in: Generate,
			Help:  "give each sender an arrival_time of A..B",
			apply: to(func(c *Config) *sim.Between { return &c.Traffic.Start }, between),
		},
	}
}

// unseen says why a part of the table report would not be printed.
func unseen(c *Config) string {
	return cmp.Or(because(c.Report.Format != Table, "with --format "+c.Report.Format+": it is for the table format"),
		because(c.Report.Summary, "with --summary, which prints the overall figures alone"))
}
