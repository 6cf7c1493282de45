package ns2

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"unicode"
)

//go:embed defaults.txt
var defaults string

// role is what a variable is to an import. Each is its mark in defaults.txt.
type role byte

const (
	unknown role = 0 // only the script's own
	setting role = '='
	inert   role = '~'
	result  role = '?'
)

// variable is one of a class or of an object. It has a place once the script has set it.
type variable struct {
	text  string
	role  role
	place place
}

type variables map[string]variable

func (v variables) number(name string) float64 { return parse(name, v[name].text) }

func readDefaults() map[string]variables {
	classes := map[string]variables{}
	for line := range strings.Lines(defaults) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		if classes[fields[0]] == nil {
			classes[fields[0]] = variables{}
		}
		for _, field := range fields[1:] {
			mark := strings.IndexAny(field, "=~?")
			classes[fields[0]][field[:mark]] = variable{text: field[mark+1:], role: role(field[mark])}
		}
	}
	return classes
}

// inherit returns the variables of a class, over those of its ancestors.
func inherit(classes map[string]variables, class string) variables {
	all := variables{}
	for i, c := range class + "/" {
		if c == '/' {
			maps.Copy(all, classes[class[:i]])
		}
	}
	return all
}

// isA reports whether a class is another, or descends from it.
func isA(class, ancestor string) bool { return strings.HasPrefix(class+"/", ancestor+"/") }

// isClass reports whether a command looks like a class, which may be one of a patched ns-2.
func (s *script) isClass(name, method string) bool {
	capital := strings.IndexFunc(name, unicode.IsUpper) == 0
	return s.classes[name] != nil || capital && (strings.Contains(name, "/") || name == "AddrParams" || method == "set")
}

func (s *script) callClass(class, method string, args words) reply {
	switch {
	case method == "instance" && class == "Simulator" && s.simulator != nil:
		return value(s.simulator.name)
	case method == "instance" && class == "God":
		return value(s.theGod().name)
	case method == "set" && len(args) == 1:
		return s.get(inherit(s.classes, class), args[0])
	case method == "set" && len(args) == 2:
		if s.classes[class] == nil {
			s.classes[class] = variables{}
		}
		s.classes[class][args[0]] = s.newValue(class, inherit(s.classes, class), args[0], args[1])
		return value(args[1])
	}
	s.lose("%s %s %s", class, method, args.at(0))
	return done()
}

func (s *script) get(v variables, name string) reply {
	switch variable, ok := v[name]; {
	case !ok:
		return failure("can't read %q: no such variable", name)
	case variable.role == result:
		return s.guess("1") // which, unlike 0, a script can divide by
	default:
		return value(variable.text)
	}
}

// newValue returns a variable as the script sets it, and tells of one that ns-2 does not have.
func (s *script) newValue(class string, v variables, name, text string) variable {
	s.record(class, name, text)
	switch role := v[name].role; {
	case role == setting:
		if number, unit := leading(text); unit == "" && number != parse(name, text) || strings.ContainsAny(unit, "*+(") {
			s.note("ns-2 reads %s %s as %s, and so does the import", name, text, decimal(parse(name, text)))
		}
	case role != unknown || s.stock[class] == nil || among(class, "Simulator God Topography") || name == "debug_":
	case among(class, "Agent/AODV Agent/DSDV Agent/DSRAgent"):
		s.lose("%s of %s, which only a patched ns-2 has", name, class)
	default:
		s.note("%s has no variable %s in ns-2.35, so setting it has no effect", class, name)
	}
	return variable{text, v[name].role, s.here}
}

// use says that an object of a class takes part in the run, and which of its settings are imported.
// Any other that the script has changed is lost.
func (s *script) use(class string, v variables, imported string) {
	stock := inherit(s.stock, class)
	for _, name := range slices.Sorted(maps.Keys(v)) {
		if v[name].role == setting && !among(name, imported) && rounded(v.number(name)) != rounded(stock.number(name)) {
			s.loseAt(v[name].place, "%s %s of %s: it has only ns-2's default, %s", name, v[name].text, class, stock[name].text)
		}
	}
}

// instance returns the variables of an object that ns-2 makes by itself, such as a node's MAC.
func (s *script) instance(class, imported string) variables {
	v := inherit(s.classes, class)
	s.use(class, v, imported)
	return v
}
