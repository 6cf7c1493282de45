package load

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// statement splits a line of the Tcl that ns-2 scenarios are written in. Quotes,
// braces and escapes only group words there, so they count as space.
func statement(line []byte, words [][]byte) [][]byte {
	// A bit for each byte, below 128, that ends a word.
	const low, high uint64 = 1<<('#'+1) - 1 | 1<<';', 1<<('\\'-64) | 1<<('{'-64) | 1<<('}'-64)
	breaks := func(c byte) bool { return (low>>c|high>>(c-64))&1 != 0 }
	for i := 0; i < len(line) && line[i] != '#' && len(words) <= maxWords; {
		start := i
		// Most of a line is digits, which the first test settles.
		for i < len(line) && (line[i]-'$' < ';'-'$' || !breaks(line[i])) {
			i++
		}
		if i > start {
			words = append(words, line[start:i])
		} else {
			i++
		}
	}
	return words
}

// maxWords is more than any statement that is read has.
const maxWords = 16

// is reports whether a word is the given one, with or without the _ that ns-2 ends its names with.
func is(word []byte, name string) bool {
	return len(word) >= len(name) && string(word[:len(name)]) == name &&
		(len(word) == len(name) || len(word) == len(name)+1 && word[len(name)] == '_')
}

// nodeVariable cuts the variable of a node, such as $node_(7) or $n7, into its family and its number.
// One with no number, such as $sink, is all family.
func nodeVariable(word string) (family string, number int32) {
	name := strings.TrimPrefix(word, "$")
	bare := strings.TrimSuffix(name, ")")
	family = strings.TrimRight(bare, "0123456789")
	n, err := strconv.Atoi(bare[len(family):])
	if err != nil || n > maxNodeNumber {
		return name, noNumber
	}
	return strings.TrimRight(family, "_("), int32(n)
}

// isVariable reports whether a word is one variable, whose name needs nothing worked out.
func isVariable(word []byte) bool {
	return len(word) > 1 && word[0] == '$' && !bytes.ContainsAny(word[1:], "$[]") &&
		bytes.Count(word, []byte{'('}) == bytes.Count(word, []byte{')'})
}

// isTcl reports whether a line, with no space before it, starts as those of ns-2's files do.
func isTcl(line string) bool {
	words := strings.Fields(line)
	return strings.HasPrefix(line, "$") || len(words) > 1 && words[0] == "set" ||
		len(words) > 2 && words[1] == "set" && strings.Contains(words[0], "/") || // a default, as of Mac/802_11
		len(words) > 1 && slices.Contains([]string{"proc", "for", "if", "puts", "source"}, words[0]) &&
			(len(words) == 2 || strings.ContainsAny(line, `{"$`))
}

var errScript = errors.New("this is a whole ns-2 script: " +
	"turn it into a scenario with manet import FILE --out DIR")

// scriptWatch finds out whether a file of Tcl is a whole script, whose other faults are then beside the point.
type scriptWatch struct{ seen bool }

// see takes in a line that could not be read.
func (w *scriptWatch) see(line []byte) {
	w.seen = w.seen || bytes.Contains(bytes.Join(statement(line, nil), []byte{' '}), []byte("new Simulator"))
}

// finish looks through the lines that were not reached, and puts one fault in place of all those of a script.
func (w *scriptWatch) finish(l *lines) {
	const longestPreamble = 10_000 // lines
	for i := 0; len(l.faults) > 0 && i < longestPreamble && l.scanner.Scan(); i++ {
		w.see(l.scanner.Bytes())
	}
	if w.seen {
		l.faults = Faults{{File: l.name, Err: errScript}}
	}
}
