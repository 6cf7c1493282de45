package results

import (
	"fmt"
	"slices"

	"manet/contact"
	"manet/figure"
	"manet/internal/report"
	"manet/internal/setting"
	"manet/plane"
	"manet/radio"
	"manet/sim"
)

// Topology prints a survey of the scenario's movement and, if there is a radio, the chance of a hop by its length.
func Topology(out *report.Report, config *setting.Config, t *contact.Figures, r *radio.Radio, partial bool) error {
	sc, at := &config.Scenario, sim.Seconds(config.Report.At)
	own := plane.Figures(sc.Network.Movement, sc.Seed, t.Seconds)
	times := contactTimes(&t.Times)
	all := slices.Concat(figures{
		figure.New("range", figure.Metres, linkRange(sc)),
		figure.New("duration", figure.Seconds, t.Seconds),
		figure.New("link_changes", "links", t.LinksMade+t.LinksBroken),
		figure.New("links_made", "links", t.LinksMade),
		figure.New("links_broken", "links", t.LinksBroken),
		figure.New("mean_degree", "neighbours", t.MeanDegree),
		figure.New("link_lifetime", figure.Seconds, t.LinkLifetime),
		figure.New("connected_fraction", "of the pairs", t.Connected),
		figure.New("mean_shortest_hops", figure.Hops, t.MeanHops),
	}, times, own)
	roster := newRoster(sc.Network)
	if roster.Absences != nil {
		own = append(own, figure.New("mean_present", "nodes", t.MeanNodes))
		all = append(all, own[len(own)-1])
	}
	nodes := places(sc, at)
	records := roster.records(nodes, roster.appendPlace)

	d := report.Document{Seed: sc.Seed, Partial: partial, JSON: header(sc.Seed, "s", partial), CSV: report.OneRecord(all)}
	for _, f := range all {
		d.JSON = d.JSON.With(f.Name, f.Value)
	}
	if r != nil {
		d.JSON = radioSettings(d.JSON, r).With("hops", report.RecordsOf(hops(r), appendHop))
	}
	d.JSON = withNotes(d.JSON, config.MovementNotes).With("at", at).With("nodes", records)
	if config.Report.Places {
		d.CSV = records
	}
	d.Text = func() {
		out.Printf("Nodes: %d   Range: %s   Duration: %s s   Seed: %d\n",
			len(roster.ids), describeRange(sc), report.Exact(t.Seconds), sc.Seed)
		printRadio(out, r)
		printNotes(out, config.MovementNotes)
		out.Printf("\n")
		if partial {
			out.Printf("PARTIAL RESULT: the survey was stopped.\n")
		}
		out.Printf("Link changes:       %d (%d made, %d broken)\n", t.LinksMade+t.LinksBroken, t.LinksMade, t.LinksBroken)
		out.Printf("Mean degree:        %s\n", report.Rounded(t.MeanDegree))
		out.Printf("Link lifetime:      %s s\n", report.Rounded(t.LinkLifetime))
		out.Printf("Pairs connected:    %s\n", report.Percent(t.Connected))
		out.Printf("Mean shortest hops: %s\n", report.Rounded(t.MeanHops))
		out.Printf("Contacts:           %d\n", t.Contacts)
		out.Printf("Contact time:       mean %s s, median %s s\n",
			report.Rounded(t.MeanContact), report.Rounded(t.MedianContact))
		out.Printf("Inter-contact time: mean %s s, median %s s\n",
			report.Rounded(t.MeanInterContact), report.Rounded(t.MedianInterContact))
		printFigures(out, len("Mean shortest hops:"), own)
		if r != nil {
			header := []string{"Distance (m)", "Mean power (dBm)", "Chance"}
			report.Table(out, "A lone data frame, by the length of its hop", header, hops(r), func(h *hop) []string {
				return []string{fmt.Sprintf("%.1f", h.distance), fmt.Sprintf("%.1f", h.power), report.Percent(h.chance)}
			})
		}
		if config.Report.Places {
			printPlaces(out, roster, nodes, at)
		}
	}
	return out.Print(d)
}

func contactTimes(t *contact.Times) figures {
	return figures{
		figure.New("contacts", figure.Count, t.Contacts),
		figure.New("mean_contact_time", figure.Seconds, t.MeanContact),
		figure.New("median_contact_time", figure.Seconds, t.MedianContact),
		figure.New("mean_inter_contact_time", figure.Seconds, t.MeanInterContact),
		figure.New("median_inter_contact_time", figure.Seconds, t.MedianInterContact),
	}
}

func printPlaces(out *report.Report, roster *roster, nodes []sim.NodeResult, at float64) {
	header := []string{"Node", "x", "y"}
	if roster.Heights {
		header = append(header, "z")
	}
	if len(nodes) == 0 {
		out.Printf("\nNo node is present at %s s.\n", report.Exact(at))
	}
	report.Table(out, "Places at "+report.Exact(at)+" s, in metres", header, nodes, func(n *sim.NodeResult) []string {
		place := []string{report.Rounded(n.Place.X), report.Rounded(n.Place.Y), report.Rounded(n.Height)}
		return append([]string{roster.label(n.ID)}, place...)[:len(header)]
	})
}

// places returns the nodes that are present at a time.
func places(sc *sim.Scenario, t float64) (nodes []sim.NodeResult) {
	p := plane.New(sc.Network.Movement, sc.Seed)
	for i, id := range sc.Network.Movement.IDs() {
		node := sim.NodeResult{ID: int(id)}
		node.Locate(p, int32(i), t)
		if !node.Absent {
			nodes = append(nodes, node)
		}
	}
	return nodes
}
