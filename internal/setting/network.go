package setting

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"manet/model"
	"manet/sim"
	"manet/sim/load"
	"manet/units"
)

func (c *Config) hasFlows() bool { return c.Files.Flows != "" || c.HasInlineFlows() }

// HasInlineFlows reports whether the scenario file lists flows, and no flag sets them aside.
func (c *Config) HasInlineFlows() bool { return len(c.inline.flows) > 0 }

const trafficGroup = "Traffic"

func (c *Catalogue) trafficDeclarations() []Setting {
	random := func(c *Config) *sim.RandomFlows { return &c.Scenario.Network.RandomFlows }
	listed := func(c *Config) string { return because(c.hasFlows(), "with flows that are listed") }
	notRandom := func(c *Config) string { return cmp.Or(listed(c), without("random-flows")(c)) }
	isTCP := func(c *Config) bool { return c.Chosen(Pattern).Name == string(sim.TCP) }
	notPaced := func(c *Config) string {
		return cmp.Or(notRandom(c), because(isTCP(c), "with --pattern tcp, which sends as fast as it may"))
	}
	return group(trafficGroup, Run|Federate, []Setting{
		{
			Name: "flows", Placeholder: "FILE", reads: true,
			Help:  "send the flows of FILE: a CSV with from,to,start,interval,bytes, or traffic from ns-2's cbrgen.tcl",
			apply: to(func(c *Config) *string { return &c.Files.Flows }, path),
		},
		{
			Name: "random-flows", Placeholder: "N",
			Help:     "send N flows between nodes chosen at random",
			apply:    to(func(c *Config) *int { return &random(c).Flows }, model.Whole(1, sim.MaxFlows)),
			noEffect: listed,
		},
		{
			Name: "interval", Placeholder: "T", Default: "250ms",
			Help:  "give a random flow T{time} between packets",
			apply: timeTo(func(c *Config) *int64 { return &random(c).Interval }, 1),
			noEffect: func(c *Config) string {
				return cmp.Or(notPaced(c), because(c.given.Has("packet-rate"), "with --packet-rate: keep one"))
			},
		},
		{
			Name: "packet-rate", Placeholder: "N", unit: "packets/s",
			Help:     "have a random flow send N packets a second, in place of an --interval",
			apply:    to(func(c *Config) *int64 { return &random(c).Interval }, intervalOfRate),
			noEffect: notPaced,
		},
		{
			Name: "bytes", Placeholder: "N", Default: "64", unit: "bytes",
			Help:     "give a random flow packets of N bytes; a segment of tcp has 1000 by default",
			byModel:  func(c *Config) string { return because(isTCP(c), "1000") },
			apply:    to(func(c *Config) *int64 { return &random(c).Bytes }, model.Whole[int64](1, sim.MaxBytes)),
			noEffect: notRandom,
		},
		c.choice(Pattern, "how a random flow spaces its packets", notRandom),
		{
			Name: "sink", Placeholder: "NODE", noEffect: notRandom,
			Help: "send every random flow to NODE",
			apply: func(c *Config, text string) error {
				sink, err := model.Whole[int32](0, math.MaxInt32)(text)
				random(c).Sink = &sink
				return err
			},
		},
		{
			Name: "flow-start", Placeholder: "A..B", unit: "s", separator: "..",
			Help:     "start each random flow at a time from A..B (seconds); by default in the first tenth of the run",
			apply:    to(func(c *Config) **sim.Between { return &random(c).Start }, timeSpan),
			noEffect: notRandom,
		},
		{
			Name: "flow-stop", Placeholder: "T",
			Help:     "stop the random flows at time T{time}, so that their last packets can arrive",
			apply:    timeTo(func(c *Config) *int64 { return &random(c).Stop }, 1),
			noEffect: notRandom,
		},
		{
			Name: "warm-up", Placeholder: "T", in: Run,
			Help:  "leave all that is sent before time T{time} out of every figure",
			apply: timeTo(func(c *Config) *int64 { return &c.Scenario.Network.WarmUp }, 0),
		},
		{
			Name: "save-flows", Placeholder: "FILE", in: Run, Topic: outputTopic, flagOnly: true, role: oneRun,
			Help:     "write the flows to FILE, as a CSV for --flows",
			apply:    to(func(c *Config) *string { return &c.Files.SaveFlows }, outputPath),
			noEffect: notRun,
		},
	})
}

// intervalOfRate reads packets a second as the ticks between two.
func intervalOfRate(text string) (int64, error) {
	const least, most = 1e-6, 1e9
	number, unit := units.Split(text)
	rate, ok := units.Decimal(number)
	isUnit := slices.Contains([]string{"", "/s", "pps", "hz", "packets/s"}, strings.ToLower(unit))
	if !ok || !isUnit || rate < least || rate > most {
		return 0, fmt.Errorf("is %q: it must be packets a second, from 0.000001 to 10^9, such as 4", text)
	}
	return int64(math.Round(sim.TicksPerSecond / rate)), nil
}

func timeSpan(text string) (*sim.Between, error) {
	low, high := units.Ends(text)
	first, lowErr := units.Time().Ticks(low, 0)
	last, highErr := units.Time().Ticks(high, 0)
	if lowErr != nil || highErr != nil || first > last {
		return nil, fmt.Errorf("is %q: it must be a time, or a range from early to late such as 10..50 or 1..2min", text)
	}
	return &sim.Between{Low: first, High: last}, nil
}

const networkGroup = "Network"

func (c *Catalogue) networkDeclarations() []Setting {
	return group(networkGroup, Run|Federate, []Setting{
		{
			Name: "bitrate", Placeholder: "RATE", Default: "2Mbps", unit: "bit/s", in: Run | Federate | Topology,
			Help:  "transmit at RATE (bits a second, or as in 250kbps), or by default at a --radio's usual one",
			apply: to(func(c *Config) *float64 { return &c.Scenario.Network.Bitrate }, bitrate),
			noEffect: func(c *Config) string {
				return because(c.given.Has("radio") && !c.given.Has("bitrate"), "with --radio, which has its own")
			},
		},
		c.choice(Routing, "how flows with no route get one", nil),
		c.choice(Medium, "who transmits when", nil),
	})
}

// notIdeal is the noEffect of a setting that only the ideal medium has.
func notIdeal(c *Config) string {
	if medium := c.Chosen(Medium); c.Scenario.Network != nil && medium.New.(newMedium) != nil {
		return "with --mac " + medium.Name + ": it belongs to --mac ideal"
	}
	return ""
}

// notCarrying is the noEffect of a choice that only the ideal link, on fixed routes, has.
func notCarrying(c *Config) string {
	advice := because(c.Scenario.Carry, "; to have nodes carry a message to whoever they meet, see manet spread")
	routing := c.Chosen(Routing)
	_, free := routing.New.(sim.Routing)
	switch {
	case notIdeal(c) != "":
		return notIdeal(c) + advice
	case c.Scenario.Network != nil && !free:
		return "with --routing " + routing.Name + ", which looks for another route" + advice
	default:
		return because(c.Scenario.Range == 0, "without --range")
	}
}

func bitrate(text string) (float64, error) { return units.Bitrate().Parse(text) }

func (c *Config) completeNetwork(refuse refuser) {
	network := c.Scenario.Network
	c.completeMovement(refuse)
	c.completeRadio(refuse)
	c.makeModels()
	if c.hasFlows() {
		network.RandomFlows = sim.RandomFlows{}
	} else if network.RandomFlows.Pattern == sim.TCP {
		network.RandomFlows.Interval = 0
	}
	refuse(c.command == Run && !c.hasFlows() && network.RandomFlows.Flows == 0,
		"no traffic: give --flows FILE or --random-flows N")
	refuse(c.Files.Series != "" && c.Scenario.Duration-network.WarmUp > MaxSeries*sim.TicksPerSecond,
		"--series has a row for each second: the limit is a run of %d s", MaxSeries)
	if c.Scenario.Duration == 0 {
		refuse(!c.Report.Places, "--duration is required: how long to simulate, as in 300s")
		c.Scenario.Duration = c.Report.At
	}
}

// ReadInlineFlows reads them, for a network that has its movement. The error is [load.Faults].
func (c *Config) ReadInlineFlows() (flows []sim.NetworkFlow, err error) {
	network := c.Scenario.Network
	faults := []error{}
	parse := load.NewFlowParser(load.NamesOf(network.Movement))
	check := network.FlowChecker()
	for _, row := range c.inline.flows {
		f, err := parse(row)
		if err == nil {
			err = check(&f)
		}
		flows = append(flows, f)
		if err != nil {
			faults = append(faults, load.Fault{File: c.inline.path, Line: row.Line, Err: err})
		}
	}
	return flows, load.Join(faults...)
}
