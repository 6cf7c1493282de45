package setting

import (
	"bytes"
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"manet/units"

	"github.com/pelletier/go-toml/v2"
)

// WriteScenario writes every setting that has an effect, defaults too, as a
// scenario file. Its paths are absolute, since there is no knowing where it will be kept.
func (c *Config) WriteScenario(w io.Writer) error {
	var out bytes.Buffer
	heading := ""
	for _, s := range Grouped(c.settings()) {
		text := c.given[s.Name]
		if s.byModel == nil || !c.IsStudy() { // in a study, each point has its own default
			text = cmp.Or(text, s.defaultIn(c))
		}
		if text == "" || s.flagOnly || s.hasTables() || s.Name == "cases" && c.Files.Cases == "" || !c.uses(&s) {
			continue
		}
		if s.Name == "seed" {
			text = strconv.FormatUint(c.Scenario.Seed, 10)
		}
		if s.Group != heading {
			heading = s.Group
			out.WriteString("\n# " + heading + "\n")
		}
		if err := s.write(&out, text); err != nil {
			return err
		}
	}
	err := cmp.Or(c.writeVaried(&out), c.writeGroups(&out), c.writeRectangles(&out), c.WriteInlineFlows(&out))
	if err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}

// hasTables reports whether a scenario has the setting in tables of its own, and not as a key.
func (s *Setting) hasTables() bool {
	_, isList := listNamed(s.Name)
	return s.Repeats && (isList || s.Name == "vary")
}

// write writes a value of the setting as a key: a list if it was given many times, and with absolute paths.
func (s *Setting) write(w io.Writer, text string) (err error) {
	lines := strings.Split(text, "\n")
	for i := 0; s.reads && i < len(lines); i++ {
		if lines[i], err = filepath.Abs(lines[i]); err != nil {
			return err
		}
	}
	if len(lines) == 1 {
		return writeKey(w, s.Name, lines[0])
	}
	return toml.NewEncoder(w).Encode(map[string]any{s.Name: lines})
}

func (c *Config) writeGroups(out *bytes.Buffer) error {
	for i := 0; i < len(c.members) && !c.FromFiles(); i++ {
		own := c.members[i].own
		out.WriteString("\n[[groups]]\n")
		for _, s := range append([]Setting{{Name: "name"}, {Name: "count"}}, c.Catalogue.Of(Run)...) {
			if !own.Has(s.Name) {
				continue
			}
			if err := s.write(out, own[s.Name]); err != nil {
				return err
			}
		}
	}
	return nil
}

// Grouped puts the settings of each group together, where the first of them is.
func Grouped(settings []Setting) []Setting {
	first := func(s Setting) int {
		return slices.IndexFunc(settings, func(other Setting) bool { return other.Group == s.Group })
	}
	return slices.SortedStableFunc(slices.Values(settings), func(a, b Setting) int { return first(a) - first(b) })
}

// uses reports whether a setting's one value has an effect.
func (c *Config) uses(s *Setting) bool {
	if c.IsStudy() && s.role == deciding {
		return c.used[s.Name] && !c.varies(s.Name)
	}
	return s.whyNoEffect(c) == ""
}

func (c *Config) writeVaried(out *bytes.Buffer) error {
	if len(c.Study.varied) > 0 {
		out.WriteString("\n[vary]\n")
	}
	for _, v := range c.Study.varied {
		values := slices.Clone(v.values)
		for i := 0; v.reads && i < len(values); i++ {
			var err error
			if values[i], err = filepath.Abs(beside(v.dir, values[i])); err != nil {
				return err
			}
		}
		if err := toml.NewEncoder(out).Encode(map[string]any{v.Name: values}); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) writeRectangles(out *bytes.Buffer) error {
	for _, s := range c.settings() {
		kind, isList := listNamed(s.Name)
		if !isList || kind.setting == "" || s.Name == groupSetting || !c.uses(&s) {
			continue
		}
		for line := range strings.Lines(c.given[s.Name]) {
			out.WriteString("\n[[" + kind.names[0] + "]]\n")
			i := strings.LastIndex(line, "=")
			values := append([]string{line[:max(i, 0)]}, strings.Split(line[i+1:], ",")...)
			for k, key := range append([]string{"name"}, rectangleKeys()...) {
				if err := writeKey(out, key, strings.TrimSpace(values[k])); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// WriteInlineFlows writes the flows of the scenario file, if they are the ones to run.
func (c *Config) WriteInlineFlows(out *bytes.Buffer) error {
	flows, _ := listNamed("flows")
	for _, row := range c.inline.flows {
		out.WriteString("\n[[flows]]\n")
		for _, name := range flows.allKeys() {
			if err := writeKey(out, name, row.Text(name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func writeKey(w io.Writer, name, text string) error {
	var value any = text
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		value = n
	} else if text == "true" || text == "false" {
		value = text == "true"
	} else if text == "" {
		return nil
	}
	return toml.NewEncoder(w).Encode(map[string]any{name: value})
}

// Given is a setting as the user gave it. Unit is set if the value is a bare number of something.
type Given struct{ Name, Text, Unit string }

// Given returns the settings that the user gave and that decide the run, and the main ones even at their defaults.
func (c *Config) Given() []Given {
	values := Values{}
	for _, s := range c.settings() {
		if slices.Contains([]string{Mobility, Routing, Medium, "range"}, s.Name) && c.uses(&s) {
			values[s.Name] = cmp.Or(c.given[s.Name], s.defaultIn(c))
		} else if c.uses(&s) {
			values[s.Name] = c.given[s.Name]
		}
	}
	return describe(c.settings(), values)
}

// Describe returns those of some values that decide a run of the command of that name.
func (c *Catalogue) Describe(command string, values Values) []Given {
	return describe(c.Of(map[string]Command{"classic": Classic, "run": Run, "spread": Spread}[command]), values)
}

func describe(settings []Setting, values Values) (list []Given) {
	for _, s := range Grouped(settings) {
		if text := values[s.Name]; text != "" && !s.hasTables() && s.role == deciding {
			given := Given{Name: s.Name, Text: strings.ReplaceAll(text, "\n", ", ")}
			if _, bare := units.Decimal(text); bare && s.unit != s.Name {
				given.Unit = s.unit
			}
			list = append(list, given)
		}
	}
	return list
}

// Without returns a command line with some flags left out.
func (c *Catalogue) Without(arguments []string, names ...string) (rest []string) {
	settings := c.Of(Any)
	for i := 0; i < len(arguments); i++ {
		name, _, hasValue := strings.Cut(strings.TrimLeft(arguments[i], "-"), "=")
		takesValue := func(s Setting) bool { return s.Name == name && s.Placeholder != "" }
		if !strings.HasPrefix(arguments[i], "-") || !slices.Contains(names, name) {
			rest = append(rest, arguments[i])
		} else if !hasValue && slices.ContainsFunc(settings, takesValue) {
			i++
		}
	}
	return rest
}
