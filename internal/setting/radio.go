package setting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"manet/energy"
	"manet/model"
	"manet/radio"
	"manet/units"
)

// noRadio is the noEffect of a setting that the ideal medium lacks.
func noRadio(c *Config) string {
	return because(c.sharedMedium() == nil, "with --mac "+c.Chosen(Medium).Name+", which has no radio")
}

// noPower is the noEffect of a setting that the disk lacks.
func noPower(c *Config) string {
	const why = "on a disk, which has no powers: choose another --propagation"
	return cmp.Or(noRadio(c), because(c.Scenario.Network.Radio.IsDisk(), why))
}

// byPower is the noEffect of the range.
func byPower(c *Config) string {
	const why = "with --tx-power, from which the range follows: keep one"
	return cmp.Or(withContacts(c), because(c.given.Has("tx-power") && noPower(c) == "", why))
}

// needing returns the noEffect of a setting of power that also needs another to have one value.
func needing(name, value string) func(*Config) string {
	return func(c *Config) string {
		return cmp.Or(noPower(c), because(!strings.EqualFold(c.given[name], value), "without --"+name+" "+value))
	}
}

func radioDeclarations() []Setting {
	of := func(c *Config) *radio.Settings { return &c.Scenario.Network.Radio }
	propagations := []string{string(radio.Disk), string(radio.TwoRay), string(radio.FreeSpace), string(radio.LogDistance)}
	return topic("radio", group("Radio", Run|Federate|Topology, []Setting{
		{
			Name: "radio", Placeholder: "NAME", noEffect: noRadio,
			Help:  "take the timing and the rates of 802.11b, 802.11a, 802.11g or 802.11p",
			apply: to(func(c *Config) *string { return &of(c).Standard }, standard),
		},
		{
			Name: "basic-rate", Placeholder: "RATE", unit: "bit/s", noEffect: noRadio,
			Help: "send control frames and broadcasts at RATE; " +
				"by default that is the bit rate or, with --propagation disk, a basic rate of the --radio",
			apply: to(func(c *Config) *float64 { return &of(c).BasicRate }, basicRate),
		},
		{
			Name: "propagation", Placeholder: "MODEL", Default: string(radio.Disk), noEffect: noRadio,
			Help:  "choose how power falls with distance: " + units.Either(propagations),
			apply: to(func(c *Config) *string { return (*string)(&of(c).Propagation) }, model.OneOf(propagations...)),
		},
		{
			Name: "tx-power", Placeholder: "POWER", unit: "dBm", noEffect: noPower,
			Help:  "transmit with POWER (dBm, or as in 100mW), in place of a --range",
			apply: to(func(c *Config) *float64 { return &c.txPower }, units.DBm),
		},
		{
			Name: "sensitivity", Placeholder: "POWER", unit: "dBm", noEffect: noPower,
			Help:  "notice no frame below POWER; by default -82dBm, or -85dBm for 802.11p",
			apply: to(func(c *Config) *float64 { return &of(c).Sensitivity }, sensitivity),
		},
		{
			Name: "frequency", Placeholder: "F", unit: "Hz", noEffect: noPower,
			Help:  "transmit on the frequency F, as in 914MHz; by default the radio's",
			apply: to(func(c *Config) *float64 { return &of(c).Frequency }, positive(units.Frequency())),
		},
		{
			Name: "path-loss-exponent", Placeholder: "N", Default: "3", noEffect: needing("propagation", "log-distance"),
			Help:  "let power fall as the distance to the power N",
			apply: to(func(c *Config) *float64 { return &of(c).Exponent }, model.AtLeast(1.5)),
		},
		{
			Name: "shadowing", Placeholder: "DB", unit: "dB", noEffect: noPower,
			Help: "vary the power of each link with a standard deviation of DB decibels",
			apply: func(c *Config, text string) (err error) {
				of(c).Shadowing, err = model.AtLeast(0)(units.Trim(text, "dB"))
				return err
			},
		},
		{
			Name: "shadowing-distance", Placeholder: "R", Default: "25m", unit: "m",
			Help:     "draw a link's shadowing afresh when an end has moved about R",
			apply:    to(func(c *Config) *float64 { return &of(c).ShadowingDistance }, model.Distance),
			noEffect: func(c *Config) string { return cmp.Or(noPower(c), without("shadowing")(c)) },
		},
		{
			Name: "fading", Placeholder: "MODEL", Default: "none",
			noEffect: func(c *Config) string { return because(c.fading != "none" || !c.given.Has("fading"), noPower(c)) },
			Help:     "vary the power of each frame: none, rayleigh or nakagami",
			apply:    to(func(c *Config) *string { return &c.fading }, model.OneOf("none", "rayleigh", "nakagami")),
		},
		{
			Name: "nakagami-m", Placeholder: "M", Default: "3", noEffect: needing("fading", "nakagami"),
			Help:  "give Nakagami's fading the shape M: 1 is Rayleigh's, and more is milder",
			apply: to(func(c *Config) *float64 { return &of(c).Fading }, model.AtLeast(0.5)),
		},
		{
			Name: "interference-range", Placeholder: "R", unit: "m", noEffect: noPower,
			Help:  "count interference from up to R away; by default until it sinks into the noise",
			apply: to(func(c *Config) *float64 { return &of(c).InterferenceRange }, model.Distance),
		},
	}))
}

// standard also takes a radio's letter alone.
func standard(text string) (string, error) {
	var names []string
	for _, s := range radio.Standards() {
		names = append(names, s.Name)
	}
	if full := "802.11" + strings.ToLower(text); slices.Contains(names, full) {
		return full, nil
	}
	return model.OneOf(names...)(text)
}

func positive(q units.Quantity) model.Parser[float64] {
	return func(text string) (float64, error) {
		v, err := q.Parse(text)
		if err == nil && v == 0 {
			err = fmt.Errorf("is %q: it must be above 0", text)
		}
		return v, err
	}
}

func basicRate(text string) (float64, error) {
	rate, err := bitrate(text)
	if err == nil && rate < 1000 {
		err = fmt.Errorf("is %q: a bare number is bits a second, so give the unit, as in 1Mbps", text)
	}
	return rate, err
}

func battery(text string) (float64, error) {
	if strings.EqualFold(text, "unlimited") {
		return 0, nil
	}
	return positive(units.Energy())(text)
}

func sensitivity(text string) (float64, error) {
	dBm, err := units.DBm(text)
	if err == nil && dBm >= 0 {
		err = fmt.Errorf("is %q: it must be far below 0 dBm, as in -82dBm", text)
	}
	return dBm, err
}

// completeRadio sets aside the defaults that have no effect, and works out what follows from other settings.
func (c *Config) completeRadio(refuse refuser) {
	network := c.Scenario.Network
	r := &network.Radio
	if c.fading != "nakagami" {
		r.Fading = map[string]float64{"rayleigh": 1}[c.fading]
	}
	switch {
	case noRadio(c) != "":
		*r = radio.Settings{}
	case r.IsDisk():
		*r = radio.Settings{Standard: r.Standard, BasicRate: r.BasicRate}
	}
	for _, s := range radio.Standards() {
		if s.Name == r.Standard && !c.given.Has("bitrate") {
			network.Bitrate = s.UsualRate
		}
	}
	if byPower(c) != "" && withContacts(c) == "" {
		var err error
		c.Scenario.Range, err = r.RangeAt(network.Bitrate, c.txPower)
		refuse(err != nil, "%w", err)
	}
	countsEnergy := c.command&(Run|Federate) != 0 && noEnergy(c) == ""
	if !countsEnergy {
		network.Energy = energy.Settings{}
	}
	refuse(countsEnergy && !network.CountsEnergy(), "the radio draws no watts at all, so there is no energy to count")
}

func noEnergy(c *Config) string {
	return cmp.Or(noRadio(c), without("battery", "tx-watts", "rx-watts", "idle-watts")(c))
}

func energyDeclarations() []Setting {
	of := func(c *Config) *energy.Settings { return &c.Scenario.Network.Energy }
	watts := func(name, byDefault, when string, field func(*Config) *float64) Setting {
		return Setting{
			Name: name, Placeholder: "W", Default: byDefault, unit: "W", noEffect: noEnergy,
			Help: "count energy, with a radio that draws W watts " + when, apply: to(field, units.Power().Parse),
		}
	}
	return topic("energy", group("Energy", Run|Federate, []Setting{
		watts("tx-watts", "0.66", "as it transmits", func(c *Config) *float64 { return &of(c).TxWatts }),
		watts("rx-watts", "0.395", "as it senses a frame", func(c *Config) *float64 { return &of(c).RxWatts }),
		watts("idle-watts", "0.035", "otherwise", func(c *Config) *float64 { return &of(c).IdleWatts }),
		{
			Name: "battery", Placeholder: "JOULES", unit: "J", noEffect: noRadio,
			Help:  "count energy, and have a node die when it has used JOULES (or as in 2Wh), or is \"unlimited\"",
			apply: to(func(c *Config) *float64 { return &of(c).Battery }, battery),
		},
	}))
}
