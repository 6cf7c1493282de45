package mac

import (
	"math"

	"manet/plane"
)

// disk is a channel on which distance decides, by the rules of ns-2. A router understands the frames from within its
// range, and senses those from somewhat farther. One that is busy with a frame loses any new one, and the old one too
// unless that is much the stronger.
type disk struct{ air }

// A frame survives a later one that is captureRatio times weaker: 10 dB.
const captureRatio = 10

// crossover is the distance in metres beyond which power falls as its fourth power and not its square:
// that of two-ray ground reflection at 914 MHz, between antennas 1.5 m high.
const crossover = 86.14

// pathLoss returns a number in proportion to the loss of power between two places.
func pathLoss(a, b plane.Position) float64 {
	squared := a.SquaredDistance(b)
	return float64(squared * plane.Farther(squared, crossover*crossover))
}

func (*disk) power(int32) float64 { return math.NaN() }

func (d *disk) begin(from int32, f *frame) {
	around := d.open(from, f)
	for i := range around {
		nearby := &around[i]
		g := &d.groups[nearby.Group]
		sensed := (nearby.Near | nearby.Far) &^ g.dead
		if sensed == 0 {
			continue
		}
		added := d.admit(from, nearby.Group, f.end)
		added.inRange = nearby.Near & sensed
		added.tuned = sensed &^ g.tuned
		added.intact = added.inRange &^ (g.tuned | g.transmitting)
		if sensed&g.tuned != 0 {
			d.overlap(g, added, sensed)
		}
		g.join(added)
		// As in ns-2, EIFS holds the channel like a reservation, so DIFS follows it.
		d.holdAll(g, added.intact, f.end+d.difs)
		d.holdAll(g, sensed&^added.intact, f.end+d.eifs+d.difs)
		d.charge(g, sensed, f)
	}
}

// overlap brings a new frame to the routers of a group that are tuned to others.
func (d *disk) overlap(g *group, added *audience, sensed uint64) {
	for _, old := range g.onAir {
		// Capture changes nothing where the old frame is lost already and outlasts the new.
		hit, outlasts := sensed&old.intact, added.end > old.end
		if outlasts {
			hit = sensed & old.tuned
		}
		if hit == 0 {
			continue
		}
		hit &^= d.captured(g, hit, old.sender, added.sender)
		if outlasts {
			old.tuned &^= hit
			added.tuned |= hit
		} else {
			d.holdAll(g, hit, old.end+d.eifs+d.difs)
		}
		old.intact &^= hit
	}
}

// captured returns the routers of a set at which one sender drowns out another.
func (d *disk) captured(g *group, set uint64, first, second int32) (captured uint64) {
	firstPlace, secondPlace := d.Space.Place(first), d.Space.Place(second)
	d.places = d.Space.Places(d.places[:0], g.members, set)
	for _, at := range d.places {
		captured |= (set & -set) * plane.IsLess(float64(captureRatio*pathLoss(firstPlace, at)), pathLoss(secondPlace, at))
		set &= set - 1
	}
	return captured
}
