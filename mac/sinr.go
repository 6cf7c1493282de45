package mac

import (
	"math"
	"math/bits"
	"slices"

	"manet/chance"
	"manet/plane"
	"manet/radio"
)

// sinr is a channel on which power decides. An idle router tunes to the first frame that is strong enough, and receives
// it if its ratio of signal to interference and noise never falls below that of its rate. Interference is worked out
// only as a frame ends, and only for those who are tuned to it.
type sinr struct {
	air
	powers *radio.Powers
	// These are in milliwatts: the noise, and the least that a router senses and that it tunes to.
	noise, sensed, tuned float64
	data, basic          demands
	// followed is the square of the distance to which interference counts.
	followed float64

	signals []signal // by sender
	locks   []lock   // by router
	// cells has the senders on the air, by squares so large that only those of neighbouring ones can interfere.
	cells map[cell][]int32
	side  float64

	// Scratch.
	heard    []interference
	nodes    []int32
	arriving [plane.GroupSize]float64
}

// emission is a frame as a source of power.
type emission struct {
	radio.End
	key        chance.Key
	start, end int64
}

// signal is a router's last frame, with those that may have interfered with it.
type signal struct {
	emission
	count    int64
	overlaps []emission
}

// lock is the last frame that a router tuned to: when that was, where the router was, and the power there.
type lock struct {
	since int64
	place plane.Position
	power float64
}

type interference struct {
	power      float64
	start, end int64
}

type cell struct{ x, y int32 }

func newSINR(m *CSMA, s Setup) *sinr {
	r := s.Radio
	audible, _ := m.Sensing(r) // it has been checked
	return &sinr{
		air: newAir(m, s.Routers), powers: radio.NewPowers(r, s.Seed),
		noise: radio.Linear(r.Noise), sensed: atLeast(m.SensedPower(r)), tuned: atLeast(r.Needed(&r.Timing.Rates[0])),
		data: newDemands(r, &r.Data), basic: newDemands(r, &r.Basic),
		followed: plane.Squared(r.InterferenceRange),
		signals:  make([]signal, s.Routers), locks: make([]lock, s.Routers),
		cells: map[cell][]int32{}, side: r.InterferenceRange + audible,
	}
}

// demands is the least power at which a frame at some rate is received, and the least ratio to all else.
type demands struct{ power, ratio float64 }

func newDemands(r *radio.Radio, rate *radio.Rate) demands {
	return demands{atLeast(r.Needed(rate)), atLeast(rate.SINR)}
}

func (c *sinr) demandsOf(f *frame) demands {
	if f.rate == &c.powers.Data {
		return c.data
	}
	return c.basic
}

// atLeast converts a threshold from decibels. It allows for rounding, so that nodes just at the range are within it.
func atLeast(decibels float64) float64 { return radio.Linear(decibels) * (1 - 1e-9) }

func (c *sinr) power(id int32) float64 { return radio.Decibels(c.locks[id].power) }

func (c *sinr) begin(from int32, f *frame) {
	now, nearby, s := c.Events.Now(), c.open(from, f), &c.signals[from]
	s.count++
	sender := radio.End{Node: from, Place: c.Space.Place(from)}
	s.emission = emission{sender, c.powers.Frame(from, s.count), f.end - f.airTime, f.end}
	s.overlaps = s.overlaps[:0]
	if g, bit := c.groupOf(from); g.dead&bit == 0 {
		c.meet(s)
	}
	needed := c.demandsOf(f).power
	for _, near := range nearby {
		g := &c.groups[near.Group]
		added := c.admit(from, near.Group, f.end)
		set := (near.Near | near.Far) &^ g.dead
		c.places = c.Space.Places(c.places[:0], g.members, set)
		c.nodes = c.seating.Append(c.nodes[:0], near.Group, set)
		powers := c.arriving[:len(c.nodes)]
		c.powers.OfEach(powers, s.key, s.End, c.nodes, c.places)
		sensed := reaching(c.sensed, powers, set)
		added.inRange = reaching(needed, powers, set) & sensed
		strong := reaching(c.tuned, powers, set) & sensed &^ g.transmitting
		for ; strong != 0; strong &= strong - 1 {
			bit := strong & -strong
			if i := bits.OnesCount64(set & (bit - 1)); c.yields(g, c.nodes[i], bit, powers[i]) {
				added.tuned |= bit
				own := &c.locks[c.nodes[i]]
				own.since, own.place, own.power = now, c.places[i], powers[i]
			}
		}
		added.intact = added.tuned
		g.join(added)
		c.holdAll(g, sensed, f.end+c.difs)
		c.charge(g, sensed, f)
	}
}

// reaching returns the routers of a set whose powers are at least so much.
func reaching(least float64, powers []float64, set uint64) (reached uint64) {
	for _, power := range powers {
		reached |= (set & -set) * (1 - plane.IsLess(power, least))
		set &= set - 1
	}
	return reached
}

// yields reports whether a router is free for a frame. Of those that begin together it takes the strongest.
func (c *sinr) yields(g *group, id int32, bit uint64, power float64) bool {
	if g.tuned&bit == 0 {
		return true
	}
	if old := &c.locks[id]; old.since < c.Events.Now() || old.power >= power {
		return false
	}
	for _, other := range g.onAir {
		other.tuned &^= bit
		other.intact &^= bit
	}
	return true
}

func (c *sinr) cellOf(p plane.Position) cell {
	return cell{int32(math.Floor(p.X / c.side)), int32(math.Floor(p.Y / c.side))}
}

// meet has a new frame and those near it on the air take note of each other.
func (c *sinr) meet(s *signal) {
	home := c.cellOf(s.Place)
	for x := home.x - 1; x <= home.x+1; x++ {
		for y := home.y - 1; y <= home.y+1; y++ {
			for _, sender := range c.cells[cell{x, y}] {
				if other := &c.signals[sender]; other.Place.SquaredDistance(s.Place) <= c.side*c.side {
					s.overlaps = append(s.overlaps, other.emission)
					other.overlaps = append(other.overlaps, s.emission)
				}
			}
		}
	}
	c.cells[home] = append(c.cells[home], s.Node)
}

func (c *sinr) finish(from int32, f *frame) (received bool) {
	s := &c.signals[from]
	home := c.cellOf(s.Place)
	c.cells[home] = slices.DeleteFunc(c.cells[home], func(sender int32) bool { return sender == from })
	ratio := c.demandsOf(f).ratio
	for i := range c.audiences[from] {
		own := &c.audiences[from][i]
		g := &c.groups[own.group]
		lost := own.intact &^ own.inRange
		for set := own.intact & own.inRange; set != 0 && len(s.overlaps) > 0; set &= set - 1 {
			if id := g.first(set); c.drowned(s, id, c.locks[id].power/ratio-c.noise) {
				lost |= set & -set
			}
		}
		own.intact &^= lost
		c.holdAll(g, lost, f.end+c.eifs)
	}
	return c.air.finish(from, f)
}

// drowned reports whether the interference at a router was ever more than so much during a frame.
func (c *sinr) drowned(s *signal, id int32, bearable float64) bool {
	at, heard, total := radio.End{Node: id, Place: c.locks[id].place}, c.heard[:0], 0.0
	for i := range s.overlaps {
		e := &s.overlaps[i]
		if e.end <= s.start || e.start >= s.end || e.Place.SquaredDistance(at.Place) > c.followed {
			continue
		}
		power := c.powers.Of(e.key, e.End, at)
		if power > bearable {
			return true
		}
		heard = append(heard, interference{power, max(e.start, s.start), e.end})
		total += power
	}
	c.heard = heard
	// The sum is greatest as one of them starts.
	return total > bearable && slices.ContainsFunc(heard, func(starting interference) bool {
		sum := 0.0
		for _, other := range heard {
			if other.start <= starting.start && starting.start < other.end {
				sum += other.power
			}
		}
		return sum > bearable
	})
}
