package setting

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"manet/link"
	"manet/model"
	"manet/sim"
	"manet/sim/load"
)

// MaxLinkRows bounds a links file.
const MaxLinkRows = 10_000_000

// linkDeclarations are the settings that make links imperfect.
func linkDeclarations() []Setting {
	return topic("links", group(linksGroup, Classic|Run|Federate, []Setting{
		{
			Name: "loss", Placeholder: "P", perLink: true, in: simulating | Peer | Federate, common: Spread | Peer,
			Help:  "lose each {contact} with probability P, such as 0.05 or 5%",
			apply: to(func(c *Config) *float64 { return &c.Scenario.Link.Loss }, model.Probability),
		},
		{
			Name: "loss-burst", Placeholder: "N", perLink: true,
			Help:     "make a link's losses come in runs of mean length N, at the same overall rate",
			apply:    to(func(c *Config) *float64 { return &c.Scenario.Link.Burst }, model.AtLeast(1)),
			noEffect: without("loss", "links"),
		},
		{
			Name: "retries", Placeholder: "N", perLink: true,
			Help:     "transmit a lost hop again, up to N times",
			apply:    to(func(c *Config) *int { return &c.Scenario.Link.Retries }, model.Whole(0, link.MaxRetries)),
			noEffect: func(c *Config) string { return cmp.Or(notIdeal(c), without("loss", "links")(c)) },
		},
		{
			Name: "delay", Placeholder: "T", perLink: true,
			Help:  "add T{time} to each hop",
			apply: timeTo(func(c *Config) *int64 { return &c.Scenario.Link.Delay }, 0),
		},
		{
			Name: "jitter", Placeholder: "J", perLink: true,
			Help:  "vary each hop's delay by J{time}",
			apply: timeTo(func(c *Config) *int64 { return &c.Scenario.Link.Jitter }, 0),
		},
		{
			Name: "jitter-model", Placeholder: "MODEL", Default: "uniform", perLink: true,
			Help: "choose the kind of jitter: uniform adds 0 to J, symmetric -J to J, and target steers each link's jitter to J",
			apply: to(func(c *Config) *link.JitterModel { return &c.Scenario.Link.JitterModel },
				enum[link.JitterModel]("uniform", "symmetric", "target")),
			noEffect: without("jitter", "links"),
		},
		{
			Name: "links", Placeholder: "FILE", reads: true,
			Help: "give chosen links their own loss, retries, delay or jitter: " +
				"FILE is a CSV with the columns from, to and the flags' names",
			apply: to(func(c *Config) *string { return &c.Files.Links }, path),
		},
		{
			Name: "queue", Placeholder: "N", realDefault: "50", unit: "packets", common: realUnits, perGroup: true,
			Help:  `let at most N packets wait at a {router}, and drop later ones; or "unlimited"`,
			apply: to(func(c *Config) *int64 { return &c.Scenario.Queue }, queueLimit),
			noEffect: func(c *Config) string {
				neverWaits := c.Scenario.Radios == sim.UnlimitedRadios && !c.Scenario.Carry
				return because(neverWaits, "with --radios unlimited, which never makes a packet wait")
			},
		},
		{
			Name: "range", Placeholder: "R", realDefault: "250m", in: Classic | realUnits, common: realUnits,
			perGroup: true, forCarriers: true,
			Help:     "let a hop reach no farther than R{length}",
			noEffect: byPower,
			apply:    lengthTo(func(c *Config) *float64 { return &c.Scenario.Range }),
		},
		{
			Name: "out-of-range", Placeholder: "WHAT", Default: "drop",
			Help: "when the next router is out of range, drop the packet, or carry it until they meet",
			apply: func(c *Config, text string) error {
				what, err := model.OneOf("drop", "carry")(text)
				c.Scenario.Carry = what == "carry"
				return err
			},
			noEffect: notCarrying,
		},
		{
			Name: "ttl", Placeholder: "T", forCarriers: true,
			Help:  "drop a packet that is older than T{time}",
			apply: timeTo(func(c *Config) *int64 { return &c.Scenario.TTL }, 1),
		},
		{
			Name: "duration", Placeholder: "T", forCarriers: true, in: Classic | realUnits, common: realUnits,
			Help:  "end the run after T{time}",
			apply: timeTo(func(c *Config) *int64 { return &c.Scenario.Duration }, 1),
		},
	}))
}

const linksGroup = "Links"

func queueLimit(text string) (int64, error) {
	n, err := model.WholeOr[int64](0, math.MaxInt64, "unlimited", math.MaxInt64)(text)
	if n == 0 {
		n = sim.NoQueue
	}
	return n, err
}

// ReadLinks reads a links file for the scenario. A row starts from the settings
// of all links, and changes those for which it has a cell.
func (c *Config) ReadLinks(r io.Reader, name string) (map[link.Pair]link.Settings, error) {
	columns := load.Columns{Required: []string{"from", "to"}}
	var settings []Setting
	for _, s := range c.settings() {
		if s.perLink {
			settings = append(settings, s)
			columns.Optional = append(columns.Optional, s.Name)
		}
	}
	links := map[link.Pair]link.Settings{}
	lines := map[link.Pair]int{}
	check := c.Scenario.LinkChecker()
	err := load.Table(r, name, columns, func(row load.Row) error {
		from, fromErr := row.Whole("from")
		to, toErr := row.Whole("to")
		one := Config{command: c.command, Scenario: sim.Scenario{Link: c.Scenario.Link}}
		faults := []error{fromErr, toErr}
		for _, s := range settings {
			text, err := row.Number(s.Name)
			if err == nil && text != "" {
				err = s.apply(&one, text)
			}
			if err != nil {
				faults = append(faults, fmt.Errorf("%s %w", s.Name, err))
			}
		}
		for _, need := range [][2]string{{"loss-burst", "loss"}, {"retries", "loss"}, {"jitter-model", "jitter"}} {
			if row.Text(need[0]) != "" && row.Text(need[1]) == "" && !c.given.Has(need[1]) {
				faults = append(faults, fmt.Errorf("%s has no effect without %s, in the row or as a flag", need[0], need[1]))
			}
		}
		if err := errors.Join(faults...); err != nil {
			return err
		}
		if err := check(from, to, one.Scenario.Link); err != nil {
			return err
		}
		pair := link.Pair{From: int32(from), To: int32(to)}
		if first := lines[pair]; first != 0 {
			return fmt.Errorf("the link from %d to %d is already on line %d", from, to, first)
		} else if len(links) == MaxLinkRows {
			return fmt.Errorf("there are more than the limit of %d links", MaxLinkRows)
		}
		links[pair] = one.Scenario.Link
		lines[pair] = row.Line
		return nil
	})
	return links, err
}
