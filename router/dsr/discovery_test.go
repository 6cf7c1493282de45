package dsr

import (
	"testing"

	"manet/packet"
)

// recorder is a network that only notes whom data packets are sent to.
type recorder struct {
	journeys packet.Journeys
	sentTo   []int32
}

func (*recorder) Routers() int                              { return 200 }
func (*recorder) Now() int64                                { return 0 }
func (*recorder) After(int64, func())                       {}
func (*recorder) Deliver(*packet.Journey)                   {}
func (*recorder) Drop(*packet.Journey, int32, packet.Cause) {}

func (r *recorder) NewControl(int64) *packet.Journey {
	p := r.journeys.New()
	p.Flow = packet.Control
	return p
}

func (r *recorder) Transmit(p *packet.Journey, _, to int32) {
	if !p.IsControl() {
		r.sentTo = append(r.sentTo, to)
	}
}

func TestAPacketWaitsOnIfItsNewRouteIsPushedOutAtOnce(t *testing.T) {
	network := new(recorder)
	d := New(network, 1, 0)
	d.Send(network.journeys.New(), 0, 2)
	d.Send(network.journeys.New(), 0, 3)
	n := &d.nodes[0]
	for first := range int32(primaryPaths) {
		n.cache.add([]int32{100 + first}, true)
	}
	n.cache.add([]int32{2}, false)
	// The reply extends the path that is next to go. Using the shorter way to 2 then replaces it.
	d.learn(0, []int32{100, 2, 3}, true)
	if len(network.sentTo) != 1 || network.sentTo[0] != 2 || len(n.buffer) != 1 || n.discoveries[3] == nil {
		t.Errorf("sent to %v, with %d waiting and the searches %v", network.sentTo, len(n.buffer), n.discoveries)
	}
}
