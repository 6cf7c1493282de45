package models

import (
	"fmt"

	"manet/dtn"
	"manet/dtn/routers"
	"manet/model"
)

// carriers returns the routers that store, carry and forward.
func carriers() []model.Model {
	return []model.Model{epidemic, sprayAndWait, prophet, maxProp, direct, firstContact}
}

// withoutSettings adapts the maker of a router that has none.
func withoutSettings(router func(dtn.Network) dtn.Router) func(dtn.Network, model.Values) dtn.Router {
	return func(n dtn.Network, _ model.Values) dtn.Router { return router(n) }
}

var epidemic = model.Carrier{
	Name: "epidemic", New: withoutSettings(routers.Epidemic),
	Help:   "store and carry: give every message to every node that is met",
	Source: "Vahdat and Becker, Epidemic Routing for Partially-Connected Ad Hoc Networks, 2000.",
	Limits: "Nodes learn what each other hold at no cost, and there is no limit on hops.",
}

var sprayAndWait = model.Carrier{
	Name:     "spray-and-wait",
	Help:     "store and carry: hand out a few copies, whose holders wait for the destination",
	Source:   "Spyropoulos, Psounis and Raghavendra, Spray and Wait, 2005.",
	Settings: []model.Setting{sprayCopies, sprayMode},
	New: func(n dtn.Network, v model.Values) dtn.Router {
		return routers.Spray{Copies: int32(sprayCopies.Get(v)), Binary: sprayMode.Get(v) == "binary"}.Router(n)
	},
}

var (
	sprayCopies = model.Count("copies", "6", 1, 1_000_000_000, "let a message have at most N copies")
	sprayMode   = model.Option[string]{
		Name: "spray", Placeholder: "binary|source", Default: "binary", Parse: model.OneOf("binary", "source"),
		Help: "have each node hand on half of its copies, or the source one at a time",
	}
)

var prophet = model.Carrier{
	Name:     "prophet",
	Help:     "store and carry: give a copy to a node that is likelier to meet the destination",
	Source:   "Lindgren, Doria and Schelén, Probabilistic Routing in Intermittently Connected Networks, 2003.",
	Limits:   "It is the first PRoPHET, and not that of RFC 6693. Nodes exchange their tables at no cost.",
	Settings: []model.Setting{prophetTimeUnit, prophetBeta, prophetGamma},
	New: func(n dtn.Network, v model.Values) dtn.Router {
		p := routers.Prophet{TimeUnit: prophetTimeUnit.Get(v), Beta: prophetBeta.Get(v), Gamma: prophetGamma.Get(v)}
		return p.Router(n)
	},
}

var (
	prophetTimeUnit = model.Time("prophet-time-unit", "30s", "let predictabilities fall by the factor gamma in each T")
	prophetBeta     = model.Option[float64]{
		Name: "prophet-beta", Placeholder: "P", Default: "0.25", Parse: model.Probability,
		Help: "give the weight P to meeting a node that meets others",
	}
	prophetGamma = model.Option[float64]{
		Name: "prophet-gamma", Placeholder: "P", Default: "0.98", Parse: parseGamma,
		Help: "leave the share P of a predictability after each time unit",
	}
)

func parseGamma(text string) (float64, error) {
	gamma, err := model.Probability(text)
	if err == nil && gamma == 0 {
		err = fmt.Errorf("is %q: it must be above 0, or nodes would forget each meeting at once", text)
	}
	return gamma, err
}

var maxProp = model.Carrier{
	Name: "maxprop", New: withoutSettings(routers.MaxProp),
	Help:   "store and carry: flood, with new messages and likely paths first, and clear what was delivered",
	Source: "Burgess, Gallagher, Jensen and Levine, MaxProp, 2006.",
	Limits: "Nodes exchange their tables and acknowledgements at no cost. It has its own drop policy.",
}

var direct = model.Carrier{
	Name: "direct", New: withoutSettings(routers.Direct),
	Help: "store and carry: the source keeps a message until it meets the destination",
}

var firstContact = model.Carrier{
	Name: "first-contact", New: withoutSettings(routers.FirstContact),
	Help:   "store and carry: hand the only copy to the first node met that has never had it",
	Source: "Jain, Fall and Patra, Routing in a Delay Tolerant Network, 2004.",
}
