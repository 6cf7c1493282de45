package one

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"manet/sim/load"
)

const maxQueues = 1000

// eventFile has the lines of a file of external events that manet can read.
type eventFile struct{ messages, contacts []byte }

// eventSource is lines of one kind, from any number of files and generators.
type eventSource struct {
	first  value // the setting that it starts with
	origin string
	parts  []func() []byte
}

func (s *eventSource) add(from value, origin string, part func() []byte) *eventSource {
	if s == nil {
		s = &eventSource{first: from}
	}
	s.origin, s.parts = s.origin+origin+"\n", append(s.parts, part)
	return s
}

func (s *eventSource) text() (all []byte) {
	for _, part := range s.parts {
		all = append(all, part()...)
	}
	return all
}

// readEvents sets the traffic, and returns the contacts that any files have.
func (r *run) readEvents(end float64) (contacts *eventSource) {
	var messages *eventSource
	var generators []generator
	for i := range r.need("Events.nrof").count(maxQueues) {
		queue := "Events" + strconv.Itoa(i+1) + "."
		if file := r.get(queue + "filePath"); file.text != "" {
			path := file.path()
			events := r.eventFile(path)
			if events.messages != nil {
				messages = messages.add(file, path, func() []byte { return events.messages })
			}
			if events.contacts != nil {
				contacts = contacts.add(file, path, func() []byte { return events.contacts })
			}
		} else if class := r.get(queue + "class"); class.text == "MessageEventGenerator" {
			generators = append(generators, r.readGenerator(queue, end))
		} else if class.text != "" {
			class.lose("only MessageEventGenerator has a counterpart, so these events are left out")
		}
	}
	if messages == nil && len(generators) == 1 {
		generators[0].describe(r.top, r.nodes(), end)
		return contacts
	}
	for _, g := range generators {
		messages = messages.add(value{}, fmt.Sprint(g), g.draw)
		r.notef("A scenario has only one source of random messages, so those of the generators have been drawn " +
			"into a file. As in The ONE, they are the same for every seed.")
	}
	if messages == nil {
		r.notef("There are no messages, so give the scenario some, or look at its contacts with manet topology.")
	} else if r.faults == nil {
		r.top["flows"] = r.keep("messages", ".txt", messages.origin, messages.text)
	}
	return contacts
}

func (r *run) eventFile(path string) *eventFile {
	if r.events[path] != nil {
		return r.events[path]
	}
	f := &eventFile{}
	r.events[path] = f
	var lost []string // so that each kind is listed at its first line only
	lose := func(line int, why string) {
		if !slices.Contains(lost, why) {
			lost = append(lost, why)
			r.lost = append(r.lost, load.Fault{File: path, Line: line, Err: errors.New(why)})
		}
	}
	const createWords = 6
	rows(r.read(path), func(line int, words []string) bool {
		switch action := words[min(1, len(words)-1)]; {
		case action == "CONN" && len(words) >= 5:
			f.contacts = append(f.contacts, strings.Join(words[:min(len(words), 6)], " ")+"\n"...)
		case action == "C" && len(words) >= createWords:
			if len(words) > createWords && words[createWords] != "0" {
				lose(line, "messages ask for responses, and none is sent")
			}
			f.messages = append(f.messages, strings.Join(words[:createWords], " ")+"\n"...)
		case slices.Contains([]string{"S", "DE", "A", "DR", "R"}, action):
			lose(line, action+" events script what a router does, and are left out")
		default:
			r.faults = append(r.faults, load.Fault{File: path, Line: line,
				Err: errors.New(`the line must be an event, such as "10 CONN 1 2 up" or "10 C M1 1 2 500"`)})
			return false
		}
		return true
	})
	return f
}
