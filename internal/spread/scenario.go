// Package spread passes one message from mule to mule, in fixed steps and on
// parallel patches. It does no I/O. The rule is in docs/spread.md.
package spread

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"sync"

	"manet/internal/patch"
	"manet/plane"
	"manet/sim"
)

// Limits, all well above real use.
const (
	// MaxRows bounds the steps of the field's series and of every area's together.
	MaxRows      = 20_000_000
	MaxMuleSteps = 1e13
	MaxAreas     = 100
	// MaxPairs bounds the pairs of mules within range, were they evenly spread.
	MaxPairs = 1e10
	// MaxCopies bounds the mules of all patches, with those in paddings.
	MaxCopies = 20_000_000
)

// mulesForAPatch is the fewest that make one more worth its exchanges.
const mulesForAPatch = 4000

// Scenario is everything that decides a run, and how to cut it up. Times are in nanoseconds.
type Scenario struct {
	Seed     uint64
	Movement plane.Movement
	Duration int64
	// Step is 0 for the default. ContactTime and ReceiveTime are one step if 0, and CarryTime for ever.
	Step, ContactTime, ReceiveTime, CarryTime int64
	Range                                     float64
	// Carriers is how many mules, from the lowest number up, start with the message.
	Carriers int
	// Loss is the chance that a contact fails in a step.
	Loss  float64
	Areas []Area

	Split Split
}

// Split is the patches that were asked for. It never changes a result, and what is 0 is chosen.
type Split struct {
	Columns, Rows int
	Padding       float64
}

// Area is a part of the field whose mules are also counted apart. It includes its edges.
type Area struct {
	Name string
	plane.Rect
}

// Plan is a scenario that has been checked, with all that follows from it.
type Plan struct {
	Scenario
	patch.Layout
	// IDs has the mules' numbers, by index.
	IDs []int32
	// Steps is the last step. The first is 0.
	Steps int
	// Contact, Incubation and Carry are the scenario's times in steps, rounded up.
	Contact, Incubation, Carry int
	plane.Traits
	// OnePatch, if not empty, is why the field cannot be cut up.
	OnePatch string
	Reach    patch.Reach

	// keptCourses has how each mule starts, if that is too costly to work out again, as a way across a map is.
	keptCourses func() []plane.State
}

// forEver is more steps than any run has.
const forEver = 1 << 29

// Plan checks the scenario, and lays out its patches for so many cores.
func (s Scenario) Plan(cores int) (*Plan, error) {
	seconds := sim.Seconds(s.Duration)
	if err := s.Movement.Check(seconds); err != nil {
		return nil, err
	}
	p := &Plan{IDs: s.Movement.IDs(), Traits: plane.TraitsOf(s.Movement)}
	speed, jumps := s.Movement.TopSpeed(seconds)
	if s.Step == 0 {
		s.Step = min(defaultStep(s.Range, speed), s.Duration)
	}
	steps := func(time int64) int { return int(min(max((time+s.Step-1)/s.Step, 1), forEver)) }
	p.Scenario = s
	p.OnePatch = whyOnePatch(jumps, p.Traits)
	if p.Notes {
		p.keptCourses = sync.OnceValue(p.startCourses)
	}
	p.Steps = int(min(s.Duration/s.Step, forEver))
	p.Contact = steps(s.ContactTime)
	p.Incubation = steps(s.ReceiveTime)
	p.Carry = steps(cmp.Or(s.CarryTime, math.MaxInt64/2))
	p.Reach = patch.Reach{Move: speed * sim.Seconds(s.Step), Hop: s.Range, Every: p.Incubation}
	p.Field = s.Movement.Bounds(seconds)
	if err := p.check(); err != nil {
		return nil, err
	}
	return p, p.layOut(cores)
}

func whyOnePatch(jumps bool, traits plane.Traits) string {
	switch {
	case jumps:
		return "the movement has jumps"
	case traits.Absences != nil:
		return "nodes come and go"
	case traits.Heights:
		return "the movement has heights"
	case traits.Notes:
		return "the model keeps more of a node than patches can trade"
	}
	return ""
}

// defaultStep is a second or, if two mules could then pass head-on unseen, the longest
// of 1, 2 or 5 times a power of ten in which they cannot, down to a millisecond.
func defaultStep(reach, speed float64) int64 {
	for power := int64(sim.TicksPerSecond); power > 1e6; power /= 10 {
		for _, step := range []int64{power, power / 2, power / 5} {
			if speed*sim.Seconds(step) <= reach*(1+1e-9) {
				return step
			}
		}
	}
	return 1e6
}

func (p *Plan) check() error {
	mules := float64(len(p.IDs))
	size := p.Field.Size()
	near := min(2*p.Range/size.X, 1) * min(2*p.Range/size.Y, 1)
	longer := fmt.Sprintf("give a longer --step than %v s, or a shorter --duration", sim.Seconds(p.Step))
	switch {
	case p.Carriers < 1 || p.Carriers > len(p.IDs):
		return fmt.Errorf("carriers is %d: it must be from 1 to the number of mules, %d", p.Carriers, len(p.IDs))
	case p.Steps == 0:
		return errors.New("the step is longer than the duration")
	case len(p.Areas) > MaxAreas:
		return fmt.Errorf("there are %d query areas: the limit is %d", len(p.Areas), MaxAreas)
	case p.Steps > MaxRows/(len(p.Areas)+1):
		return fmt.Errorf("the run has %d steps, past the limit of %d: %s",
			p.Duration/p.Step, MaxRows/(len(p.Areas)+1), longer)
	case mules*float64(p.Steps) > MaxMuleSteps:
		return fmt.Errorf("the run has %.3g mule-steps, past the limit of 10^13: %s", mules*float64(p.Steps), longer)
	case mules*mules*near/2 > MaxPairs:
		return fmt.Errorf("about %.2g pairs of mules would be in range at once, past the limit of 10^10: "+
			"is the range of %v m meant?", mules*mules*near/2, p.Range)
	}
	for _, a := range p.Areas {
		if !a.Meets(p.Field) {
			return fmt.Errorf("the query area %q is outside the field, which is from %v,%v to %v,%v",
				a.Name, p.Field.Low.X, p.Field.Low.Y, p.Field.High.X, p.Field.High.Y)
		}
	}
	return nil
}

func (p *Plan) layOut(cores int) error {
	l, asked := &p.Layout, p.Split
	l.Columns, l.Rows = asked.Columns, asked.Rows
	switch {
	case p.OnePatch != "":
		l.Columns = 1
		l.Rows = 1
		l.Cycle = p.Steps
		return nil
	case asked.Columns == 0:
		l.Grid = p.Reach.Split(p.Field, min(cores, len(p.IDs)/mulesForAPatch))
	case l.Columns < 1 || l.Rows < 1 || l.Columns > patch.MaxTiles/l.Rows:
		return fmt.Errorf("%dx%d is too many patches: the limit is %d in all", l.Columns, l.Rows, patch.MaxTiles)
	}
	l.Padding = cmp.Or(asked.Padding, p.Reach.Padding(&l.Grid))
	l.Cycle = p.Reach.Cycle(l.Padding)
	if l.Cycle == 0 {
		return fmt.Errorf("a padding of %v m is too small: the least is %s m, the range and the top move of one step",
			l.Padding, roundedUp(p.Reach.Over(1)))
	}
	if copies := float64(len(p.IDs)) * p.overlap(); copies > MaxCopies {
		return fmt.Errorf("with their paddings the patches would hold %.3g mules, past the limit of %d: "+
			"take fewer patches or less padding", copies, MaxCopies)
	}
	return nil
}

// overlap returns about how many patches simulate each mule.
func (p *Plan) overlap() float64 {
	along := func(side float64, tiles int) float64 {
		if tiles == 1 {
			return 1
		}
		return min(1+p.Padding*float64(min(tiles-1, 2))/side, float64(tiles))
	}
	return along(p.TileSize().X, p.Columns) * along(p.TileSize().Y, p.Rows)
}

// roundedUp shows a length to the millimetre, so that typing it back is enough.
func roundedUp(metres float64) string {
	return strconv.FormatFloat(math.Ceil(metres*1e3*(1-1e-13))/1e3, 'f', -1, 64)
}

// Time returns the seconds at a step.
func (p *Plan) Time(step int) float64 { return sim.Seconds(int64(step) * p.Step) }

// Neighbours returns, by the number of each tile, those that it trades borders with.
func (p *Plan) Neighbours() [][]patch.Tile {
	if len(p.Ground.Obstacles.All()) > 0 {
		return p.Layout.Neighbours(p.Ground.Room, p.Range)
	}
	return p.Layout.Neighbours(nil, p.Range)
}
