package setting

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"manet/internal/suggest"
)

// A study changes a setting of one group by a name such as cars.speed. A group with no name goes by its number.

// cutGroup parts such a name.
func cutGroup(name string) (group, key string, ofGroup bool) {
	i := strings.LastIndex(name, ".")
	return name[:max(i, 0)], name[i+1:], i >= 0
}

// settingOfKey returns the setting that a key of a group stands for, or nil.
func settingOfKey(key string, settings []Setting) *Setting {
	for i, s := range settings {
		if s.Name == key && s.perGroup || s.Name == "nodes" && key == "count" {
			return &settings[i]
		}
	}
	return nil
}

// groupVariable returns a setting that is as one of a group's, under the name that a study gives it.
func groupVariable(group, key string, settings []Setting) (*Setting, error) {
	s := settingOfKey(key, settings)
	if s == nil {
		return nil, fmt.Errorf("%s.%s: a group has no key %q that can be varied", group, key, key)
	}
	renamed := *s
	renamed.Name = group + "." + key
	return &renamed, nil
}

// groupVariables returns those of all the groups.
func (c *Config) groupVariables() (all []Setting) {
	for _, key := range c.Catalogue.groupKeys() {
		for _, m := range c.members {
			if s, err := groupVariable(m.label(), key, c.resolver.settings); err == nil {
				all = append(all, *s)
			}
		}
	}
	return all
}

func (m membership) label() string {
	if m.name == "" {
		return strconv.Itoa(m.number)
	}
	return flagName(m.name)
}

// groupNamed returns the place of a group, or -1.
func (c *Config) groupNamed(name string) int {
	return slices.IndexFunc(c.members, func(m membership) bool { return m.label() == name })
}

// variedBy returns the group's own values, with those that a case gives it.
func (m membership) variedBy(values Values) Values {
	own := maps.Clone(m.own)
	for name, text := range values {
		if group, key, ofGroup := cutGroup(name); ofGroup && group == m.label() {
			own[key] = text
		}
	}
	return own
}

// checkGroupChanges reports what is wrong with the values that a case gives to groups.
func (c *Config) checkGroupChanges(changed changes) (faults []error) {
	for _, name := range slices.Sorted(maps.Keys(changed.values)) {
		group, key, ofGroup := cutGroup(name)
		if !ofGroup {
			continue
		}
		var labels []string
		for _, m := range c.members {
			labels = append(labels, m.label())
		}
		if c.groupNamed(group) < 0 {
			unknown := fmt.Errorf("is of the group %q, and there is no such group%s", group, suggest.Nearest(group, "", labels))
			faults = append(faults, changed.locate[name](unknown))
		} else if err := c.Catalogue.checkGroupKey(key, changed.values[name]); err != nil {
			faults = append(faults, changed.locate[name](fmt.Errorf("has a wrong value: %w", err)))
		}
	}
	return faults
}

// noteGroupChanges records which of those values have an effect in the case.
func (e *expansion) noteGroupChanges(c *Config, changed changes) {
	for name := range changed.values {
		group, key, ofGroup := cutGroup(name)
		if !ofGroup {
			continue
		}
		why := withMovementFiles(c)
		if why == "" && key != "count" {
			why = settingOfKey(key, e.settings).whyNoEffect(c.groups[c.groupNamed(group)])
		}
		if why == "" {
			e.used[name] = true
		} else {
			e.unused[name] = &unusedSetting{why: why, refusal: changed.locate[name](fmt.Errorf("has no effect %s", why))}
		}
	}
}
