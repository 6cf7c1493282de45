// Package sim runs a simulation: give [Run] a [Scenario] and get a [Result].
//
// It does no I/O. The same scenario always gives the same result, and the rules
// that it follows are in docs/model.md.
package sim

import (
	"context"
	"errors"
	"fmt"

	"manet/eventlist"
	"manet/field"
	"manet/packet"
	"manet/router"
)

// movementPeriod is the ticks between movements of the mules.
const movementPeriod = 10

// checkEvery is the work, in hops and moves, between looks at the context.
const checkEvery = 1 << 17

// ErrInFlight is wrapped by the error of a run that passed [Scenario.MaxInFlight].
var ErrInFlight = errors.New("too many packets in flight")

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
	events   eventlist.List
	grid     *field.Grid
	routes   packet.Routes
	stations router.Stations
	flows    []flow // in order of source; a flow's index is also its sender's station

	scenario  Scenario
	workload  workload
	stationOf []int32 // by router ID; noStation if no route passes it

	// Scratch for transmit.
	timings []eventlist.Timing
	spans   []field.Span

	sent, delivered int64
	transmissions   int64
	propagation     int64 // the ticks of all hops so far
	percentiles     router.Histogram
}

// New checks a scenario and sets up its run, at tick 0 and before any event.
func New(scenario Scenario) (*Simulation, error) {
	w, err := scenario.measure()
	if err != nil {
		return nil, err
	}
	if scenario.MaxInFlight == 0 {
		scenario.MaxInFlight = DefaultMaxInFlight
	}
	if scenario.Layout.IsZero() {
		scenario.Layout = field.Shuffle(scenario.Shape, scenario.Seed)
	}
	s := &Simulation{scenario: scenario, workload: w, percentiles: router.NewHistogram(percentileBits)}
	if s.grid, err = field.NewGrid(scenario.Shape, scenario.Layout); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrScenario, err)
	}
	s.layRoutes()
	s.events.Schedule(movementPeriod, eventlist.MuleMovement, 0)
	return s, nil
}

// Grid returns the field as it is now. It changes as the run advances.
func (s *Simulation) Grid() *field.Grid { return s.grid }

// Done reports whether the run has ended.
func (s *Simulation) Done() bool { return s.delivered == s.workload.packets }

// Advance runs every tick up to and including until, or to the end of the run
// if that comes first. After an error from ctx it can be called again.
func (s *Simulation) Advance(ctx context.Context, until int64) error {
	for work := checkEvery; !s.Done(); {
		if work >= checkEvery {
			work = 0
			if err := s.checkIn(ctx); err != nil {
				return err
			}
		}
		tick := s.events.Next()
		if tick > until {
			break
		}
		s.events.Advance(tick)

		// The five steps of a tick, in the model's order.
		sent := s.stations.Release(s.events.Take(eventlist.TransmissionEnd), int32(len(s.flows)))
		if first := s.events.Take(eventlist.SenderInit); len(sent)+len(first) > 0 {
			if err := s.create(s.successors(sent), first); err != nil {
				return err
			}
		}
		s.stations.Accept(s.events.Take(eventlist.PropagationEnd))
		starting, arrived := s.stations.Start()
		s.deliver(arrived)
		s.transmit(starting)
		if len(s.events.Take(eventlist.MuleMovement)) > 0 {
			if err := s.moveMules(); err != nil {
				return err
			}
			work += s.scenario.Shape.Mules
		}
		work += len(starting)
	}
	return nil
}

func (s *Simulation) moveMules() error {
	s.grid.Move()
	s.events.Schedule(s.events.Now()+movementPeriod, eventlist.MuleMovement, 0)
	if frame := s.scenario.Observe.Frame; frame != nil {
		return frame(s.events.Now(), s.grid)
	}
	return nil
}

// checkIn does what need not be done at every tick.
func (s *Simulation) checkIn(ctx context.Context) error {
	if progress := s.scenario.Observe.Progress; progress != nil {
		// A run waits for its traffic or for its clock, whichever is behind.
		progress(min(float64(s.transmissions)/float64(s.workload.transmissions), float64(s.events.Now())/s.workload.lastTick))
	}
	return ctx.Err()
}
