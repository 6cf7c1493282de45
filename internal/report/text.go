package report

import (
	"math"
	"strconv"
	"strings"

	"manet/sim"
)

// noData stands for a missing figure in the table format.
const noData = "-1"

// exact shows a figure that is whole, such as a count or a least delay.
func exact(v float64) string { return string(appendNumber(nil, v, noData)) }

func count(n int64) string { return strconv.FormatInt(n, 10) }

// rounded shows a mean to enough places to check another program against.
func rounded(v float64) string {
	if math.IsNaN(v) {
		return noData
	}
	return strconv.FormatFloat(v, 'f', 4, 64)
}

// time shows ticks in the unit of the tables: as they are, or in milliseconds.
func (r *Report) time(ticks float64) string {
	if r.scenario.Network != nil {
		ticks /= sim.TicksPerSecond / 1e3
	}
	return rounded(ticks)
}

func (r *Report) writeParameters() {
	shape, radios := r.scenario.Shape, strconv.Itoa(r.scenario.Radios)
	if r.scenario.Radios == sim.UnlimitedRadios {
		radios = "unlimited"
	}
	if r.scenario.Network != nil {
		r.writeNetworkParameters()
	} else {
		r.printf("Sources: %d   Receivers: %d   Mules: %d   Dimension: %d   Radios: %s   Seed: %d\n",
			shape.Senders, shape.Receivers, shape.Mules, shape.Dimension, radios, r.scenario.Seed)
	}
	if len(r.config.LinkFlags) > 0 {
		r.printf("Links: %s\n", strings.Join(r.config.LinkFlags, " "))
	}
}

func (r *Report) writeOverall(result *sim.Result) {
	t, network := &result.Total, r.scenario.Network != nil
	timeUnit, percentile, end := "ticks", exact, count(result.EndTime)
	if network {
		timeUnit, percentile, end = "ms", r.time, exact(sim.Seconds(result.EndTime))+" s"
	}
	if result.Partial {
		r.printf("PARTIAL RESULT: the run was stopped at time %s, with %d packets in flight.\n", end, t.InFlight)
	}
	r.printf("Packets:       %d sent, %d delivered\n", t.Sent, t.Delivered)
	if r.scenario.Imperfect() {
		r.writeLosses(t)
	}
	r.printf("Average delay: %s %s\n", r.time(t.Delay.Mean), timeUnit)
	if r.scenario.Imperfect() {
		r.writeParts(t.Parts)
	}
	r.printf("Percentiles:   median %s, 95th %s, 99th %s\n", percentile(t.Median), percentile(t.P95), percentile(t.P99))
	r.printf("Jitter:        %s %s\n", r.time(t.Delay.Jitter), timeUnit)
	if network {
		r.writeCarriage(t)
	}
	r.printf("End time:      %s\n", end)
	if t.LinksOverTarget > 0 {
		r.printf("Movement alone exceeds the target jitter on %d of the links.\n", t.LinksOverTarget)
	}
	if t.Parts.Queueing > 0 && !network {
		r.printf("Waiting at mules was %s of the delay. --radios lets a mule transmit several packets at once.\n",
			percent(t.Parts.Queueing/t.Delay.Mean))
	}
}

// percent shows a share between 0 and 1 without rounding it to either.
func percent(share float64) string {
	switch {
	case math.IsNaN(share):
		return noData
	case share > 0 && share < 0.001:
		return "under 0.1%"
	case share > 0.999 && share < 1:
		return "over 99.9%"
	default:
		return strconv.FormatFloat(100*share, 'f', 1, 64) + "%"
	}
}
