package load

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"manet/plane"
)

// ns2Nodes is what all ns-2 files say, in any order.
type ns2Nodes struct {
	cast       *cast
	files      []*ns2File
	all        []*ns2Node
	byVariable map[string]*ns2Node
}

type ns2File struct {
	name                              string
	saysMetres, hasNodes, sharesMoves bool
	// unlikeSUMO is set if moves go back in time, or a node's first does not come straight after its place.
	unlikeSUMO bool
	// clock is that of a file which SUMO exported, and nil for any other.
	clock *sampling
}

type ns2Node struct {
	variable, name string
	number         int32
	// file and line are the first that name it.
	file, placedBy, movedBy *ns2File
	line                    int
	start                   plane.Position // NaN until it is set
	orders                  []order
	heights                 []float64
	absent                  []plane.Span
	// hasSpeed is set by a move at a speed above 0, and stop is where the first at 0 is.
	hasSpeed bool
	stop     Fault
}

// String is for messages.
func (n *ns2Node) String() string {
	if family, _ := nodeVariable(n.variable); family == "node" && n.number != noNumber {
		return fmt.Sprint("node ", n.number)
	}
	return n.variable
}

// isVehicle reports whether the node's moves are from SUMO's export.
func (n *ns2Node) isVehicle() bool { return n.movedBy != nil && n.movedBy.clock != nil }

// saysPresence reports whether the files themselves say when the node is there.
func (n *ns2Node) saysPresence() bool {
	return n.absent != nil || slices.ContainsFunc(n.orders, func(o order) bool { return o.verb == switchOff })
}

// finishNS2 makes paths of the nodes of the ns-2 files.
func (s *movementSet) finishNS2() error {
	nodes := &s.ns2
	if nodes.cast == nil {
		return nil
	}
	for _, n := range nodes.all {
		n.sortOrders()
	}
	for _, file := range nodes.files {
		s.findSUMOExport(file)
	}
	nodes.freeClashingNumbers()
	if err := nodes.check(); err != nil {
		return err
	}
	for _, file := range nodes.files {
		if err := s.checkMetres(file); err != nil {
			return Faults{{File: file.name, Err: err}}
		}
	}
	if err := s.findVehicleTimes(); err != nil {
		return err
	}
	for _, n := range nodes.all {
		path := n.follow()
		if len(path.Absent) > 0 && !n.isVehicle() && s.Activity == nil {
			s.notePresence("A node is absent while the movement has it switched off.")
		}
		nodes.cast.members = append(nodes.cast.members, member{n.number, path})
	}
	return nil
}

// freeClashingNumbers takes the number from $car(0) if $bus(0) came first. Such a node goes by its variable.
func (nodes *ns2Nodes) freeClashingNumbers() {
	taken := map[int32]bool{}
	for _, n := range nodes.all {
		if n.number == noNumber || taken[n.number] {
			n.number, n.name = noNumber, strings.TrimPrefix(n.variable, "$")
		}
		taken[n.number] = true
	}
}

// sortOrders puts them in order of time. A node that is first placed later on waits there until then.
func (n *ns2Node) sortOrders() {
	byTime := func(a, b order) int {
		return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(min(a.verb, setZ+1), min(b.verb, setZ+1)))
	}
	if !slices.IsSortedFunc(n.orders, byTime) {
		slices.SortStableFunc(n.orders, byTime)
	}
	placedLater := math.IsNaN(n.start.X)
	for _, o := range n.orders {
		if o.verb >= setdest {
			break
		}
		if at := o.verb.coordinate(&n.start); math.IsNaN(*at) && (o.verb < setZ || o.verb == setZ && placedLater) {
			n.set(&n.start, o)
		}
	}
	if math.IsNaN(n.start.Z) {
		n.start.Z = 0
	}
}

// check refuses what would be misread.
func (nodes *ns2Nodes) check() error {
	anySpeed := slices.ContainsFunc(nodes.all, func(n *ns2Node) bool { return n.hasSpeed })
	for _, n := range nodes.all {
		if math.IsNaN(n.start.X + n.start.Y) {
			return Faults{{n.file.name, n.line, fmt.Errorf("%s has no starting place: it needs %s set X_ and set Y_, "+
				"here or in a second --movement file", n, n.variable)}}
		}
		// Beside nodes that move, a single move at speed 0 is a way to park one.
		if places := n.unreachedPlaces(); !n.isVehicle() && (places > 1 || places == 1 && !anySpeed) {
			n.stop.Err = fmt.Errorf(
				"every move of %s has speed 0, so it would never leave, though CORE means a jump by that: "+
					`give the moves a speed, write a jump as $ns_ at T "%s set X_ V" and the same for Y_, `+
					"or delete them if it is to stay", n, n.variable)
			return Faults{n.stop}
		}
	}
	return nil
}

// checkMetres refuses a file whose nodes seem to be in degrees, unless it is SUMO's, whose x is then longitude.
func (s *movementSet) checkMetres(file *ns2File) error {
	nodes := &s.ns2
	degrees := newDegreeWatch()
	for _, n := range nodes.all {
		if n.file != file {
			continue
		}
		at := n.start
		degrees.see(at.Point)
		for i := 0; i < len(n.orders) && !degrees.beyond; i++ {
			if o := n.orders[i]; o.speed > 0 {
				at = n.target(o)
			} else if o.verb <= setZ {
				n.set(&at, o)
			}
			degrees.see(at.Point)
		}
	}
	switch {
	case file.saysMetres:
		return nil
	case file.clock != nil && degrees.seem():
		return s.projectVehicles(file)
	}
	return degrees.check("project them to metres")
}

// follow turns a node's orders into its path.
func (n *ns2Node) follow() *plane.Path {
	path := plane.NewPath3D(n.start, len(n.orders)+len(n.orders)/4+1)
	var off []plane.Span
	var move order // the last setdest, unless something has ended it
	for _, o := range n.orders {
		switch o.verb {
		case setX, setY, setZ:
			at := path.Stop3D(o.time)
			n.set(&at, o)
			path.Jump3D(o.time, at)
			if o.verb != setZ {
				move.speed = 0
			}
			path.Head(o.time, move.to, move.speed) // a new height does not stop it
		case switchOff, switchOn:
			off = switched(off, o.time, o.verb == switchOn)
		case setdest:
			move = o
			path.Head(o.time, o.to, o.speed)
		case setdest3D:
			move.speed = 0
			path.Head3D(o.time, n.target(o), o.speed)
		}
	}
	path.Name, path.Absent = n.name, slices.Concat(n.absent, off)
	n.orders = nil
	return path
}

// unreachedPlaces counts the new places that a node is sent to, if it is never given a speed to get there.
// A pause, as setdest and SUMO write one, names the place where the node already is.
func (n *ns2Node) unreachedPlaces() (count int) {
	if n.hasSpeed {
		return 0
	}
	const rounding = 0.1 // metres
	at, target := n.start, n.start.Point
	for _, o := range n.orders {
		switch {
		case o.verb <= setZ:
			n.set(&at, o)
		case o.verb >= setdest && o.to.Distance(at.Point) > rounding && o.to.Distance(target) > rounding:
			target = o.to
			count++
		}
	}
	return count
}
