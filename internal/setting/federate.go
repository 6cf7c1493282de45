package setting

import (
	"fmt"
	"strings"

	"manet/model"
	"manet/sim"
	"manet/units"
)

// maxFederatedTicks keeps every nanosecond within the 15 digits of a federation's time.
const maxFederatedTicks = 900_000 * sim.TicksPerSecond

// rtiAddress is where an RTI listens by default.
const rtiAddress = "127.0.0.1:4222"

// FederateSettings is those of manetd federate. Times are in ticks.
type FederateSettings struct {
	Federation, Name string
	// Federates is how many must have joined, itself included, before it starts.
	Federates        int
	Lookahead, Every int64
	// Pace is the simulated time that passes in a unit of wall time, or 0 for no limit.
	Pace float64
}

func federationDeclarations() []Setting {
	text := func(text string) (string, error) { return text, nil } // the RTI checks names
	settings := group("Federation", Federate, []Setting{
		{
			Name: "fom", Placeholder: "FILE", in: RTI,
			Help:  "give federations the IEEE 1516.2 object model in FILE, unless they bring their own; by default manet's",
			apply: to(func(c *Config) *string { return &c.Files.FOM }, path),
		},
		{
			Name: "federation", Placeholder: "NAME", Default: "manet",
			Help:  "join the federation NAME, creating it if need be",
			apply: to(func(c *Config) *string { return &c.Federate.Federation }, text),
		},
		{
			Name: "name", Placeholder: "NAME", Default: "manet",
			Help:  "join as the federate NAME",
			apply: to(func(c *Config) *string { return &c.Federate.Name }, text),
		},
		{
			Name: "federates", Placeholder: "N", Default: "2",
			Help:  `wait until N federates have joined, this one included, and all have achieved the point "start"`,
			apply: to(func(c *Config) *int { return &c.Federate.Federates }, model.Whole(1, 1000)),
		},
		{
			Name: "lookahead", Placeholder: "T", Default: "1us",
			Help:  "stamp each message T{time} later than its event; a longer lookahead needs fewer round trips",
			apply: timeTo(func(c *Config) *int64 { return &c.Federate.Lookahead }, 1),
		},
		{
			Name: "positions-every", Placeholder: "T", Default: "1s",
			Help:  "publish the nodes' positions every T{time}",
			apply: timeTo(func(c *Config) *int64 { return &c.Federate.Every }, 1),
		},
		{
			Name: "pace", Placeholder: "PACE", Default: "fast",
			Help:  "run as fast as possible (fast), in real time (real), or at a multiple of real time (as in 10x)",
			apply: to(func(c *Config) *float64 { return &c.Federate.Pace }, pace),
		},
	})
	for i := range settings {
		settings[i].role, settings[i].flagOnly = shaping, true
	}
	return settings
}

func pace(text string) (float64, error) {
	word := strings.ToLower(text)
	if factor, named := map[string]float64{"fast": 0, "real": 1, "realtime": 1, "real-time": 1}[word]; named {
		return factor, nil
	}
	factor, ok := units.Decimal(strings.TrimSuffix(word, "x"))
	if !ok || factor < 1e-6 || factor > 1e9 {
		return 0, fmt.Errorf("is %q: it must be fast, real, or a factor above 0 such as 10x", text)
	}
	return factor, nil
}

func (c *Config) completeFederate(refuse refuser) {
	c.completeNetwork(refuse)
	refuse(c.Federate.Lookahead < 10,
		"--lookahead must be at least 10ns, or late in a long run it would be lost in rounding")
	refuse(c.Scenario.Duration+c.Federate.Lookahead > maxFederatedTicks,
		"a federate's duration and lookahead together may be at most 900000 s")
}
