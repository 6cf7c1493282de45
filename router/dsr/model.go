package dsr

import (
	"slices"
	"strings"

	"manet/model"
	"manet/router"
)

// Model describes DSR. A variation of it names it in Extends.
var Model = model.Routing{
	Name:   "dsr",
	Help:   "Dynamic Source Routing",
	Source: "RFC 4728, with the choices of ns-2 where that leaves any.",
	Limits: "The medium reports broken links, so there are no acknowledgements. Links work both ways, " +
		"cached routes never time out, and there is no expanding-ring search.",
	Settings: []model.Setting{without},
	Metrics: []model.Metric{
		router.Discoveries, router.RouteRequests, router.RouteReplies, router.RouteErrors, salvaged,
	},
	Controls: []string{Request.String(), Reply.String(), Error.String()},
	New:      func(n router.Network, v model.Values) router.Protocol { return OptionsOf(v).Protocol(n) },
}

var salvaged = model.Metric{
	Name: "salvaged", Unit: model.Packets, Always: true,
	Help: "the times that a packet whose route broke was given another",
}

// Options are DSR's settings. The zero value has the defaults.
type Options struct {
	// Without is the optimisations that it leaves out.
	Without Optimisation
	// RouteCost, if set, takes the place of a route's length in choosing among routes: a node takes the cheapest,
	// and never one whose cost is infinite. A route starts with the node that chooses. Do not keep the slice.
	RouteCost func(route []int32) float64
}

// OptionsOf returns the options that a user gave for the settings of [Model].
func OptionsOf(v model.Values) Options { return Options{Without: without.Get(v)} }

// Protocol is [New] for sim.Network.Protocol.
func (o Options) Protocol(n router.Network) router.Protocol { return unchanged{New(n, o)} }

// Optimisation is a set of the parts of DSR that it can do without.
type Optimisation uint8

// The optimisations.
const (
	// NeighboursFirst asks only the neighbours before flooding a request.
	NeighboursFirst Optimisation = 1 << iota
	// CacheReplies lets any node that knows a route answer a request.
	CacheReplies
	// Salvaging sends a packet on by another route when its own breaks.
	Salvaging
	// Overhearing learns routes and broken links from packets for other nodes.
	Overhearing
	// Shortening tells a source when a node overhears a packet that it would get later.
	Shortening
	// ErrorSpreading has a source's next request carry the broken link that it was told of.
	ErrorSpreading
	// FlowState leaves the route out of most packets of a steady flow, so nobody learns it from them.
	FlowState
)

// optimisationNames has the name of each bit of an Optimisation.
const optimisationNames = "neighbours-first, cache-replies, salvaging, overhearing, " +
	"shortening, error-spreading, flow-state"

var without = model.Option[Optimisation]{
	Name: "dsr-without", Placeholder: "LIST", Separator: ",", Parse: parseOptimisations,
	Help: "switch off a LIST of DSR's optimisations, or all or none of them: " + optimisationNames,
}

func parseOptimisations(text string) (off Optimisation, err error) {
	names := strings.Split(optimisationNames, ", ")
	choice := model.OneOf(append(names, "all", "none")...)
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || c == ' ' }) {
		switch name, err := choice(word); {
		case err != nil:
			return 0, err
		case name == "all":
			off = 1<<len(names) - 1
		case name != "none":
			off |= 1 << slices.Index(names, name)
		}
	}
	return off, nil
}
