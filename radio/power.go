package radio

import (
	"math"
	"math/rand/v2"

	"manet/chance"
	"manet/plane"
)

// End is a node at one end of a link.
type End struct {
	Node  int32
	Place plane.Position
}

// Powers draws those of the frames of one run. A power depends only on the seed, the frame and the two
// ends, so it can be drawn at any time or not at all, and no other changes.
type Powers struct {
	*Radio
	fading, shadowing chance.Key
	draws             chance.Draws
	random            *rand.Rand // of the draws
	// shadows has those drawn lately, as a link keeps its own for many frames.
	shadows *[rememberedShadows]shadow
}

const rememberedShadows = 1 << 15

type shadow struct {
	link chance.Key
	gain float64
}

// NewPowers returns those of a radio that is not a disk.
func NewPowers(r *Radio, seed uint64) *Powers {
	p := &Powers{
		Radio: r, fading: chance.NewKey(seed, chance.Fading, 0), shadowing: chance.NewKey(seed, chance.Shadowing, 0),
	}
	p.random = rand.New(&p.draws)
	if r.Shadowing > 0 {
		p.shadows = new([rememberedShadows]shadow)
	}
	return p
}

// Frame returns the key of a node's n-th frame.
func (p *Powers) Frame(node int32, n int64) chance.Key {
	return p.fading.Of(uint64(node)).Of(uint64(n))
}

// Of returns the milliwatts with which a frame arrives.
func (p *Powers) Of(frame chance.Key, from, to End) float64 {
	var power [1]float64
	p.OfEach(power[:], frame, from, []int32{to.Node}, []plane.Position{to.Place})
	return power[0]
}

// OfEach fills in the milliwatts with which a frame arrives at some nodes, which are at those places.
// Each step is a short loop of its own, so that the processor works on several nodes at once.
func (p *Powers) OfEach(powers []float64, frame chance.Key, from End, nodes []int32, places []plane.Position) {
	for i := range powers {
		powers[i] = from.Place.SquaredDistance(places[i])
	}
	p.pathGains(powers, p.atOneMetre)
	if p.Shadowing > 0 {
		own := p.square(from.Node, from.Place)
		for i := range powers {
			powers[i] *= p.shadow(own + p.square(nodes[i], places[i]))
		}
	}
	if p.Fading > 0 {
		perMean := 1 / p.Fading
		for i := range powers {
			p.draws = frame.Of(uint64(nodes[i])).Draws()
			powers[i] *= p.gamma(p.Fading) * perMean
		}
	}
}

// square returns the key of a node in its square of the grid of shadows. A link's is the sum of its two ends',
// and so is the same both ways.
func (p *Powers) square(node int32, at plane.Position) chance.Key {
	x, y := math.Floor(at.X/p.ShadowingDistance), math.Floor(at.Y/p.ShadowingDistance)
	return p.shadowing.Of(uint64(node)).Of(uint64(int64(x))<<32 + uint64(int64(y)))
}

// shadow draws the log-normal gain of a link.
func (p *Powers) shadow(link chance.Key) float64 {
	known := &p.shadows[link%rememberedShadows]
	if known.link != link || known.gain == 0 {
		p.draws = link.Draws()
		known.link, known.gain = link, Linear(p.Shadowing*p.random.NormFloat64())
	}
	return known.gain
}

// gamma draws from the gamma distribution of a shape, by the method of Marsaglia and Tsang (2000).
func (p *Powers) gamma(shape float64) float64 {
	switch {
	case shape == 1:
		return p.random.ExpFloat64()
	case shape < 1:
		return p.gamma(shape+1) * math.Exp(-p.random.ExpFloat64()/shape)
	}
	d := shape - 1.0/3
	c := 1 / math.Sqrt(9*d)
	for {
		x := p.random.NormFloat64()
		v := 1 + c*x
		v *= v * v
		u := p.draws.Uniform()
		if v > 0 && (u < 1-0.0331*x*x*x*x || math.Log(u) < x*x/2+d*(1-v+math.Log(v))) {
			return d * v
		}
	}
}
