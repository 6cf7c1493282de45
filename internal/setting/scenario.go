package setting

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"manet/internal/suggest"
	"manet/sim/load"
)

// MaxScenarioBytes bounds a scenario file. Many flows belong in a flows file.
const MaxScenarioBytes = 4 << 20

// ScenarioFile is what a scenario file says. The zero value says nothing.
type ScenarioFile struct {
	path   string
	values Values
	lines  map[string]int
	flows  []load.Row
}

func (f *ScenarioFile) fault(name string, err error) error {
	return load.Fault{File: f.path, Line: f.lines[name], Err: fmt.Errorf("%s %w", name, err)}
}

// checkCommand refuses what the file has for another command.
func (f *ScenarioFile) checkCommand(settings, ofRun []Setting) error {
	var faults load.Faults
	for name, line := range f.lines {
		if _, _, ofGroup := cutGroup(name); ofGroup {
			name = groupSetting // it is a varied setting of one
		}
		named := func(s Setting) bool { return s.Name == name }
		command := "spread"
		if slices.ContainsFunc(ofRun, named) {
			command = "run"
		}
		if !slices.ContainsFunc(settings, named) {
			err := fmt.Errorf("%s has no effect here: it is for manet %s", usualName(name), command)
			faults = append(faults, load.Fault{File: f.path, Line: line, Err: err})
		}
	}
	slices.SortFunc(faults, func(a, b load.Fault) int {
		return cmp.Or(a.Line-b.Line, strings.Compare(a.Error(), b.Error()))
	})
	return load.Join(faults)
}

func usualName(setting string) string {
	if kind, isList := listNamed(setting); isList {
		return "[[" + kind.names[0] + "]]"
	}
	return setting
}

// scenarioReader goes through the expressions of a file, since a decoded one has no line numbers.
type scenarioReader struct {
	ScenarioFile
	parser     unstable.Parser
	lineEnds   []int
	catalogue  *Catalogue
	declared   []Setting
	settings   map[string]Setting
	faults     load.Faults
	item       *item // the table of a list that is being read
	rectangles int
	inVary     bool // the table being read is [vary]
}

// ReadScenario reads a TOML file whose keys are the names of flags. Paths in it
// are relative to its own. The error is [load.Faults].
func (c *Catalogue) ReadScenario(in io.Reader, path string) (ScenarioFile, error) {
	r := scenarioReader{
		ScenarioFile: ScenarioFile{path: path, values: Values{}, lines: map[string]int{}},
		settings:     map[string]Setting{},
		catalogue:    c,
	}
	text, err := io.ReadAll(io.LimitReader(load.Decode(in), MaxScenarioBytes+1))
	if len(text) > MaxScenarioBytes {
		err = fmt.Errorf("the scenario is larger than the limit of %d MiB: put its flows in a CSV file", MaxScenarioBytes>>20)
	}
	if err != nil {
		return ScenarioFile{}, load.Faults{{File: path, Err: err}}
	}
	if err := load.CheckText(text, path); err != nil {
		return ScenarioFile{}, load.Join(err)
	}
	r.declared = c.Of(Run | Topology | Spread)
	for _, s := range r.declared {
		r.settings[s.Name] = s
	}
	for i, c := range text {
		if c == '\n' {
			r.lineEnds = append(r.lineEnds, i)
		}
	}
	for r.parser.Reset(text); len(r.faults) <= load.MaxFaults && r.parser.NextExpression(); {
		r.read(r.parser.Expression())
	}
	if r.parser.Error() != nil {
		return ScenarioFile{}, load.Faults{syntaxFault(text, path)}
	}
	r.endItem()
	if len(r.flows) > 0 && r.values.Has("flows") {
		r.faultf(r.lines["flows"], "flows names a file, but the scenario also lists flows: keep one")
	} else if len(r.flows) > 0 {
		r.lines["flows"] = r.flows[0].Line
	}
	if len(r.faults) > 0 {
		return ScenarioFile{}, r.faults
	}
	return r.ScenarioFile, nil
}

func syntaxFault(text []byte, path string) load.Fault {
	err := toml.Unmarshal(text, new(map[string]any))
	const advice = `text and values with a unit go in quotes: range = "250m", movement = 'C:\moves.ns2'`
	fault := load.Fault{File: path, Err: fmt.Errorf("%w (%s)", err, advice)}
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		fault.Line, _ = decodeErr.Position()
	}
	lines := strings.Split(string(text), "\n")
	if line := lines[min(max(fault.Line-1, 0), len(lines)-1)]; strings.ContainsAny(line, "“”‘’„") {
		fault.Err = errors.New(`the quotes are curly, as a word processor makes them: use plain ones, "`)
	} else if comma, _ := regexp.MatchString(`=\s*\d+,\d`, line); comma {
		fault.Err = errors.New(`a number has a comma: write a decimal as 1.4, and a range as "1..4"`)
	}
	return fault
}

func (r *scenarioReader) faultf(line int, format string, args ...any) {
	r.faults = append(r.faults, load.Fault{File: r.path, Line: line, Err: fmt.Errorf(format, args...)})
}

// key returns a key as the name of a flag, and its line.
func (r *scenarioReader) key(node *unstable.Node) (name string, line int) {
	var parts []string
	for keys := node.Key(); keys.Next(); {
		parts = append(parts, string(keys.Node().Data))
		line, _ = slices.BinarySearch(r.lineEnds, int(keys.Node().Raw.Offset))
	}
	return flagName(strings.Join(parts, ".")), line + 1
}

func (r *scenarioReader) read(e *unstable.Node) {
	name, line := r.key(e)
	kind, isList := listNamed(name)
	switch s, known := r.settings[name]; {
	case e.Kind == unstable.ArrayTable && isList:
		r.beginItem(kind, line)
	case e.Kind == unstable.Table && isList:
		r.faultf(line, "each %s goes under [[%s]], in double brackets", kind.noun, kind.names[0])
		r.beginItem(kind, line)
	case e.Kind == unstable.Table && name == "vary":
		r.endItem()
		r.inVary = true
	case e.Kind != unstable.KeyValue:
		r.faultf(line, "there is no table %q: "+
			"settings go at the top, varied ones under [vary], and each item under "+
			"[[flows]], [[groups]], [[obstacles]] or [[areas]]", name)
	case r.item != nil:
		r.readItemKey(e)
	case r.inVary || strings.HasPrefix(name, "vary."):
		r.readVaried(e)
	case name == "vary":
		r.readVary(e.Value(), line)
	case isList && e.Value().Kind == unstable.Array:
		r.readInlineItems(kind, e.Value(), line)
	case !known:
		r.faultf(line, "there is no setting %q%s", name, suggest.Nearest(name, "", slices.Sorted(maps.Keys(r.settings))))
	case s.flagOnly:
		r.faultf(line, "%s cannot be in a scenario: give it as the flag --%[1]s", name)
	case r.lines[name] != 0:
		r.faultf(line, "%s is already set on line %d", name, r.lines[name])
	default:
		text := r.text(e.Value(), name, line)
		if s.reads && (name != "cases" || text != noFile) {
			text = beside(filepath.Dir(r.path), text)
		}
		r.values[name], r.lines[name] = text, line
	}
}

// text returns a value as it would be typed after a flag.
func (r *scenarioReader) text(value *unstable.Node, name string, line int) string {
	separator := r.settings[name].separator
	if name == "route" {
		separator = " "
	}
	switch {
	case value.Kind == unstable.String || value.Kind == unstable.Bool:
		return string(value.Data)
	case value.Kind == unstable.Integer || value.Kind == unstable.Float:
		return strings.ReplaceAll(string(value.Data), "_", "")
	case value.Kind == unstable.Array && separator != "":
		var items []string
		for children := value.Children(); children.Next(); {
			items = append(items, r.text(children.Node(), "an item of "+name, line))
		}
		return strings.Join(items, separator)
	default:
		r.faultf(line, "%s must be a number, or text in quotes", name)
		return ""
	}
}

// readVary reads vary as a table, or as one or a list of what the flag takes.
func (r *scenarioReader) readVary(value *unstable.Node, line int) {
	if value.Kind != unstable.InlineTable && value.Kind != unstable.Array {
		r.addVaried(r.text(value, "vary", line), line)
	}
	for children := value.Children(); children.Next(); {
		if value.Kind == unstable.InlineTable {
			r.readVaried(children.Node())
		} else {
			r.addVaried(r.text(children.Node(), "an item of vary", line), line)
		}
	}
}

// readVaried reads a setting's name with a list of values, or with what the flag takes after its "=".
func (r *scenarioReader) readVaried(e *unstable.Node) {
	name, line := r.key(e)
	name = strings.TrimPrefix(name, "vary.")
	if e.Value().Kind != unstable.Array {
		r.addVaried(name+"="+r.text(e.Value(), name, line), line)
		return
	}
	var items []string
	for children := e.Value().Children(); children.Next(); {
		items = append(items, `"`+strings.ReplaceAll(r.text(children.Node(), name, line), `"`, `""`)+`"`)
	}
	r.addVaried(name+"="+strings.Join(items, ","), line)
}

func (r *scenarioReader) addVaried(text string, line int) {
	name, _, _ := strings.Cut(text, "=")
	if first, set := r.lines[flagName(name)]; set {
		r.faultf(line, "%s is already set on line %d", flagName(name), first)
	} else if _, err := parseVariation(text, r.declared); err != nil {
		r.faultf(line, "vary %w", err)
	} else {
		r.values["vary"] += text + "\n"
		r.lines[flagName(name)], r.lines["vary"] = line, cmp.Or(r.lines["vary"], line)
	}
}
