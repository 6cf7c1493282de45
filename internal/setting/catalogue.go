package setting

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"manet/dtn"
	"manet/figure"
	"manet/mac"
	"manet/model"
	"manet/plane"
	"manet/road"
	"manet/router"
	"manet/sim"
	"manet/traffic"
	"manet/units"
)

// The kinds of model, each by the setting that chooses it.
const (
	Routing  = "routing"
	Medium   = "mac"
	Mobility = "mobility"
	Pattern  = "pattern"
)

// The makers of the kinds.
type (
	newRouting     = func(router.Network, model.Values) router.Protocol
	newCarrier     = func(dtn.Network, model.Values) dtn.Router
	newMedium      = func(model.Values) mac.Model
	newMobility    = func(plane.Static, model.Values) plane.Movement
	newMapMobility = func(road.Ground, model.Values) plane.Movement
	newPattern     = func(traffic.Flow, model.Values) traffic.Source
)

// Model is a model of a catalogue.
type Model struct {
	model.Descriptor[any]
	Kind string
}

// Catalogue is the models of a program, and so all its settings.
type Catalogue struct {
	Models []Model
	// all is not yet in the units of any command.
	all       []Setting
	byCommand map[Command][]Setting
}

// NewCatalogue checks that some models can go together. The first of each kind is the default.
func NewCatalogue(models []model.Model) (*Catalogue, error) {
	c := &Catalogue{byCommand: map[Command][]Setting{}}
	for _, m := range models {
		if err := c.add(m.Describe()); err != nil {
			return nil, fmt.Errorf("the model %q %w", m.Describe().Name, err)
		}
	}
	for _, kind := range []string{Routing, Medium, Mobility, Pattern} {
		if c.names(kind) == nil {
			return nil, fmt.Errorf("there is no model for --%s: add yours to those of models.All()", kind)
		}
	}
	c.all = slices.Concat(classicDeclarations(), runDeclarations(), c.movementDeclarations(), c.trafficDeclarations(),
		messageDeclarations(), beaconDeclarations(), c.networkDeclarations(), carryDeclarations(),
		radioDeclarations(), energyDeclarations(), linkDeclarations(),
		spreadDeclarations(), studyDeclarations(), peerDeclarations(), federationDeclarations(), connectionDeclarations(),
		importDeclarations())
	for _, m := range c.Models {
		for _, s := range m.Settings {
			if err := c.declare(m, s.Declare()); err != nil {
				return nil, fmt.Errorf("the setting %q of the model %s %w", s.Declare().Name, m.Name, err)
			}
		}
	}
	return c, nil
}

func isFlagName(name string) bool {
	return !strings.Contains(name, "_") && figure.IsName(strings.ReplaceAll(name, "-", "_"))
}

func (c *Catalogue) add(d model.Descriptor[any]) error {
	m := Model{Descriptor: d}
	made := true
	switch maker := d.New.(type) {
	case newRouting:
		m.Kind, made = Routing, maker != nil
	case sim.Routing:
		m.Kind = Routing
	case newCarrier:
		m.Kind, made = Routing, maker != nil
	case newMedium, sim.ContactMedium:
		m.Kind = Medium
	case newMobility:
		m.Kind, made = Mobility, maker != nil
	case newMapMobility:
		m.Kind, made = Mobility, maker != nil
	case newPattern:
		m.Kind, made = Pattern, maker != nil
	}
	switch {
	case m.Kind == "" || !made:
		return errors.New("has no New")
	case !isFlagName(m.Name):
		return errors.New("needs a name of lower-case words, joined by hyphens")
	case c.Named(m.Name) != nil:
		return errors.New("comes twice")
	}
	for _, metric := range m.Metrics {
		if !figure.IsName(metric.Name) {
			return fmt.Errorf("has the metric %q, whose name must be lower-case words joined by _", metric.Name)
		}
	}
	for _, cause := range m.Causes {
		if !figure.IsName(string(cause)) {
			return fmt.Errorf("has the cause %q, which must be lower-case words joined by _", cause)
		}
	}
	for _, kind := range m.Controls {
		if !figure.IsName(kind) {
			return fmt.Errorf("has the control %q, which must be lower-case words joined by _", kind)
		}
		m.Metrics = append(m.Metrics, router.ControlMetric(kind))
	}
	c.Models = append(c.Models, m)
	return nil
}

// homeOf returns the heading and the commands of the settings of a kind of model.
func homeOf(kind string) (group string, in Command) {
	switch kind {
	case Mobility:
		return movementGroup, realUnits
	case Pattern:
		return trafficGroup, Run | Federate
	}
	return networkGroup, Run | Federate
}

// declare makes a model's option a setting, which has an effect when any model that shares it is in use.
func (c *Catalogue) declare(m Model, o model.Option[any]) error {
	group, in := homeOf(m.Kind)
	if i := slices.IndexFunc(c.all, func(s Setting) bool { return s.Name == o.Name }); i >= 0 {
		s := &c.all[i]
		if s.Models == nil || s.Group != group || s.Default != o.Default || s.Help != o.Help || s.unit != o.Unit {
			return errors.New("has the name of another: give it a name of its own, such as with the model's before it")
		}
		s.Models = append(s.Models, m.Name)
		return nil
	}
	if !isFlagName(o.Name) || o.Name == "help" || o.Name == "h" || o.Parse == nil || o.Placeholder == "" {
		return errors.New("needs a name of lower-case words joined by hyphens, a Placeholder and a Parse")
	}
	if o.Default != "" {
		if _, err := o.Parse(units.TrimCount(o.Default, o.Unit)); err != nil {
			return fmt.Errorf("has a default that %w", err)
		}
	}
	place := len(c.all)
	s := Setting{
		Name: o.Name, Placeholder: o.Placeholder, Help: o.Help, Default: o.Default, Repeats: o.Repeats,
		Group: group, Models: []string{m.Name}, Topic: m.Name, in: in, unit: o.Unit, separator: o.Separator,
		perGroup: m.Kind == Mobility,
		apply: func(_ *Config, text string) error {
			_, err := o.Parse(text)
			return err
		},
		noEffect: func(config *Config) string {
			why := config.whyUnused(m.Kind, c.all[place].Models)
			if why == "" && o.NoEffect != nil {
				return o.NoEffect(config.given)
			}
			return why
		},
	}
	if o.Repeats && o.Separator == "" {
		s.separator = "\n"
	}
	if o.Common {
		s.common = in
	}
	c.all = append(c.all, s)
	return nil
}

// Named returns the model of a name, or nil.
func (c *Catalogue) Named(name string) *Model {
	if i := slices.IndexFunc(c.Models, func(m Model) bool { return m.Name == name }); i >= 0 {
		return &c.Models[i]
	}
	return nil
}

func (c *Catalogue) names(kind string) (names []string) {
	for _, m := range c.Models {
		if m.Kind == kind {
			names = append(names, m.Name)
		}
	}
	return names
}

// choice returns the setting that chooses among the models of a kind.
func (c *Catalogue) choice(kind, help string, noEffect func(*Config) string) Setting {
	names := c.names(kind)
	return Setting{
		Name: kind, Placeholder: "MODEL", Default: names[0], Help: help + ": " + units.Either(names), noEffect: noEffect,
		apply: func(_ *Config, text string) error {
			_, err := model.OneOf(names...)(text)
			if err != nil && strings.Contains(text, ",") {
				return fmt.Errorf("%w; to compare several, write --vary %s=%s", err, kind, text)
			}
			return err
		},
	}
}
