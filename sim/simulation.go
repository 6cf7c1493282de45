// Package sim runs a simulation: give [Run] a [Scenario] and get a [Result].
//
// It does no I/O, and the same scenario always gives the same result. There is one loop, in this file, and it
// drives one of three engines: the classic run (classic.go, whose rules are in docs/model.md), the classic run
// with imperfect links (lossy.go), or any network (networkrun.go).
package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"manet/eventlist"
	"manet/packet"
	"manet/stats"
)

// checkEvery is the work, in hops and moves, between looks at the context.
const checkEvery = 1 << 17

// The errors of a run that was stopped on its way wrap one of these.
var (
	// ErrInFlight is for a run that passed [Scenario.MaxInFlight].
	ErrInFlight = errors.New("too many packets in flight")
	// ErrTooLong is for a run that passed [MaxMuleMoves], where that could not be foreseen.
	ErrTooLong = errors.New("the run is too long")
	// ErrModel is for a protocol or a traffic model that broke a rule, or that called Fail.
	ErrModel = errors.New("a model failed")
)

// Run simulates a scenario to its end. If ctx ends first, or the run fails on
// the way, Run returns the error with the result so far, marked as partial.
func Run(ctx context.Context, scenario Scenario) (Result, error) {
	s, err := New(scenario)
	if err != nil {
		return Result{}, err
	}
	err = s.Advance(ctx, eventlist.Never)
	return s.Result(), err
}

// Simulation is a run that can be advanced a piece at a time.
type Simulation struct {
	ledger
	scenario Scenario
	workload workload
	events   eventlist.List
	engine   engine
	// Within the engine a router goes by its index. ids has the number by which the user knows it, if that differs.
	ids []int32

	begun     bool  // Advance has been called
	reached   int64 // the last tick that Advance was to run up to, and did
	horizon   int64 // the last tick that it is to run up to now
	timeUp    bool
	failure   error
	sightings []packet.Sighting // scratch for the observer
}

// engine is one kind of run.
type engine interface {
	// tick runs the events of the current tick, and returns about how many hops and moves they were.
	tick() (work int, err error)
	// progress estimates the share of the traffic that has been dealt with.
	progress() float64
	router(id int32) RouterState
	// addTotals and addLists put into a result what only this kind of run knows.
	addTotals(r *Result, delivered *stats.Delays)
	addLists(r *Result)
}

// New checks a scenario and sets up its run, at tick 0 and before any event.
func New(scenario Scenario) (*Simulation, error) {
	w, err := scenario.measure()
	if err != nil {
		return nil, err
	}
	scenario.MaxInFlight = cmp.Or(scenario.MaxInFlight, DefaultMaxInFlight)
	s := &Simulation{scenario: scenario, workload: w, ledger: newLedger()}
	if scenario.Observe.Sight != nil {
		s.sightings = make([]packet.Sighting, 128)
	}
	if err := s.setUp(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrScenario, err)
	}
	return s, nil
}

func (s *Simulation) setUp() (err error) {
	defer s.catchFailure(&err)
	switch {
	case s.scenario.Network != nil:
		s.engine, err = newNetworkRun(s)
	case s.scenario.Imperfect() || s.scenario.Observe.Trace != nil:
		s.engine, err = newLossyRun(s)
	default:
		s.engine, err = newClassicRun(s)
	}
	return err
}

// Done reports whether the run has ended.
func (s *Simulation) Done() bool { return s.settled == s.workload.packets || s.timeUp }

// Advance runs every tick up to and including until, or to the end of the run
// if that comes first. After an error from ctx it can be called again.
func (s *Simulation) Advance(ctx context.Context, until int64) (err error) {
	if s.failure != nil {
		return s.failure
	}
	defer s.catchFailure(&err)
	if n, ok := s.engine.(*networkRun); ok {
		n.forgetCourses()
	}
	s.begun = s.begun || until >= 0
	end := cmp.Or(s.scenario.Duration, eventlist.Never)
	s.horizon = min(until, end)
	for work := checkEvery; !s.Done(); {
		if work >= checkEvery {
			work = 0
			if err := s.poll(ctx); err != nil {
				return err
			}
		}
		tick := s.events.Next()
		if tick > s.horizon {
			s.timeUp = until >= end
			s.reached = max(s.reached, until)
			break
		}
		s.events.Advance(tick)
		more, err := s.engine.tick()
		if err != nil {
			return err
		}
		work += more
	}
	return nil
}

// failure unwinds a model's call at once, since nothing that the model went on to do could be trusted.
type failure struct{ error }

func (s *Simulation) catchFailure(err *error) {
	switch caught := recover().(type) {
	case nil:
	case failure:
		s.failure = caught.error
		*err = caught.error
	default:
		panic(caught)
	}
}

// poll reports progress and checks for cancellation, which need not be done at every tick.
func (s *Simulation) poll(ctx context.Context) error {
	if progress := s.scenario.Observe.Progress; progress != nil {
		// A run waits for its traffic or for its clock, whichever is behind, unless its time is up.
		now := float64(s.events.Now())
		done := min(s.engine.progress(), now/s.workload.lastTick)
		if s.scenario.Duration > 0 {
			done = max(done, now/float64(s.scenario.Duration))
		}
		progress(done)
	}
	return ctx.Err()
}

func (s *Simulation) checkInFlight(packets int64) error {
	if packets <= s.scenario.MaxInFlight {
		return nil
	}
	return fmt.Errorf("%w: %d at %s, past the limit of %d, as they are created faster than routers pass them on",
		ErrInFlight, packets, s.when(), s.scenario.MaxInFlight)
}

// when names the present time for a message.
func (s *Simulation) when() string {
	if s.scenario.Network != nil {
		return fmt.Sprint(Seconds(s.events.Now()), " s")
	}
	return fmt.Sprint("tick ", s.events.Now())
}

// id returns the number by which the user knows a router.
func (s *Simulation) id(router int32) int32 {
	if s.ids == nil || router == packet.Nobody {
		return router
	}
	return s.ids[router]
}
