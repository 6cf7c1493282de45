package setting

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"manet/model"
	"manet/sim"
	"manet/units"
)

const outputTopic = "output"

// runDeclarations are the settings of how a run is made and reported, whatever it simulates.
func runDeclarations() []Setting {
	return []Setting{
		{
			Name: "seed", Placeholder: "N", Default: "1", in: Classic | Generate | Check | realUnits,
			role:  shaping,
			Help:  `use the seed N: 0 to 2^53-1, or "random"`,
			apply: applySeed,
		},
		{
			Name: "format", Placeholder: "FORMAT", Default: Table, in: Classic | realUnits | stored, role: shaping,
			Help:  "print a table, json or csv",
			apply: to(func(c *Config) *string { return &c.Report.Format }, model.OneOf(Table, JSON, CSV)),
		},
		{
			Name: "summary", in: simulating | stored | Peer | Federate, role: shaping,
			Help:  "print only the seed and the overall figures",
			apply: to(func(c *Config) *bool { return &c.Report.Summary }, onOff),
		},
		{
			Name: "trace", Placeholder: "FILE", in: simulating, flagOnly: true, role: oneRun,
			Topic:    outputTopic,
			Help:     "write all that happens to FILE, as JSON Lines",
			apply:    to(func(c *Config) *string { return &c.Files.Trace }, outputPath),
			noEffect: notRun,
		},
		{
			Name: "html", Placeholder: "FILE", in: simulating | stored, flagOnly: true, role: shaping,
			Topic: outputTopic, common: realUnits | stored,
			Help:     "also write the report to FILE as a web page, with a replay or a study's plots",
			apply:    to(func(c *Config) *string { return &c.Files.HTML }, outputPath),
			noEffect: notRun,
		},
		{
			Name: "series", Placeholder: "FILE", in: Run, flagOnly: true, role: oneRun,
			Topic:    outputTopic,
			Help:     "write a CSV to FILE of what was sent, delivered and routed in each second",
			apply:    to(func(c *Config) *string { return &c.Files.Series }, outputPath),
			noEffect: notRun,
		},
		{
			Name: "watch", in: simulating | Peer, flagOnly: true, role: oneRun,
			Topic:    outputTopic,
			Help:     "animate the field in the terminal; space pauses, + and - change the speed, and q quits",
			apply:    to(func(c *Config) *bool { return &c.Report.Watch }, onOff),
			noEffect: notRun,
		},
		{
			Name: "max-in-flight", Placeholder: "N", Default: strconv.Itoa(sim.DefaultMaxInFlight),
			in: Classic | Run | Federate, role: shaping,
			Topic: outputTopic,
			Help:  "stop a run that has more than N packets under way, before memory runs out",
			apply: to(func(c *Config) *int64 { return &c.Scenario.MaxInFlight }, model.Whole[int64](1, sim.InFlightCeiling)),
		},
		{
			Name: "print-scenario", in: Run | Spread, flagOnly: true, role: shaping,
			Topic: outputTopic,
			Help:  "print the complete scenario, which gives the same run, and do not run it",
			apply: to(func(c *Config) *bool { return &c.Report.Scenario }, onOff),
		},
		{
			Name: "shell", Placeholder: "SHELL", Positional: true, in: Completion,
			Help:  "bash, zsh or fish",
			apply: to(func(c *Config) *string { return &c.Shell }, model.OneOf("bash", "zsh", "fish")),
		},
		{
			Name: "at", Placeholder: "T", in: Topology, flagOnly: true, role: shaping,
			Help: "also list where the nodes are at time T{time}", noEffect: withContacts,
			apply: func(c *Config, text string) (err error) {
				c.Report.Places = true
				c.Report.At, err = units.Time().Ticks(text, 0)
				return err
			},
		},
	}
}

func notRun(c *Config) string {
	return because(c.Report.Scenario, "with --print-scenario, which runs nothing")
}

func applySeed(c *Config, text string) (err error) {
	c.SeedDrawn = strings.EqualFold(text, "random")
	c.Scenario.Seed, err = model.WholeOr(0, sim.MaxSeed, "random", rand.Uint64N(sim.MaxSeed+1))(text)
	return err
}
