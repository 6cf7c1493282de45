package one

import (
	"fmt"

	"manet/chance"
)

// maxDrawn bounds the messages of a generator that are written to a file.
const maxDrawn = 1_000_000

// generator is a MessageEventGenerator. Each of its draws is a uniform whole number.
type generator struct {
	prefix                         string
	interval, size, from, to, time span
}

func (r *run) readGenerator(queue string, end float64) generator {
	interval, hosts := r.need(queue+"interval"), r.need(queue+"hosts")
	receivers := r.get(queue+"tohosts", queue+"hosts")
	g := generator{
		prefix:   plain(r.need(queue + "prefix").text),
		interval: interval.wholeSpan(), size: r.need(queue + "size").wholeSpan(),
		from: hosts.wholeSpan(), to: receivers.wholeSpan(), time: span{0, end},
	}
	if time := r.get(queue + "time"); time.text != "" {
		g.time = time.span()
		g.time.high = min(g.time.high, end)
	}
	for _, v := range []value{hosts, receivers} {
		if v.wholeSpan().high >= float64(r.nodes()) {
			v.refuse(fmt.Sprintf("there are only %d hosts", r.nodes()))
		}
	}
	if g.to.low == g.to.high && g.from == g.to {
		receivers.refuse("a message needs two hosts, and the upper bound is not one of them")
	}
	if !(g.time.high-g.time.low <= maxDrawn*(g.interval.low+g.interval.high)/2) || g.interval.high == 0 {
		interval.refuse(fmt.Sprintf("that makes more than the limit of %d messages", maxDrawn))
	}
	return g
}

// describe gives a scenario the generator as its random messages.
func (g generator) describe(top table, nodes int, end float64) {
	top["random-messages"], top["bytes"] = g.interval.String(), g.size.String()
	if all := (span{0, float64(nodes - 1)}); g.from != all || g.to != all {
		top["message-from"], top["message-to"] = g.from.String(), g.to.String()
	}
	if g.time.low > 0 {
		top["flow-start"] = decimal(g.time.low) + "s"
	}
	if g.time.high < end {
		top["flow-stop"] = decimal(g.time.high) + "s"
	}
}

// draw returns its messages as events.
func (g generator) draw() (events []byte) {
	d := chance.NewKey(0, chance.Named("generator "+g.prefix), 0).Draws()
	within := func(s span) float64 { return s.low + float64(d.Below(int64(s.high-s.low)+1)) }
	for n, t := 1, g.time.low+within(g.interval); t <= g.time.high; n, t = n+1, t+within(g.interval) {
		from, to := within(g.from), within(g.to)
		for from == to {
			if to = within(g.to); g.to.low == g.to.high {
				from = within(g.from)
			}
		}
		events = fmt.Appendf(events, "%s C %s%d %.0f %.0f %.0f\n", decimal(t), g.prefix, n, from, to, within(g.size))
	}
	return events
}
