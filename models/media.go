package models

import (
	"math"

	"manet/mac"
	"manet/model"
	"manet/sim"
)

var csma = model.Medium{
	Name:     "csma",
	Help:     "802.11 on one shared channel",
	Source:   "The distributed coordination function of IEEE 802.11, with the choices of ns-2.",
	Limits:   "There is no fragmentation or rate control. The help of run has the topics radio and energy.",
	Settings: []model.Setting{carrierSense, arp, rtsThreshold},
	Metrics:  []model.Metric{mac.Collisions},
	New: func(v model.Values) mac.Model {
		return mac.DCF{CarrierSense: carrierSense.Get(v), NoARP: !arp.Get(v), RTSThreshold: rtsThreshold.Get(v)}
	},
}

var carrierSense = model.Option[float64]{
	Name: "carrier-sense", Placeholder: "R", Unit: model.Metres, Parse: model.Distance,
	Help: "let a transmission keep the channel busy out to R; on a disk, by default 2.2 times the range",
}

var arp = model.Switch("arp", "on", "have a node ask for a neighbour's address before its first packet there")

var rtsThreshold = model.Option[int64]{
	Name: "rts-threshold", Placeholder: "BYTES", Default: "0", Unit: model.Bytes,
	Parse: model.WholeOr[int64](0, sim.MaxBytes, "never", math.MaxInt64),
	Help:  `send an RTS before a unicast frame of more than BYTES, with its headers, or "never"`,
}

var ideal = model.Medium{
	Name: "ideal",
	Help: "a hop takes its bytes over the bit rate, and disturbs no other",
}

var contact = model.Descriptor[sim.ContactMedium]{
	Name:   "contact",
	Help:   "for routers that store and carry: a node makes one transfer at a time, and a broken contact aborts it",
	Source: "The rules of The ONE, with no time step.",
	Limits: "Transfers do not disturb each other, and one that is aborted starts afresh.",
}
