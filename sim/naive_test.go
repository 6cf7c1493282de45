package sim_test

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/exp/stats"

	"manet/field"
	"manet/sim"
)

// naive is the model as docs/model.md words it: every tick, every router, no
// event list, and nothing of the engine.
type naive struct {
	sc      sim.Scenario
	now     int64
	routers []*naiveRouter // by ID
	flows   []*naiveFlow
	flying  []*naivePacket
	waited  float64
}

type naiveRouter struct {
	at, heading         field.Place
	queue, transmitting []*naivePacket
	forwarded, maxQueue int64
}

type naiveFlow struct {
	sim.Flow
	sent   int64
	delays []float64
}

type naivePacket struct {
	flow                 *naiveFlow
	number, born, queued int64
	hop                  int
	sentAt, arrivesAt    int64
}

func runNaive(sc sim.Scenario) sim.Result {
	n := &naive{sc: sc, routers: make([]*naiveRouter, sc.Shape.Routers()+1)}
	layout := field.Shuffle(sc.Shape, sc.Seed)
	for id := 1; id < len(n.routers); id++ {
		n.routers[id] = &naiveRouter{at: layout.Place(id)}
	}
	for i, mule := range n.mules() {
		mule.heading = []field.Place{{Y: -1}, {Y: 1}, {X: 1}, {X: -1}}[i%4]
	}
	for _, f := range sc.Flows {
		n.flows = append(n.flows, &naiveFlow{Flow: f})
	}
	slices.SortFunc(n.flows, func(a, b *naiveFlow) int { return a.Source() - b.Source() })
	for ; ; n.now++ {
		n.endTransmissions()
		for _, f := range n.flows {
			if f.Start == n.now {
				n.create(f)
			}
		}
		n.endPropagations()
		n.startTransmissions()
		if n.now > 0 && n.now%10 == 0 {
			n.move()
		}
		if !slices.ContainsFunc(n.flows, func(f *naiveFlow) bool { return int64(len(f.delays)) < f.Packets }) {
			return n.result()
		}
	}
}

func (n *naive) mules() []*naiveRouter { return n.routers[n.sc.Shape.Senders+1:][:n.sc.Shape.Mules] }

func (n *naive) create(f *naiveFlow) {
	if f.sent < f.Packets {
		sender := n.routers[f.Source()]
		sender.queue = append(sender.queue, &naivePacket{flow: f, number: f.sent, born: n.now, queued: n.now})
		f.sent++
	}
}

func (n *naive) endTransmissions() {
	for _, r := range n.routers[1:] {
		r.transmitting = slices.DeleteFunc(r.transmitting, func(p *naivePacket) bool {
			if p.sentAt != n.now {
				return false
			}
			if n.flying = append(n.flying, p); p.hop == 0 {
				n.create(p.flow)
			}
			return true
		})
	}
}

func (n *naive) endPropagations() {
	slices.SortFunc(n.flying, func(a, b *naivePacket) int {
		return cmp.Or(a.flow.Source()-b.flow.Source(), int(a.number-b.number))
	})
	n.flying = slices.DeleteFunc(n.flying, func(p *naivePacket) bool {
		if p.arrivesAt != n.now {
			return false
		}
		if p.hop++; p.hop == len(p.flow.Route)-1 {
			p.flow.delays = append(p.flow.delays, float64(n.now-p.born))
		} else {
			r := n.routers[p.flow.Route[p.hop]]
			r.queue, p.queued = append(r.queue, p), n.now
		}
		return true
	})
}

func (n *naive) startTransmissions() {
	for _, r := range n.routers[1:] {
		for len(r.queue) > 0 && len(r.transmitting) < max(n.sc.Radios, 1) {
			p := r.queue[0]
			to := n.routers[p.flow.Route[p.hop+1]].at
			distance := math.Sqrt(math.Pow(float64(to.X-r.at.X), 2) + math.Pow(float64(to.Y-r.at.Y), 2))
			p.sentAt = n.now + p.flow.Size
			p.arrivesAt = p.sentAt + int64(math.Ceil(math.Log2(distance)))
			r.queue, r.transmitting = r.queue[1:], append(r.transmitting, p)
			r.forwarded++
			n.waited += float64(n.now - p.queued)
		}
		r.maxQueue = max(r.maxQueue, int64(len(r.queue)))
	}
}

func (n *naive) move() {
	side := int32(n.sc.Shape.Dimension)
	for _, m := range n.mules() {
		to := m.at
		for slices.ContainsFunc(n.mules(), func(other *naiveRouter) bool { return other.at == to }) {
			to = field.Place{X: to.X + m.heading.X, Y: to.Y + m.heading.Y}
		}
		if to.X >= 1 && to.X <= side && to.Y >= 0 && to.Y < side {
			m.at = to
		} else {
			m.heading = field.Place{X: -m.heading.X, Y: -m.heading.Y}
		}
	}
}

// describe pools the delays of some flows.
func describe(flows ...*naiveFlow) (delays []float64, d sim.Delay) {
	var swings []float64
	for _, f := range flows {
		delays = append(delays, f.delays...)
		for i := 1; i < len(f.delays); i++ {
			swings = append(swings, math.Abs(f.delays[i]-f.delays[i-1]))
		}
	}
	none := math.NaN()
	d = sim.Delay{Mean: none, Variance: none, Min: none, Max: none, Jitter: none}
	if len(delays) > 0 {
		d.Mean, d.Min, d.Max = stats.Mean(delays), slices.Min(delays), slices.Max(delays)
	}
	if len(delays) > 1 {
		_, deviation := stats.MeanAndStdDev(delays)
		d.Variance = deviation * deviation
	}
	if len(swings) > 0 {
		d.Jitter = stats.Mean(swings)
	}
	return delays, d
}

func nearestRank(delays []float64, percent int) float64 {
	if len(delays) == 0 {
		return math.NaN()
	}
	return slices.Sorted(slices.Values(delays))[(len(delays)*percent+99)/100-1]
}

func (n *naive) result() sim.Result {
	delays, delay := describe(n.flows...)
	r := sim.Result{Seed: n.sc.Seed, EndTime: n.now, Total: sim.Total{
		Delivered: int64(len(delays)), Delay: delay, Queueing: n.waited / float64(len(delays)),
		Median: nearestRank(delays, 50), P95: nearestRank(delays, 95), P99: nearestRank(delays, 99),
	}}
	for _, f := range n.flows {
		_, delay := describe(f)
		r.Flows = append(r.Flows, sim.FlowResult{
			Source: f.Source(), Receiver: f.Destination(), Sent: f.sent, Delivered: int64(len(f.delays)), Delay: delay,
		})
		r.Total.Sent += f.sent
	}
	for i, m := range n.mules() {
		r.Mules = append(r.Mules, sim.MuleResult{ID: n.sc.Shape.Senders + 1 + i, Place: m.at, Forwarded: m.forwarded, MaxQueue: m.maxQueue})
	}
	for id := n.sc.Shape.Senders + n.sc.Shape.Mules + 1; id < len(n.routers); id++ {
		delays, delay := describe(slices.DeleteFunc(slices.Clone(n.flows), func(f *naiveFlow) bool { return f.Destination() != id })...)
		r.Receivers = append(r.Receivers, sim.ReceiverResult{ID: id, Delivered: int64(len(delays)), Delay: delay})
	}
	return r
}
