//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// transfers is how many of a case's flows become endless TCP transfers.
const transfers = 3

// tcp times NewReno over AODV beside ns-2, with one seed of each.
func (b *bench) tcp() error {
	if _, err := exec.LookPath("ns"); err != nil {
		fmt.Fprintln(os.Stderr, "bench: tcp is left out, as ns-2 is not installed (Debian: ns2)")
		return nil //nolint:nilerr // the other suites can still run
	}
	cases, err := b.networkCases()
	if err != nil {
		return err
	}
	printHeader("case", "segments delivered", "CPU time, s", "peer / manet")
	for _, c := range cases {
		if err := b.compareTransfers(c); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) compareTransfers(c networkCase) error {
	ours, theirs, err := b.writeTransfers(c)
	if err != nil {
		return err
	}
	seconds := strconv.Itoa(c.seconds)
	peer, err := program{limit: peerLimit, args: []string{
		"ns", "bench/ns2/net.tcl", c.movement(), theirs, seconds, os.DevNull, "routing=AODV", "transport=tcp",
	}}.run()
	if err != nil {
		return err
	}
	words := "run --routing aodv --seed 1 --format json --duration " + seconds
	timed, err := b.race(b.call(words, "--movement", c.movement(), "--flows", ours))
	if err != nil {
		return err
	}
	t, err := totals(timed[0].output)
	if err != nil {
		return err
	}
	printRow(filepath.Base(c.folder), fmt.Sprintf("%.0f / %d", t.Delivered, acknowledged(string(peer.output))),
		fmt.Sprintf("%.2f / %.2f", timed[0].cpu.Seconds(), peer.cpu.Seconds()), peer.times(timed[0]))
	return nil
}

// writeTransfers writes a file of flows for manet, and one for ns-2's script.
func (b *bench) writeTransfers(c networkCase) (ours, theirs string, err error) {
	text, err := os.ReadFile(c.flows())
	if err != nil {
		return "", "", err
	}
	forManet, forNS2 := "from,to,start,bytes,pattern\n", "from,to,start,interval,bytes\n"
	rows := strings.Fields(string(text))[1:]
	for _, row := range rows[:min(transfers, len(rows))] {
		endsAndStart := strings.Join(strings.Split(row, ",")[:3], ",")
		forManet += endsAndStart + ",1000,tcp\n"
		forNS2 += endsAndStart + ",1,1000\n"
	}
	ours, theirs = filepath.Join(b.dir, "transfers.csv"), filepath.Join(b.dir, "transfers-ns2.csv")
	if err := os.WriteFile(ours, []byte(forManet), 0o666); err != nil {
		return "", "", err
	}
	return ours, theirs, os.WriteFile(theirs, []byte(forNS2), 0o666)
}

// acknowledged adds up the segments that ns-2's script prints at its end.
func acknowledged(output string) (segments int) {
	_, counts, _ := strings.Cut(output, "acknowledged segments:")
	for _, count := range strings.Fields(counts) {
		n, _ := strconv.Atoi(count)
		segments += n
	}
	return segments
}
