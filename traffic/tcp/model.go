package tcp

import (
	"slices"
	"strings"
	"time"

	"manet/model"
	"manet/sim"
	"manet/traffic"
)

// Model describes TCP.
var Model = model.Traffic{
	Name:     string(sim.TCP),
	Help:     "a bulk transfer, which sends as fast as its window lets it",
	Source:   "RFC 5681, RFC 6582, RFC 3042 and RFC 6298, counted in whole segments as ns-2's one-way agents do.",
	Limits:   "There is no handshake, no selective acknowledgement, and no data the other way.",
	Settings: []model.Setting{variant, window, delayedAck, minRTO},
	Metrics:  []model.Metric{traffic.Goodput, traffic.Retransmissions, traffic.RoundTripTime, traffic.Fairness},
	New:      func(f traffic.Flow, v model.Values) traffic.Source { return OptionsOf(v).Pattern(f) },
}

// Variant is a way to recover from a loss that duplicate acknowledgements reveal.
type Variant uint8

// The variants.
const (
	// NewReno stays in fast recovery until all that was outstanding has arrived.
	NewReno Variant = iota
	// Reno leaves fast recovery at the first new acknowledgement.
	Reno
	// Tahoe starts slowly again.
	Tahoe
)

// Options are TCP's settings. The zero value has the defaults.
type Options struct {
	Variant Variant
	// Window is the most segments that may be unacknowledged.
	Window int
	// DelayedAck, if above 0, is how long the receiver may wait for a second segment to acknowledge.
	DelayedAck int64
	// MinRTO is the least time before a segment is taken for lost.
	MinRTO int64
}

// OptionsOf returns the options that a user gave for the settings of [Model].
func OptionsOf(v model.Values) Options {
	return Options{variant.Get(v), window.Get(v), delayedAck.Get(v), minRTO.Get(v)}
}

// Pattern makes the connection of a flow, for sim.Network.Patterns.
func (o Options) Pattern(f traffic.Flow) traffic.Source {
	for _, err := range []error{window.Complete(&o.Window), minRTO.Complete(&o.MinRTO)} {
		if err != nil {
			f.Fail(err)
		}
	}
	flow := f.(traffic.Connection)
	return connection{newSender(flow, o), newReceiver(flow, o.DelayedAck)}
}

var variant = model.Option[Variant]{
	Name: "tcp", Placeholder: "VARIANT", Default: "newreno", Help: "recover from losses as tahoe, reno or newreno does",
	Parse: func(text string) (Variant, error) {
		names := []string{NewReno: "newreno", Reno: "reno", Tahoe: "tahoe"}
		name, err := model.OneOf(names...)(text)
		return Variant(slices.Index(names, name)), err
	},
}

var window = model.Count("tcp-window", "20", 1, 1_000_000, "let at most N segments be unacknowledged")

var minRTO = model.Timer("tcp-min-rto", "200ms", time.Millisecond,
	"wait at least T for an acknowledgement; the default is ns-2's, and RFC 6298 advises 1s")

var delayedAck = model.Option[int64]{
	Name: "tcp-delayed-ack", Placeholder: "T", Default: "off", Unit: model.Seconds,
	Help: "acknowledge every second segment, or after T; off acknowledges each at once",
	Parse: func(text string) (int64, error) {
		if strings.EqualFold(text, "off") {
			return 0, nil
		}
		return model.Time("", "", "").Parse(text)
	},
}
