package command

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"manet/figure"
	"manet/internal/build"
	"manet/internal/setting"
	"manet/internal/study"
	"manet/internal/suggest"
	"manet/sim/load"
)

// runStudy checks every case, makes the runs that are missing, and prints the summary, also if it is interrupted.
func (j Job) runStudy(config *setting.Config, streams Streams) (err error) {
	manifest, simulate, err := j.plan(config, streams)
	if err != nil {
		return BadInput(err)
	}
	if config.Report.Scenario {
		return config.WriteScenario(streams.Out)
	}
	if config.Study.Out != "" {
		if manifest.Program, err = build.This(); err != nil {
			return err
		}
	}
	program := manifest.Program
	out, err := openOutputs(config, manifest, streams)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.close()) }()
	s := study.New(&manifest.Design, out.folder)
	if manifest.Program == program {
		summary, err := execute(s, config.Study.Jobs, streams, simulate)
		return out.conclude(s, summary, err)
	}
	summary, err := s.Collect()
	if err == nil && summary.Missing > 0 {
		return BadInputf("the runs in %s were made by %v, and this is %v\n"+
			"finish the study with that build, or choose another folder",
			config.Study.Out, manifest.Program, program)
	}
	streams.Tell(fmt.Sprintf("warning: nothing was run: the runs in %s are of another build, %v",
		config.Study.Out, manifest.Program))
	return out.conclude(s, summary, err)
}

// plan reads the files of every case, and checks each.
func (j Job) plan(config *setting.Config, streams Streams) (*study.Manifest, study.Simulate, error) {
	if config.Files.Cases != "" {
		if err := Read(config.Files.Cases, config.ReadCases); err != nil {
			return nil, nil, err
		}
	}
	grid, configs, warnings, err := config.Expand()
	if err != nil {
		return nil, nil, err
	}
	in := NewInputs(streams, true)
	in.warn(warnings)
	for p, cases := range configs {
		for row, c := range cases {
			if err := j.Load(c, in); err != nil {
				return nil, nil, fmt.Errorf("%s%w", grid.Where(p, row), err)
			}
		}
	}
	var flows bytes.Buffer
	if err := config.WriteInlineFlows(&flows); err != nil {
		return nil, nil, err
	} else if hash := sha256.Sum256(flows.Bytes()); flows.Len() > 0 {
		in.note(source{"flows", config.Files.Scenario}, hash[:])
	}
	measure, err := j.measure(slices.Concat(configs...), in)
	if err != nil {
		return nil, nil, err
	}
	measure.gather(slices.Concat(configs...))
	for i, input := range in.hashes {
		given := config.Value(input.Setting)
		isStandardInput := given == "-" && input.Name == study.StandardInput
		in.hashes[i].Default = isStandardInput ||
			slices.Contains(strings.Split(cmp.Or(given, study.StandardInput), "\n"), input.Name)
	}
	m := &study.Manifest{
		Command: cmp.Or(j.Name, "classic"), Arguments: config.Arguments, Inputs: in.hashes,
		Design: study.Design{
			Seed:        config.Scenario.Seed,
			Replication: config.Study.Replication,
			View:        config.Study.View,
			Grid:        grid,
			Metrics:     measure.metrics,
		},
	}
	m.Settings, m.Defaults = config.Fixed()
	maps.Copy(m.Defaults, measure.defaults)
	m.Metric = cmp.Or(m.Metric, measure.headlines[0])
	_, err = findMetric(m, m.Metric)
	in.warn(beaconWarning(slices.Concat(configs...)))
	return m, func(ctx context.Context, r study.Run, seed uint64, values []float64) error {
		return measure.measure(ctx, configs[r.Point][r.Case], seed, values)
	}, cmp.Or(err, m.CheckView())
}

func findMetric(m *study.Manifest, name string) (*figure.Metric, error) {
	var names []string
	for i, metric := range m.Metrics {
		if metric.Name == name {
			return &m.Metrics[i], nil
		}
		names = append(names, metric.Name)
	}
	return nil, fmt.Errorf("there is no metric %q%s\nthere are %s",
		name, suggest.Nearest(name, "", names), strings.Join(names, ", "))
}

// beaconWarning tells of a study whose figures of beacons look alike, but are of other distances at each point.
func beaconWarning(cases []*setting.Config) load.Faults {
	var ranges []float64
	for _, c := range cases {
		if c.Scenario.Network != nil && c.Scenario.Bands() != nil {
			ranges = append(ranges, c.Scenario.Range)
		}
	}
	if ranges == nil || slices.Min(ranges) == slices.Max(ranges) {
		return nil
	}
	return load.Faults{{Err: fmt.Errorf("beacon_reception and its bands go by each point's own range, "+
		"from %.0f to %.0f m, so they are of different distances; a single run lists them in metres",
		slices.Min(ranges), slices.Max(ranges))}}
}

// studyHeap is garbage that a study lets gather. Without it, collections make a study of classroom runs
// a fifth slower, and one of tiny runs three times as slow.
const studyHeap = 24 << 20

func execute(s *study.Study, jobs int, streams Streams, simulate study.Simulate) (*study.Summary, error) {
	ctx, stop := Interruptible()
	defer stop()
	if isTerminal(streams.Err) {
		defer watchStudy(s, streams.Err)()
	}
	ballast := make([]byte, studyHeap) // never touched, so it takes no memory
	defer runtime.KeepAlive(ballast)
	summary, err := s.Execute(ctx, jobs, simulate)
	return summary, adviseOn(err)
}
