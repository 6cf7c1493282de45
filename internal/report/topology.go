package report

import (
	"slices"
	"strconv"

	"manet/internal/setting"
	"manet/plane"
	"manet/sim"
)

func topologyFigures() []figure[plane.Topology] {
	type topology = plane.Topology
	return []figure[topology]{
		{"link_changes", func(t *topology) float64 { return float64(t.LinksMade + t.LinksBroken) }},
		{"links_made", func(t *topology) float64 { return float64(t.LinksMade) }},
		{"links_broken", func(t *topology) float64 { return float64(t.LinksBroken) }},
		{"mean_degree", func(t *topology) float64 { return t.MeanDegree }},
		{"link_lifetime", func(t *topology) float64 { return t.LinkLifetime }},
		{"connected_fraction", func(t *topology) float64 { return t.Connected }},
		{"mean_shortest_hops", func(t *topology) float64 { return t.MeanHops }},
	}
}

// Topology prints a survey of the scenario's movement.
func (r *Report) Topology(t *plane.Topology, partial bool) error {
	sc, at := r.scenario, sim.Seconds(r.options.At)
	extent := []figure[plane.Topology]{
		{"range", func(*plane.Topology) float64 { return sc.Range }},
		{"duration", func(t *plane.Topology) float64 { return t.Seconds }},
	}
	switch {
	case r.options.Format == setting.JSON:
		r.beginJSON(partial)
		for _, f := range slices.Concat(extent, topologyFigures()) {
			r.printf("  %q: %s,\n", f.key, appendNumber(nil, f.value(t), "null"))
		}
		r.printf(`  "at": %s`, appendNumber(nil, at, "null"))
		writeList(r, "nodes", nodeFigures()[:3], r.places(at))
		r.printf("\n}\n")
	case r.options.Format == setting.CSV && r.options.Places:
		writeRows(r, partial, nodeFigures()[:3], r.places(at))
	case r.options.Format == setting.CSV:
		writeRows(r, partial, slices.Concat(extent, topologyFigures()), []plane.Topology{*t})
	default:
		r.printf("Nodes: %d   Range: %s m   Duration: %s s   Seed: %d\n\n", len(sc.Network.Movement.IDs()), exact(sc.Range), exact(t.Seconds), sc.Seed)
		if partial {
			r.printf("PARTIAL RESULT: the survey was stopped.\n")
		}
		r.printf("Link changes:       %d (%d made, %d broken)\n", t.LinksMade+t.LinksBroken, t.LinksMade, t.LinksBroken)
		r.printf("Mean degree:        %s\nLink lifetime:      %s s\n", rounded(t.MeanDegree), rounded(t.LinkLifetime))
		r.printf("Pairs connected:    %s\nMean shortest hops: %s\n", percent(t.Connected), rounded(t.MeanHops))
		if r.options.Places {
			writeRecords(r, "Places at "+exact(at)+" s, in metres", []string{"Node", "x", "y"}, r.places(at),
				func(n *sim.NodeResult) []string {
					return []string{strconv.Itoa(n.ID), rounded(n.Place.X), rounded(n.Place.Y)}
				})
		}
	}
	return r.flush()
}

func (r *Report) places(t float64) (nodes []sim.NodeResult) {
	movement := r.scenario.Network.Movement
	p := plane.New(movement, r.scenario.Seed)
	for i, id := range movement.IDs() {
		nodes = append(nodes, sim.NodeResult{ID: int(id), Place: p.At(int32(i), t)})
	}
	return nodes
}
