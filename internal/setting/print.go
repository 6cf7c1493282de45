package setting

import (
	"bytes"
	"cmp"
	"io"
	"path/filepath"
	"strconv"

	"github.com/pelletier/go-toml/v2"
)

// WriteScenario writes every setting that has an effect, defaults too, as a
// scenario file. Its paths are absolute, since there is no knowing where it will be kept.
func (c *Config) WriteScenario(w io.Writer) error {
	var out bytes.Buffer
	heading := ""
	for _, s := range Of(c.command) {
		text := cmp.Or(c.given[s.Name], s.Default)
		if text == "" || s.flagOnly || s.whyIdle(c) != "" {
			continue
		}
		var err error
		if s.Name == "seed" {
			text = strconv.FormatUint(c.Scenario.Seed, 10)
		} else if s.reads {
			text, err = filepath.Abs(text)
		}
		if s.Group != heading {
			heading = s.Group
			out.WriteString("\n# " + heading + "\n")
		}
		if err := cmp.Or(err, writeKey(&out, s.Name, text)); err != nil {
			return err
		}
	}
	for _, row := range c.inline.flows {
		out.WriteString("\n[[flows]]\n")
		for _, name := range flowKeys() {
			if err := writeKey(&out, name, row.Text(name)); err != nil {
				return err
			}
		}
	}
	_, err := out.WriteTo(w)
	return err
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
