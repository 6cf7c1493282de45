package ns2

import (
	"strconv"
	"strings"

	"manet/chance"
)

// object stands in for one of ns-2's. Which fields it uses depends on its class.
type object struct {
	name, class string
	place       place
	variables   variables
	// node is the node itself, or the one that an agent is attached to.
	node *node
	// agent is an application's, and peer is the one that an agent is connected to.
	agent, peer *object
	// period is what a generator or a TCP agent is sending, and sent counts the packets of those before.
	period *period
	sent   int64
	// carried is the last period that began over an agent, or that CBR keeps busy over TCP since it started.
	carried *period
	started float64
	// draws are a generator's, which a random variable shares.
	draws *chance.Draws
}

func (s *script) create(class string) *object {
	o := &object{name: "_o" + strconv.Itoa(len(s.objects)), class: class, place: s.here}
	o.variables = inherit(s.classes, class)
	s.objects = append(s.objects, o)
	s.recorded += recordBytes * (len(o.variables) + 4)
	s.record(class)
	if class == "RNG" {
		o.draws = new(s.draws("RNG", o.name))
	}
	return o
}

// object returns the one of a name, or nil.
func (s *script) object(name string) *object {
	digits, ok := strings.CutPrefix(name, "_o")
	if i, err := strconv.Atoi(digits); ok && err == nil && i >= 0 && i < len(s.objects) {
		return s.objects[i]
	}
	return nil
}

func (s *script) callNew(args words) reply {
	switch class := args.at(0); {
	case class == "God":
		return value(s.theGod().name)
	case class == "Simulator" && s.simulator != nil:
		s.over = false
		s.abort(errSecondRun)
		return done()
	case class == "Simulator":
		s.simulator = s.create(class)
		return value(s.simulator.name)
	default:
		return value(s.create(class).name)
	}
}

// drawing is the methods, of any class, that only draw or trace.
const drawing = "color label label-color label-at shape add-mark delete-mark trace tracevar log-movement log-energy " +
	"log-target namattach nodetrace agenttrace radius reset topography"

func (s *script) callObject(o *object, method string, args words) reply {
	answer, known := done(), true
	switch {
	case method == "set" && len(args) == 1:
		return s.callGet(o, args[0])
	case method == "set" && len(args) == 2:
		s.set(o, args[0], args[1])
		return value(args[1])
	case method == "info" && args.at(0) == "class":
		return value(o.class)
	case among(method, drawing) || o.class == "God" || isA(o.class, "Trace"):
	case o.class == "Topography" && method == "load_flatgrid":
		s.width, s.height = whole(args.at(0)), whole(args.at(1))
	case o.class == "Simulator":
		answer, known = s.callSimulator(method, args)
	case isA(o.class, "Node"):
		answer, known = s.callNode(o.node, method, args)
	case o.class == "RNG" || isA(o.class, "RandomVariable"):
		answer, known = s.callGenerator(o, method, args)
	default:
		answer, known = s.callTraffic(o, method, args)
	}
	if !known {
		// The script may go on to call what it gets back.
		s.lose("the method %s of %s", method, o.class)
		return value(s.create("what " + method + " returns").name)
	}
	return answer
}

func (s *script) callGet(o *object, name string) reply {
	switch {
	case isA(o.class, "Node") && o.node != nil:
		return s.getOfNode(o, name)
	case name == "interval_" && o.class == cbrClass:
		return value(double(o.interval()))
	case name == "node_" && o.node != nil:
		return value(o.node.object.name)
	case o.variables[name].role == setting: // an object keeps the number, where a class keeps the text
		return value(decimal(o.variables.number(name)))
	}
	return s.get(o.variables, name)
}

func (s *script) set(o *object, name, text string) {
	if isA(o.class, "Application/Traffic") && name == "packet_size_" { // its old name
		name = "packetSize_"
	}
	if o.class == cbrClass && name == "interval_" { // ns-2 keeps only the rate, at the size then in force
		interval := parse(name, text)
		if interval <= 0 {
			s.lose("an interval_ of %s: the rate stays as it was", text)
			return
		}
		name, text = "rate_", decimal(8*o.variables.number("packetSize_")/interval)
	}
	o.variables[name] = s.newValue(o.class, o.variables, name, text)
	switch {
	case isA(o.class, "Agent/TCP") && among(name, "cwnd_ ssthresh_"):
		s.lose("setting %s, which TCP keeps for itself", name)
	case o.variables[name].role != setting:
	case isA(o.class, "Node"):
		s.setOfNode(o.node, name, o.variables.number(name))
	case o.period != nil && !isA(o.class, "Agent/TCP"):
		s.changed(o)
	case o.isSending():
		s.lose("changing %s while an agent is sending", name)
	case o.node != nil && (!isA(o.class, "Agent") || o.class == s.routingClass()):
		s.lose("setting %s on one node's %s", name, o.class)
	}
}
