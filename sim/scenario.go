package sim

import (
	"math"

	"manet/field"
)

// UnlimitedRadios is the value of [Scenario.Radios] that never makes a packet wait.
const UnlimitedRadios = math.MaxInt32

// DefaultMaxInFlight is the default of [Scenario.MaxInFlight].
const DefaultMaxInFlight = 30_000_000

// Scenario is everything that decides a run. Run never changes it, so runs may
// share one, also at the same time.
type Scenario struct {
	// Seed picks every random draw, from 0 to MaxSeed.
	Seed uint64
	// Shape is the size of the field and its numbers of routers.
	Shape field.Shape
	// Layout has the starting places. If it is left out they are drawn from Seed.
	Layout field.Layout
	// Flows is the traffic, in any order, with at most one flow from a sender.
	Flows []Flow
	// Radios is how many packets a mule can transmit at once. 0 means 1.
	Radios int
	// MaxInFlight stops a run that has more packets than this under way at once,
	// before its queues exhaust memory. 0 means DefaultMaxInFlight.
	MaxInFlight int64
	// Observe is told of the run as it goes. It never changes the result.
	Observe Observers
}

// Flow is the packets of one sender.
type Flow struct {
	// Route is the sender, any number of mules, then a receiver.
	Route []int32
	// Start is the tick at which the first packet is created. Each later one is
	// created when the last one's transmission ends.
	Start int64
	// Packets is how many packets are sent.
	Packets int64
	// Size is how many ticks each transmission of a packet takes.
	Size int64
}

// Source returns the router that sends the flow.
func (f *Flow) Source() int { return int(f.Route[0]) }

// Destination returns the router that receives the flow.
func (f *Flow) Destination() int { return int(f.Route[len(f.Route)-1]) }

// Observers are called on the goroutine that runs the simulation. Any may be nil.
type Observers struct {
	// Frame is called after every movement of the mules. An error stops the run.
	Frame func(tick int64, grid *field.Grid) error
	// Progress is called every few milliseconds with an estimate, from 0 to 1,
	// of how much of the run is done.
	Progress func(done float64)
}
