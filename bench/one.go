//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// carryAnswer is the figures of a run of store and carry, or their means, as one.json has them.
type carryAnswer struct {
	Delivery float64 `json:"delivery_prob"`
	Relayed  float64 `json:"relayed"`
	Delay    float64 `json:"latency_avg"`
}

func meanCarryAnswer(run func(seed int) (carryAnswer, error)) (mean carryAnswer, err error) {
	for seed := 1; seed <= seeds; seed++ {
		a, err := run(seed)
		if err != nil {
			return mean, err
		}
		mean = carryAnswer{mean.Delivery + a.Delivery/seeds, mean.Relayed + a.Relayed/seeds, mean.Delay + a.Delay/seeds}
	}
	return mean, nil
}

// besideONE compares the answers and the CPU time of the routers that store and carry with The ONE's.
func (b *bench) besideONE() error {
	if b.one == "" {
		fmt.Fprintln(os.Stderr, "bench: one is left out, as -one does not name a compiled copy of The ONE")
		return nil
	}
	cases, err := b.carryCases()
	if err != nil {
		return err
	}
	printHeader("case", "routing", "delivery ratio", "relayed", "mean delay, s", "CPU time, s", "The ONE / manet")
	for i := range cases {
		for _, router := range oneRouters() {
			if err := b.printCarryComparison(&cases[i], router); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) printCarryComparison(c *carryCase, router oneRouter) error {
	theirs, err := b.answerOfONE(c, router)
	if err != nil {
		return err
	}
	_, peer, err := b.runONE(c, router, 1)
	if err != nil {
		return err
	}
	manet := func(seed int) program {
		words := fmt.Sprintf("run --routing %s --seed %d --format json --summary %s", router.name, seed, c.Flags)
		return b.call(words, "--contacts", c.contacts(), "--flows", c.messages())
	}
	timed, err := b.race(manet(1))
	if err != nil {
		return err
	}
	ours, err := meanCarryAnswer(func(seed int) (carryAnswer, error) { return runCarrier(manet(seed)) })
	if err != nil {
		return err
	}
	both := func(format string, a, b float64) string { return fmt.Sprintf(format+" / "+format, a, b) }
	printRow(filepath.Base(c.folder), router.name, both("%.3f", ours.Delivery, theirs.Delivery),
		both("%.0f", ours.Relayed, theirs.Relayed), both("%.0f", ours.Delay, theirs.Delay),
		both("%.3f", timed[0].cpu.Seconds(), peer.cpu.Seconds()), peer.times(timed[0]))
	return nil
}

func runCarrier(manet program) (carryAnswer, error) {
	m, err := manet.run()
	if err != nil {
		return carryAnswer{}, err
	}
	var report struct{ Total struct{ Relayed float64 } }
	if err := json.Unmarshal(m.output, &report); err != nil {
		return carryAnswer{}, err
	}
	t, err := totals(m.output)
	return carryAnswer{t.Delivered / t.Sent, report.Total.Relayed, t.Mean}, err
}

// answerOfONE takes the one in a case's one.json, or else runs The ONE.
func (b *bench) answerOfONE(c *carryCase, router oneRouter) (carryAnswer, error) {
	if a, stored := c.Results[router.name]; stored {
		return a, nil
	}
	a, err := meanCarryAnswer(func(seed int) (carryAnswer, error) {
		a, _, err := b.runONE(c, router, seed)
		return a, err
	})
	if err != nil || b.workloads != "" {
		return a, err
	}
	c.Results[router.name] = a
	return a, writeJSON(c.stored(), c)
}
