package study

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Confidence is the level of every interval.
const Confidence = 0.95

// Estimate is what the runs of a point say of one metric. What they cannot say is NaN.
type Estimate struct {
	// Mean lies in the middle of the Student-t interval, HalfWidth from either end.
	Mean, HalfWidth float64
	// N counts the runs that had a value.
	N int
	// Withheld is set if there is no mean because the runs with no value would bias it.
	Withheld bool
}

// Low returns the lower end of the interval.
func (e Estimate) Low() float64 { return e.Mean - e.HalfWidth }

// High returns the upper end of the interval.
func (e Estimate) High() float64 { return e.Mean + e.HalfWidth }

// sample is a running mean and sum of squared deviations, by Welford's method.
type sample struct {
	n                  int
	sum, mean, squares float64
}

func (s *sample) add(v float64) {
	if math.IsNaN(v) {
		return
	}
	s.n++
	s.sum += v
	before := v - s.mean
	s.mean += before / float64(s.n)
	s.squares += float64(before * (v - s.mean)) // the conversion stops fusing, which differs between processors
}

// average is the mean without the running one's rounding, so that of counts is exact.
func (s *sample) average() float64 {
	if s.n > 0 && s.squares == 0 {
		return s.mean
	}
	return s.sum / float64(s.n)
}

// quantiles recalls Student's t by the size of a sample, as finding one takes longer than a small run.
type quantiles map[int]float64

func (q quantiles) estimate(s sample) Estimate {
	e := Estimate{Mean: s.average(), HalfWidth: math.NaN(), N: s.n}
	if s.n > 1 {
		e.HalfWidth = float64(q.student(s.n) * math.Sqrt(s.squares/float64(s.n-1)/float64(s.n)))
	}
	return e
}

func (q quantiles) student(n int) float64 {
	t, known := q[n]
	if !known {
		t = distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)}.Quantile((1 + Confidence) / 2)
		t = math.Round(t*1e8) / 1e8 // the last digits differ between processors
		if n < 10_000 {
			q[n] = t
		}
	}
	return t
}
