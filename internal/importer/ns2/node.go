package ns2

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"manet/plane"
)

// node is where a node starts, and its lines of the movement file.
type node struct {
	id     int
	object *object
	start  plane.Point
	moves  strings.Builder
	// It left from at a time, for to. With no speed it is still there.
	from, to    plane.Point
	time, speed float64
	// jumped is where it was given a new place after a setdest, until the next one.
	jumped        place
	randomMotion  bool
	initialEnergy float64
	// parts has those that the script has asked for, such as mac_(0).
	parts map[string]*object
}

func (s *script) addNode() *node {
	n := &node{id: len(s.nodes), object: s.create("Node/MobileNode"), parts: map[string]*object{}}
	n.object.node = n
	n.initialEnergy = s.config.number("initialEnergy")
	s.nodes = append(s.nodes, n)
	if s.now > 0 {
		s.lose("a node that is made during the run: it is there from the start")
	}
	s.equip()
	return n
}

func (n *node) at(time float64) plane.Point {
	path := plane.NewPath(n.from, 2)
	path.Head(n.time, n.to, n.speed)
	return path.Stop(time)
}

// order adds a timed line to the movement file.
func (s *script) order(n *node, command string) {
	s.act()
	s.record(command)
	fmt.Fprintf(&n.moves, "$ns_ at %s \"$node_(%d) %s\"\n", decimal(s.now), n.id, command)
}

func (s *script) callNode(n *node, method string, args words) (answer reply, known bool) {
	if n == nil { // it came from new, not from the simulator
		return done(), false
	}
	switch method {
	case "id", "node-addr":
		return value(strconv.Itoa(n.id)), true
	case "setdest":
		if len(args) != 3 {
			return failure("setdest takes x, y and a speed"), true
		}
		s.setdest(n, plane.Point{X: s.number(args[0]), Y: s.number(args[1])}, s.number(args[2]))
	case "random-motion":
		n.randomMotion = whole(args.at(0)) != 0
	case "start":
		if n.randomMotion {
			start := s.anywhere()
			s.setOfNode(n, "X_", start.X)
			s.setOfNode(n, "Y_", start.Y)
			s.wander(n)
		}
	case "on", "off":
		s.note("a node that is off is absent, so flows from it and to it pause")
		s.order(n, method)
	case "startup", "shutdown":
		s.note("shutdown leaves a node's radio working in ns-2.35, and so it does here: off takes the node out")
	case "energy":
		return s.guess(double(n.initialEnergy)), true
	case "attach":
		return s.callConnection("attach-agent", words{n.object.name, args.at(0)})
	case "getMac":
		return s.getOfNode(n.object, "mac_(0)"), true
	default:
		return done(), false
	}
	return done(), true
}

func (s *script) setdest(n *node, to plane.Point, speed float64) {
	if !(math.Max(math.Abs(to.X), math.Abs(to.Y)) <= plane.MaxCoordinate && speed >= 0 && speed <= plane.MaxSpeed) {
		s.lose("a move to (%g, %g) at %g m/s", to.X, to.Y, speed)
		return
	}
	if min(to.X, to.Y) <= 0 || to.X >= s.width || to.Y >= s.height {
		s.note("ns-2 would stop at a move to the edge of the topography or beyond, but the import keeps it")
	}
	if n.time == s.now {
		n.jumped = place{}
	}
	from := n.at(s.now)
	if speed == 0 {
		to = from
	}
	if speed > 0 || n.speed > 0 {
		s.order(n, "setdest "+decimal(to.X)+" "+decimal(to.Y)+" "+decimal(speed))
	}
	s.checkJump(n)
	n.from, n.to, n.time, n.speed = from, to, s.now, speed
}

// anywhere draws a place in the topography.
func (s *script) anywhere() plane.Point {
	s.drew = true
	draws := s.objects[0].draws
	return plane.Point{X: draws.Uniform() * s.width, Y: draws.Uniform() * s.height}
}

// wander is ns-2's random-motion: a node takes a new destination and a new speed at fixed times.
func (s *script) wander(n *node) {
	const every, fastest = 30, 5 // seconds, and metres a second
	s.setdest(n, s.anywhere(), s.objects[0].draws.Uniform()*fastest)
	s.push(event{time: s.now + every, place: s.here, wanderer: n})
}

// checkJump tells of a node that was put somewhere else with no new destination. In ns-2 it keeps its old heading.
func (s *script) checkJump(n *node) {
	if n.jumped != (place{}) && n.time < s.end {
		s.loseAt(n.jumped, "a new X_ or Y_ after a setdest, from which ns-2 drifts on: the node stays there")
	}
	n.jumped = place{}
}

func (s *script) setOfNode(n *node, name string, x float64) {
	switch {
	case n == nil || name == "Z_" && s.now == 0: // the radio takes the height
		return
	case name != "X_" && name != "Y_" || math.Abs(x) > plane.MaxCoordinate:
		s.lose("setting a node's %s to %g", name, x)
		return
	}
	at := n.at(s.now)
	if name == "X_" {
		at.X = x
	} else {
		at.Y = x
	}
	if s.now == 0 { // a move at time 0 starts from here too
		n.start, n.from = at, at
		return
	}
	s.order(n, "set "+name+" "+decimal(x))
	if n.speed > 0 {
		n.jumped = s.here
	}
	n.from, n.to, n.time, n.speed = at, at, s.now, 0
}

func (s *script) getOfNode(o *object, name string) reply {
	n := o.node
	parts := map[string]string{
		"ragent_": s.routingClass(), "mac_(0)": s.config["macType"].text, "netif_(0)": s.config["phyType"].text,
		"ifq_(0)": s.config["ifqType"].text, "ll_(0)": "LL",
	}
	switch {
	case name == "X_":
		return value(decimal(n.at(s.now).X))
	case name == "Y_":
		return value(decimal(n.at(s.now).Y))
	case name == "speed_":
		return value(decimal(n.speed))
	case name == "id_" || name == "address_":
		return value(strconv.Itoa(n.id))
	case parts[name] != "":
		if n.parts[name] == nil {
			n.parts[name] = s.create(parts[name])
			n.parts[name].node = n
		}
		return value(n.parts[name].name)
	}
	return s.get(o.variables, name)
}

// movement returns the nodes' places and moves, as an ns-2 movement file.
func (s *script) movement() []byte {
	text := []byte("# metres\n")
	for _, n := range s.nodes {
		s.checkJump(n)
		text = fmt.Appendf(text, "$node_(%d) set X_ %s\n$node_(%[1]d) set Y_ %[3]s\n%s",
			n.id, decimal(n.start.X), decimal(n.start.Y), n.moves.String())
	}
	return text
}
