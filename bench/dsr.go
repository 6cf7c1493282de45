//go:build unix

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/exp/stats"

	"manet/internal/chance"
)

// dsrCases makes cases of each kind, or finds those of -workloads. Each is a
// folder with movement.ns2 and flows.csv.
func (b *bench) dsrCases() (folders []string, err error) {
	if b.workloads != "" {
		files, err := filepath.Glob(filepath.Join(b.workloads, "*", "movement.ns2"))
		for _, file := range files {
			folders = append(folders, filepath.Dir(file))
		}
		return folders, err
	}
	seed, err := strconv.ParseUint(b.seed, 10, 64)
	if err != nil {
		return nil, err
	}
	for i, c := range []struct {
		name, movement string
		flows, bytes   int64
	}{
		{"light, moving", "--area 1500x300 --speed 0..20", 20, 64},
		{"light, pausing", "--area 1500x300 --speed 0..20 --pause 60", 10, 64},
		{"light, static", "--area 1500x300 --pause 300", 10, 64},
		{"sparse", "--area 1500x1500 --speed 0..20", 10, 64},
		{"loaded, 20 flows", "--area 1500x300 --speed 0..20 --pause 30", 20, 512},
		{"loaded, 30 flows", "--area 1500x300 --speed 0..20 --pause 30", 30, 512},
	} {
		folder, flows := filepath.Join(b.dir, c.name), "from,to,start,interval,bytes\n"
		random := chance.New(seed, chance.RandomFlow, uint64(i))
		for range c.flows {
			from := random.Below(50)
			flows += fmt.Sprintf("%d,%d,%.4f,0.25,%d\n", from, (from+1+random.Below(49))%50, float64(random.Below(600_000))/1e4, c.bytes)
		}
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return nil, err
		}
		words := fmt.Sprintf("topology --nodes 50 --start paused --duration 300 --seed %d %s --save-movement", seed+uint64(i), c.movement)
		if _, err := b.call(words, filepath.Join(folder, "movement.ns2")).run(); err != nil {
			return nil, err
		}
		if err := os.WriteFile(filepath.Join(folder, "flows.csv"), []byte(flows), 0o666); err != nil {
			return nil, err
		}
		folders = append(folders, folder)
	}
	return folders, nil
}

// dsr compares answers and CPU time with ns-2's. ns-2 is timed once, with tracing off.
func (b *bench) dsr() error {
	if _, err := exec.LookPath("ns"); err != nil {
		fmt.Fprintln(os.Stderr, "bench: dsr is left out, as ns-2 is not installed (Debian: ns2)")
		return nil //nolint:nilerr // the other suites can still run
	}
	folders, err := b.dsrCases()
	if err != nil {
		return err
	}
	printHeader("case", "delivery ratio", "mean hops", "median delay, ms", "routing transmissions", "CPU time, s", "ns-2 / manet")
	for _, folder := range folders {
		movement, flows, trace := filepath.Join(folder, "movement.ns2"), filepath.Join(folder, "flows.csv"), filepath.Join(b.dir, "ns2.tr")
		ns := func(trace string) (measurement, error) {
			return program{args: []string{"ns", "bench/ns2/dsr.tcl", movement, flows, "300", trace}, out: os.DevNull}.run()
		}
		if _, err := ns(trace); err != nil {
			return err
		}
		theirs, err := summarise(trace)
		if err != nil {
			return err
		}
		peer, err := ns(os.DevNull)
		if err != nil {
			return err
		}
		m, err := b.race(b.call("run --range 250 --bitrate 2Mbps --queue 50 --duration 300s --format json", "--movement", movement, "--flows", flows))
		if err != nil {
			return err
		}
		ours, err := totals(m[0].output)
		if err != nil {
			return err
		}
		both := func(format string, a, b float64) string { return fmt.Sprintf(format+" / "+format, a, b) }
		printRow(filepath.Base(folder), both("%.3f", ours.Delivered/ours.Sent, theirs.Delivered/theirs.Sent), both("%.2f", ours.Hops, theirs.Hops),
			both("%.1f", 1e3*ours.Median, 1e3*theirs.Median), both("%.0f", ours.Routing, theirs.Routing),
			both("%.2f", m[0].cpu.Seconds(), peer.cpu.Seconds()), peer.times(m[0]))
	}
	return nil
}

// summarise reads an ns-2 wireless trace, whose lines are EVENT TIME NODE LAYER
// REASON UID TYPE ... and, for data, end with HOPS and BEST_HOPS. Only a packet's first copy counts.
func summarise(path string) (t total, err error) {
	f, err := os.Open(path)
	if err != nil {
		return t, err
	}
	defer func() { _ = f.Close() }()
	sentAt, scanner := map[string]float64{}, bufio.NewScanner(f)
	var delays, hops []float64
	for scanner.Scan() {
		w := strings.Fields(scanner.Text())
		if len(w) < 9 || !slices.Contains([]string{"s", "r", "f"}, w[0]) {
			continue
		}
		now, _ := strconv.ParseFloat(w[1], 64)
		switch born, flying := sentAt[w[5]]; {
		case w[3] == "RTR" && w[6] == "DSR" && w[0] != "r":
			t.Routing++
		case w[3] == "AGT" && w[0] == "s":
			sentAt[w[5]] = now
			t.Sent++
		case w[3] == "AGT" && w[0] == "r" && flying:
			n, _ := strconv.ParseFloat(w[len(w)-2], 64)
			delays, hops = append(delays, now-born), append(hops, n)
			delete(sentAt, w[5])
		}
	}
	if len(delays) == 0 {
		return t, fmt.Errorf("ns-2 delivered nothing in %s", path)
	}
	t.Delivered, t.Hops, t.Median = float64(len(delays)), stats.Mean(hops), stats.Median(delays)
	return t, scanner.Err()
}

// thousand times DSR on a large network.
func (b *bench) thousand() error {
	p := b.call("run --random-flows 100 --duration 300 --summary --format json --seed " + b.seed + " " + square(1_000))
	m, err := p.run()
	if err != nil {
		return err
	}
	t, err := totals(m.output)
	printHeader("nodes", "flows", "delivery ratio", "routing transmissions", "CPU time", "memory")
	printRow("1000", "100", fmt.Sprintf("%.3f", t.Delivered/t.Sent), fmt.Sprintf("%.0f", t.Routing), fmt.Sprintf("%.1f s", m.cpu.Seconds()), m.memory())
	return err
}
