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
}

// NewPowers returns those of a radio that is not a disk.
func NewPowers(r *Radio, seed uint64) *Powers {
	p := &Powers{
		Radio: r, fading: chance.NewKey(seed, chance.Fading, 0), shadowing: chance.NewKey(seed, chance.Shadowing, 0),
	}
	p.random = rand.New(&p.draws)
	return p
}

// Frame returns the key of a node's n-th frame.
func (p *Powers) Frame(node int32, n int64) chance.Key {
	return p.fading.Of(uint64(node)).Of(uint64(n))
}

// Of returns the milliwatts with which a frame arrives.
func (p *Powers) Of(frame chance.Key, from, to End) float64 {
	power := p.atOneMetre * p.pathGain(from.Place.SquaredDistance(to.Place))
	if p.Shadowing > 0 {
		power *= p.shadow(from, to)
	}
	if p.Fading > 0 {
		p.draws = frame.Of(uint64(to.Node)).Draws()
		power *= p.gamma(p.Fading) / p.Fading
	}
	return power
}

// shadow draws the log-normal gain of a link, which is the same both ways.
func (p *Powers) shadow(a, b End) float64 {
	square := func(e End) uint64 {
		x, y := math.Floor(e.Place.X/p.ShadowingDistance), math.Floor(e.Place.Y/p.ShadowingDistance)
		return uint64(p.shadowing.Of(uint64(e.Node)).Of(uint64(int64(x))<<32 + uint64(int64(y))))
	}
	p.draws = chance.Key(square(a) + square(b)).Draws()
	return Linear(p.Shadowing * p.random.NormFloat64())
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
