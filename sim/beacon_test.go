package sim_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"manet/internal/property"
	"manet/internal/routertest"
	"manet/packet"
	"manet/radio"
	"manet/router"
	"manet/router/aodv"
	"manet/sim"
	"manet/traffic"
)

// Under Rayleigh fading in free space, a frame gets to a distance d with the chance exp(-(d/range)²).
func TestBeaconsAreReceivedAsTheClosedFormSays(t *testing.T) {
	places := routertest.Line(0, 50, -110, 240, -360)
	sc := routertest.Scenario(nil, places.Paths(), 100, sim.NetworkFlow{To: sim.All, Interval: 10 * router.Millisecond, Bytes: 200})
	sc.Network.MAC, sc.Network.Radio = sim.CSMA, radio.Settings{Propagation: radio.FreeSpace, Fading: 1}
	total := routertest.Run(t, sc).Total
	missed := 1.0
	for _, place := range places[1:] {
		distance := math.Abs(place.X)
		band, want := total.Bands[int(math.Ceil(distance/25))-1], math.Exp(-distance*distance/250/250)
		if missed *= 1 - want; band.Pairs != 10_000 || math.Abs(band.Ratio()-want) > 0.018 {
			t.Errorf("at %v m: %+v, want %v", distance, band, want)
		}
	}
	if unheard := float64(total.Dropped[packet.Unheard]); math.Abs(unheard-10_000*missed) > 22 || total.MeanHops != 1 {
		t.Errorf("got %+v, and %v should be unheard", total.Counts, 10_000*missed)
	}
}

func TestEveryBeaconIsAccountedFor(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		sc := routertest.Rough(t)
		sc.Duration, sc.Network.Protocol = 5*router.Second, aodv.Options{}.Protocol
		sc.Network.Flows = []sim.NetworkFlow{{From: sim.All, To: sim.All, Interval: 300 * router.Millisecond, Bytes: 100}}
		routertest.Accounted(t, sc)
	})
}

func TestOnOffSendsForItsShareOfTheTimeInBursts(t *testing.T) {
	const interval = 10 * router.Millisecond
	sc := routertest.Scenario(nil, routertest.Line(0, 100).Paths(), 4000, sim.NetworkFlow{To: 1, Interval: interval, Bytes: 64, Pattern: "on-off"})
	sc.Network.Routing = sim.Shortest
	sc.Network.Patterns = map[sim.Pattern]traffic.Pattern{"on-off": traffic.OnOff(20*interval, 60*interval)}
	var last int64
	var bursts float64
	sc.Observe.Fate = func(f sim.Fate) {
		if f.Born-last != interval {
			bursts++
		}
		last = f.Born
	}
	if sent := float64(routertest.Run(t, sc).Total.Sent); math.Abs(sent/100_000-1) > 0.05 || math.Abs(sent/bursts/20-1) > 0.05 {
		t.Errorf("%v packets go in %v bursts", sent, bursts)
	}
}
