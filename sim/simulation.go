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
	scenario  Scenario
	workload  workload
	events    eventlist.List
	grid      *field.Grid // of a classic run
	nodes     *nodes      // of a network
	traffic   traffic
	sightings [128]packet.Sighting // scratch for the observer
	timeUp    bool
	begun     bool  // Advance has been called
	reached   int64 // the last tick that Advance was to run up to, and did

	flows         []flow // those of a classic run in order of source
	sent, settled int64  // packets; those settled are delivered or dropped
	dropped       int64
	delaySum      router.Sum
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
	waiting(router int32) int64
	split(delivered *router.Delays) Parts
	usedLinks() []*link.Link
}

// flow is a flow of either kind, and what has become of its packets.
type flow struct {
	source, destination int32
	size                int64
	route               []int32   // nil if routing must find one
	start, packets      int64     // of a classic flow
	schedule            *schedule // of a network's

	sent       int64
	delays     router.Delays
	hops       int64 // of the packets delivered, as is bytes
	bytes      float64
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
	setUp := s.setUpClassic
	if scenario.Network != nil {
		setUp = s.setUpNetwork
	}
	if err := setUp(); err != nil {
		return nil, err
	}
	return s, nil
}

// Grid returns the field of a classic run as it is now, or else nil. It changes as the run advances.
func (s *Simulation) Grid() *field.Grid { return s.grid }

// id returns the number by which the user knows a router.
func (s *Simulation) id(router int32) int32 {
	if s.nodes == nil || router == packet.Nobody {
		return router
	}
	return s.nodes.ids[router]
}

// Done reports whether the run has ended.
func (s *Simulation) Done() bool { return s.settled == s.workload.packets || s.timeUp }

// Advance runs every tick up to and including until, or to the end of the run
// if that comes first. After an error from ctx it can be called again.
func (s *Simulation) Advance(ctx context.Context, until int64) error {
	if t, tracked := s.traffic.(*tracker); tracked && t.steered {
		t.forgetCourses()
	}
	s.begun = s.begun || until >= 0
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
			s.timeUp, s.reached = until >= end, max(s.reached, until)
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
	when := fmt.Sprint("tick ", s.events.Now())
	if s.nodes != nil {
		when = fmt.Sprint(s.nodes.now(), " s")
	}
	return fmt.Errorf("%w: %d at %s, past the limit of %d, as they are created faster than routers pass them on",
		ErrInFlight, packets, when, s.scenario.MaxInFlight)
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
	s.delaySum.Add(delay)
	s.settled++
}

// trace tells the observer, if any, of something that happens to a packet at one router.
func (s *Simulation) trace(step packet.Step, p *packet.Journey, at int32) {
	if s.scenario.Observe.Trace != nil {
		s.emit(packet.Event{Step: step, Router: at, Peer: packet.Nobody, Journey: p})
	}
}

func (s *Simulation) emit(e packet.Event) {
	e.Tick, e.Router, e.Peer, e.Source = s.events.Now(), s.id(e.Router), s.id(e.Peer), packet.Nobody
	if e.Journey != nil && !e.Journey.IsControl() {
		e.Source = s.id(s.flows[e.Journey.Flow].source)
	}
	s.scenario.Observe.Trace(e)
}
