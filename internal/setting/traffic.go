package setting

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"manet/internal/suggest"
	"manet/model"
	"manet/plane"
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
	noneRandom := func(c *Config) string { return cmp.Or(listed(c), without("random-flows", "random-messages")(c)) }
	isTCP := func(c *Config) bool { return c.Chosen(Pattern).Name == string(sim.TCP) }
	notPaced := func(c *Config) string {
		return cmp.Or(notRandom(c), because(isTCP(c), "with --pattern tcp, which sends as fast as it may"))
	}
	return group(trafficGroup, Run|Federate, []Setting{
		{
			Name: "flows", Placeholder: "FILE", reads: true,
			Help:  "send the flows of FILE: ns-2's or The ONE's traffic, or a CSV with from,to,start,interval,bytes",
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
			Help:  "have a random flow send a packet every T{time}",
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
			Name: "bytes", Placeholder: "N", Default: "64", unit: "bytes", separator: "..",
			Help:     "give random traffic N bytes, or a size from a range, as in 500kB..1MB; tcp has 1000 by default",
			byModel:  func(c *Config) string { return because(isTCP(c), "1000") },
			apply:    to(func(c *Config) *sim.Between { return &c.bytes }, sizes),
			noEffect: noneRandom,
		},
		c.choice(Pattern, "choose how a random flow spaces its packets", notRandom),
		{
			Name: "sink", Placeholder: "NODE", noEffect: notRandom,
			Help:  "send every random flow to NODE, which is a node's number or its name in the movement file",
			apply: func(*Config, string) error { return nil }, // FindSink reads it, once the movement is known
		},
		{
			Name: "flow-start", Placeholder: "A..B", unit: "s", separator: "..",
			Help:     "start each random flow at a time from A..B (seconds); by default in the first tenth of the run",
			apply:    to(func(c *Config) **sim.Between { return &random(c).Start }, timeSpan),
			noEffect: noneRandom,
		},
		{
			Name: "flow-stop", Placeholder: "T",
			Help:     "stop the random flows at time T{time}, so that their last packets can arrive",
			apply:    timeTo(func(c *Config) *int64 { return &random(c).Stop }, 1),
			noEffect: noneRandom,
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

func (c *Config) completeTraffic(refuse refuser) {
	flows, messages := &c.Scenario.Network.RandomFlows, &c.Scenario.Network.RandomMessages
	if c.hasFlows() {
		*flows, *messages = sim.RandomFlows{}, sim.RandomMessages{}
		return
	}
	flows.Bytes, flows.MostBytes = c.bytes.Low, c.bytes.High
	if flows.Pattern == sim.TCP {
		flows.Interval = 0
	}
	messages.Bytes, messages.Stop = c.bytes, flows.Stop
	if flows.Start != nil {
		messages.Start = flows.Start.Low
		refuse(flows.Flows == 0 && flows.Start.High != flows.Start.Low, "--flow-start is one time for --random-messages")
	}
	refuse(c.command == Run && flows.Flows == 0 && !c.given.Has("random-messages") && !c.hasBeacons(),
		"no traffic: give --flows FILE, --random-flows N, --random-messages A..B or --beacons T")
}

// FindSink gives the random flows any sink, for a network that has its movement.
func (c *Config) FindSink() error {
	text, given := c.given["sink"]
	network := c.Scenario.Network
	if !given || network.RandomFlows.Flows == 0 {
		return nil
	}
	names := plane.TraitsOf(network.Movement).Names
	named := slices.Index(names, text)
	sink, err := model.Whole[int32](0, math.MaxInt32)(text)
	_, isNode := slices.BinarySearch(network.Movement.IDs(), sink)
	switch {
	case named >= 0 && err == nil && isNode && sink != network.Movement.IDs()[named]:
		return fmt.Errorf("--sink is %s, which is both the name of node %d and the number of another: "+
			"write %[1]s.0 for that number, or %[2]d.0 for the node of that name", text, network.Movement.IDs()[named])
	case named >= 0:
		sink = network.Movement.IDs()[named]
	case err != nil && names != nil:
		return fmt.Errorf("--sink is %q, and the movement has no node of that name%s", text, suggest.Nearest(text, "", names))
	case err != nil:
		return fmt.Errorf("--sink %w", err)
	}
	network.RandomFlows.Sink = &sink
	return nil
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
