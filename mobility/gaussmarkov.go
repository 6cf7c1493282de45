package mobility

import (
	"cmp"
	"errors"
	"math"

	"manet/plane"
)

// GaussMarkov is the Gauss-Markov model (Liang and Haas, 1999, as Camp, Boleng and Davies give it). At every Step a
// node's speed, direction and pitch x each become Alpha·x + (1-Alpha)·mean + sqrt(1-Alpha²)·deviation·N(0,1).
//
// The mean speed is halfway from Slowest to Fastest, and the speed is held between them. Each node has a mean direction
// of its own, and the mean pitch is level. A wall mirrors both the direction and its mean, so the steady state is
// uniform. Nodes start in it.
type GaussMarkov struct {
	plane.Static
	Slowest, Fastest float64
	Alpha, Step      float64
	// The standard deviations are in metres a second and in radians. That of the pitch needs a Ceiling.
	SpeedDeviation, TurnDeviation, PitchDeviation float64
}

// A node's direction is read from its velocity, so it never quite stops, nor goes straight up.
const (
	leastSpeed = 1e-9 // as a share of the greatest
	steepest   = 89 * math.Pi / 180
)

// Check implements [plane.Movement].
func (m GaussMarkov) Check(seconds float64) error {
	switch {
	case !(m.Alpha >= 0 && m.Alpha <= 1):
		return errors.New("alpha must be from 0 to 1")
	case !(m.Step > 0):
		return errors.New("update-time must be more than 0")
	case !(min(m.SpeedDeviation, m.TurnDeviation, m.PitchDeviation) >= 0 && m.SpeedDeviation <= plane.MaxSpeed):
		return errors.New("a deviation must be 0 or more, and at most 10^8")
	}
	legs := float64(m.Nodes) * (1/m.Step + m.Fastest*wallsPerMetre(m.Static))
	pace := plane.Pace{Slowest: m.Slowest, Fastest: m.Fastest}
	return cmp.Or(checkOpen(m.Static, "gauss-markov"), pace.CheckPace(seconds, legs))
}

// TopSpeed implements [plane.Movement].
func (m GaussMarkov) TopSpeed(float64) (float64, bool) { return m.Fastest, false }

// First implements [plane.Movement]. A state's Memory is how far the direction is from its mean.
func (m GaussMarkov) First(n plane.Node) (s plane.State) {
	d := s.Dice(n)
	s.Glide(m.Anywhere(d), m.Heading(d), 0, 0)
	m.update(&s, d, 0)
	return s
}

// Next implements [plane.Movement].
func (m GaussMarkov) Next(n plane.Node, s plane.State) plane.State {
	update := m.updateAfter(s.Start)
	if s.End >= update {
		m.update(&s, s.Dice(n), m.Alpha)
		return s
	}
	veer, before := s.Memory, s.Velocity
	s.Memory = update
	m.Bounce(&s)
	if s.Velocity != before { // or it met the floor or the ceiling
		veer = -veer
	}
	s.Memory = veer
	return s
}

// updateAfter returns the first multiple of the step that is after a time.
func (m *GaussMarkov) updateAfter(t float64) float64 {
	steps := math.Round(t / m.Step)
	if steps*m.Step <= t {
		steps++
	}
	return steps * m.Step
}

func (m *GaussMarkov) update(s *plane.State, d plane.Dice, alpha float64) {
	noise := math.Sqrt(1 - float64(alpha*alpha))
	// next takes and returns a difference from the mean.
	next := func(x, deviation float64) float64 { return float64(alpha*x) + float64(noise*deviation*normal(d)) }

	mean := (m.Slowest + m.Fastest) / 2
	speed := min(max(mean+next(s.Speed()-mean, m.SpeedDeviation), m.Slowest, leastSpeed*m.Fastest), m.Fastest)
	veer := next(s.Memory, m.TurnDeviation)
	sin, cos := math.Sincos(math.Atan2(s.Velocity.Y, s.Velocity.X) - s.Memory + veer)
	heading := xyz(cos, sin, 0)
	if m.Ceiling > 0 {
		pitch := next(math.Atan2(s.Climb(), s.Velocity.Distance(plane.Point{})), m.PitchDeviation)
		up, level := math.Sincos(min(max(pitch, -steepest), steepest))
		heading = xyz(cos*level, sin*level, up)
	}
	m.Roam(s, s.Position(s.End), times(heading, speed), s.End, m.updateAfter(s.End))
	s.Memory = veer
}

// normal draws from the standard normal distribution, by the method of Box and Muller.
func normal(d plane.Dice) float64 {
	return math.Sqrt(-2*math.Log(d.Uniform())) * math.Cos(2*math.Pi*d.Uniform())
}
