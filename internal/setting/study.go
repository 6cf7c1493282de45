package setting

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
)

// Limits on a study.
const (
	MaxRuns   = 100_000_000 // at all points together
	MaxCases  = 100_000     // of all points together
	MaxShards = 100_000
	MaxJobs   = 4096
)

// A precision is not trusted before LeastForPrecision runs. Without --runs it may take precisionRuns.
const (
	LeastForPrecision = 10
	precisionRuns     = 1000
)

// Replication says which runs to make of each case.
type Replication struct {
	Runs int `json:"runs"`
	// Precision, if not 0, ends a point once its main metric's half-width is that share of its mean.
	Precision float64 `json:"precision,omitempty"`
	Metric    string  `json:"main_metric"`
	Shard     Shard   `json:"shard,omitzero"`
}

// Shard is one share of a study's runs, numbered from 1. The zero value is all of them.
type Shard struct {
	Number int `json:"number"`
	Of     int `json:"of"`
}

func (s Shard) String() string {
	if s.Of == 0 {
		return "the whole study"
	}
	return fmt.Sprintf("shard %d of %d", s.Number, s.Of)
}

// Study is the settings of a study.
type Study struct {
	Replication
	// Unsized is set if neither runs nor a precision was asked for, so that those of a folder hold.
	Unsized bool
	Jobs    int
	// Out is its folder, or empty.
	Out string

	varied []variation
	cases  caseTable
}

const studyGroup = "Study"

// noFile, after --cases, sets aside the cases of a scenario.
const noFile = "none"

func studyDeclarations() []Setting {
	return group(studyGroup, simulating, []Setting{
		{
			Name: "runs", Placeholder: "N", role: shaping,
			Help:  "make N replications, each with its own seed, and print every metric's mean and 95% interval",
			apply: to(func(c *Config) *int { return &c.Study.Runs }, whole(1, MaxRuns)),
		},
		{
			Name: "vary", Placeholder: "NAME=VALUES", role: shaping, Repeats: true,
			Help:  "try each value of a setting; NAME=VALUES is as in queue=10,50 or loss=0:0.2:0.05 (from:to:step)",
			apply: func(*Config, string) error { return nil }, // the resolver reads it, knowing who gave each
		},
		{
			Name: "cases", Placeholder: "FILE", role: shaping, reads: true,
			Help: "try each row of FILE, a CSV of settings and labels; rows with the same labels are pooled; none leaves out a scenario's",
			apply: func(c *Config, text string) (err error) {
				if text != noFile {
					c.Files.Cases, err = path(text)
				}
				return err
			},
		},
		{
			Name: "precision", Placeholder: "P", role: shaping,
			Help:  "end a point once its main metric is known to within P of its mean, such as 2%, or after --runs (by default 1000)",
			apply: to(func(c *Config) *float64 { return &c.Study.Precision }, precision),
		},
		{
			Name: "metric", Placeholder: "NAME", role: shaping,
			Help: "make NAME the main metric, which --precision goes by and --summary shows",
			apply: func(c *Config, text string) error {
				c.Study.Metric = strings.NewReplacer("-", "_", ".", "_").Replace(strings.ToLower(text))
				return nil
			},
			idle: notStudy,
		},
		{
			Name: "jobs", Placeholder: "N", role: shaping, flagOnly: true,
			Help:  "make N runs at once; by default one for each core",
			apply: to(func(c *Config) *int { return &c.Study.Jobs }, whole(1, MaxJobs)),
			idle:  notStudy,
		},
		{
			Name: "out", Placeholder: "DIR", role: shaping, flagOnly: true, in: simulating | Merge,
			Help:  "keep the study in the folder DIR, and go on from the runs that it has",
			apply: to(func(c *Config) *string { return &c.Study.Out }, path),
			idle:  notRun,
		},
		{
			Name: "shard", Placeholder: "I/N", role: shaping, flagOnly: true,
			Help:  "make only share I/N of the runs, with I from 1, for manet merge to join",
			apply: to(func(c *Config) *Shard { return &c.Study.Shard }, shard),
			idle:  notRun,
		},
	})
}

func notStudy(c *Config) string { return idleIf(!c.IsStudy(), "without --runs, --vary or --cases") }

func precision(text string) (float64, error) {
	p, err := probability(text)
	if err != nil || p == 0 || p == 1 {
		return 0, fmt.Errorf("is %q: it must be a share of the mean, between 0 and 1, such as 0.02 or 2%%", text)
	}
	return p, nil
}

func shard(text string) (Shard, error) {
	number, of, _ := strings.Cut(text, "/")
	i, numberErr := strconv.Atoi(number)
	n, ofErr := strconv.Atoi(of)
	if numberErr != nil || ofErr != nil || i < 1 || i > n || n > MaxShards {
		return Shard{}, fmt.Errorf("is %q: it must be I/N, with I from 1 to N and N at most %d", text, MaxShards)
	}
	return Shard{i, n}, nil
}

// IsStudy reports whether the settings ask for a study. Its Scenario is then
// incomplete, and [Config.Expand] gives that of each case.
func (c *Config) IsStudy() bool { return c.resolver != nil }

func (c *Config) completeStudy(refuse refuser) {
	s := &c.Study
	if s.Jobs == 0 {
		s.Jobs = runtime.GOMAXPROCS(0)
	}
	if s.Unsized = s.Runs == 0 && s.Precision == 0; s.Runs == 0 {
		if s.Runs = 1; s.Precision > 0 {
			s.Runs = precisionRuns
		}
	}
	sharded := s.Shard.Of > 0
	refuse(sharded && s.Precision > 0, "--precision cannot go with --shard: no shard sees enough runs to know when to stop")
	refuse(sharded && s.Out == "", "--shard needs --out: a folder of its own, for manet merge to read")
	refuse(sharded && c.SeedDrawn, "--seed random would give each shard another seed: give them all one number")
}
