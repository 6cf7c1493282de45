package chart

import (
	"math"
	"strconv"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot"
)

// RoundUp returns the least of 1, 2 or 5 times a power of ten that is at least v.
func RoundUp(v float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= v*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

func roundStep(low, high float64) float64 { return RoundUp((high - low) / 7) }

// roundTicks takes the place of plot's own, which come as few as three and at such steps as 0.07.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	step := roundStep(low, high)
	size, suffix := scale(max(math.Abs(low), math.Abs(high)))
	places := max(-int(math.Floor(math.Log10(step/size)+1e-9)), 0)
	for n := math.Ceil(low/step - 1e-9); n*step <= high+step*1e-9; n++ {
		label := strconv.FormatFloat(n*step/size, 'f', places, 64) + suffix
		if n == 0 {
			label = "0"
		}
		ticks = append(ticks, plot.Tick{Value: min(max(n*step, low), high), Label: label})
	}
	return ticks
}

// scale shortens the labels of large and small values.
func scale(largest float64) (size float64, suffix string) {
	exponent := 3 * int(math.Floor(math.Log10(largest)/3))
	switch {
	case largest >= 1e12 || largest < 1e-4:
		return math.Pow10(exponent), "e" + strconv.Itoa(exponent)
	case largest >= 1e5:
		return math.Pow10(exponent), map[int]string{3: "k", 6: "M", 9: "G"}[exponent]
	default:
		return 1, ""
	}
}

func logTicks(low, high float64) (ticks []plot.Tick) {
	decades := math.Log10(high / low)
	for exponent := int(math.Floor(math.Log10(low))); math.Pow10(exponent) <= high; exponent++ {
		for _, factor := range []float64{1, 2, 5} {
			tick := plot.Tick{Value: factor * math.Pow10(exponent)}
			if decades < 3 || factor == 1 && exponent%int(decades/7+1) == 0 {
				size, suffix := scale(tick.Value)
				tick.Label = strconv.FormatFloat(tick.Value/size, 'g', 6, 64) + suffix
			}
			if tick.Value >= low && tick.Value <= high {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// widen gives some room to an axis whose values are all alike.
func widen(low, high float64) (float64, float64) {
	switch size := max(math.Abs(low), math.Abs(high)); {
	case size == 0:
		return 0, 1
	case high-low < size*1e-9:
		return low - size/10, high + size/10
	}
	return low, high
}

// valueText shows a count in full, and anything else to six digits.
func valueText(v float64) string {
	if v != math.Trunc(v) {
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 6, 64), 64)
	}
	return humanize.Commaf(v)
}
