package setting

import (
	"time"

	"manet/model"
	"manet/sim"
	"manet/units"
)

// ImportSettings is those of manet import.
type ImportSettings struct {
	// File is the experiment, and Arguments are what its script is given.
	File      string
	Arguments []string
	// Out is the new folder.
	Out          string
	AcceptLosses bool
	TimeLimit    time.Duration
}

func importDeclarations() []Setting {
	return group("", Import, []Setting{
		{
			Name: "file", Placeholder: "FILE", Positional: true,
			Help:  "an ns-2 script, or settings of The ONE",
			apply: to(func(c *Config) *string { return &c.Import.File }, path),
		},
		{
			Name: "out", Placeholder: "DIR", role: shaping, flagOnly: true,
			Help:  "write the scenario and its files in DIR, a new or empty folder",
			apply: to(func(c *Config) *string { return &c.Import.Out }, path),
		},
		{
			Name: "accept-losses", role: shaping, flagOnly: true,
			Help:  "import even what manet can only approximate or leave out, and list that in the scenario",
			apply: to(func(c *Config) *bool { return &c.Import.AcceptLosses }, onOff),
		},
		{
			Name: "seed", Placeholder: "N", Default: "1", role: shaping,
			Help:  "use the seed N, from 0 to 2^53-1, for the script's random draws",
			apply: to(func(c *Config) *uint64 { return &c.Scenario.Seed }, model.Whole[uint64](0, sim.MaxSeed)),
		},
		{
			Name: "time-limit", Placeholder: "T", Default: "30s", role: shaping, flagOnly: true,
			Help: "give up on a script that takes longer than T",
			apply: func(c *Config, text string) error {
				ticks, err := units.Time().Ticks(text, 1)
				c.Import.TimeLimit = time.Duration(ticks) * (time.Second / units.Second)
				return err
			},
		},
	})
}
