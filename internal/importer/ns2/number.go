package ns2

import (
	"math"
	"strconv"
	"strings"

	"manet/sim"
)

// leading splits a text into the number that C's atof reads, and the rest.
func leading(text string) (number float64, rest string) {
	text = strings.TrimSpace(text)
	end := len(text) - len(strings.TrimLeft(text, "+-.0123456789eE"))
	for end = min(end, 100); end > 0; end-- {
		if number, err := strconv.ParseFloat(text[:end], 64); err == nil {
			return number, text[end:]
		}
	}
	return 0, text
}

// number reads a plain number, and says so if ns-2 takes it for less than it looks.
func (s *script) number(text string) float64 {
	number, rest := leading(text)
	if rest != "" {
		s.note("ns-2 reads %q as %s, and so does the import", text, decimal(number))
	}
	return number
}

// parse reads the value of one of ns-2's variables, whose name gives its type.
func parse(name, text string) float64 {
	number, unit := leading(text)
	prefix := unit[:min(len(unit), 1)]
	switch {
	case among(name, "rate_ dataRate_ basicRate_ bandwidth_ PLCPDataRate_"):
		factor := map[string]float64{"k": 1e3, "m": 1e6, "g": 1e9}[strings.ToLower(prefix)]
		if factor != 0 && strings.HasPrefix(unit[1:], "B") {
			factor *= 8
		}
		return number * max(factor, 1)
	case among(name, "interval_ burst_time_ idle_time_ delay_ mindelay_"):
		return number / max(map[string]float64{"m": 1e3, "u": 1e6, "n": 1e9, "p": 1e12}[prefix], 1)
	case among(name, "packetSize_ maxpkts_ random_ RTSThreshold_"):
		return whole(text)
	case strings.EqualFold(text, "true"):
		return 1
	}
	return number
}

// whole reads an integer as C's strtol does: it stops at a point or an exponent, and a leading 0 means octal.
func whole(text string) float64 {
	text = strings.TrimSpace(text)
	digits := text[:len(text)-len(strings.TrimLeft(text, "+-0123456789"))]
	n, _ := strconv.ParseInt(digits, 0, 64) // no number is 0
	return float64(n)
}

// decimal writes a number with the fewest digits that give it back.
func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// rounded writes a number for a reader, to six figures.
func rounded(x float64) string {
	x, _ = leading(strconv.FormatFloat(x, 'e', 5, 64))
	return decimal(x)
}

// double writes a number so that Tcl does not take it for an integer.
func double(x float64) string {
	if x == math.Trunc(x) {
		return decimal(x) + ".0"
	}
	return decimal(x)
}

func ticks(seconds float64) int64 {
	return int64(min(math.Round(seconds*sim.TicksPerSecond), sim.MaxNetworkTicks))
}
