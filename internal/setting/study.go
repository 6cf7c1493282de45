package setting

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"manet/internal/study"
	"manet/model"
)

// precisionRuns is the most runs that a precision takes without --runs.
const precisionRuns = 1000

// Study is the settings of a study.
type Study struct {
	study.Replication
	study.View
	// Unsized is set if neither runs nor a precision was asked for, so that those of a folder hold.
	Unsized bool
	Jobs    int
	// Out is its folder, or empty.
	Out string
	// Shown has the metrics that a stored study is to show among its main ones.
	Shown []string

	varied []variation
	cases  caseTable
}

const studyGroup = "Study"

// noFile, after --cases, sets aside the cases of a scenario.
const noFile = "none"

func studyDeclarations() []Setting {
	return topic("study", group(studyGroup, simulating, []Setting{
		{
			Name: "runs", Placeholder: "N", role: shaping, common: realUnits,
			Help:  "make N replications, each with its own seed, and print each metric's mean and 95% interval",
			apply: to(func(c *Config) *int { return &c.Study.Runs }, model.Whole(1, study.MaxRuns)),
		},
		{
			Name: "vary", Placeholder: "NAME=VALUES", role: shaping, Repeats: true, common: realUnits,
			Help:  "try each value of a setting; NAME=VALUES is as in queue=10,50 or loss=0:0.2:0.05 (from:to:step)",
			apply: func(*Config, string) error { return nil }, // the resolver reads it, knowing who gave each
		},
		{
			Name: "cases", Placeholder: "FILE", role: shaping, reads: true,
			Help: "try each row of FILE, a CSV of settings and labels; " +
				`rows with the same labels are pooled; "none" ignores the cases that a scenario names`,
			apply: func(c *Config, text string) (err error) {
				if text != noFile {
					c.Files.Cases, err = path(text)
				}
				return err
			},
		},
		{
			Name: "precision", Placeholder: "P", role: shaping,
			Help: "repeat each point until its main metric is known to within P of its mean, such as 2%, " +
				"but at most --runs times (by default 1000)",
			apply: to(func(c *Config) *float64 { return &c.Study.Precision }, precision),
		},
		{
			Name: "metric", Placeholder: "NAME", role: shaping,
			Help: "make NAME the main metric, which --precision goes by and --summary shows",
			apply: func(c *Config, text string) error {
				c.Study.Metric = metricName(text)
				return nil
			},
			noEffect: notStudy,
		},
		{
			Name: "metric", Placeholder: "NAME", in: Show, common: Show, Repeats: true,
			Help: "show the metric NAME among the main ones; may be repeated",
			apply: func(c *Config, text string) error {
				c.Study.Shown = strings.Fields(strings.ReplaceAll(metricName(text), ",", " "))
				return nil
			},
		},
		{
			Name: "baseline", Placeholder: "NAME=VALUE", role: shaping, in: simulating | stored, common: Run | stored,
			Help:     "also give each other value's difference from NAME=VALUE, seed by seed, with its 95% interval",
			apply:    to(func(c *Config) *string { return &c.Study.Baseline }, baseline),
			noEffect: notStudy,
		},
		{
			Name: "plot-x", Placeholder: "NAME", role: shaping, in: simulating | stored, common: stored,
			Help:     "put the setting NAME on the x-axis of the plots; by default it is the first whose values are numbers",
			apply:    to(func(c *Config) *string { return &c.Study.PlotX }, plotX),
			noEffect: notStudy,
		},
		{
			Name: "folder", Placeholder: "DIR", Positional: true, in: Show, common: Show,
			Help:  "the --out folder of a study",
			apply: to(func(c *Config) *string { return &c.Files.Study }, path),
		},
		{
			Name: "plots", Placeholder: "DIR", in: Show, common: Show,
			Help:  "also draw the plots into the folder DIR, as SVG and PDF",
			apply: to(func(c *Config) *string { return &c.Files.Plots }, path),
		},
		{
			Name: "jobs", Placeholder: "N", role: shaping, flagOnly: true,
			Help:     "make N runs at once; by default one for each core",
			apply:    to(func(c *Config) *int { return &c.Study.Jobs }, model.Whole(1, study.MaxJobs)),
			noEffect: notStudy,
		},
		{
			Name: "out", Placeholder: "DIR", role: shaping, flagOnly: true, in: simulating | Merge, common: Merge,
			Help:     "keep the study in the folder DIR, and go on from the runs that it has",
			apply:    to(func(c *Config) *string { return &c.Study.Out }, path),
			noEffect: notRun,
		},
		{
			Name: "shard", Placeholder: "I/N", role: shaping, flagOnly: true,
			Help:     "make only share I/N of the runs, with I from 1, for manet merge to join",
			apply:    to(func(c *Config) *study.Shard { return &c.Study.Shard }, shard),
			noEffect: notRun,
		},
	}))
}

func metricName(text string) string {
	return strings.NewReplacer("-", "_", ".", "_").Replace(strings.ToLower(text))
}

func notStudy(c *Config) string {
	return because(!c.IsStudy() && c.command&stored == 0, "without --runs, --vary or --cases")
}

// baseline takes "none" to set aside that of a scenario or a folder.
func baseline(text string) (string, error) {
	if strings.EqualFold(text, "none") {
		return "", nil
	}
	name, value, isPair := strings.Cut(text, "=")
	if !isPair {
		return "", fmt.Errorf("is %q: it must be NAME=VALUE, as in routing=dsr, or none", text)
	}
	return strings.TrimSpace(name) + "=" + strings.TrimSpace(value), nil
}

func plotX(text string) (string, error) {
	if text == "" {
		return "", errors.New("is empty: it needs the name of a setting that is varied")
	}
	return text, nil
}

// ViewOver returns a folder's view, with what the flags change.
func (c *Config) ViewOver(view study.View) study.View {
	if c.given.Has("baseline") {
		view.Baseline = c.Study.Baseline
	}
	view.PlotX = cmp.Or(c.Study.PlotX, view.PlotX)
	return view
}

func precision(text string) (float64, error) {
	p, err := model.Probability(text)
	if err != nil || p == 0 || p == 1 {
		return 0, fmt.Errorf("is %q: it must be a share of the mean, between 0 and 1, such as 0.02 or 2%%", text)
	}
	return p, nil
}

func shard(text string) (study.Shard, error) {
	number, of, _ := strings.Cut(text, "/")
	i, numberErr := strconv.Atoi(number)
	n, ofErr := strconv.Atoi(of)
	if numberErr != nil || ofErr != nil || i < 1 || i > n || n > study.MaxShards {
		return study.Shard{}, fmt.Errorf("is %q: it must be I/N, with I from 1 to N and N at most %d", text, study.MaxShards)
	}
	return study.Shard{Number: i, Of: n}, nil
}

// IsStudy reports whether the settings ask for a study. Its Scenario is then
// incomplete, and [Config.Expand] gives that of each case.
func (c *Config) IsStudy() bool { return c.resolver != nil }

func (c *Config) completeStudy(refuse refuser) {
	s := &c.Study
	if s.Jobs == 0 {
		s.Jobs = runtime.GOMAXPROCS(0)
	}
	s.Unsized = s.Runs == 0 && s.Precision == 0
	if s.Precision > 0 {
		s.Runs = cmp.Or(s.Runs, precisionRuns)
	}
	s.Runs = cmp.Or(s.Runs, 1)
	sharded := s.Shard.Of > 0
	refuse(sharded && s.Precision > 0,
		"--precision cannot go with --shard: no shard sees enough runs to know when to stop")
	refuse(sharded && s.Out == "", "--shard needs --out: a folder of its own, for manet merge to read")
	refuse(sharded && c.SeedDrawn, "--seed random would give each shard another seed: give them all one number")
}
