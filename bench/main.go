//go:build unix

// Command bench times manet beside its peers, as whole processes, and prints the
// tables of docs/performance.md. Run it from the top of the repository.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// bench is one comparison in the making.
type bench struct {
	dir       string // scratch space
	manet     string
	seed      string
	repeats   int
	workloads string
	keep      string
	one       string
}

type suite struct {
	name string
	run  func(*bench) error
}

func suites() []suite {
	return []suite{
		{"classic", (*bench).classic},
		{"reports", (*bench).reports},
		{"links", (*bench).links},
		{"network", (*bench).network},
		{"dsr", besideNS2("dsr")},
		{"aodv", besideNS2("aodv")},
		{"dsdv", besideNS2("dsdv")},
		{"tcp", (*bench).tcp},
		{"olsr", besideNS3(onDisk("olsr"))},
		{"fading", besideNS3(fadingOLSR)},
		{"aodv-ns3", besideNS3(onDisk("aodv"))},
		{"one", (*bench).besideONE},
		{"models", (*bench).models},
		{"frames", (*bench).frames},
		{"thousand", (*bench).thousand},
		{"study", (*bench).study},
		{"page", (*bench).page},
		{"spread", (*bench).spread},
		{"peers", (*bench).peers},
		{"federation", (*bench).federation},
	}
}

func main() {
	var b bench
	flag.StringVar(&b.seed, "seed", "1", "the seed of the workloads")
	flag.IntVar(&b.repeats, "repeats", 5, "runs of each program, taken in turns; the median counts")
	flag.StringVar(&b.workloads, "workloads", "",
		"a `folder` of NAME/{args,input.txt,layout.txt}, or of NAME/{movement.ns2,flows.csv,ns2.json}, "+
			"to use in place of the generated ones")
	flag.StringVar(&b.keep, "keep", "",
		"a `folder` for the generated networks and ns-2's answers, so that another run need only time ns-2")
	flag.StringVar(&b.one, "one", "", "the `folder` of a compiled copy of The ONE, with target and lib in it")
	flag.Parse()
	if err := b.runSuites(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) runSuites(names []string) (err error) {
	var known []string
	for _, s := range suites() {
		known = append(known, s.name)
	}
	if len(names) == 0 {
		names = known
	}
	if b.repeats < 1 || slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(known, name) }) {
		return fmt.Errorf("usage: go run ./bench [flags] [%s]", strings.Join(known, "] ["))
	}
	if b.dir, err = os.MkdirTemp("", "manet-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	b.manet = filepath.Join(b.dir, "manet")
	if _, err := (program{args: []string{"go", "build", "-o", b.manet, "."}}).run(); err != nil {
		return err
	}
	for _, name := range names {
		if err := suites()[slices.Index(known, name)].run(b); err != nil {
			return err
		}
	}
	return nil
}

func printHeader(columns ...string) {
	fmt.Println()
	printRow(columns...)
	printRow(slices.Repeat([]string{"---"}, len(columns))...)
}

func printRow(cells ...string) { fmt.Println("|", strings.Join(cells, " | "), "|") }
