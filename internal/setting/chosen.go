package setting

import (
	"fmt"
	"slices"
	"strings"

	"manet/figure"
	"manet/packet"
	"manet/plane"
	"manet/road"
	"manet/router"
	"manet/sim"
	"manet/traffic"
	"manet/units"
)

// Chosen returns the model of a kind that the user named, or else the default.
func (c *Config) Chosen(kind string) *Model {
	if m := c.Catalogue.Named(strings.ToLower(c.given[kind])); m != nil && m.Kind == kind {
		return m
	}
	return c.Catalogue.Named(c.Catalogue.names(kind)[0])
}

// InUse reports whether a run may make use of a model. Listed flows may each have any pattern.
func (c *Config) InUse(m *Model) bool {
	return slices.ContainsFunc(c.Groups(), func(g *Config) bool { return g.whyUnused(m.Kind, []string{m.Name}) == "" })
}

// whyUnused says why none of some models of a kind is in use.
func (c *Config) whyUnused(kind string, names []string) string {
	chosen := c.Chosen(kind).Name
	switch {
	case kind == Mobility && c.FromFiles():
		return withMovement(c)
	case kind == Pattern && c.hasFlows(), slices.Contains(names, chosen):
		return ""
	}
	return fmt.Sprintf("with --%s %s: it is for --%[1]s %[3]s", kind, chosen, units.Either(names))
}

// MakeMovement makes that of the chosen mobility model. If that goes by a map, it asks for one.
func (c *Config) MakeMovement(readGround func() (road.Ground, error)) (plane.Movement, error) {
	maker, onMap := c.Chosen(Mobility).New.(newMapMobility)
	if !onMap {
		return c.Chosen(Mobility).New.(newMobility)(c.ground, c.given), nil
	}
	ground, err := readGround()
	if err != nil {
		return nil, err
	}
	m := maker(ground, c.given)
	traits := plane.TraitsOf(m)
	traits.Roads = ground.Map.Lines()
	return plane.WithTraits(m, traits), nil
}

// makeModels puts the other chosen models into the network.
func (c *Config) makeModels() {
	network, values := c.Scenario.Network, c.given
	if maker := c.Chosen(Medium).New.(newMedium); maker != nil {
		network.MAC = maker(values)
	}
	switch maker := c.Chosen(Routing).New.(type) {
	case sim.Routing:
		network.Routing = maker
	case newRouting:
		network.Protocol = func(n router.Network) router.Protocol { return maker(n, values) }
	}
	network.RandomFlows.Pattern = sim.Pattern(c.Chosen(Pattern).Name)
	network.Patterns = map[sim.Pattern]traffic.Pattern{}
	for _, m := range c.Catalogue.Models {
		if maker, ok := m.New.(newPattern); ok {
			network.Patterns[sim.Pattern(m.Name)] = func(f traffic.Flow) traffic.Source { return maker(f, values) }
		}
	}
	c.declareFigures()
}

// declareFigures gives the network the metrics and the causes of the models that it uses.
func (c *Config) declareFigures() {
	network := c.Scenario.Network
	network.Metrics, network.Causes = []figure.Metric{}, nil
	if network.Energy.Battery > 0 {
		network.Causes = append(network.Causes, packet.Battery)
	}
	for _, m := range c.Catalogue.Models {
		if len(m.Metrics)+len(m.Causes) == 0 {
			continue
		}
		used := c.InUse(&m)
		for _, metric := range m.Metrics {
			known := slices.ContainsFunc(network.Metrics, func(other figure.Metric) bool { return other.Name == metric.Name })
			if (used || metric.Always) && !known {
				network.Metrics = append(network.Metrics, metric)
			}
		}
		for _, cause := range m.Causes {
			if used && !slices.Contains(append(sim.NetworkCauses(), network.Causes...), cause) {
				network.Causes = append(network.Causes, cause)
			}
		}
	}
}
