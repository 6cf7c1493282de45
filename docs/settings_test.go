//go:build unix

package docs

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"manet/internal/setting"
	"manet/models"
)

var update = flag.Bool("update", false, "write the tables of settings afresh")

// A comment such as <!-- settings run: range queue --> is followed by a table of those, made from their declarations.
// A name may also be that of a model, with a * after it, for all its settings. Every flag must be in some table.
func TestTheTablesOfSettingsAreUpToDate(t *testing.T) {
	catalogue, err := setting.NewCatalogue(models.All())
	must(t, err)
	pages, err := filepath.Glob("*.md")
	must(t, err)
	marker := regexp.MustCompile(`<!-- settings (\w+): (.*) -->\n(?:\n\| flag \|.*\n(?:\|.*\n)+)?`)
	listed := map[string]bool{}
	for _, page := range pages {
		old, err := os.ReadFile(page)
		must(t, err)
		made := marker.ReplaceAllStringFunc(string(old), func(found string) string {
			parts := marker.FindStringSubmatch(found)
			comment, _, _ := strings.Cut(found, "\n")
			rows := choose(t, catalogue.Of(commands()[parts[1]]), strings.Fields(parts[2]))
			for _, s := range rows {
				listed[identity(s)] = true
			}
			return comment + "\n\n" + table(rows)
		})
		if *update {
			must(t, os.WriteFile(page, []byte(made), 0o666))
		} else if made != string(old) {
			t.Errorf("%s has a table of settings that is out of date: run go test ./docs -run Settings -update", page)
		}
	}
	for name, command := range commands() {
		for _, s := range catalogue.Of(command) {
			if !s.Positional && !listed[identity(s)] {
				t.Errorf("no table has --%s of the command %s: add it to a comment on its page", s.Name, name)
			}
		}
	}
}

// identity tells apart settings that share a name, but not the wordings of one setting in ticks and in seconds.
func identity(s setting.Setting) string {
	return fmt.Sprint(s.Name, s.Group, strings.Fields(s.Help)[:2])
}

func commands() map[string]setting.Command {
	return map[string]setting.Command{
		"classic": setting.Classic, "generate": setting.Generate, "check": setting.Check, "run": setting.Run,
		"topology": setting.Topology, "spread": setting.Spread, "import": setting.Import, "show": setting.Show,
		"peer": setting.Peer, "rti": setting.RTI, "federate": setting.Federate,
		"merge": setting.Merge, "pause": setting.Control,
	}
}

func choose(t *testing.T, settings []setting.Setting, names []string) (chosen []setting.Setting) {
	for _, name := range names {
		before := len(chosen)
		for _, s := range settings {
			if model, all := strings.CutSuffix(name, "*"); s.Name == name || all && slices.Contains(s.Models, model) {
				chosen = append(chosen, s)
			}
		}
		if len(chosen) == before {
			t.Errorf("there is no setting %s", name)
		}
	}
	return chosen
}

func table(settings []setting.Setting) string {
	text := "| flag | what it does | default |\n| --- | --- | --- |\n"
	cell := strings.NewReplacer("|", `\|`, "<", "&lt;").Replace
	for _, s := range settings {
		help := strings.ToUpper(s.Help[:1]) + s.Help[1:] + "."
		text += fmt.Sprintf("| `%s` | %s | %s |\n", cell(strings.TrimSpace(s.Label()+" "+s.Placeholder)), cell(help), s.Default)
	}
	return text
}
