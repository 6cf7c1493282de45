// Package results says what each kind of run has to show: its figures, its tables and its page.
// Package report lays them out.
package results

import (
	"fmt"

	"manet/figure"
	"manet/packet"
	"manet/sim"
)

type figures = []figure.Figure

// clock is a unit of time, which is so many ticks.
type clock struct {
	unit  string
	ticks float64
}

func (c clock) figure(name string, ticks float64) figure.Figure {
	return figure.New(name, c.unit, ticks/c.ticks)
}

// measures says which figures the packets of a run have, and in what units.
type measures struct {
	// clock is that of files and studies, and shown that of tables and pages.
	clock, shown clock
	varianceUnit string
	causes       []packet.Cause
	dropNames    []string // by cause
	imperfect    bool
	network      bool
	carries      bool // its routers store and carry
	headlines    []string
}

func newMeasures(sc *sim.Scenario, files, shown clock, causes []packet.Cause, headlines ...string) measures {
	m := measures{
		clock: files, shown: shown, varianceUnit: files.unit + "^2", causes: causes, headlines: headlines,
		imperfect: sc.Imperfect(), network: sc.Network != nil, carries: sc.Network != nil && sc.Network.Carrier != nil,
	}
	for _, cause := range causes {
		m.dropNames = append(m.dropNames, "dropped."+string(cause))
	}
	return m
}

func ratio(c *sim.Counts) float64 { return float64(c.Delivered) / float64(c.Sent) }

// appendCounts has the fates of the packets only if asked.
func (m *measures) appendCounts(f figures, c *sim.Counts, fates bool) figures {
	f = append(f, figure.New("sent", figure.Packets, c.Sent), figure.New("delivered", figure.Packets, c.Delivered))
	if fates {
		f = append(f, figure.New("delivery_ratio", "of those sent", ratio(c)))
		f = append(f, figure.New("in_flight", figure.Packets, c.InFlight))
		for i, cause := range m.causes {
			f = append(f, figure.New(m.dropNames[i], figure.Packets, c.Dropped[cause]))
		}
	}
	if m.imperfect {
		f = append(f, figure.New("out_of_order", figure.Packets, c.OutOfOrder))
	}
	return f
}

func (m *measures) appendDelay(f figures, d *sim.Delay) figures {
	return append(f,
		m.clock.figure("mean_delay", d.Mean),
		figure.New("delay_variance", m.varianceUnit, d.Variance/(m.clock.ticks*m.clock.ticks)),
		m.clock.figure("min_delay", d.Min),
		m.clock.figure("max_delay", d.Max),
		m.clock.figure("jitter", d.Jitter),
	)
}

// appendTotals adds the figures of all flows together, with those that only one kind of run has.
func (m *measures) appendTotals(f figures, t *sim.Total, own figures) figures {
	f = m.appendCounts(f, &t.Counts, true)
	f = append(m.appendDelay(f, &t.Delay),
		m.clock.figure("median_delay", t.Median),
		m.clock.figure("p95_delay", t.P95),
		m.clock.figure("p99_delay", t.P99),
	)
	f = append(f, own...)
	if m.imperfect {
		for _, part := range m.delayParts(&t.Parts) {
			f = append(f, m.clock.figure(part.key, part.ticks))
		}
		f = append(f, figure.New("links_over_target", "links", t.LinksOverTarget))
	}
	return f
}

// delayPart is some of the mean delay.
type delayPart struct {
	key, words string
	ticks      float64
}

// delayParts returns those that the kind of run has, in the order in which a packet meets them.
func (m *measures) delayParts(p *sim.Parts) []delayPart {
	waits := []delayPart{{"delay_parts.queueing", "queueing", p.Queueing}}
	if m.network {
		waits = []delayPart{
			{"delay_parts.route", "waiting for a route", p.Route},
			waits[0],
			{"delay_parts.channel", "waiting for the channel", p.Channel},
		}
	}
	return append(waits,
		delayPart{"delay_parts.carrying", "carrying", p.Carrying},
		delayPart{"delay_parts.transmission", "transmission", p.Transmission},
		delayPart{"delay_parts.propagation", "propagation", p.Propagation},
		delayPart{"delay_parts.link", "link delay", p.Link},
	)
}

// Headlines returns the names of the figures that sum up a study of such runs, the main one first.
func (m *measures) Headlines() []string { return m.headlines }

func (m *measures) appendFlow(f figures, flow *sim.FlowResult) figures {
	f = append(f, figure.New("source", "", flow.Source), figure.New("receiver", "", flow.Receiver))
	return m.appendDelay(m.appendCounts(f, &flow.Counts, m.imperfect), &flow.Delay)
}

func (m *measures) appendLink(f figures, l *sim.LinkResult) figures {
	overTarget := figure.New("over_target", figure.Truth, 0)
	if l.OverTarget {
		overTarget.Value = 1
	}
	return append(f,
		figure.New("from", "", l.From),
		figure.New("to", "", l.To),
		figure.New("sent", figure.Packets, l.Sent),
		figure.New("lost", figure.Packets, l.Lost),
		m.clock.figure("jitter", l.Jitter),
		m.clock.figure("movement_jitter", l.MovementJitter),
		overTarget,
	)
}

// CheckNames refuses a model's metric that has the name of another figure of the same record.
func CheckNames(record figures) error {
	seen := map[string]bool{
		"seed": true, "partial": true, "point": true, "case": true, "run": true,
		"dropped": true, "delay_parts": true, "control_packets": true, "copies_dropped": true,
	}
	for _, f := range record {
		if seen[f.Column()] {
			return fmt.Errorf("a model has the metric %q, and so has manet: give it another name", f.Column())
		}
		seen[f.Column()] = true
	}
	return nil
}
