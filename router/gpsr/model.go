package gpsr

import (
	"cmp"
	"errors"
	"time"

	"manet/model"
	"manet/packet"
	"manet/router"
)

// Model describes GPSR. A variation of it names it in Extends.
var Model = model.Routing{
	Name:   "gpsr",
	Help:   "Greedy Perimeter Stateless Routing, by the positions of nodes",
	Source: "Karp and Kung, MobiCom 2000.",
	Limits: "The source is told where the destination is, at no cost, and positions are exact. " +
		"Perimeter mode is sure to find a way only among still nodes that hear all others within range.",
	Settings:    []model.Setting{beaconInterval, neighbourTimeout, implicitBeacons, subgraph, hopLimit},
	Metrics:     []model.Metric{greedyHops, perimeterHops, perimeterEntries, faceChanges},
	Controls:    []string{beaconKind},
	Causes:      []packet.Cause{router.HopLimit},
	NeedsPlaces: true,
	New:         func(n router.Network, v model.Values) router.Protocol { return OptionsOf(v).Protocol(n) },
}

var (
	greedyHops = model.Metric{
		Name: "greedy_hops", Unit: model.Packets,
		Help: "hops that data packets made in greedy mode",
	}
	perimeterHops = model.Metric{
		Name: "perimeter_hops", Unit: model.Packets,
		Help: "hops that data packets made in perimeter mode",
	}
	perimeterEntries = model.Metric{
		Name: "perimeter_entries", Unit: model.Packets,
		Help: "the times that a packet met a void and entered perimeter mode",
	}
	faceChanges = model.Metric{
		Name: "face_changes", Unit: model.Packets,
		Help: "the times that a packet in perimeter mode moved on to the next face",
	}
)

// Options are GPSR's settings. A field that is zero has its default. Times are in nanoseconds.
type Options struct {
	// BeaconInterval is the mean time between a node's beacons, the paper's B.
	BeaconInterval int64
	// NeighbourTimeout is how long a silent neighbour is kept, the paper's T.
	NeighbourTimeout int64
	// NoImplicitBeacons stops nodes from overhearing data packets, and from putting off a beacon for having sent one.
	NoImplicitBeacons bool
	// Subgraph is the planar graph of perimeter mode.
	Subgraph Subgraph
	// HopLimit is the most hops that a packet makes.
	HopLimit int
}

// OptionsOf returns the options that a user gave for the settings of [Model].
func OptionsOf(v model.Values) Options {
	return Options{
		BeaconInterval:    beaconInterval.Get(v),
		NeighbourTimeout:  neighbourTimeout.Get(v),
		NoImplicitBeacons: !implicitBeacons.Get(v),
		Subgraph:          Subgraph(subgraph.Get(v)),
		HopLimit:          hopLimit.Get(v),
	}
}

// Protocol is [New] for sim.Network.Protocol.
func (o Options) Protocol(n router.Network) router.Protocol { return unchanged{New(n, o)} }

// complete gives each field that is zero its default, and checks the others.
func (o *Options) complete() error {
	err := errors.Join(
		beaconInterval.Complete(&o.BeaconInterval),
		neighbourTimeout.Complete(&o.NeighbourTimeout),
		subgraph.Complete((*string)(&o.Subgraph)),
		hopLimit.Complete(&o.HopLimit),
	)
	o.NeighbourTimeout = cmp.Or(o.NeighbourTimeout, o.BeaconInterval*9/2)
	return err
}

var (
	beaconInterval   = model.Timer("gpsr-beacon-interval", "1.5s", 10*time.Millisecond, "send a beacon every T on average")
	neighbourTimeout = model.Time("gpsr-neighbour-timeout", "",
		"forget a neighbour that has been silent for T, by default 4.5 beacon intervals")
	implicitBeacons = model.Switch("gpsr-implicit-beacons", "on",
		"let a data packet stand for a beacon, to all who overhear it")
	subgraph = model.Option[string]{
		Name: "gpsr-subgraph", Placeholder: "NAME", Default: string(RelativeNeighbourhood),
		Parse: model.OneOf(string(RelativeNeighbourhood), string(Gabriel)),
		Help:  "go round voids on the relative neighbourhood graph (rng) or the Gabriel graph (gabriel)",
	}
	hopLimit = model.Count("gpsr-hop-limit", "255", 1, 65_535, "drop a packet that has not arrived after N hops")
)
