// Package model describes the parts of a network that can be swapped: its routing, its medium, its mobility and
// its traffic. A descriptor says what a model is called, what can be set, what it counts and how to make it.
// From that alone come its flags, scenario keys, help and refusals, and its figures in every report and study.
package model

import (
	"slices"

	"manet/figure"
	"manet/mac"
	"manet/packet"
	"manet/plane"
	"manet/road"
	"manet/router"
	"manet/sim"
	"manet/traffic"
)

// Descriptor describes one model. Use it by the name of its kind, such as [Routing].
type Descriptor[Maker any] struct {
	// Name is what a user chooses it by: lower-case words, joined by hyphens.
	Name string
	// Help says in a line what it is. Source names its specification, and Limits what of that is left out.
	Help, Source, Limits string
	// Extends, if set, is the model that this one varies. Its settings, metrics, causes and controls are this one's too.
	Extends Model
	// Models may share a setting or a metric, if they declare it alike.
	Settings []Setting
	Metrics  []Metric
	// Causes are a protocol's own reasons for dropping packets.
	Causes []packet.Cause
	// Controls are the kinds of a protocol's own packets, whose transmissions are counted apart.
	Controls []string
	// NeedsPlaces marks a protocol that asks where nodes are, and so cannot run on a trace of contacts.
	NeedsPlaces bool
	// New is called for every run, and runs may go on at once, so it must keep no state outside what it returns.
	New Maker
}

// The kinds of model.
type (
	// Routing decides where a packet goes next. It is chosen with --routing.
	Routing = Descriptor[func(router.Network, Values) router.Protocol]
	// FreeRouting is a routing with no protocol, whose routes cost nothing.
	FreeRouting = Descriptor[sim.Routing]
	// Medium decides who transmits when. It is chosen with --mac, and is the ideal one if New is nil.
	Medium = Descriptor[func(Values) mac.Model]
	// Mobility decides where nodes are, given their number and area. It is chosen with --mobility.
	// A movement with Metrics is a [plane.Measurer].
	Mobility = Descriptor[func(plane.Static, Values) plane.Movement]
	// MapMobility is a mobility whose nodes keep to the roads of --map, and which needs no area.
	MapMobility = Descriptor[func(road.Ground, Values) plane.Movement]
	// Traffic decides when a flow makes its messages. It is chosen with --pattern, or by a flow's own pattern.
	Traffic = Descriptor[func(traffic.Flow, Values) traffic.Source]
)

// Model is a descriptor of any kind.
type Model interface{ Describe() Descriptor[any] }

// Describe implements [Model].
func (d Descriptor[Maker]) Describe() Descriptor[any] {
	var base Descriptor[any]
	if d.Extends != nil {
		base = d.Extends.Describe()
	}
	return Descriptor[any]{
		Name: d.Name, Help: d.Help, Source: d.Source, Limits: d.Limits, New: d.New,
		NeedsPlaces: base.NeedsPlaces || d.NeedsPlaces,
		Settings:    slices.Concat(base.Settings, d.Settings),
		Metrics:     slices.Concat(base.Metrics, d.Metrics),
		Causes:      slices.Concat(base.Causes, d.Causes),
		Controls:    slices.Concat(base.Controls, d.Controls),
	}
}

// Metric is something that a model measures. Its name is lower-case words, joined by underscores.
type Metric = figure.Metric

// Some usual units of a metric.
const (
	Packets = figure.Packets
	Bytes   = figure.Bytes
	Seconds = figure.Seconds
	Metres  = figure.Metres
)
