// Package models lists the models that manet comes with.
package models

import (
	"slices"

	"manet/model"
	"manet/router/aodv"
	"manet/router/dsdv"
	"manet/router/dsr"
	"manet/router/flood"
	"manet/router/gpsr"
	"manet/router/olsr"
	"manet/sim"
	"manet/traffic/tcp"
)

// All returns the built-in models. The first of each kind is the default.
func All() []model.Model {
	return slices.Concat([]model.Model{
		dsr.Model,
		aodv.Model,
		dsdv.Model,
		olsr.Model,
		gpsr.Model,
		flood.Model,
		shortest,
		given,

		csma,
		ideal,
		contact,

		cbr,
		jittered,
		poisson,
		onOff,
		tcp.Model,
	}, mobilities(), carriers())
}

var shortest = model.FreeRouting{
	Name: "shortest", New: sim.Shortest,
	Help:   "the route of fewest hops at that moment, at no cost",
	Limits: "A packet keeps the route that it started with, and is dropped if there is none.",
}

var given = model.FreeRouting{
	Name: "given", New: sim.Given,
	Help: "each flow's own route, which every flow must then have",
}
