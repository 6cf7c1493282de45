package one

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"manet/sim/load"
)

// setting is a line of a settings file.
type setting struct {
	key, file string
	line      int
	// values has one for each run of an array, or just one.
	values []string
	read   bool
}

func (s *setting) fault(err error) load.Fault {
	return load.Fault{File: s.file, Line: s.line, Err: err}
}

func (e *experiment) inOrder() []*setting {
	return slices.SortedFunc(maps.Values(e.settings), func(a, b *setting) int {
		return cmp.Or(cmp.Compare(a.file, b.file), a.line-b.line)
	})
}

// readProperties reads a file of Java properties, over those that there are.
func readProperties(path string, settings map[string]*setting) error {
	text, err := readText(path)
	if err != nil {
		return load.Faults{{File: path, Err: err}}
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n")
	for i := 0; i < len(lines); i++ {
		line, number := strings.TrimSpace(lines[i]), i+1
		if line == "" || line[0] == '#' || line[0] == '!' {
			continue
		}
		var whole strings.Builder
		for ; continues(line) && i+1 < len(lines); i++ {
			whole.WriteString(line[:len(line)-1])
			line = strings.TrimSpace(lines[i+1])
		}
		key, value := splitProperty(whole.String() + line)
		settings[key] = &setting{key: key, file: path, line: number, values: runValues(value)}
	}
	return nil
}

// continues reports whether a line ends in a backslash that is not itself escaped.
func continues(line string) bool { return (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1 }

// splitProperty cuts a line at its first =, : or space. A backslash is only ever seen in a Windows path.
func splitProperty(line string) (key, value string) {
	end := strings.IndexAny(line, "=: \t")
	if end < 0 {
		return line, ""
	}
	value = strings.TrimSpace(line[end:])
	if strings.HasPrefix(value, "=") || strings.HasPrefix(value, ":") {
		value = strings.TrimSpace(value[1:])
	}
	return line[:end], strings.NewReplacer(`\\`, "/", `\:`, ":", `\ `, " ", `\`, "/").Replace(value)
}

// runValues splits an array such as [1; 2; 3]. A semicolon at its end adds nothing.
func runValues(text string) []string {
	if !strings.HasPrefix(text, "[") || !strings.HasSuffix(text, "]") {
		return []string{text}
	}
	values := strings.Split(strings.TrimRight(text[1:len(text)-1], ";"), ";")
	for i := range values {
		values[i] = strings.TrimSpace(values[i])
	}
	return values
}
