package sim

import (
	"math"

	"manet/energy"
	"manet/mac"
	"manet/packet"
)

// meterClock is a network as its meter sees it: it implements energy.Clock.
type meterClock struct{ services }

func (c meterClock) At(tick int64, do func()) {
	if tick <= c.run.scenario.Duration {
		c.After(tick-c.Now(), do)
	}
}

func (n *networkRun) startMeter() {
	if network := n.scenario.Network; network.CountsEnergy() {
		switchOff := func(node int32) { n.medium.(mac.Radios).SwitchOff(node, packet.Battery) }
		n.meter = energy.NewMeter(network.Energy, len(n.ids), meterClock{services{n}}, switchOff)
	}
}

func (n *networkRun) used(node int32, end int64) energy.Use {
	if n.meter == nil {
		return energy.Use{}
	}
	return n.meter.Used(node, end)
}

func (n *networkRun) totalEnergy(end int64) (e Energy) {
	if n.meter == nil {
		return e
	}
	joules, bytes := 0.0, 0.0
	e.FirstDeath = math.NaN()
	for node := range int32(len(n.ids)) {
		use := n.used(node, end)
		joules += use.Joules
		if n.meter.Alive(node) {
			e.Alive++
		} else if !(e.FirstDeath < use.Death) {
			e.FirstDeath = use.Death
		}
	}
	for f := range n.madeFlows {
		bytes += f.network.bytes
	}
	e.Mean, e.PerBit = joules/float64(len(n.ids)), math.NaN()
	if bytes > 0 {
		e.PerBit = joules / (8 * bytes)
	}
	return e
}
