package results

import (
	"slices"
	"strconv"

	"manet/figure"
	"manet/internal/report"
	"manet/plane"
	"manet/sim"
)

// roster says what a report has of the nodes of a network beside their numbers.
type roster struct {
	plane.Traits
	ids       []int32
	placeless bool // as in a trace of contacts
	// groups has the name of each node's, by index. It is nil if there are none.
	groups []string
}

func newRoster(network *sim.Network) *roster {
	r := &roster{Traits: plane.TraitsOf(network.Movement), ids: network.Movement.IDs()}
	r.placeless = network.Contacts != nil
	for i, g := range network.Groups {
		if g.Name == "" {
			g.Name = strconv.Itoa(i + 1)
		}
		r.groups = append(r.groups, slices.Repeat([]string{g.Name}, g.Nodes)...)
	}
	return r
}

func (r *roster) of(list []string, id int) string {
	if index, found := slices.BinarySearch(r.ids, int32(id)); found && list != nil {
		return list[index]
	}
	return ""
}

// name returns what the user's file calls a node, or nothing.
func (r *roster) name(id int) string { return r.of(r.Names, id) }

// label returns a node as a table shows it. A nil roster knows only numbers.
func (r *roster) label(id int) string {
	if id == int(sim.All) {
		return "all"
	}
	number := report.Exact(id)
	if r == nil || r.name(id) == "" || r.name(id) == number {
		return number
	}
	return report.Printable(r.name(id)) + " (" + number + ")"
}

func (r *roster) appendPlace(f figures, n *sim.NodeResult) figures {
	f = append(f, figure.New("id", "", n.ID))
	if !r.placeless {
		f = append(f, figure.New("x", figure.Metres, n.Place.X), figure.New("y", figure.Metres, n.Place.Y))
	}
	if r.Heights {
		f = append(f, figure.New("z", figure.Metres, n.Height))
	}
	return f
}

// records returns those of some nodes, with their names and groups if they have any.
func (r *roster) records(nodes []sim.NodeResult, appendNode func(figures, *sim.NodeResult) figures) report.Records {
	records := report.RecordsOf(nodes, appendNode)
	add := func(name string, list []string) {
		if list != nil {
			of := func(i int) string { return r.of(list, nodes[i].ID) }
			records.Texts = append(records.Texts, report.Text{Name: name, Of: of})
		}
	}
	add("name", r.Names)
	add("group", r.groups)
	return records
}

// namesOfEnds returns the columns that name the ends of some flows, if nodes have names.
func (r *roster) namesOfEnds(flows []sim.FlowResult) []report.Text {
	if r.Names == nil {
		return nil
	}
	return []report.Text{
		{Name: "source_name", Of: func(i int) string { return r.name(flows[i].Source) }},
		{Name: "receiver_name", Of: func(i int) string { return r.name(flows[i].Receiver) }},
	}
}

// printNotes prints how the movement's files were read.
func printNotes(out *report.Report, notes []string) {
	for _, note := range notes {
		out.Printf("Movement: %s\n", note)
	}
}

// withNotes adds the same to some JSON.
func withNotes(o report.Object, notes []string) report.Object {
	if len(notes) == 0 {
		return o
	}
	return o.With("movement_notes", notes)
}
