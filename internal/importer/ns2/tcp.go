package ns2

import (
	"cmp"
	"math"
	"strings"

	"manet/sim"
)

// sendTCP is send for a TCP agent, or an application over one. The period is the agent's.
func (s *script) sendTCP(o, agent *object, method string, amount float64) bool {
	segment := max(agent.variables.number("packetSize_"), 1)
	switch {
	case method == "stop" || among(method, "produce advance") && amount == 0:
		s.stop(agent, ticks(s.now))
	case method == "start" && o != agent:
		s.checkBulk(o)
		if limit := o.variables["maxpkts_"]; o.class == "Source/FTP" && limit.place != (place{}) {
			s.transfer(agent, whole(limit.text))
		} else {
			s.transfer(agent, 0)
		}
	case among(method, "send sendmsg") && amount == -1:
		s.transfer(agent, 0)
	case amount < 1:
		return false
	case among(method, "send sendmsg"):
		s.transfer(agent, math.Ceil(amount/segment))
	default:
		s.transfer(agent, amount)
	}
	return true
}

// checkBulk tells of an application that does not keep TCP busy.
func (s *script) checkBulk(app *object) {
	switch {
	case among(app.class, "Application/FTP Source/FTP"):
	case app.class == cbrClass && s.radio != nil && app.variables.number("rate_") >= s.radio.dataRate:
		s.note("CBR over TCP is imported as a bulk transfer, as it offers more than the channel carries; " +
			"in ns-2 its backlog also goes on after its stop")
	default:
		s.loseAt(app.place, "%s over TCP: a bulk transfer takes its place", app.class)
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
