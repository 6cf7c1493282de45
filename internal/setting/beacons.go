package setting

import (
	"slices"

	"manet/sim"
	"manet/units"
)

// beacons is what every node broadcasts. There are none if the interval is 0.
type beacons struct{ interval, bytes int64 }

func beaconDeclarations() []Setting {
	const topic = "beacons"
	return group(trafficGroup, Run|Federate, []Setting{
		{
			Name: "beacons", Placeholder: "T", Topic: topic, common: Run,
			Help:  "have every node broadcast a beacon every T{time}, beside any other traffic",
			apply: timeTo(func(c *Config) *int64 { return &c.beacons.interval }, 1),
			noEffect: func(c *Config) string {
				return because(c.carries(), "with a router that stores and carries, which has no broadcasts")
			},
		},
		{
			Name: "beacon-bytes", Placeholder: "N", Default: "300", unit: "bytes", Topic: topic,
			Help:     "give N bytes to each beacon that --beacons sends",
			apply:    to(func(c *Config) *int64 { return &c.beacons.bytes }, units.Bytes),
			noEffect: without("beacons"),
		},
	})
}

func (c *Config) hasBeacons() bool { return c.beacons.interval > 0 && !c.carries() }

// WithBeacons returns the listed flows, which cases may share, and any that --beacons adds.
func (c *Config) WithBeacons(listed []sim.NetworkFlow) []sim.NetworkFlow {
	if !c.hasBeacons() {
		return listed
	}
	added := sim.NetworkFlow{From: sim.All, To: sim.All, Interval: c.beacons.interval, Bytes: c.beacons.bytes}
	return append(slices.Clip(listed), added)
}
