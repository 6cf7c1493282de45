package ns2

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"manet/sim/load"
)

// place is a line of a script. The file is as Tcl names it.
type place struct {
	file string
	line int
}

// finding is something to tell the user about a line.
type finding struct {
	place
	text string
	time float64
	// more counts the like ones that came after it.
	more int
}

// findings is what an import has to say.
type findings struct {
	lost, notes []finding
	fatal       *load.Fault
	// stopped is why the script is about to be aborted.
	stopped string
}

// maxFindings bounds each list. An import that loses so much fails all the same.
const maxFindings = 200

// lose records that the command in hand would change results, and has no counterpart.
func (s *script) lose(format string, args ...any) { s.loseAt(s.here, format, args...) }

func (s *script) loseAt(p place, format string, args ...any) {
	s.find(&s.lost, p, "manet has no counterpart of "+fmt.Sprintf(format, args...))
}

// note records something that the user should know.
func (s *script) note(format string, args ...any) { s.noteAt(s.here, format, args...) }

func (s *script) noteAt(p place, format string, args ...any) {
	s.find(&s.notes, p, fmt.Sprintf(format, args...))
}

// find adds to a list, in which a text comes once.
func (s *script) find(list *[]finding, p place, text string) {
	if s.over {
		return
	}
	text = printable(text)
	i := slices.IndexFunc(*list, func(f finding) bool { return f.text == text })
	switch {
	case i < 0 && len(*list) < maxFindings:
		*list = append(*list, finding{place: p, text: text, time: s.now})
	case i < 0:
		(*list)[maxFindings-1].more++
	case (*list)[i].place != p:
		(*list)[i].more++
	}
}

// faults returns the findings that came before the run's end.
func (s *script) faults(list []finding) (faults load.Faults) {
	for _, f := range list {
		if f.more > 0 {
			f.text += " (here and later)"
		}
		if f.time < s.end {
			faults = append(faults, load.Fault{File: s.folder.name(f.file), Line: f.line, Err: errors.New(f.text)})
		}
	}
	return faults
}

func (s *script) sentences() (notes []string) {
	for _, f := range s.faults(s.notes) {
		notes = append(notes, f.Error()+".")
	}
	if s.drew {
		notes = append(notes, "The script's random draws were made once, now, so every run has the same. "+
			"For others, import it with another --seed.")
	}
	return notes
}

// printable makes a script's text safe for a terminal and for a comment: one line, of bounded length.
func printable(text string) string {
	const most = 400
	if len(text) > most {
		text = text[:most] + "..."
	}
	return strings.Map(func(c rune) rune {
		if unicode.IsPrint(c) {
			return c
		}
		return ' '
	}, strings.ToValidUTF8(text, "?"))
}
