package mobility

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"manet/chance"
	"manet/plane"
)

// Group is reference point group mobility (Hong, Gerla, Pei and Chiang, 1999). The centre of each group follows
// random waypoint, from its steady state. On each of its legs a member moves to a new, uniform place within Radius of
// it, unless that would take more than the speed Fastest. Members pause when the centre does.
// With a Fastest of 0 the groups stay where they start.
type Group struct {
	plane.Static
	plane.Pace
	// Size is the nodes of a group, which are numbered together. The last group may have fewer.
	Size   int
	Radius float64
}

// reach returns how far a member may be from its centre, along each axis. Under a low ceiling a group is flattened.
func (m *Group) reach() plane.Position { return xyz(m.Radius, m.Radius, min(m.Radius, m.Ceiling/4)) }

// centres returns their model. Its area leaves room for the members on every side, so its (0,0) is at reach.
func (m *Group) centres() plane.Waypoint {
	room := minus(plane.Position{Point: m.Area, Z: m.Ceiling}, times(m.reach(), 2))
	return plane.Waypoint{Static: plane.Static{Nodes: m.Nodes, Area: room.Point, Ceiling: room.Z}, Pace: m.Pace}
}

// Check implements [plane.Movement].
func (m Group) Check(seconds float64) error {
	switch err := checkOpen(m.Static, "group"); {
	case err != nil:
		return err
	case m.Size < 1:
		return errors.New("group-size must be 1 or more")
	case !(m.Radius >= 0 && 2*m.Radius+1 <= min(m.Area.X, m.Area.Y)):
		return fmt.Errorf("group-radius is %v m: a group must fit in the area, with 1 m to spare", m.Radius)
	case m.Fastest == 0:
		return nil
	}
	return cmp.Or(checkSteady(m.Pace, seconds, 0), m.centres().Check(seconds))
}

// TopSpeed implements [plane.Movement].
func (m Group) TopSpeed(float64) (float64, bool) { return 2 * m.Fastest, false }

// offset returns a member's place beside its centre, which is drawn from the time that it set off for it.
// A state's Memory is that time, and its dice are the group's.
func (m *Group) offset(n plane.Node, chosen float64) plane.Position {
	d := chance.NewKey(n.Seed, chance.NodeMovement, uint64(n.Index)).Of(math.Float64bits(chosen)).Draws()
	reach := m.reach()
	for {
		unit := xyz(2*d.Uniform()-1, 2*d.Uniform()-1, 0)
		if m.Ceiling > 0 {
			unit.Z = 2*d.Uniform() - 1
		}
		if unit.SquaredDistance(plane.Position{}) <= 1 {
			return plus(reach, xyz(float64(unit.X*reach.X), float64(unit.Y*reach.Y), float64(unit.Z*reach.Z)))
		}
	}
}

func (m *Group) centreOf(n plane.Node) plane.Node {
	return plane.Node{Index: n.Index / m.Size, Seed: n.Seed}
}

// First implements [plane.Movement].
func (m Group) First(n plane.Node) plane.State {
	if m.Fastest == 0 {
		return m.beside(n, m.centres().Static.First(m.centreOf(n)), m.offset(n, 0))
	}
	s := m.centres().First(m.centreOf(n))
	s.Memory = -1
	// The centre starts partway through a leg, and members do not, so a few legs pass before time 0.
	diagonal := plane.Position{Point: m.Area, Z: m.Ceiling}.Distance(plane.Position{})
	return later(m, n, m.beside(n, s, m.offset(n, s.Memory)), 4*diagonal/m.Fastest)
}

// Next implements [plane.Movement].
func (m Group) Next(n plane.Node, s plane.State) plane.State {
	offset := m.offset(n, s.Memory)
	s.Glide(minus(s.Position(s.End), offset), velocity(&s), s.End, s.End)
	return m.beside(n, m.centres().Next(m.centreOf(n), s), offset)
}

// beside turns the leg of a centre into that of a member, which starts it at an offset.
func (m *Group) beside(n plane.Node, s plane.State, offset plane.Position) plane.State {
	own := velocity(&s)
	next, seconds := m.offset(n, s.Start), s.End-s.Start
	if s.Moving() && offset.Distance(next) < m.Fastest*seconds {
		own, s.Memory = plus(own, times(minus(next, offset), 1/seconds)), s.Start
	}
	s.Glide(plus(s.Position(s.Start), offset), own, s.Start, s.End)
	return s
}
