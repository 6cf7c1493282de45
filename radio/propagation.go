package radio

import (
	"errors"
	"fmt"
	"math"

	"manet/plane"
)

// Propagation is a model of how power falls with distance. The zero value stands for the disk.
type Propagation string

// The models.
const (
	// Disk has no powers: a frame is received within the range, and not beyond.
	Disk Propagation = "disk"
	// TwoRay is free space nearby, and beyond that a direct ray and one that flat ground reflects.
	TwoRay Propagation = "two-ray"
	// FreeSpace is Friis's law.
	FreeSpace Propagation = "free-space"
	// LogDistance is free space for the first metre, and then a power of the distance.
	LogDistance Propagation = "log-distance"
)

const (
	lightSpeed    = 299_792_458
	antennaHeight = 1.5
)

func (s *Settings) checkPropagation() error {
	if s.IsDisk() {
		if *s != (Settings{Standard: s.Standard, BasicRate: s.BasicRate, Propagation: s.Propagation}) {
			return errors.New("a disk has no powers, so it has no fading, shadowing or sensitivity: choose a propagation")
		}
		return nil
	}
	if s.Propagation != TwoRay && s.Propagation != FreeSpace && s.Propagation != LogDistance {
		return fmt.Errorf("there is no propagation %q", s.Propagation)
	}
	for _, v := range []struct {
		name, unit         string
		value, least, most float64
	}{
		{"path-loss-exponent", "", s.Exponent, 1.5, 10},
		{"frequency", " Hz", s.Frequency, 1e6, 1e12},
		{"sensitivity", " dBm", s.Sensitivity, -150, -10},
		{"shadowing", " dB", s.Shadowing, 0, 20},
		{"shadowing-distance", " m", s.ShadowingDistance, 0.01, 1e9},
		{"nakagami-m", "", s.Fading, 0.5, 1000},
		{"interference-range", " m", s.InterferenceRange, 0, 1e9},
	} {
		if v.value != 0 && !(v.value >= v.least && v.value <= v.most) {
			return fmt.Errorf("%s is %v%s: it must be from %v to %v%[3]s", v.name, v.value, v.unit, v.least, v.most)
		}
	}
	return nil
}

// gainAtOneMetre is the share of the power that arrives there, between antennas with no gain.
func (r *Radio) gainAtOneMetre() float64 {
	amplitude := lightSpeed / r.Frequency / (4 * math.Pi)
	return amplitude * amplitude
}

// crossover returns the square of the distance beyond which the ground's ray counts.
func (r *Radio) crossover() float64 {
	distance := 4 * math.Pi * antennaHeight * antennaHeight / lightSpeed * r.Frequency
	return max(distance*distance, 1)
}

// pathGain returns the power at the square of a distance, as a share of that at 1 m. It is no greater nearer than that.
func (r *Radio) pathGain(squared float64) float64 {
	gain := [...]float64{squared}
	r.pathGains(gain[:], 1)
	return gain[0]
}

// pathGains turns squares of distances into powers, given that at 1 m.
func (r *Radio) pathGains(values []float64, atOneMetre float64) {
	switch r.Propagation {
	case LogDistance:
		for i, squared := range values {
			values[i] = atOneMetre * r.law.of(plane.Farther(squared, 1))
		}
	case TwoRay:
		crossover := r.crossover()
		for i, squared := range values {
			values[i] = atOneMetre * crossover / (plane.Farther(squared, 1) * plane.Farther(squared, crossover))
		}
	default:
		for i, squared := range values {
			values[i] = atOneMetre / plane.Farther(squared, 1)
		}
	}
}

// MeanPower returns the power at a distance, before fading and shadowing.
func (r *Radio) MeanPower(distance float64) float64 {
	return Decibels(r.atOneMetre * r.pathGain(distance*distance))
}

// distanceAt is the inverse of MeanPower, up to the size of any field.
func (r *Radio) distanceAt(power float64) float64 {
	loss := r.atOneMetre / Linear(power)
	distance := math.Sqrt(loss)
	switch r.Propagation {
	case LogDistance:
		distance = math.Pow(loss, 1/r.Exponent)
	case TwoRay:
		distance = min(distance, math.Sqrt(math.Sqrt(loss*r.crossover())))
	default:
	}
	return min(distance, 3e9)
}
