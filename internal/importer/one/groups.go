package one

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"manet/plane"
)

const maxGroups = 1000

// group is a group of hosts that has some.
type group struct {
	in            *run
	number, count int
	own           table
}

func (g *group) keys(name string) []string {
	return []string{fmt.Sprintf("Group%d.%s", g.number, name), "Group." + name}
}

func (g *group) get(name string) value  { return g.in.get(g.keys(name)...) }
func (g *group) need(name string) value { return g.in.need(g.keys(name)...) }

func (r *run) readGroups() {
	groups := r.need("Scenario.nrofHostGroups")
	taken := map[string]bool{}
	for i := range groups.count(maxGroups) {
		g := &group{in: r, number: i + 1}
		if g.count = g.need("nrofHosts").count(plane.MaxNodes); g.count == 0 {
			continue
		}
		name := plain(cmp.Or(g.get("groupID").text, "group"))
		if taken[name] {
			name += "-" + strconv.Itoa(g.number)
		}
		taken[name] = true
		buffer := g.get("bufferSize").numberOr(math.MaxInt32)
		g.own = table{"name": name, "count": strconv.Itoa(g.count), "buffer": withPrefix(buffer, "B")}
		g.loseExtras()
		r.groups = append(r.groups, g)
	}
	if r.faults == nil && (r.nodes() == 0 || r.nodes() > plane.MaxNodes) {
		groups.refuse(fmt.Sprintf("the groups must have from 1 to %d hosts in all", plane.MaxNodes))
	}
}

func (r *run) nodes() (n int) {
	for _, g := range r.groups {
		n += g.count
	}
	return n
}

// loseExtras lists what a group has of the parts of The ONE that have no counterpart.
func (g *group) loseExtras() {
	const always = "nodes are always active"
	for _, extra := range []struct{ key, why string }{
		{"nrofApplications", "applications are not simulated"},
		{"initialEnergy", "The ONE's energy model is not simulated"},
		{"mtaPolicy", "nodes accept and send any message"},
		{"activeTimes", always}, {"activePeriods", always}, {"net.activeTimes", always}, {"net.activePeriods", always},
		{"net.scanInterval", "nodes find each other at once"},
	} {
		if v := g.get(extra.key); v.text != "" && v.text != "0" {
			v.lose(extra.why)
		}
	}
}

// shared returns a setting that manet has only for all nodes, as the first group has it.
func (r *run) shared(name string, meaning func(value) string) string {
	first := meaning(r.groups[0].get(name))
	for _, g := range r.groups[1:] {
		if v := g.get(name); meaning(v) != first {
			v.lose("groups cannot differ in this, so all have the first group's")
		}
	}
	return first
}

// groupTables returns the settings of the groups or, if a scenario has no need or no room for groups, moves them up.
func (r *run) groupTables() (tables []table) {
	fromFile := r.top["movement"] != ""
	if !fromFile && len(r.groups) > 1 {
		for _, g := range r.groups {
			tables = append(tables, g.own)
		}
		return tables
	}
	first := r.groups[0]
	for key, text := range first.own {
		if key != "name" && key != "count" {
			r.top[key] = text
		}
	}
	if !fromFile {
		r.top["nodes"] = first.own["count"]
	}
	const why = "with movement from a file, all nodes have the first group's"
	for _, g := range r.groups[1:] {
		if g.own["buffer"] != first.own["buffer"] {
			g.get("bufferSize").lose(why)
		}
		if g.own["range"] != first.own["range"] || g.own["bitrate"] != first.own["bitrate"] {
			g.get("interface1").lose(why + " range and speed")
		}
	}
	return nil
}
