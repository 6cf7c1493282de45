// Package sim runs a simulation: give [Run] a [Scenario] and get a [Result].
//
// It does no I/O. The same scenario always gives the same result, and the rules
// that it follows are in docs/model.md.
package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"manet/eventlist"
	"manet/field"
	"manet/link"
	"manet/mac"
	"manet/packet"
	"manet/router"
)

// checkEvery is the work, in hops and moves, between looks at the context.
const checkEvery = 1 << 17

// The errors of a run that was stopped on its way wrap one of these.
var (
	// ErrInFlight is for a run that passed [Scenario.MaxInFlight].
	ErrInFlight = errors.New("too many packets in flight")
	// ErrTooLong is for a run that passed [MaxMuleMoves], where that could not be foreseen.
	ErrTooLong = errors.New("the run is too long")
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
	scenario Scenario
	workload workload
	events   eventlist.List
	grid     *field.Grid
	traffic  traffic
	timeUp   bool

	flows         []flow // in order of source
	sent, settled int64  // packets; those settled are delivered or dropped
	percentiles   router.Histogram
}

// traffic moves the packets of a run.
type traffic interface {
	// tick runs the steps of a tick that come before the movement, and returns
	// about how many hops that was.
	tick() (work int, err error)
	// done estimates the share of the traffic that has been dealt with.
	done() float64
	load(router int32) mac.Load
	split(delivered *router.Delays) Parts
	usedLinks() []*link.Link
}

// flow is a Flow and what has become of its packets.
type flow struct {
	*Flow
	sent       int64
	delays     router.Delays
	dropped    Drops
	outOfOrder int64
	newest     uint32 // the highest serial delivered
}

// New checks a scenario and sets up its run, at tick 0 and before any event.
func New(scenario Scenario) (*Simulation, error) {
	w, err := scenario.measure()
	if err != nil {
		return nil, err
	}
	scenario.MaxInFlight = cmp.Or(scenario.MaxInFlight, DefaultMaxInFlight)
	s := &Simulation{scenario: scenario, workload: w, percentiles: router.NewHistogram(percentileBits)}
	if err := s.setUpClassic(); err != nil {
		return nil, err
	}
	return s, nil
}

// Grid returns the field as it is now. It changes as the run advances.
func (s *Simulation) Grid() *field.Grid { return s.grid }

// Sources returns the router that sends each flow, by the index that a
// packet.Journey has for it.
func (s *Simulation) Sources() []int32 {
	sources := make([]int32, len(s.flows))
	for i := range s.flows {
		sources[i] = int32(s.flows[i].Source())
	}
	return sources
}

// Done reports whether the run has ended.
func (s *Simulation) Done() bool { return s.settled == s.workload.packets || s.timeUp }

// Advance runs every tick up to and including until, or to the end of the run
// if that comes first. After an error from ctx it can be called again.
func (s *Simulation) Advance(ctx context.Context, until int64) error {
	end := cmp.Or(s.scenario.Duration, eventlist.Never)
	for work := checkEvery; !s.Done(); {
		if work >= checkEvery {
			work = 0
			if err := s.checkIn(ctx); err != nil {
				return err
			}
		}
		tick := s.events.Next()
		if tick > min(until, end) {
			s.timeUp = until >= end
			break
		}
		s.events.Advance(tick)
		hops, err := s.traffic.tick()
		work += hops
		if err == nil && len(s.events.Take(eventlist.MuleMovement)) > 0 {
			err = s.moveMules()
			work += s.scenario.Shape.Mules
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkIn does what need not be done at every tick.
func (s *Simulation) checkIn(ctx context.Context) error {
	if progress := s.scenario.Observe.Progress; progress != nil {
		// A run waits for its traffic or for its clock, whichever is behind, unless its time is up.
		now := float64(s.events.Now())
		done := min(s.traffic.done(), now/s.workload.lastTick)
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
	return fmt.Errorf("%w: %d at tick %d, past the limit of %d, as they are created faster than routers pass them on",
		ErrInFlight, packets, s.events.Now(), s.scenario.MaxInFlight)
}

// count notes that a flow has created a packet.
func (s *Simulation) count(f *flow) {
	f.sent++
	s.sent++
}

// record notes that a packet of a flow has been delivered.
func (s *Simulation) record(f *flow, delay int64) {
	f.delays.Record(delay)
	s.percentiles.Record(delay)
	s.settled++
}

func (s *Simulation) trace(e packet.Event) {
	if trace := s.scenario.Observe.Trace; trace != nil {
		e.Tick, e.Peer = s.events.Now(), packet.Nobody
		trace(e)
	}
}
