package models

import (
	"fmt"
	"math"
	"testing"
	"time"

	"manet/dtn"
	"manet/dtn/routers"
	"manet/energy"
	"manet/mac"
	"manet/mobility"
	"manet/plane"
	"manet/radio"
	"manet/router/aodv"
	"manet/router/dsdv"
	"manet/router/dsr"
	"manet/router/flood"
	"manet/router/gpsr"
	"manet/router/olsr"
	"manet/sim"
	"manet/traffic"
	"manet/traffic/tcp"
)

const second = int64(time.Second)

// BenchmarkModels has the cases of the suite "models" in package bench, as a program would set them up.
func BenchmarkModels(b *testing.B) {
	for _, c := range benchmarkCases() {
		for _, nodes := range []int{50, 500} {
			b.Run(fmt.Sprintf("%s/%d", c.name, nodes), func(b *testing.B) {
				side := math.Round(114 * math.Sqrt(float64(nodes)))
				area := plane.Static{Nodes: nodes, Area: plane.Point{X: side, Y: side}}
				sc := usualScenario(area)
				c.change(&sc, area)
				for b.Loop() {
					if _, err := sim.Run(b.Context(), sc); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func usualPace() plane.Pace { return plane.Pace{Slowest: 1, Fastest: 20} }

func usualScenario(area plane.Static) sim.Scenario {
	return sim.Scenario{
		Seed: 2034, Range: 250, Duration: 60 * second, Queue: 50,
		Network: &sim.Network{
			Movement: plane.Waypoint{Static: area, Pace: usualPace()}, Bitrate: 2e6, MAC: mac.DCF{},
			Protocol: aodv.Options{}.Protocol, RandomFlows: sim.RandomFlows{Flows: 10, Interval: second / 4, Bytes: 64},
		},
	}
}

type benchmarkCase struct {
	name   string
	change func(*sim.Scenario, plane.Static)
}

func benchmarkCases() []benchmarkCase {
	with := func(name string, change func(n *sim.Network)) benchmarkCase {
		return benchmarkCase{name, func(sc *sim.Scenario, _ plane.Static) { change(sc.Network) }}
	}
	moving := func(name string, model func(plane.Static) plane.Movement) benchmarkCase {
		return benchmarkCase{name, func(sc *sim.Scenario, area plane.Static) { sc.Network.Movement = model(area) }}
	}
	return []benchmarkCase{
		with("aodv", func(*sim.Network) {}),
		with("dsr", func(n *sim.Network) { n.Protocol = dsr.Options{}.Protocol }),
		with("dsdv", func(n *sim.Network) { n.Protocol = dsdv.Options{}.Protocol }),
		with("olsr", func(n *sim.Network) { n.Protocol = olsr.Options{}.Protocol }),
		with("gpsr", func(n *sim.Network) { n.Protocol = gpsr.Options{}.Protocol }),
		with("flood", func(n *sim.Network) { n.Protocol = flood.Options{}.Protocol }),
		with("two-ray", func(n *sim.Network) { n.Radio.Propagation = radio.TwoRay }),
		with("fading", func(n *sim.Network) { n.Radio = radio.Settings{Propagation: radio.LogDistance, Fading: 3} }),
		with("shadowing", func(n *sim.Network) { n.Radio = radio.Settings{Propagation: radio.LogDistance, Shadowing: 4} }),
		with("battery", func(n *sim.Network) { n.Energy = energy.Settings{TxWatts: 1, RxWatts: 0.5, Battery: 1000} }),
		with("tcp", func(n *sim.Network) {
			n.Patterns = map[sim.Pattern]traffic.Pattern{"tcp": tcp.Options{}.Pattern}
			n.RandomFlows = sim.RandomFlows{Flows: 10, Interval: second / 4, Bytes: 1000, Pattern: "tcp"}
		}),
		with("beacons", func(n *sim.Network) {
			n.RandomFlows = sim.RandomFlows{}
			n.Flows = []sim.NetworkFlow{{From: sim.All, To: sim.All, Interval: second / 10, Bytes: 300}}
			n.Bitrate, n.Radio.Standard = 6e6, "802.11p"
		}),
		moving("direction", func(area plane.Static) plane.Movement { return mobility.Direction{Static: area, Pace: usualPace()} }),
		moving("gauss-markov", func(area plane.Static) plane.Movement {
			return mobility.GaussMarkov{Static: area, Slowest: 1, Fastest: 20, Alpha: 0.75, Step: 1, SpeedDeviation: 19.0 / 6, TurnDeviation: math.Pi / 6}
		}),
		moving("manhattan", func(area plane.Static) plane.Movement {
			return mobility.Manhattan{Static: area, Pace: usualPace(), Blocks: [2]int{10, 10}, Turn: 0.5}
		}),
		moving("group", func(area plane.Static) plane.Movement {
			return mobility.Group{Static: area, Pace: usualPace(), Size: 5, Radius: 50}
		}),
		carrying("epidemic", routers.Epidemic),
		carrying("spray-and-wait", routers.Spray{Copies: 6, Binary: true}.Router),
		carrying("prophet", routers.Prophet{TimeUnit: 30 * second, Beta: 0.25, Gamma: 0.98}.Router),
		carrying("maxprop", routers.MaxProp),
	}
}

func carrying(name string, router func(dtn.Network) dtn.Router) benchmarkCase {
	return benchmarkCase{name, func(sc *sim.Scenario, area plane.Static) {
		sc.Range, sc.Duration, sc.Queue = 30, 3600*second, 0
		sc.Network = &sim.Network{
			Movement: plane.Waypoint{Static: area, Pace: plane.Pace{Slowest: 1, Fastest: 3}}, Bitrate: 2e6,
			Carrier: &sim.Carrier{Router: router, Buffer: 5e6},
			RandomMessages: sim.RandomMessages{
				Gap: sim.Between{Low: 25 * second, High: 35 * second}, Bytes: sim.Between{Low: 5e5, High: 1e6},
			},
		}
	}}
}
