package sim

import (
	"slices"

	"manet/figure"
	"manet/stats"
)

// The metrics of the messages that are no beacons, in a network that has both. Beacons are
// often a hundred times as many, and would hide in the totals how well routing does.
var (
	RoutedDelivered = figure.Metric{
		Name: "routed_delivered", Unit: figure.Packets,
		Help: "the messages that were delivered, beacons apart",
	}
	RoutedDeliveryRatio = figure.Metric{
		Name: "routed_delivery_ratio", Unit: "of those sent, beacons apart", Headline: true,
		Help: "the share of the messages that were delivered, beacons apart",
	}
	RoutedMeanDelay = figure.Metric{
		Name: "routed_mean_delay", Unit: "s", Headline: true,
		Help: "the mean delay of the delivered messages, beacons apart",
	}
	RoutedMeanHops = figure.Metric{
		Name: "routed_mean_hops", Unit: figure.Hops,
		Help: "the mean hops of the delivered messages, beacons apart",
	}
)

// HasBeacons reports whether any flow goes to all.
func (n *Network) HasBeacons() bool {
	return slices.ContainsFunc(n.Flows, func(f NetworkFlow) bool { return f.To == All })
}

// HasRoutedTraffic reports whether any flow, listed or random, goes to one node.
func (n *Network) HasRoutedTraffic() bool {
	return n.RandomFlows.Flows > 0 || n.RandomMessages.Gap.High > 0 ||
		slices.ContainsFunc(n.Flows, func(f NetworkFlow) bool { return f.To != All })
}

// RoutedMetrics returns the metrics of routed messages if the network has beacons too, or else nil.
func (n *Network) RoutedMetrics() []figure.Metric {
	if !n.HasBeacons() || !n.HasRoutedTraffic() {
		return nil
	}
	return []figure.Metric{RoutedDelivered, RoutedDeliveryRatio, RoutedMeanDelay, RoutedMeanHops}
}

func (n *networkRun) routedFigures() []figure.Figure {
	if n.scenario.Network.RoutedMetrics() == nil {
		return nil
	}
	var delays stats.Delays
	var sent, hops int64
	for f := range n.madeFlows {
		if f.destination != All {
			delays.Merge(&f.delays)
			sent, hops = sent+f.sent, hops+f.network.hops
		}
	}
	delivered := float64(delays.Count())
	return []figure.Figure{
		{Metric: RoutedDelivered, Value: delivered},
		{Metric: RoutedDeliveryRatio, Value: delivered / float64(sent)},
		{Metric: RoutedMeanDelay, Value: delays.Mean() / TicksPerSecond},
		{Metric: RoutedMeanHops, Value: float64(hops) / delivered},
	}
}
