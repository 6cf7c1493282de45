package setting

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"manet/internal/spread"
	"manet/internal/suggest"
	"manet/model"
	"manet/plane"
	"manet/sim/load"
)

// list is a kind of table that a scenario can have many of.
type list struct {
	// names has what it may be called, the usual first, and noun what one item is.
	names []string
	noun  string
	keys  load.Columns
	// setting, if set, takes each item as a line.
	setting string
}

func rectangleKeys() []string { return []string{"x", "y", "width", "height"} }

func lists() []list {
	return []list{
		{names: []string{"flows", "flow"}, noun: "flow", keys: load.FlowColumns()},
		{
			names:   []string{"groups", groupSetting},
			noun:    "group",
			keys:    load.Columns{Required: []string{"count"}},
			setting: groupSetting,
		},
		{
			names:   []string{"obstacles", obstacle},
			noun:    "obstacle",
			keys:    load.Columns{Required: rectangleKeys(), Optional: []string{"name"}},
			setting: obstacle,
		},
		{
			names:   []string{"areas", "query-areas", queryArea},
			noun:    "query area",
			keys:    load.Columns{Required: append([]string{"name"}, rectangleKeys()...)},
			setting: queryArea,
		},
	}
}

func listNamed(name string) (list, bool) {
	all := lists()
	i := slices.IndexFunc(all, func(l list) bool { return slices.Contains(l.names, name) })
	return all[max(i, 0)], i >= 0
}

func (l *list) allKeys() []string { return slices.Concat(l.keys.Required, l.keys.Optional) }

// item is one table of a list.
type item struct {
	list
	line  int
	cells map[string]string
}

func (r *scenarioReader) readInlineItems(kind list, array *unstable.Node, line int) {
	for items := array.Children(); items.Next(); {
		if items.Node().Kind != unstable.InlineTable {
			r.faultf(line, "%s must be a list of tables, such as {%s = ...}",
				kind.names[0], strings.Join(kind.keys.Required, " = ..., "))
			break
		}
		r.beginItem(kind, line)
		for keys := items.Node().Children(); keys.Next(); {
			_, r.item.line = r.key(keys.Node())
			r.readItemKey(keys.Node())
		}
	}
	r.endItem()
}

func (r *scenarioReader) beginItem(kind list, line int) {
	r.endItem()
	r.item = &item{kind, line, map[string]string{}}
	r.inVary = false
}

func (r *scenarioReader) readItemKey(e *unstable.Node) {
	name, line := r.key(e)
	_, isSetting := r.settings[name]
	switch _, twice := r.item.cells[name]; {
	case twice:
		r.faultf(line, "the %s already has %s", r.item.noun, name)
	case r.item.setting == groupSetting && (!isSetting || r.settings[name].perGroup):
		r.readGroupKey(e, name, line)
	case slices.Contains(r.item.allKeys(), name):
		r.item.cells[name] = r.text(e.Value(), name, line)
	case isSetting:
		r.faultf(line, "%s is not a key of the %s: settings go above the first [[%s]]", name, r.item.noun, r.item.names[0])
	default:
		r.faultf(line, "the %s has no key %q%s", r.item.noun, name, suggest.Nearest(name, "", r.item.allKeys()))
	}
}

func (r *scenarioReader) endItem() {
	it := r.item
	before := len(r.faults)
	r.item = nil
	if it == nil {
		return
	}
	for _, name := range it.keys.Required {
		if it.cells[name] == "" {
			r.faultf(it.line, "the %s has no %s: each needs %s", it.noun, name, strings.Join(it.keys.Required, ", "))
		}
	}
	switch {
	case it.setting == "":
		r.flows = append(r.flows, load.NewRow(it.line, it.cells))
	case len(r.faults) > before:
	case it.setting == groupSetting:
		r.addLine(it, formatGroup(it.cells))
	default:
		r.addRectangle(it)
	}
}

func (r *scenarioReader) readGroupKey(e *unstable.Node, name string, line int) {
	text := r.text(e.Value(), name, line)
	if r.settings[name].reads {
		text = beside(filepath.Dir(r.path), text)
	}
	r.item.cells[name] = text
	if err := r.catalogue.checkGroupKey(name, text); err != nil {
		r.faultf(line, "%w", err)
	}
}

// addLine adds an item to its setting, as if the flag had been given once more.
func (r *scenarioReader) addLine(it *item, text string) {
	r.values[it.setting] = strings.TrimPrefix(r.values[it.setting]+"\n"+text, "\n")
	r.lines[it.setting] = cmp.Or(r.lines[it.setting], it.line)
}

func (r *scenarioReader) addRectangle(it *item) {
	text := strings.Join([]string{it.cells["x"], it.cells["y"], it.cells["width"], it.cells["height"]}, ",")
	if _, err := model.Rectangle(text); err != nil {
		r.faultf(it.line, "the %s %w", it.noun, err)
	}
	if name := it.cells["name"]; it.setting == queryArea {
		text = strings.Join(strings.Fields(name), " ") + "=" + text
	}
	r.rectangles++
	if r.rectangles > maxRectangles {
		r.faultf(it.line, "there are more than the limit of %d obstacles and %d query areas",
			plane.MaxObstacles, spread.MaxAreas)
	}
	r.addLine(it, text)
}

const maxRectangles = plane.MaxObstacles + spread.MaxAreas
