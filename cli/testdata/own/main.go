// Command own adds a routing, a mobility and a traffic model, each with a setting and a metric.
package main

import (
	"math"

	"manet/cli"
	"manet/figure"
	"manet/model"
	"manet/models"
	"manet/packet"
	"manet/plane"
	"manet/router"
	"manet/traffic"
)

func main() { cli.Main(append(models.All(), stride, parade, window)...) }

// stride passes a packet so many nodes up at a time.
var stride = model.Routing{
	Name: "stride", Help: "a few nodes up at a time", Settings: []model.Setting{step}, Metrics: []model.Metric{strides},
	New: func(n router.Network, v model.Values) router.Protocol {
		return &strider{network: n, step: int32(step.Get(v)), strides: n.Counter(strides)}
	},
}

var step = model.Count("stride-step", "1", 1, 9, "go N nodes at a time")
var strides = model.Metric{Name: "strides", Unit: "hops", Help: "the hops begun"}

type strider struct {
	network     router.Network
	step        int32
	strides     *figure.Counter
	destination packet.Column[int32]
}

func (s *strider) Send(p *packet.Journey, source, destination int32) {
	*s.destination.Of(p) = destination
	s.Receive(p, source)
}

func (s *strider) Receive(p *packet.Journey, at int32) {
	if to := *s.destination.Of(p); at == to {
		s.network.Deliver(p)
	} else {
		s.strides.Add(1)
		s.network.Transmit(p, at, min(at+s.step, to))
	}
}

func (*strider) Hear(*packet.Journey, int32, int32) {}

// LinkBroke has a fault: its cause is not among the model's.
func (s *strider) LinkBroke(p *packet.Journey, at, _ int32, _ packet.Cause) {
	s.network.Drop(p, at, "tripped")
}

// parade has nodes in a row, which go north at one speed.
var parade = model.Mobility{
	Name: "parade", Help: "a row that goes north", Settings: []model.Setting{spacing}, Metrics: []model.Metric{marched},
	New: func(ground plane.Static, v model.Values) plane.Movement { return row{ground, spacing.Get(v)} },
}

var spacing = model.Option[float64]{
	Name: "parade-gap", Placeholder: "R", Default: "100m", Unit: model.Metres, Parse: model.Distance, Help: "keep R apart",
}
var marched = model.Metric{Name: "marched", Unit: model.Metres}

type row struct {
	plane.Static
	spacing float64
}

func (row) TopSpeed(float64) (float64, bool) { return 2, false }

func (r row) First(n plane.Node) (s plane.State) {
	s.Leg = plane.Leg{End: math.Inf(1), From: plane.Point{X: r.spacing * float64(n.Index)}, Velocity: plane.Point{Y: 2}}
	return s
}

func (r row) Figures(seed uint64, seconds float64) []figure.Figure {
	metres := 0.0
	for leg := range plane.Legs(r, plane.Node{Seed: seed}, seconds) {
		metres += leg.From.Distance(leg.At(min(leg.End, seconds)))
	}
	return []figure.Figure{{Metric: marched, Value: metres}}
}

// window keeps so many messages under way.
var window = model.Traffic{
	Name:     "window",
	Help:     "one more for each that arrives",
	Settings: []model.Setting{size},
	Metrics:  []model.Metric{refills},
	New: func(f traffic.Flow, v model.Values) traffic.Source {
		return &refiller{f, size.Get(v), f.Counter(refills)}
	},
}

var size = model.Count("window-size", "1", 1, 99, "keep N messages under way")
var refills = model.Metric{Name: "refills", Unit: model.Packets}

type refiller struct {
	flow    traffic.Flow
	size    int
	refills *figure.Counter
}

func (r *refiller) Wake() int64 {
	for range r.size {
		r.flow.Send(r.flow.Bytes())
	}
	return traffic.Never
}

func (r *refiller) Arrived(traffic.Arrival) {
	r.refills.Add(1)
	r.flow.Send(r.flow.Bytes())
}
