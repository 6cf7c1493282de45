package setting

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"manet/dtn"
	"manet/figure"
	"manet/model"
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
	if m := c.Catalogue.Named(contactMedium); kind == Medium && m != nil && c.carries() {
		return m
	}
	return c.Catalogue.Named(c.Catalogue.names(kind)[0])
}

// sharedMedium returns the maker of the chosen medium, or nil for the ideal one and for contacts.
func (c *Config) sharedMedium() newMedium {
	maker, _ := c.Chosen(Medium).New.(newMedium)
	return maker
}

// InUse reports whether a run may make use of a model. Until listed flows have been read, they may have any pattern.
func (c *Config) InUse(m *Model) bool {
	return slices.ContainsFunc(c.Groups(), func(g *Config) bool { return g.whyUnused(m.Kind, []string{m.Name}) == "" })
}

// whyUnused says why none of some models of a kind is in use.
func (c *Config) whyUnused(kind string, names []string) string {
	chosen := c.Chosen(kind).Name
	switch {
	case kind == Mobility && withMovement(c) != "":
		return withMovement(c)
	case kind == Pattern && c.patterns != nil:
		isListed := func(name string) bool { return c.patterns[sim.Pattern(name)] }
		return because(!slices.ContainsFunc(names, isListed), "as no flow has the pattern "+units.Either(names))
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
	if maker := c.sharedMedium(); maker != nil {
		network.MAC = maker(values)
	}
	switch maker := c.Chosen(Routing).New.(type) {
	case sim.Routing:
		network.Routing = maker
	case newCarrier:
		network.Carrier = &c.carrier
		c.carrier.Router = func(n dtn.Network) dtn.Router { return maker(n, values) }
	case newRouting:
		network.Protocol = func(n router.Network) router.Protocol { return maker(n, values) }
	}
	network.RandomFlows.Pattern = sim.Pattern(c.Chosen(Pattern).Name)
	network.Patterns = map[sim.Pattern]traffic.Pattern{}
	for _, m := range c.Catalogue.Models {
		if maker, ok := m.New.(newPattern); ok {
			network.Patterns[sim.Pattern(m.Name)] = func(f traffic.Flow) traffic.Source {
				return maker(f, overlaid(values, f.Settings()))
			}
		}
	}
	network.CheckSettings = c.checkFlowSettings
}

// overlaid returns some values with others over them.
func overlaid(values, over Values) Values {
	if len(over) == 0 {
		return values
	}
	both := maps.Clone(values)
	maps.Copy(both, over)
	return both
}

// checkFlowSettings reports what is wrong with those that a flow has of its own.
func (c *Config) checkFlowSettings(pattern sim.Pattern, own map[string]string) error {
	declared := c.Catalogue.Named(string(pattern)).Settings
	for _, name := range slices.Sorted(maps.Keys(own)) {
		i := slices.IndexFunc(declared, func(s model.Setting) bool { return s.Declare().Name == name })
		if i < 0 {
			return fmt.Errorf("%s has no effect with the pattern %s", name, pattern)
		}
		if _, err := declared[i].Declare().Parse(own[name]); err != nil {
			return fmt.Errorf("%s %w", name, err)
		}
	}
	return nil
}

// NoteFiles takes in what the network's files have brought. Unless the run is
// one case of many, it refuses a setting of a pattern that no flow has.
func (c *Config) NoteFiles(alone bool) error {
	if c.hasFlows() {
		c.patterns = map[sim.Pattern]bool{}
		for _, f := range c.Scenario.Network.Flows {
			c.patterns[cmp.Or(f.Pattern, sim.CBR)] = true
		}
	}
	c.declareFigures()
	for _, s := range c.settings() {
		if alone && s.Group == trafficGroup && s.Models != nil && c.given.Has(s.Name) && c.hasFlows() {
			if why := s.whyNoEffect(c); why != "" {
				return fmt.Errorf("%s has no effect, %s", s.Name, why)
			}
		}
	}
	return nil
}

// declareFigures gives the network the metrics and the causes of the models that it uses.
func (c *Config) declareFigures() {
	network := c.Scenario.Network
	network.Metrics, network.Causes = []figure.Metric{}, nil
	if network.Energy.Battery > 0 {
		network.Causes = append(network.Causes, packet.Battery)
	}
	if plane.TraitsOf(network.Movement).Absences != nil {
		network.Causes = append(network.Causes, packet.Absent)
	}
	if network.Carrier != nil {
		network.Causes = append(network.Causes, sim.CarrierCauses()...)
		for _, f := range new(dtn.Figures).List() {
			network.Metrics = append(network.Metrics, f.Metric)
		}
	}
	if c.Scenario.Bands() != nil {
		network.Causes = append(network.Causes, packet.Unheard)
		network.Metrics = slices.Concat(network.Metrics, []figure.Metric{sim.BeaconReception}, network.RoutedMetrics())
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
