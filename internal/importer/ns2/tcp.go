package ns2

import (
	"cmp"
	"math"
	"strings"

	"manet/sim"
)

// sendTCP is send for a TCP agent, or an application over one. The period is the agent's.
func (s *script) sendTCP(o, agent *object, method string, amount float64) bool {
	switch {
	case method == "stop" || among(method, "produce advance") && amount == 0:
		s.stopApplication(o, agent)
	case method == "start" && o != agent:
		s.startApplication(o, agent)
	case among(method, "send sendmsg") && amount == -1:
		s.transfer(agent, 0)
	case amount < 1:
		return false
	case among(method, "send sendmsg"):
		s.transfer(agent, agent.segmentsIn(amount))
	default:
		s.transfer(agent, amount)
	}
	return true
}

// segmentsIn returns how many a TCP agent sends for some bytes. Each has the full size.
func (o *object) segmentsIn(bytes float64) float64 {
	return math.Ceil(bytes / max(o.variables.number("packetSize_"), 1))
}

// startApplication starts one over TCP. All but FTP must offer more than the channel carries, to be a bulk transfer.
func (s *script) startApplication(app, agent *object) {
	limit := 0.0
	if most := app.variables["maxpkts_"]; most.role == setting && most.place != (place{}) {
		limit = max(whole(most.text), 1)
	}
	if app.class != cbrClass {
		if !among(app.class, "Application/FTP Source/FTP") {
			s.loseAt(app.place, "%s over TCP: a bulk transfer takes its place", app.class)
		}
		s.transfer(agent, limit)
		return
	}
	segments := agent.segmentsIn(max(app.variables.number("packetSize_"), 1))
	offered := 8 * segments * agent.variables.number("packetSize_") / app.interval()
	if s.radio == nil || !(offered >= s.radio.dataRate) {
		s.loseAt(app.place, "CBR over TCP at less than the channel's rate: a bulk transfer takes its place")
	}
	s.transfer(agent, limit*segments)
	app.carried, app.started = agent.period, s.now
}

// stopApplication stops one over TCP. What CBR has handed over is still sent.
func (s *script) stopApplication(app, agent *object) {
	p := app.carried
	if app.class != cbrClass || p != nil && s.now == app.started {
		s.stop(agent, ticks(s.now))
	} else if p != nil {
		segments := math.Ceil((s.now-app.started)/app.interval()) * agent.segmentsIn(app.variables.number("packetSize_"))
		p.Count = min(max(int64(min(segments, sim.MaxPackets)), 1), cmp.Or(p.Count, math.MaxInt64))
	}
	if app != agent {
		app.carried = nil
	}
}

// transfer has an agent send some segments, or with 0 go on until it is stopped.
func (s *script) transfer(agent *object, segments float64) {
	count := int64(min(segments, sim.MaxPackets))
	if p := agent.period; p != nil && p.Count == 0 {
		return // it has enough to send
	} else if p != nil && count > 0 && p.Start == ticks(s.now) {
		p.Count = min(p.Count+count, sim.MaxPackets)
		return
	} else if p != nil {
		s.note("each later order to a TCP agent is a flow of its own, which starts slowly")
	}
	v := agent.variables
	f := sim.NetworkFlow{Start: ticks(s.now), Bytes: int64(max(v.number("packetSize_"), 1)), Count: count}
	f.Pattern = sim.TCP
	if agent.period = s.begin(agent, f); agent.period != nil {
		agent.period.Settings = s.tcpSettings(agent, agent.peer)
	}
}

func (s *script) tcpSettings(agent, sink *object) map[string]string {
	variants := map[string]string{"Agent/TCP": "tahoe", "Agent/TCP/Reno": "reno", "Agent/TCP/Newreno": "newreno"}
	variant := variants[agent.class]
	if variant == "" {
		s.loseAt(agent.place, "%s: NewReno takes its place", agent.class)
	}
	v := agent.variables
	s.use(agent.class, v, "packetSize_ window_ maxcwnd_ minrto_")
	window := min(v.number("window_"), cmp.Or(v.number("maxcwnd_"), math.Inf(1)))
	settings := map[string]string{"tcp": cmp.Or(variant, "newreno"), "tcp-window": decimal(max(math.Floor(window), 1))}
	if v["minrto_"].place != (place{}) {
		settings["tcp-min-rto"] = decimal(max(v.number("minrto_"), v.number("tcpTick_"))) + "s"
	}
	if !isA(sink.class, "Agent/TCPSink") || s.stock[sink.class] == nil {
		s.loseAt(sink.place, "%s as the receiver of TCP: Agent/TCPSink takes its place", sink.class)
		return settings
	}
	if sink.peer != agent {
		s.loseAt(sink.place, "a TCP sink that several sources share, and that answers only the last: each gets its own")
	}
	s.use(sink.class, sink.variables, "interval_")
	if delay := sink.variables.number("interval_"); strings.HasSuffix(sink.class, "/DelAck") && delay > 0 {
		settings["tcp-delayed-ack"] = decimal(delay) + "s"
	}
	return settings
}
