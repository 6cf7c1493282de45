package spread

import (
	"context"
	"slices"

	"manet/chance"
	"manet/internal/patch"
	"manet/plane"
)

// Counts is the mules in each state.
type Counts [States]int32

// Reporter is told by a patch, on its goroutine, of each step in turn. counts has those of
// the tile's own mules in the field, then in each area, and is valid during the call.
type Reporter func(ctx context.Context, step int, counts []int32, own *Census) error

// Rule is the spread in one patch.
type Rule struct {
	plan   *Plan
	own    plane.Rect
	report Reporter
	counts []int32
	// spots has the step's carriers at its front, and its unreached mules at its back.
	spots    []spot
	contacts contacts
	areas    *areas
	// extras has, by index, the rest of each mule's course, and crowd who is present.
	// Both are nil unless the movement needs them, which it can on one patch only.
	extras []*plane.Extra
	crowd  *plane.Crowd
}

// NewRule returns the rule of a tile's patch.
func (p *Plan) NewRule(t patch.Tile, report Reporter) *Rule {
	r := &Rule{
		plan:     p,
		own:      p.Own(t),
		report:   report,
		counts:   make([]int32, p.Width()),
		contacts: newContacts(p, t),
		areas:    newAreas(p),
	}
	for index := 0; (p.Heights || p.Notes) && index < len(p.IDs); index++ {
		r.extras = append(r.extras, p.firstCourse(int32(index)).Extra)
	}
	if p.Absences != nil {
		r.crowd = plane.NewCrowd(p.Absences)
	}
	return r
}

// Place implements patch.Rule.
func (r *Rule) Place(m *Mule, step int) plane.Point { return m.Course.At(r.plan.Time(step)) }

// stages finds the state at one step from when a mule was reached.
type stages struct{ receiving, carrying, expired int32 }

func (p *Plan) stages(step int) stages {
	return stages{int32(step), int32(step - p.Incubation), int32(step - p.Incubation - p.Carry)}
}

func (s stages) of(m *Mule) State {
	return State(oneIf(m.Reached <= s.receiving) + oneIf(m.Reached <= s.carrying) + oneIf(m.Reached <= s.expired))
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Step implements patch.Rule.
func (r *Rule) Step(ctx context.Context, all []Mule, step int, first bool) ([]Mule, error) {
	mules := r.present(all, step, first)
	carriers, unreached := r.move(mules, step)
	if r.plan.Heights {
		r.contacts.heights = r.contacts.heights[:0]
		for i := range mules {
			r.contacts.heights = append(r.contacts.heights, r.height(&mules[i], step))
		}
	}
	if !first && len(carriers) > 0 && len(unreached) > 0 && r.plan.Loss < 1 {
		luck := chance.NewKey(r.plan.Seed, chance.ContactLoss, uint64(step))
		r.pass(mules, step, r.contacts.find(carriers, unreached, luck))
	}
	census := Census{r, mules, step}
	if len(r.plan.Areas) > 0 {
		r.areas.count(&census, r.counts[States:])
	}
	return all, r.report(ctx, step, r.counts, &census)
}

// present puts the mules that are there at a step first, and returns them. One that leaves loses the message.
func (r *Rule) present(mules []Mule, step int, first bool) []Mule {
	if r.crowd == nil {
		return mules
	}
	if first {
		slices.SortFunc(mules, func(a, b Mule) int { return int(a.Index - b.Index) })
	}
	there := r.crowd.At(r.plan.Time(step), func(change plane.Change, to, from int32) {
		mules[to], mules[from] = mules[from], mules[to]
		switch m := &mules[to]; {
		case change.Leaves && change.Time > 0:
			m.Reached = never
		case !change.Leaves && m.Reached != never: // a first carrier, whose time starts as it comes
			m.Reached += int32(step)
		}
	})
	return mules[:len(there)]
}

// follow takes a mule on to the leg that it is on at a time.
func (r *Rule) follow(m *Mule, now float64) {
	course := m.Course.With(nil)
	if r.extras != nil {
		course.Extra = r.extras[m.Index]
	}
	course.Follow(r.plan.Movement, r.plan.node(m.Index), now)
	m.Course = course.Compact()
	if r.extras != nil {
		r.extras[m.Index] = course.Extra
	}
}

func (r *Rule) height(m *Mule, step int) float64 {
	if !r.plan.Heights {
		return 0
	}
	course := m.Course.With(r.extras[m.Index])
	return course.Position(r.plan.Time(step)).Z
}

// move takes every mule to a step, and counts those that the tile then owns. States
// come in no order, so it branches on none.
func (r *Rule) move(mules []Mule, step int) (carriers, unreached []spot) {
	r.spots = slices.Grow(r.spots[:0], cap(mules)+1)
	spots := r.spots[:len(mules)+1]
	front := 0
	back := len(mules)
	own := r.own
	now := r.plan.Time(step)
	stages := r.plan.stages(step)
	var owned, reached, carrying, expired int
	for i := range mules {
		m := &mules[i]
		if now >= m.Course.End {
			r.follow(m, now)
		}
		at := m.Course.At(now)
		a := oneIf(m.Reached <= stages.receiving)
		b := oneIf(m.Reached <= stages.carrying)
		c := oneIf(m.Reached <= stages.expired)
		// The spot is written at both ends of the free part, and kept at one at most.
		spots[front] = spot{at, int32(i), m.Index}
		spots[back] = spot{at, int32(i), m.Index}
		front, back = front+b-c, back-1+a
		if own.Holds(at) {
			owned, reached, carrying, expired = owned+1, reached+a, carrying+b, expired+c
		}
	}
	*(*Counts)(r.counts) = Counts{
		int32(owned - reached),
		int32(reached - carrying),
		int32(carrying - expired),
		int32(expired),
	}
	return spots[:front], spots[back+1:]
}

// pass gives the message to those in contact who have been so for long enough.
func (r *Rule) pass(mules []Mule, step int, inContact []spot) {
	now := int32(step)
	for _, s := range inContact {
		m := &mules[s.slot]
		if m.Last != now-1 {
			m.Since = now
		}
		m.Last = now
		if int(now-m.Since)+1 >= r.plan.Contact {
			m.Reached = now
			if r.own.Holds(s.Point) {
				r.counts[Unreached]--
				r.counts[Receiving]++
			}
		}
	}
}

// Mark is a mule at one step.
type Mark struct {
	plane.Position
	State State
}

// Census is the mules that a tile owns at one step.
type Census struct {
	rule  *Rule
	mules []Mule
	step  int
}

// Each visits them in no order.
func (c *Census) Each(visit func(index int32, m Mark)) {
	own := c.rule.own
	now := c.rule.plan.Time(c.step)
	stages := c.rule.plan.stages(c.step)
	for i := range c.mules {
		m := &c.mules[i]
		if at := m.Course.At(now); own.Holds(at) {
			visit(m.Index, Mark{plane.Position{Point: at, Z: c.rule.height(m, c.step)}, stages.of(m)})
		}
	}
}
