package one

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"manet/units"
)

// value is that of a setting in one run. Its text is empty if it is not set.
// Its methods record what is wrong, and then return something harmless.
type value struct {
	*setting
	in   *run
	text string
}

// get returns the first of some settings that is set.
func (r *run) get(keys ...string) value {
	for _, key := range keys {
		if s := r.settings[key]; s != nil {
			s.read = true
			if text := s.values[r.index%len(s.values)]; text != "" {
				return value{s, r, text}
			}
		}
	}
	return value{&setting{key: keys[0], file: r.path}, r, ""}
}

// need is get for what The ONE cannot do without.
func (r *run) need(keys ...string) value {
	v := r.get(keys...)
	if v.text == "" {
		once(&r.faults, v.fault(fmt.Errorf("%s is not set", strings.Join(keys, " or "))))
	}
	return v
}

func (v value) refuse(why string) {
	if v.text != "" {
		once(&v.in.faults, v.fault(fmt.Errorf("%s is %s: %s", v.key, units.Quote(v.text), why)))
	}
}

func (v value) lose(why string) {
	text := "not set"
	if v.text != "" {
		text = units.Quote(v.text)
	}
	once(&v.in.lost, v.fault(fmt.Errorf("%s is %s: %s", v.key, text, why)))
}

// numbers reads a list, whose items may each have a suffix such as k or MiB.
func (v value) numbers() (list []float64) {
	scales := map[string]float64{"": 1, "k": 1e3, "M": 1e6, "G": 1e9, "kiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}
	for item := range strings.SplitSeq(strings.TrimSuffix(v.text, ","), ",") {
		digits, suffix := units.Split(strings.TrimSpace(item))
		n, ok := units.Decimal(digits)
		scale := scales[suffix]
		if !ok || scale == 0 || math.Abs(n*scale) > 1e15 {
			v.refuse("a number is wanted, with nothing after it but k, M, G, kiB, MiB or GiB")
			n = 0
		}
		list = append(list, n*scale)
	}
	return list
}

// number reads one that is not negative.
func (v value) number() float64 {
	list := v.numbers()
	if len(list) != 1 || list[0] < 0 {
		v.refuse("it must be one number, 0 or more")
		return 0
	}
	return list[0]
}

func (v value) numberOr(unset float64) float64 {
	if v.text == "" {
		return unset
	}
	return v.number()
}

func (v value) count(most int) int {
	n := v.number()
	if n != math.Trunc(n) || n > float64(most) {
		v.refuse(fmt.Sprintf("it must be a whole number, at most %d", most))
		return 0
	}
	return int(n)
}

func (v value) pair() (first, second float64) {
	list := v.numbers()
	if len(list) != 2 {
		v.refuse("it must be two numbers, with a comma between them")
		return 0, 0
	}
	return list[0], list[1]
}

// span is the numbers from low to high, both included.
type span struct{ low, high float64 }

// span reads a range, or one number.
func (v value) span() span {
	list := v.numbers()
	s := span{list[0], list[len(list)-1]}
	if len(list) > 2 || s.low < 0 || s.low > s.high {
		v.refuse("it must be a least and a greatest value, with a comma between them")
		return span{}
	}
	return s
}

// wholeSpan reads a range of whole numbers, whose upper bound The ONE never draws.
func (v value) wholeSpan() span {
	s := v.span()
	return span{math.Trunc(s.low), max(math.Trunc(s.low), math.Trunc(s.high)-1)}
}

func (s span) String() string {
	if s.low == s.high {
		return decimal(s.low)
	}
	return decimal(s.low) + ".." + decimal(s.high)
}

func (v value) isTrue() bool {
	word := strings.ToLower(v.text)
	if word != "true" && word != "1" && word != "false" && word != "0" {
		v.refuse("it must be true or false")
	}
	return word == "true" || word == "1"
}

// decimal writes a number plainly, without what a suffix may have added by rounding.
func decimal(n float64) string {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 15, 64), 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// withPrefix writes an amount with the greatest decimal prefix that leaves it whole, as in 5MB.
func withPrefix(n float64, unit string) string {
	n, prefixes := math.Round(n), []string{"", "k", "M", "G"}
	for len(prefixes) > 1 && n > 0 && math.Mod(n, 1000) == 0 {
		n, prefixes = n/1000, prefixes[1:]
	}
	if prefixes[0] == "" {
		return decimal(n)
	}
	return decimal(n) + prefixes[0] + unit
}
