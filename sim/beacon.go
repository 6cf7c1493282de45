package sim

import (
	"math"
	"slices"

	"manet/figure"
	"manet/packet"
	"manet/plane"
)

// A beacon is a message to all: it is broadcast once, past any protocol, and is delivered if anyone hears it.

// bandsInRange is how many bands of distance make up the range.
const bandsInRange = 10

// BeaconReception is the metric of a network with beacons.
var BeaconReception = figure.Metric{
	Name: "beacon_reception", Unit: "of those in range", Headline: true,
	Help: "the share of the nodes in range of a beacon that received it",
}

// Band is what became of beacons at the nodes that were from From to To metres from their sender.
type Band struct {
	From, To float64
	// Pairs counts each beacon once for each such node, and Received those that it got to.
	Pairs, Received int64
}

// Ratio returns the share that was received, or NaN.
func (b Band) Ratio() float64 { return float64(b.Received) / float64(b.Pairs) }

// Bands returns those of a network with beacons, with nothing counted.
// Where powers count they go to twice the range, as a frame may be lucky.
func (s *Scenario) Bands() (bands []Band) {
	if !s.Network.HasBeacons() {
		return nil
	}
	count := bandsInRange
	if s.Network.MAC != nil && !s.Network.Radio.IsDisk() {
		count *= 2
	}
	for i := range count {
		bands = append(bands, Band{From: s.Range * float64(i) / bandsInRange, To: s.Range * float64(i+1) / bandsInRange})
	}
	return bands
}

// beacons counts them by distance.
type beacons struct {
	bands   []Band
	index   *plane.Index
	hearers packet.Column[[]int32]
	// Scratch.
	around []int32
	heard  []bool
}

func (n *networkRun) startBeacons() {
	if bands := n.scenario.Bands(); bands != nil {
		index := plane.NewIndex(n.plane, bands[len(bands)-1].To)
		n.beacons = &beacons{bands: bands, index: index, heard: make([]bool, len(n.ids))}
	}
}

func (n *networkRun) isBeacon(p *packet.Journey) bool {
	return n.beacons != nil && !p.IsControl() && n.flows[p.Flow].destination == All
}

func (n *networkRun) sendBeacon(p *packet.Journey, source int32) {
	hearers := n.beacons.hearers.Of(p)
	*hearers = (*hearers)[:0]
	n.medium.Transmit(p, source, packet.Nobody)
}

// hearBeacon delivers a copy to the first who hears it.
func (n *networkRun) hearBeacon(p *packet.Journey, more []int32, added int64) {
	hearers := n.beacons.hearers.Of(p)
	if len(*hearers) == 0 && len(more) > 0 {
		c := n.copy(p, more[0])
		*n.origins.Of(c) = *n.origins.Of(p)
		c.Hops, c.LinkDelay = 1, added
		n.deliver(c)
	}
	*hearers = append(*hearers, more...)
}

// Drop implements mac.Host. Every beacon ends here, heard or not.
func (n *networkRun) Drop(p *packet.Journey, at int32, cause packet.Cause) {
	if n.isBeacon(p) {
		n.countAudience(p)
		if cause == packet.NoRoute { // which is how any broadcast ends
			cause = packet.Unheard
		}
	}
	n.tracker.Drop(p, at, cause)
}

// countAudience counts who is round the sender of a beacon that has ended, and which of them heard it.
func (n *networkRun) countAudience(p *packet.Journey) {
	b, source := n.beacons, n.flows[p.Flow].source
	hearers := b.hearers.Of(p)
	if n.counts(p) && !n.isAbsent(source) {
		for _, id := range *hearers {
			b.heard[id] = true
		}
		b.around = b.index.Neighbours(source, n.second, nil, b.around[:0])
		from := n.plane.Position(source, n.second)
		for _, id := range b.around {
			place := math.Ceil(from.Distance(n.plane.Position(id, n.second)) / b.bands[0].To * (1 - 1e-9))
			band := &b.bands[min(max(int(place), 1), len(b.bands))-1]
			band.Pairs++
			if b.heard[id] {
				band.Received++
			}
		}
		for _, id := range *hearers {
			b.heard[id] = false
		}
	}
	*hearers = (*hearers)[:0]
}

func (b *beacons) addTotals(t *Total) {
	if b == nil {
		return
	}
	var inRange Band
	for _, band := range b.bands[:bandsInRange] {
		inRange.Pairs += band.Pairs
		inRange.Received += band.Received
	}
	t.Bands = slices.Clone(b.bands)
	t.Counted = figure.Merge(t.Counted, []figure.Figure{{Metric: BeaconReception, Value: inRange.Ratio()}})
}
