package ns2

import (
	"cmp"
	"math"
	"strings"

	"manet/sim"
)

const (
	cbrClass         = "Application/Traffic/CBR"
	cbrAgentClass    = "Agent/CBR" // the older generator, which is its own agent
	exponentialClass = "Application/Traffic/Exponential"
)

// period is a time for which a source sends in one way.
type period struct {
	sim.NetworkFlow
	// largest is the size at which UDP splits a message. TCP has none.
	largest int64
	stopped bool
	place   place
}

// callConnection has the simulator's methods for agents.
func (s *script) callConnection(method string, args words) (answer reply, known bool) {
	switch method {
	case "attach-agent", "connect", "simplex-connect":
		a, b := s.object(args.at(0)), s.object(args.at(1))
		switch {
		case a == nil || b == nil || method == "attach-agent" && a.node == nil:
			return failure("%s is given something that is not a node or an agent", method), true
		case method == "attach-agent":
			s.attach(b, a.node)
		case method == "connect":
			s.connect(a, b)
			s.connect(b, a)
		default:
			s.connect(a, b)
		}
		return value(a.name), true
	case "create-connection", "create-connection-list":
		source, sink := s.create("Agent/"+args.at(0)), s.create("Agent/"+args.at(2))
		from, to := s.object(args.at(1)), s.object(args.at(3))
		if from == nil || to == nil {
			return failure("%s is given something that is not a node", method), true
		}
		source.node, source.peer = from.node, sink
		sink.node, sink.peer = to.node, source
		if method == "create-connection" {
			return value(source.name), true
		}
		return value(source.name + " " + sink.name), true
	}
	return done(), false
}

func (s *script) attach(agent *object, n *node) {
	agent.node = n
	waits := strings.HasPrefix(agent.class, "Agent/TCP") || agent.class == "Agent/Ping" // until it is told to send
	if s.stock[agent.class] == nil && !waits {
		s.loseAt(agent.place, "%s", agent.class)
	}
}

func (s *script) connect(from, to *object) {
	if from.peer != to && from.isSending() {
		s.lose("connecting an agent anew while it is sending: the flow keeps its old destination")
	}
	from.peer = to
}

// isSending reports whether an agent has begun more than a lone packet, and has not been stopped.
func (o *object) isSending() bool {
	return o.carried != nil && !o.carried.stopped && o.carried.Count != 1
}

// callTraffic has the methods of agents and applications.
func (s *script) callTraffic(o *object, method string, args words) (answer reply, known bool) {
	switch method {
	case "attach-agent":
		if o.agent = s.object(args.at(0)); o.agent == nil {
			return failure("no such agent %s", args.at(0)), true
		}
	case "attach": // a source to an agent, or an agent to a trace file
		o.agent = cmp.Or(s.object(args.at(0)), o.agent)
	case "attach-app", "attach-source":
		app := s.create(map[string]string{"attach-app": "Application/", "attach-source": "Source/"}[method] + args.at(0))
		app.agent = o
		return value(app.name), true
	case "clear", "listen":
	case "start", "stop", "send", "sendmsg", "produce", "producemore", "advance", "advanceby":
		return done(), s.over || s.send(o, method, whole(args.at(0)))
	default:
		return done(), false
	}
	return done(), true
}

// send carries out an order to start, stop or send an amount, and reports whether it knows the order.
func (s *script) send(o *object, method string, amount float64) bool {
	s.act()
	agent := cmp.Or(o.agent, o)
	generates := among(o.class, cbrClass+" "+cbrAgentClass+" "+exponentialClass)
	switch {
	case isA(agent.class, "Agent/TCP"):
		return s.sendTCP(o, agent, method, amount)
	case generates && method == "start":
		s.stop(o, ticks(s.now))
		s.generate(o, ticks(s.now))
	case generates && method == "stop":
		s.stop(o, ticks(s.now))
	case o.class == "Agent/UDP" && among(method, "send sendmsg") && amount >= 1:
		s.beginUDP(o, sim.NetworkFlow{Start: ticks(s.now), Interval: sim.TicksPerSecond, Bytes: int64(amount), Count: 1})
	case method == "stop" && s.stock[o.class] == nil: // its start has told of it
	case s.stock[o.class] == nil:
		s.loseAt(o.place, "%s: its traffic is left out", o.class)
	case o.agent != nil:
		s.lose("%s over %s: its traffic is left out", o.class, agent.class)
	default:
		return false
	}
	return true
}

// interval returns the seconds between a generator's packets.
func (o *object) interval() float64 {
	if o.class == cbrAgentClass {
		return o.variables.number("interval_")
	}
	return 8 * o.variables.number("packetSize_") / o.variables.number("rate_")
}

// generate begins a period of a generator over UDP.
func (s *script) generate(o *object, start int64) {
	v := o.variables
	f := sim.NetworkFlow{Start: start, Bytes: int64(v.number("packetSize_")), Pattern: sim.CBR}
	if interval := o.interval(); !(interval*sim.TicksPerSecond >= 1) || f.Bytes < 1 {
		s.lose("packets of %d bytes every %g s: they are left out", f.Bytes, interval)
		return
	}
	f.Interval = ticks(o.interval())
	if o.class == exponentialClass {
		f.Pattern = "on-off"
		f.Settings = map[string]string{
			"on-time": decimal(v.number("burst_time_")) + "s", "off-time": decimal(v.number("idle_time_")) + "s",
		}
	} else if v.number("random_") != 0 {
		f.Pattern = sim.Jittered
	}
	if v["maxpkts_"].role == setting && v["maxpkts_"].place != (place{}) {
		f.Count = min(max(int64(v.number("maxpkts_"))-o.sent, 1), sim.MaxPackets) // a start always sends one
	}
	o.period = s.beginUDP(cmp.Or(o.agent, o), f)
}

func (s *script) beginUDP(agent *object, f sim.NetworkFlow) *period {
	if agent.class != "Agent/UDP" && agent.class != cbrAgentClass {
		s.loseAt(agent.place, "traffic over %s: it is left out", agent.class)
		return nil
	}
	s.use(agent.class, agent.variables, "packetSize_ interval_ random_ maxpkts_")
	p := s.begin(agent, f)
	if p == nil {
		return nil
	}
	p.largest = max(int64(agent.variables.number("packetSize_")), 1)
	if !among(agent.peer.class, "Agent/Null Agent/LossMonitor Agent/UDP") {
		s.loseAt(agent.peer.place, "%s as the receiver of UDP: it sends nothing back", agent.peer.class)
	}
	return p
}

// begin records a period of an agent, if it sends anything over the air.
func (s *script) begin(agent *object, f sim.NetworkFlow) *period {
	switch {
	case agent.node == nil || agent.peer == nil || agent.peer.node == nil:
		s.lose("traffic from an agent that is not attached to one node and connected to another: it is left out")
		return nil
	case agent.node == agent.peer.node:
		s.note("traffic from a node to itself never uses the radio, and is left out")
		return nil
	}
	f.From, f.To = int32(agent.node.id), int32(agent.peer.node.id)
	p := &period{NetworkFlow: f, place: s.here}
	s.periods = append(s.periods, p)
	agent.carried = p
	s.recorded += 8 * recordBytes
	return p
}

// packetsBefore returns how many a period of even gaps sends before a tick.
func (p *period) packetsBefore(tick int64) int64 {
	packets := max(tick-p.Start+p.Interval-1, 0) / p.Interval
	return min(packets, cmp.Or(p.Count, math.MaxInt64))
}

// stop ends what an object is sending.
func (s *script) stop(o *object, tick int64) {
	if p := o.period; p != nil {
		p.Stop, p.stopped = tick, true
		if p.Interval > 0 {
			o.sent += p.packetsBefore(tick)
		}
		o.period = nil
	}
}

// changed takes a new setting of a generator that is sending, which uses it from its next packet.
func (s *script) changed(o *object) {
	s.act()
	p, now := o.period, ticks(s.now)
	packets := p.packetsBefore(now)
	if p.Count == 0 || packets < p.Count {
		s.stop(o, now)
		s.generate(o, p.Start+packets*p.Interval)
	}
}

// flows returns the periods that send anything. UDP splits what is larger than its packetSize_, and a piece is a flow.
func (s *script) flows() (flows []sim.NetworkFlow) {
	const mostPieces = 1000
	for _, p := range s.periods {
		f, largest := p.NetworkFlow, cmp.Or(p.largest, p.Bytes)
		if p.Start >= ticks(s.end) || p.stopped && p.Stop <= p.Start {
			continue
		}
		if p.Bytes/largest > mostPieces || len(flows) > sim.MaxFlows/5 {
			s.loseAt(p.place, "so many flows, or pieces of a message: the rest are left out")
			continue
		}
		for left := p.Bytes; left > 0; left -= f.Bytes {
			f.Bytes = min(left, largest)
			flows = append(flows, f)
		}
	}
	return flows
}
