package one

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

const maxInterfaces = 16

// radio is an interface. In The ONE, two hosts have a link on each that they both have.
type radio struct {
	name        string
	reach, rate float64
}

func byReach(a, b radio) int {
	return cmp.Or(cmp.Compare(a.reach, b.reach), cmp.Compare(a.rate, b.rate))
}

func (g *group) radios() (list []radio) {
	for i := range g.need("nrofInterfaces").count(maxInterfaces) {
		name := g.need("interface" + strconv.Itoa(i+1)).text
		if name == "" {
			continue
		}
		kind, rate := g.in.need(name+".type"), g.in.need(name+".transmitSpeed").number()
		if kind.text != "SimpleBroadcastInterface" {
			kind.lose("a link has one speed at any distance, and no other link disturbs it")
			if speeds := g.in.get(name + ".transmitSpeeds"); speeds.text != "" {
				rate = slices.Max(speeds.numbers())
			}
		}
		list = append(list, radio{name, g.in.need(name + ".transmitRange").number(), 8 * rate})
	}
	if list == nil {
		g.get("nrofInterfaces").lose("every node has an interface")
		return []radio{{rate: 1}}
	}
	return list
}

// readLinks gives each group a range and a bit rate, and reports whether a file's contacts stand in for movement.
func (r *run) readLinks(contacts *eventSource) (replayed bool) {
	radios := make([][]radio, len(r.groups))
	inRange := false
	for i, g := range r.groups {
		radios[i] = g.radios()
		inRange = inRange || slices.MaxFunc(radios[i], byReach).reach > 0
	}
	simulate := r.need("Scenario.simulateConnections")
	simulated := simulate.isTrue() && inRange
	switch {
	case !simulated && contacts != nil:
		r.top["contacts"] = r.keep("contacts", ".txt", contacts.origin, contacts.text)
		for i, g := range r.groups {
			g.own["bitrate"] = withPrefix(radios[i][0].rate, "bps")
			if slices.ContainsFunc(radios[i], func(other radio) bool { return other.rate != radios[i][0].rate }) {
				g.get("nrofInterfaces").lose("every contact of a file has the speed of the first interface")
			}
		}
		return true
	case !simulated:
		simulate.lose("with no range and no CONN events, hosts never meet; here they do when they are within range")
	case contacts != nil:
		contacts.first.lose("contacts come from movement or from a file, so its CONN events are left out")
	}
	if v := r.get("Optimization.simulateConnectionsOnce"); v.isTrue() {
		v.lose("contacts follow the movement to the end")
	}
	r.chooseRadios(radios)
	return false
}

// chooseRadios gives each group the farthest-reaching interface that it shares with any other host. A contact in manet
// has the smaller range and the slower rate of its ends, which must then be the best link that The ONE has for them.
func (r *run) chooseRadios(radios [][]radio) {
	holders := map[string]int{}
	for i, g := range r.groups {
		for _, own := range radios[i] {
			holders[own.name] += g.count
		}
	}
	chosen := make([]radio, len(r.groups))
	for i, g := range r.groups {
		chosen[i] = slices.MaxFunc(radios[i], func(a, b radio) int {
			return cmp.Or(min(holders[a.name], 2)-min(holders[b.name], 2), byReach(a, b))
		})
		const leastRange = 0.001
		g.own["range"], g.own["bitrate"] = decimal(max(chosen[i].reach, leastRange))+"m", withPrefix(chosen[i].rate, "bps")
		for j, other := range r.groups[:i+1] {
			link := radio{reach: min(chosen[i].reach, chosen[j].reach), rate: min(chosen[i].rate, chosen[j].rate)}
			if (i != j || g.count > 1) && !link.standsFor(radios[i], radios[j]) {
				g.get("interface" + strconv.Itoa(len(radios[i]))).lose(fmt.Sprintf(
					"a node has one interface, so hosts of groups %d and %d have one link, of %s m and %s bits a second",
					other.number, g.number, decimal(link.reach), decimal(link.rate)))
				break
			}
		}
	}
}

// standsFor reports whether a link is one that two hosts share, and no other that they share is longer or faster.
func (link radio) standsFor(ours, theirs []radio) (found bool) {
	for _, own := range ours {
		if slices.Contains(theirs, own) {
			if own.reach > link.reach || own.rate > link.rate {
				return false
			}
			found = found || byReach(own, link) == 0
		}
	}
	return found
}
