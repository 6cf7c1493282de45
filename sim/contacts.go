package sim

import (
	"errors"
	"math"
	"slices"

	"manet/contact"
	"manet/eventlist"
	"manet/link"
	"manet/mac"
	"manet/plane"
)

// UseContacts has a trace say who can reach whom, in place of a movement.
// The nodes then stand in a circle, which is only for drawing them.
func (n *Network) UseContacts(trace *contact.Trace) {
	const radius = 1000
	paths := map[int32]*plane.Path{}
	for i, id := range trace.IDs() {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(trace.IDs())))
		paths[id] = plane.NewPath(plane.Point{X: radius * sin, Y: radius * cos}, 0)
		if names := trace.Names(); names != nil {
			paths[id].Name = names[i]
		}
	}
	n.Contacts, n.Movement = trace, plane.NewRecording(paths)
}

// ContactSource starts the contacts of a network: those of its trace, or those of its movement up to a tick.
func (s *Scenario) ContactSource(end int64) contact.Source {
	n := s.Network
	if n.Contacts != nil {
		return n.Contacts.Source()
	}
	ranges := ofEachNode(n, s.Range, func(g Group) float64 { return g.Range })
	return contact.FromMovement(n.Movement, s.Seed, ranges, Seconds(end))
}

func (s *Scenario) checkContacts() error {
	switch n := s.Network; {
	case n.Contacts == nil:
	case !slices.Equal(n.Contacts.IDs(), n.Movement.IDs()):
		return errors.New("the contacts are of other nodes than the movement: set both with UseContacts")
	case !n.Radio.IsDisk():
		return errors.New("contacts have no distances, so they take no propagation but the disk")
	case s.Bands() != nil:
		return errors.New("contacts have no distances, so they take no beacons")
	}
	return nil
}

// contactSpace is a [mac.Space] in which two nodes are as near as can be during their contacts, and else out of reach.
type contactSpace struct {
	run     *networkRun
	source  contact.Source
	coming  contact.Event
	seating *plane.Seating
	nearby  [][]plane.Nearby // by node
	found   []int32          // scratch
}

func newContactSpace(n *networkRun) *contactSpace {
	c := &contactSpace{run: n, source: n.scenario.Network.Contacts.Source(), nearby: make([][]plane.Nearby, len(n.ids))}
	c.seating = plane.NewSeating(plane.Static{Nodes: len(n.ids)}.IDs())
	c.readEvent()
	return c
}

func (c *contactSpace) readEvent() {
	var more bool
	if c.coming, more = c.source.Next(); !more {
		c.coming.Tick = eventlist.Never
	}
}

// set makes one end of a contact know of its start or its end.
func (c *contactSpace) set(node, other int32, up bool) {
	group, bit := c.seating.Seat(other)
	own := &c.nearby[node]
	i, found := slices.BinarySearchFunc(*own, group, func(n plane.Nearby, group int32) int { return int(n.Group - group) })
	if !found {
		*own = slices.Insert(*own, i, plane.Nearby{Group: group})
	}
	sets := &(*own)[i]
	sets.Near &^= bit
	if up {
		sets.Near |= bit
	} else if sets.Near == 0 {
		*own = slices.Delete(*own, i, i+1)
	}
}

// Around implements mac.Space, as do the next four. A node senses only those whom it can hear.
func (c *contactSpace) Around(node int32) ([]plane.Nearby, *plane.Seating) {
	for ; c.coming.Tick <= c.run.events.Now(); c.readEvent() {
		c.set(c.coming.A, c.coming.B, c.coming.Up)
		c.set(c.coming.B, c.coming.A, c.coming.Up)
	}
	return c.nearby[node], c.seating
}

func (c *contactSpace) Measure(reaches []mac.Reach) {
	for i := range reaches {
		r := &reaches[i]
		r.SquaredLength, r.Propagation = math.Inf(1), 0
		if r.From == r.To || slices.Contains(c.neighbours(r.From), r.To) {
			r.SquaredLength = 0
		}
	}
}

func (*contactSpace) Place(int32) plane.Position { return plane.Position{} }

func (*contactSpace) Places(places []plane.Position, _ *[plane.GroupSize]int32, set uint64) []plane.Position {
	for ; set != 0; set &= set - 1 {
		places = append(places, plane.Position{})
	}
	return places
}

func (c *contactSpace) NextChange(pair link.Pair, _ float64) int64 {
	c.Around(pair.From)
	_, change := c.run.absences.Both(pair.From, pair.To, c.run.second)
	return min(c.coming.Tick, tickOf(change))
}

// neighbours returns those who are in contact with a node, if both are present. It is valid until the next call.
func (c *contactSpace) neighbours(node int32) []int32 {
	nearby, _ := c.Around(node)
	c.found = c.found[:0]
	for i := 0; i < len(nearby) && !c.run.isAbsent(node); i++ {
		c.found = c.seating.Append(c.found, nearby[i].Group, nearby[i].Near)
	}
	return slices.DeleteFunc(c.found, c.run.isAbsent)
}

// route returns one of the fewest hops now, or nil.
func (c *contactSpace) route(from, to int32) (route []int32) {
	onward := map[int32]int32{to: to} // it searches backward, so that the route comes out in order
	for queue := []int32{to}; len(queue) > 0 && queue[0] != from; queue = queue[1:] {
		for _, next := range c.neighbours(queue[0]) {
			if _, seen := onward[next]; !seen {
				onward[next] = queue[0]
				queue = append(queue, next)
			}
		}
	}
	if _, reached := onward[from]; !reached {
		return nil
	}
	for node := from; node != to; node = onward[node] {
		route = append(route, node)
	}
	return append(route, to)
}
