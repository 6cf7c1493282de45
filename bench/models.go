//go:build unix

package main

import (
	"fmt"
)

// modelCase is the flags that choose a model, with the seconds of its usual run.
type modelCase struct {
	name, flags string
	seconds     int
}

func modelCases() []modelCase {
	const aodv = "--random-flows 10 --routing aodv "
	var cases []modelCase
	for _, routing := range []string{"aodv", "dsr", "dsdv", "olsr", "gpsr", "flood"} {
		cases = append(cases, modelCase{routing, "--random-flows 10 --routing " + routing, 60})
	}
	cases = append(cases,
		modelCase{"two-ray", aodv + "--propagation two-ray", 60},
		modelCase{"fading", aodv + "--propagation log-distance --fading nakagami", 60},
		modelCase{"shadowing", aodv + "--propagation log-distance --shadowing 4", 60},
		modelCase{"battery", aodv + "--tx-watts 1 --rx-watts 0.5 --battery 1000", 60},
		modelCase{"tcp", aodv + "--pattern tcp", 60},
		modelCase{"beacons", "--beacons 100ms --radio 802.11p", 60},
	)
	for _, mobility := range []string{"direction", "gauss-markov", "manhattan", "group"} {
		cases = append(cases, modelCase{mobility, aodv + "--mobility " + mobility, 60})
	}
	const carrying = "--random-messages 25..35 --bytes 500kB..1MB --buffer 5MB --range 30 --speed 1..3 --routing "
	for _, routing := range []string{"epidemic", "spray-and-wait", "prophet", "maxprop"} {
		cases = append(cases, modelCase{routing, carrying + routing, 3600})
	}
	return cases
}

// models times each one on its usual run, in a study, for ten times as long, and with ten times the nodes.
func (b *bench) models() error {
	const nodes, runs = 50, 20
	printHeader("model", "one run", "each run of a study", "ten times as long", "memory", "ten times the nodes", "memory")
	for _, c := range modelCases() {
		run := func(nodes, seconds int, more string) program {
			return b.call(fmt.Sprintf("run --summary --seed %s %s --duration %d %s %s",
				b.seed, square(nodes), seconds, c.flags, more))
		}
		m, err := b.race(
			run(nodes, c.seconds, ""), run(nodes, c.seconds, fmt.Sprint("--jobs 1 --runs ", runs)),
			run(nodes, 10*c.seconds, ""), run(10*nodes, c.seconds, ""),
		)
		if err != nil {
			return err
		}
		each := measurement{cpu: m[1].cpu / runs}
		printRow(c.name, m[0].time(), each.time(), m[2].time(), m[2].memory(), m[3].time(), m[3].memory())
	}
	return nil
}
