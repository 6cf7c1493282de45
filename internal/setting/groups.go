package setting

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"manet/internal/suggest"
	"manet/model"
	"manet/plane"
	"manet/sim"
)

// A group is a set of nodes with some settings of its own. Its configuration is the run's, with those over it.

const (
	groupSetting = "group"
	maxGroups    = 1000
)

// membership is what makes a configuration that of a group.
type membership struct {
	name   string
	number int // from 1
	own    Values
}

func groupDeclaration() Setting {
	return Setting{
		Name: groupSetting, Placeholder: "SETTINGS", Repeats: true, noEffect: withMovementFiles,
		Help: `add a group of nodes with SETTINGS of its own, as in "count=3 mobility=static queue=10"`,
		apply: func(c *Config, text string) error {
			c.members = nil
			for line := range strings.SplitSeq(text, "\n") {
				own, err := c.parseGroup(line)
				if err != nil {
					return err
				}
				c.members = append(c.members, membership{own["name"], len(c.members) + 1, own})
			}
			if len(c.members) > maxGroups {
				return fmt.Errorf("is given %d times: the limit is %d", len(c.members), maxGroups)
			}
			return nil
		},
	}
}

// groupKeys returns what a group may have.
func (c *Catalogue) groupKeys() []string {
	keys := []string{"name", "count"}
	for _, s := range c.Of(Run) {
		if s.perGroup {
			keys = append(keys, s.Name)
		}
	}
	return keys
}

// parseGroup reads words of the form key=value, which are quoted as in a shell.
func (c *Config) parseGroup(line string) (Values, error) {
	words, err := shellquote.Split(line)
	if err != nil {
		return nil, fmt.Errorf("is %q, in which a quote is not closed", line)
	}
	own := Values{}
	for _, word := range words {
		key, text, _ := strings.Cut(word, "=")
		key = flagName(key)
		if own.Has(key) {
			text = own[key] + "\n" + text
		}
		own[key] = text
		if err := c.Catalogue.checkGroupKey(key, text); err != nil {
			return nil, fmt.Errorf("is %q: %w", line, err)
		}
	}
	if !own.Has("count") {
		return nil, fmt.Errorf("is %q, which needs a count, as in count=10", line)
	}
	return own, nil
}

// checkGroupKey reports what is wrong with one setting of a group. text has a line for each time that it was given.
func (c *Catalogue) checkGroupKey(key, text string) (err error) {
	settings := c.Of(Run)
	i := slices.IndexFunc(settings, func(s Setting) bool { return s.Name == key && s.perGroup })
	switch {
	case i < 0 && key != "name" && key != "count":
		return fmt.Errorf("a group has no key %q%s", key, suggest.Nearest(key, "", c.groupKeys()))
	case strings.Contains(text, "\n") && (i < 0 || !settings[i].Repeats):
		err = errors.New("comes twice")
	case key == "count":
		_, err = model.Whole(1, plane.MaxNodes)(text)
	case i >= 0:
		err = settings[i].apply(c.newConfig(Run, nil), text)
	}
	if err != nil {
		return fmt.Errorf("%s %w", key, err)
	}
	return nil
}

// formatGroup is the reverse of parseGroup.
func formatGroup(own Values) string {
	var words []string
	for _, key := range slices.Sorted(maps.Keys(own)) {
		for text := range strings.SplitSeq(own[key], "\n") {
			words = append(words, key+"="+text)
		}
	}
	return shellquote.Join(words...)
}

// makeGroups gives a configuration those of its groups. Their values have all been checked.
func (r *resolver) makeGroups(c *Config) {
	for _, m := range c.members {
		m.own = m.variedBy(c.given)
		values := maps.Clone(c.given)
		delete(values, groupSetting)
		maps.Copy(values, m.own)
		values["nodes"] = m.own["count"]
		g, _ := r.apply(values, changes{})
		g.membership = m
		c.groups = append(c.groups, g)
	}
}

// Groups returns the configuration of each group or, if there are none, just this one.
func (c *Config) Groups() []*Config {
	if c.groups == nil || c.FromFiles() {
		return []*Config{c}
	}
	return c.groups
}

// Where names a group at the start of a message. It is empty for a configuration that is no group's.
func (c *Config) Where() string {
	switch m := c.membership; {
	case m.name != "":
		return fmt.Sprintf("the group %q: ", m.name)
	case m.number > 0:
		return fmt.Sprintf("group %d: ", m.number)
	}
	return ""
}

// whyNoGroupUses says why a setting that is not a group's own has no effect on any.
func (c *Config) whyNoGroupUses(s *Setting) string {
	why := "as every group has its own"
	for _, g := range c.groups {
		if !g.membership.own.Has(s.Name) {
			if why = s.whyNoEffect(g); why == "" {
				break
			}
		}
	}
	return why
}

// asGroup returns what the engine must know of a group. What is no different from the whole is left out.
func (c *Config) asGroup(whole *Config) sim.Group {
	g := sim.Group{Name: c.membership.name, Nodes: c.ground.Nodes, Queue: c.Scenario.Queue}
	if c.Scenario.Range != whole.Scenario.Range && withContacts(c) == "" {
		g.Range = c.Scenario.Range
	}
	if own := c.Scenario.Network.Bitrate; c.membership.own.Has("bitrate") && own != whole.Scenario.Network.Bitrate {
		g.Bitrate = own
	}
	if c.carries() {
		g.Buffer = c.carrier.Buffer
	}
	return g
}

// AllNodes returns how many nodes were asked for, in all groups.
func (c *Config) AllNodes() (nodes int) {
	for _, g := range c.Groups() {
		nodes += g.ground.Nodes
	}
	return nodes
}

// refuseInGroups returns an error for each setting of a group that has no effect.
// As at the top of a scenario, a flag may put one out of use.
func (r *resolver) refuseInGroups(c *Config) (faults []error) {
	refuse := refuseInto(&faults)
	for i, g := range c.groups {
		for _, s := range r.settings {
			why := s.whyNoEffect(g)
			if !g.membership.own.Has(s.Name) || why == "" {
				continue
			}
			byFlag := !r.flags.Has(groupSetting) && i < len(r.alone.groups) && s.whyNoEffect(r.alone.groups[i]) == ""
			refuse(!byFlag, "%s%s has no effect %s", g.Where(), s.Name, why)
		}
	}
	return faults
}

func (c *Config) completeGroups(refuse refuser) {
	for _, g := range c.groups {
		c.Scenario.Network.Groups = append(c.Scenario.Network.Groups, g.asGroup(c))
	}
	refuse(c.AllNodes() > plane.MaxNodes, "the groups have %d nodes: the limit is %d", c.AllNodes(), plane.MaxNodes)
	refuse(c.command&(Spread|Peer) != 0 && c.GroupsDifferInRange(),
		"a spread has one range, so its groups cannot differ in that")
}

// GroupsDifferInRange reports whether any has another than the whole.
func (c *Config) GroupsDifferInRange() bool {
	return slices.ContainsFunc(c.Scenario.Network.Groups, func(g sim.Group) bool { return g.Range != 0 })
}
