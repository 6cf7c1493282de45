package models

import (
	"manet/model"
	"manet/sim"
	"manet/traffic"
	"manet/units"
)

var (
	cbr      = plain(sim.CBR, traffic.CBR, "a constant bit rate: every gap is the interval")
	jittered = plain(sim.Jittered, traffic.Jittered, "gaps of 0.5 to 1.5 intervals, as with ns-2's random_")
	poisson  = plain(sim.Poisson, traffic.Poisson, "exponential gaps, with one before the first packet")
)

var onOff = model.Traffic{
	Name: "on-off", Help: "bursts of packets at the interval, with silences between",
	Source:   "The exponential generator of ns-2.",
	Settings: []model.Setting{onTime, offTime},
	New: func(f traffic.Flow, v model.Values) traffic.Source {
		return traffic.OnOff(onTime.Get(v), offTime.Get(v))(f)
	},
}

var (
	onTime  = model.Time("on-time", "500ms", "let a burst last for T on average")
	offTime = model.Option[int64]{
		Name: "off-time", Placeholder: "T", Default: "500ms", Unit: model.Seconds,
		Help:  "let a silence last for T on average",
		Parse: func(text string) (int64, error) { return units.Time().Ticks(text, 0) },
	}
)

// plain describes a pattern that has no settings.
func plain(name sim.Pattern, pattern traffic.Pattern, help string) model.Traffic {
	start := func(f traffic.Flow, _ model.Values) traffic.Source { return pattern(f) }
	return model.Traffic{Name: string(name), Help: help, New: start}
}
