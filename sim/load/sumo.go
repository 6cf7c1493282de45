package load

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"manet/plane"
	"manet/units"
)

// findSUMOExport gives a clock to an ns-2 file that SUMO exported. In such a file
// a vehicle's first move is to where it already is, and it has another at every step.
func (s *movementSet) findSUMOExport(file *ns2File) {
	const rounding = 0.01 // metres: the older exporter has other digits in a place than in a move
	var clock sampling
	fits, saysPresence := true, false
	for _, n := range s.ns2.all {
		if n.movedBy == file {
			moves := n.moves()
			saysPresence = saysPresence || n.saysPresence()
			fits = fits && len(moves) > 0 && moves[0].to.Distance(n.start.Point) < rounding
			clock.see(len(moves), func(i int) float64 { return moves[i].time })
		}
	}
	// A short file must have its lines in the exporter's order, and SUMO's usual steps.
	asExported := !file.unlikeSUMO && clock.isSteady() && (clock.isLong() || clock.step <= 1 && clock.even > clock.nodes)
	switch {
	case fits && (asExported || clock.showsComings()):
		file.clock = &clock
	case !clock.hasLatecomers() || saysPresence:
	case s.AlwaysPresent || s.Activity != nil:
		s.mayBeAbsent = true
	default:
		s.warn(file.name, "some nodes seem to enter late, but it is not as SUMO exports it, so all are there all the time: "+
			"say that they are with --presence always, or when they are not with --outages")
	}
}

// projectVehicles turns an export of longitude and latitude into metres. Its speeds are in metres already.
func (s *movementSet) projectVehicles(file *ns2File) error {
	var places []*plane.Point
	for _, n := range s.ns2.all {
		if n.file != file {
			continue
		}
		if len(n.moves()) < len(n.orders) {
			return fmt.Errorf("its places look like degrees, and %s has more than moves: project them to metres", n)
		}
		places = append(places, &n.start.Point)
		for i := range n.orders {
			places = append(places, &n.orders[i].to)
		}
	}
	return s.project(slices.Values(places))
}

// sumoID returns the name that a comment gives to the vehicle of a line, if any.
func sumoID(line []byte) string {
	_, name, _ := bytes.Cut(line, []byte("SUMO-ID:"))
	return string(bytes.TrimSpace(name))
}

// moves returns a node's orders to move on the ground.
func (n *ns2Node) moves() []order {
	isOther := func(o order) bool { return o.verb != setdest }
	if !slices.ContainsFunc(n.orders, isOther) {
		return n.orders
	}
	return slices.DeleteFunc(slices.Clone(n.orders), isOther)
}

// findVehicleTimes makes SUMO's vehicles absent before they enter and after they leave.
func (s *movementSet) findVehicleTimes() error {
	if s.Activity != nil {
		s.notePresence("Each vehicle is there from its start to its stop in the activity file.")
		return s.readActivity()
	}
	for _, n := range s.ns2.all {
		if n.isVehicle() {
			moves := n.moves()
			n.absent = append(n.absent, outside(moves[0].time, n.movedBy.clock.after(moves[len(moves)-1].time))...)
			s.notePresence("The movement is SUMO's ns-2 export: each vehicle is there from its first line to its last.")
		}
	}
	return nil
}

// activity is a line of an activity file.
type activity struct {
	time   float64
	starts bool
}

// readActivity reads lines such as `$ns_ at 8.0 "$g(1) start"; # SUMO-ID: bus7`.
func (s *movementSet) readActivity() error {
	text, err := unpack(*s.Activity)
	if err != nil {
		return err
	}
	m := &movementReader{lines: newLines(text, s.Activity.Name), set: s}
	byNumber := map[int32]*ns2Node{}
	for _, n := range s.ns2.all {
		byNumber[n.number] = n
	}
	activities := map[*ns2Node][]activity{}
	for line, ok := m.nextData(); ok; line, ok = m.nextData() {
		when, words := timed(statement(line, nil))
		if when == nil || len(words) != 2 || !is(words[1], "start") && !is(words[1], "stop") {
			m.stop(fmt.Errorf(`%s is no activity: SUMO has lines like $ns_ at 8.0 "$g(1) start"`, units.Quote(line)))
			break
		}
		_, number := nodeVariable(string(words[0]))
		n := byNumber[number]
		if n == nil || number == noNumber {
			m.stop(fmt.Errorf("the movement has no node for %s: %w", units.Quote(words[0]), errOtherExport))
		} else if time, ok := m.time(when); ok && m.admit(1, 0) {
			activities[n] = append(activities[n], activity{time, is(words[1], "start")})
			n.name = cmp.Or(sumoID(line), n.name)
		}
	}
	if len(activities) == 0 && len(m.faults) == 0 {
		m.fileFault(errors.New("it starts and stops no vehicle"))
	}
	for i := 0; i < len(s.ns2.all) && len(m.faults) == 0; i++ {
		if err := s.ns2.all[i].act(activities[s.ns2.all[i]]); err != nil {
			m.fileFault(err)
		}
	}
	return m.faults.err()
}

var errOtherExport = errors.New("are the two files from one export?")

// act makes a node absent but from each start to the next stop.
func (n *ns2Node) act(activities []activity) error {
	if len(activities) == 0 && n.isVehicle() {
		return fmt.Errorf("it never starts %s: %w", n, errOtherExport)
	}
	slices.SortStableFunc(activities, func(a, b activity) int { return cmp.Compare(a.time, b.time) })
	var absent []plane.Span
	if len(activities) > 0 && activities[0].starts {
		absent = switched(nil, math.Inf(-1), false)
	}
	moves := n.moves()
	for _, a := range activities {
		// SUMO stops a vehicle at the step after its last, unless the trace ends first.
		if !a.starts && n.isVehicle() && a.time == moves[len(moves)-1].time {
			a.time = n.movedBy.clock.after(a.time)
		}
		absent = switched(absent, a.time, a.starts)
	}
	n.absent = append(n.absent, absent...)
	return nil
}
