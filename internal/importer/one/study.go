package one

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"manet/plane"
)

// hoist moves to the top what groups share in all runs. Only there can a study vary it.
func hoist(plans []*plan) {
	// A group that lacks one of these has no use for it. Any other key at the top would change how that group moves.
	harmless := strings.Fields("mobility area map speed pause start head-start range bitrate buffer")
	for _, key := range append(harmless, "trips", "routes", "first-stop", "place") {
		byGroup := make([]string, len(plans[0].groups)) // its values in all runs
		for g := range byGroup {
			var values []string
			for _, p := range plans {
				values = append(values, p.groups[g][key])
			}
			if len(slices.Compact(slices.Clone(values))) == 1 {
				values = values[:1]
			}
			byGroup[g] = strings.Join(values, ";")
		}
		model := commonest(byGroup, plans[0].groups)
		if model < 0 || !slices.Contains(harmless, key) && len(slices.Compact(slices.Clone(byGroup))) > 1 {
			continue
		}
		for _, p := range plans {
			p.top[key] = p.groups[model][key]
			for g, own := range p.groups {
				if byGroup[g] == byGroup[model] {
					delete(own, key)
				}
			}
		}
	}
}

// commonest returns the group whose values should be the default: any that vary, or else those of the most nodes.
// It is -1 if none vary and no two groups share any.
func commonest(byGroup []string, groups []table) int {
	sharers, nodes := map[string]int{}, map[string]int{}
	for g, values := range byGroup {
		count, _ := strconv.Atoi(groups[g]["count"])
		sharers[values]++
		nodes[values] += count
	}
	best, most := -1, 0
	for g, values := range byGroup {
		weight := nodes[values]
		if strings.Contains(values, ";") {
			weight += plane.MaxNodes
		} else if values == "" || sharers[values] == 1 {
			continue
		}
		if weight > most {
			best, most = g, weight
		}
	}
	return best
}

// partition puts together the plans that have the same signature, in order.
func partition(plans []*plan, signature func(*plan) string) (parts [][]*plan) {
	places := map[string]int{}
	for _, p := range plans {
		key := signature(p)
		if _, known := places[key]; !known {
			places[key] = len(parts)
			parts = append(parts, nil)
		}
		parts[places[key]] = append(parts[places[key]], p)
	}
	return parts
}

// studies parts the runs into sets that differ only in what one study can vary.
func studies(plans []*plan) (all []study) {
	for _, alike := range partition(plans, func(p *plan) string { return strconv.Itoa(len(p.groups)) }) {
		hoist(alike)
		fixed := func(p *plan) string { return fmt.Sprint(p.groups, p.top["map"], p.top["place"]) }
		for _, runs := range partition(alike, fixed) {
			all = append(all, newStudy(runs))
		}
	}
	return all
}

// study is one scenario.
type study struct {
	// plan has what all its points share.
	plan
	// varied is the names of the other settings, and points has their values.
	varied []string
	points [][]string
}

func newStudy(runs []*plan) study {
	shareRouterSettings(runs)
	s := study{plan: plan{top: table{}, groups: runs[0].groups}}
	for _, key := range keysInOrder() {
		if slices.ContainsFunc(runs, func(p *plan) bool { return p.top[key] != runs[0].top[key] }) {
			s.varied = append(s.varied, key)
		} else {
			s.top[key] = runs[0].top[key]
		}
	}
	values := func(p *plan) (row []string) {
		for _, key := range s.varied {
			row = append(row, p.top[key])
		}
		return row
	}
	seeds := 1
	for _, point := range partition(runs, func(p *plan) string { return strings.Join(values(p), "\n") }) {
		s.points = append(s.points, values(point[0]))
		seeds = max(seeds, len(partition(point, func(p *plan) string { return p.seed })))
	}
	if seed, err := strconv.ParseUint(runs[0].seed, 10, 32); err == nil {
		s.top["seed"] = strconv.FormatUint(seed, 10)
	}
	if seeds > 1 {
		s.top["runs"] = strconv.Itoa(seeds)
	}
	return s
}

// shareRouterSettings gives all runs what only one router's have, if that is the same in all of those.
// A study leaves a setting out where it has no effect.
func shareRouterSettings(runs []*plan) {
	for _, key := range strings.Fields("copies spray prophet-time-unit prophet-beta prophet-gamma") {
		values := map[string]bool{}
		for _, p := range runs {
			values[p.top[key]] = true
		}
		if delete(values, ""); len(values) == 1 {
			for _, p := range runs {
				p.top[key] = slices.Collect(maps.Keys(values))[0]
			}
		}
	}
}

// axes returns the values of each varied setting, if the points are all their combinations, and nil otherwise.
func (s *study) axes() [][]string {
	axes, combinations := make([][]string, len(s.varied)), 1
	for i := range axes {
		for _, point := range s.points {
			if point[i] == "" || strings.Contains(point[i], "..") { // which not every setting can be varied with
				return nil
			}
			if !slices.Contains(axes[i], point[i]) {
				axes[i] = append(axes[i], point[i])
			}
		}
		if combinations *= len(axes[i]); combinations > len(s.points) {
			return nil
		}
	}
	return axes
}
