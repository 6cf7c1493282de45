package ns2

import (
	"math"
	"math/rand/v2"
	"strconv"

	"manet/chance"
)

// draws returns those of a kind of generator, from the user's seed and the script's.
func (s *script) draws(kind, seed string) chance.Draws {
	return chance.NewKey(s.options.Seed, chance.Named("ns-2 "+kind), uint64(chance.Named(seed))).Draws()
}

// callRandom stands in for Tcl's rand() and srand(), and for the commands that use ns-2's default generator.
func (s *script) callRandom(name string, args words) reply {
	method := name
	switch {
	case name == "srand":
		s.rand = s.draws("rand", args.at(0))
		return value(double(s.rand.Uniform()))
	case name == "rand":
		s.drew = true
		return value(double(s.rand.Uniform()))
	case name == "ns-random" && len(args) > 0:
		method = "seed"
	case name == "ns-random":
		method = "next-random"
	}
	answer, _ := s.callGenerator(s.objects[0], method, args)
	return answer
}

// callGenerator stands in for RNG and RandomVariable.
func (s *script) callGenerator(o *object, method string, args words) (answer reply, known bool) {
	draws := o.draws
	if draws == nil {
		draws = s.objects[0].draws
	}
	switch method {
	case "seed":
		seed := args.from(max(len(args)-1, 0)).at(0)
		if whole(seed) != 0 { // 0 asks for a seed of its own, which it has
			*draws = s.draws("RNG", seed)
		}
		return value(seed), true
	case "next-substream":
		*draws = s.draws("substream", strconv.FormatUint(draws.Uint64(), 10))
		return done(), true
	case "use-rng":
		rng := s.object(args.at(0))
		if rng == nil || rng.class != "RNG" {
			return failure("no such RNG %s", args.at(0)), true
		}
		o.draws = rng.draws
		return done(), true
	case "next-random":
		s.drew = true
		return value(strconv.FormatInt(draws.Below(math.MaxInt32), 10)), true
	case "integer":
		s.drew = true
		bound := min(max(math.Abs(whole(args.at(0))), 1), math.MaxInt32)
		return value(strconv.FormatInt(draws.Below(int64(bound)), 10)), true
	case "value":
		method, args = distributionOf(o)
	}
	a, _ := leading(args.at(0))
	b, _ := leading(args.at(1))
	if method == "exponential" && len(args) == 0 {
		a = 1
	}
	x, known := draw(draws, method, a, b)
	s.drew = true
	return value(double(x)), known
}

// distributionOf returns that of a random variable, with its parameters.
func distributionOf(o *object) (string, words) {
	text := func(name string) string { return o.variables[name].text }
	switch o.class {
	case "RandomVariable/Uniform":
		return "uniform", words{text("min_"), text("max_")}
	case "RandomVariable/Constant":
		return "uniform", words{text("val_"), text("val_")}
	case "RandomVariable/Exponential":
		return "exponential", words{text("avg_")}
	case "RandomVariable/Normal":
		return "normal", words{text("avg_"), text("std_")}
	case "RandomVariable/Pareto":
		return "pareto", words{text("avg_"), text("shape_")}
	}
	return "", nil
}

func draw(draws *chance.Draws, distribution string, a, b float64) (x float64, known bool) {
	switch distribution {
	case "uniform":
		return a + float64((b-a)*draws.Uniform()), true
	case "exponential":
		return -a * math.Log(draws.Uniform()), true
	case "normal":
		return a + float64(b*rand.New(draws).NormFloat64()), true
	case "pareto":
		return a * (b - 1) / b * math.Pow(draws.Uniform(), -1/b), true
	}
	return 0, false
}
