package one

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"

	"manet/internal/importer"
)

// section is some keys of a scenario, under a comment.
type section struct{ comment, keys string }

func sections() []section {
	return []section{
		{"", "duration warm-up seed runs"},
		{"The router, and the links and buffers that it has.",
			"routing copies spray prophet-time-unit prophet-beta prophet-gamma send-order delete-delivered " +
				"range bitrate buffer"},
		{"A minute less than msgTtl, as The ONE expires messages that much early.", "ttl"},
		{"The messages. The ONE never draws the upper bound of a range, so these end 1 below its own.",
			"random-messages bytes message-from message-to flow-start flow-stop"},
		{"The messages, as The ONE's events.", "flows"},
		{"The contacts, in place of movement.", "contacts"},
		{"The movement.",
			"movement movement-format nodes mobility area place map routes trips first-stop speed pause start head-start"},
	}
}

func keysInOrder() (keys []string) {
	for _, s := range sections() {
		keys = append(keys, strings.Fields(s.keys)...)
	}
	return keys
}

func (e *experiment) writeScenarios(source string, plans []*plan) {
	var names []string
	for i, s := range studies(plans) {
		names = append(names, e.keep(importer.Scenario, ".toml", strconv.Itoa(i), func() []byte {
			return e.scenario(source, s)
		}))
	}
	if len(names) > 1 {
		e.notef("The runs differ in their groups or maps, which one study cannot vary, so there are %d scenarios, "+
			"from %s to %s.", len(names), names[0], names[len(names)-1])
	}
}

func (e *experiment) scenario(source string, s study) []byte {
	text := fmt.Appendf(nil, "# Imported from The ONE's %s\n", plain(source))
	axes := s.axes()
	for i, section := range sections() {
		lines := assignments(s.top, strings.Fields(section.keys))
		if lines != "" && section.comment != "" {
			lines = "\n# " + section.comment + "\n" + lines
		}
		if i == 0 && axes == nil {
			lines += assignment("cases", e.keep("cases", ".csv", fmt.Sprint(s.varied, s.points), s.cases))
		}
		text = append(text, lines...)
	}
	if len(axes) > 0 {
		text = append(text, "\n# From the run arrays.\n[vary]\n"...)
	}
	for i, values := range axes {
		text = append(text, assignment(s.varied[i], strings.Join(values, "\n"))...)
	}
	first := 0
	for _, g := range s.groups {
		count, _ := strconv.Atoi(g["count"])
		nodes := fmt.Sprintf("nodes %d to %d", first, first+count-1)
		if count == 1 {
			nodes = fmt.Sprintf("node %d", first)
		}
		keys := append([]string{"name", "count"}, keysInOrder()...)
		text = fmt.Appendf(text, "\n[[groups]] # %s\n%s", nodes, assignments(g, keys))
		first += count
	}
	return text
}

func (s *study) cases() []byte {
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(append([][]string{s.varied}, s.points...)) // a buffer never fails
	return text.Bytes()
}

func assignments(t table, keys []string) (lines string) {
	for _, key := range keys {
		if t[key] != "" {
			lines += assignment(key, t[key])
		}
	}
	return lines
}

// assignment returns a line of TOML. A value of several lines is a list.
func assignment(key, value string) string {
	items := strings.Split(value, "\n")
	for i, item := range items {
		if n, err := strconv.Atoi(item); err != nil || strconv.Itoa(n) != item || key == "name" {
			items[i] = strconv.Quote(item)
		}
	}
	if len(items) > 1 {
		return key + " = [" + strings.Join(items, ", ") + "]\n"
	}
	return key + " = " + items[0] + "\n"
}
