package load

import "bytes"

// statement splits a line of the Tcl that ns-2 scenarios are written in. Quotes,
// braces and escapes only group words there, so they count as space.
func statement(line []byte, words [][]byte) [][]byte {
	start := -1
	for i, c := range line {
		switch {
		case c > '#' && c != ';' && c != '\\' && c != '{' && c != '}':
			if start < 0 {
				start = i
			}
			continue
		case start >= 0:
			words, start = append(words, line[start:i]), -1
		}
		if c == '#' || len(words) > maxWords {
			return words
		}
	}
	if start >= 0 {
		words = append(words, line[start:])
	}
	return words
}

// maxWords is more than any statement that is read has.
const maxWords = 16

// is reports whether a word is the given one, with or without the _ that ns-2 ends its names with.
func is(word []byte, name string) bool { return string(bytes.TrimSuffix(word, []byte{'_'})) == name }

// nodeNumber reads $node_(7).
func nodeNumber(word []byte) (id int32, ok bool) {
	name, rest, _ := bytes.Cut(word, []byte{'('})
	digits, closed := bytes.CutSuffix(rest, []byte{')'})
	if !is(name, "$node") || !closed || len(digits) == 0 || len(digits) > 9 {
		return 0, false
	}
	for _, c := range digits {
		if c-'0' > 9 {
			return 0, false
		}
		id = id*10 + int32(c-'0')
	}
	return id, true
}
