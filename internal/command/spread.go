package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"manet/figure"
	"manet/internal/page"
	"manet/internal/replay"
	"manet/internal/results"
	"manet/internal/setting"
	"manet/internal/spread"
	"manet/internal/watch"
	"manet/sim"
	"manet/sim/load"
)

// loadSpread reads the movement file, if there is one, and checks the scenario.
func loadSpread(config *setting.Config, in *Inputs) error {
	if err := LoadMovement(config, in); err != nil {
		return err
	}
	scenario := config.SpreadScenario()
	plan, err := scenario.Plan(1)
	if err == nil && plan.OnePatch != "" && scenario.Split != (spread.Split{}) {
		in.warn(load.Faults{{Err: errors.New(plan.OnePatch + ", so the spread runs as one patch")}})
	}
	return err
}

func runSpread(config *setting.Config, streams Streams) error {
	if config.Report.Scenario {
		return config.WriteScenario(streams.Out)
	}
	plan, err := config.SpreadScenario().Plan(runtime.GOMAXPROCS(0))
	if err != nil {
		return BadInput(err)
	}
	s, err := openSession(config, streams)
	if err != nil {
		return err
	}
	defer s.close()
	if err := s.begin(func() error { return saveMovement(config, streams) }); err != nil {
		return err
	}
	observe := spread.Observers{Progress: s.progress}
	var recorder *replay.SpreadRecorder
	if s.trace != nil {
		observe.Watchers = append(observe.Watchers, s.trace.Mules(plan))
	}
	if s.html != nil {
		recorder = replay.NewSpreadRecorder(plan)
		observe.Watchers = append(observe.Watchers, recorder.Watcher())
	}
	if s.screen != nil {
		observe.Watchers = append(observe.Watchers, watchSpread(s.ctx, s.screen, plan))
	}
	result, err := plan.Run(s.ctx, observe)
	stopped, err := s.end(err)
	if err != nil {
		return err
	}
	err = s.html.write(func() *page.Page { return results.SpreadPage(config, &result, recorder.Finish(result.Series[0])) })
	return cmp.Or(err, results.Spread(NewReport(config, streams), &result, config.Report.Summary), stopped)
}

func watchSpread(ctx context.Context, screen *watch.Screen, plan *spread.Plan) spread.Watcher {
	camera := replay.NewSpreadCamera(plan)
	pacer := screen.NewPacer(plan.Steps)
	see := func(step int, marks []spread.Mark, counts spread.Counts) error {
		return pacer.Step(ctx, step, &camera.Scene, func() replay.Frame { return camera.Frame(step, marks, counts) })
	}
	return spread.Watcher{Mules: camera.Mules, Every: 1, See: see}
}

// measureSpreads is how a study measures them. Its jobs use the cores, so a run has one patch unless it asks for more.
func measureSpreads(cases []*setting.Config, in *Inputs) (measurement, error) {
	step, err := sharedStep(cases, in)
	plan := func(c *setting.Config, seed uint64) (*spread.Plan, error) {
		scenario := c.SpreadScenario()
		scenario.Seed = seed
		scenario.Step = cmp.Or(scenario.Step, step)
		return scenario.Plan(1)
	}
	m := measurement{
		headlines: results.SpreadHeadlines(),
		blank: func(c *setting.Config) []figure.Figure {
			p, _ := plan(c, 0) // it has been checked
			return results.SpreadSummary(new(p.Result(nil)))
		},
		run: func(ctx context.Context, c *setting.Config, seed uint64, to []figure.Figure) ([]figure.Figure, error) {
			p, err := plan(c, seed)
			if err != nil {
				return nil, err
			}
			result, err := p.Run(ctx, spread.Observers{})
			return append(to, results.SpreadSummary(&result)...), err
		},
	}
	if step != 0 {
		m.defaults = setting.Values{"step": fmt.Sprint(sim.Seconds(step))}
	}
	return m, err
}

// sharedStep returns the shortest default step of the cases that have none, for them all to take. The
// incubation and the loss go by the step, so one that changed with the range or the speed would bend a sweep.
func sharedStep(cases []*setting.Config, in *Inputs) (int64, error) {
	var unset []spread.Scenario
	var steps []int64
	for _, c := range cases {
		if s := c.SpreadScenario(); s.Step == 0 {
			plan, err := s.Plan(1)
			if err != nil {
				return 0, err
			}
			unset = append(unset, s)
			steps = append(steps, plan.Step)
		}
	}
	if unset == nil {
		return 0, nil
	}
	shortest := slices.Min(steps)
	if shortest == slices.Max(steps) {
		return shortest, nil
	}
	for _, s := range unset {
		s.Step = shortest
		if _, err := s.Plan(1); err != nil {
			return 0, err
		}
	}
	in.streams.Tell(fmt.Sprintf("all runs take --step %vs, the shortest that any point needs: "+
		"give that too to repeat one alone", sim.Seconds(shortest)))
	return shortest, nil
}
