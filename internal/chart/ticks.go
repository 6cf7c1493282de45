package chart

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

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

// categoryTicks labels as many of the categories as there is room for.
func categoryTicks(names []string) (ticks plot.ConstantTicks) {
	const lettersAcross = 44
	longest := 1
	for _, name := range names {
		longest = max(longest, utf8.RuneCountInString(Shorten(name)))
	}
	rows, every := 1, 1
	if need := len(names) * (longest + 1); need > lettersAcross {
		rows, every = 2, (need-1)/(2*lettersAcross)+1
	}
	for i := 0; i < len(names); i += every {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: strings.Repeat("\n", len(ticks)%rows) + Shorten(names[i])})
	}
	return ticks
}

// Shorten cuts the middle out of a name that is too long for a tick or a legend.
func Shorten(name string) string {
	if letters := []rune(name); len(letters) > 20 {
		return string(letters[:7]) + "…" + string(letters[len(letters)-12:])
	}
	return name
}
