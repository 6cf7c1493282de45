package setting

import (
	"manet/sim"
	"manet/units"
)

const networkGroup = "Network"

func (c *Catalogue) networkDeclarations() []Setting {
	medium := c.choice(Medium, "choose the medium", nil)
	medium.byModel = func(c *Config) string { return because(c.carries(), contactMedium) }
	return group(networkGroup, Run|Federate, []Setting{
		{
			Name: "bitrate", Placeholder: "RATE", Default: "2Mbps", unit: "bit/s", in: Run | Federate | Topology,
			perGroup: true,
			Help:     "transmit at RATE (bits a second, or as in 250kbps); a --radio has its own default",
			apply:    to(func(c *Config) *float64 { return &c.Scenario.Network.Bitrate }, bitrate),
			noEffect: func(c *Config) string {
				return because(c.given.Has("radio") && !c.given.Has("bitrate"), "with --radio, which has its own")
			},
		},
		c.choice(Routing, "choose the routing protocol", nil),
		medium,
	})
}

// notIdeal is the noEffect of a setting that only the ideal medium has.
func notIdeal(c *Config) string {
	if c.Scenario.Network != nil && c.sharedMedium() != nil {
		return "with --mac " + c.Chosen(Medium).Name + ": it belongs to --mac ideal"
	}
	return ""
}

// notCarrying is the noEffect of a choice that only the ideal link, on fixed routes, has.
func notCarrying(c *Config) string {
	advice := because(c.Scenario.Carry, "; to have nodes carry messages to whoever they meet, take --routing epidemic")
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
	c.completeCarrying(refuse)
	c.makeModels()
	c.completeTraffic(refuse)
	refuse(c.Files.Series != "" && c.Scenario.Duration-network.WarmUp > MaxSeries*sim.TicksPerSecond,
		"--series has a row for each second: the limit is a run of %d s", MaxSeries)
	if c.Scenario.Duration == 0 && c.Files.Contacts == "" { // which last until their last
		refuse(!c.Report.Places, "--duration is required: how long to simulate, as in 300s")
		c.Scenario.Duration = c.Report.At
	}
}
