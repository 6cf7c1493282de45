package load

import "bytes"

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

// nodeNumber reads $node_(7).
func nodeNumber(word []byte) (id int32, ok bool) {
	open, last := bytes.IndexByte(word, '('), len(word)-1
	if open < 0 || !is(word[:open], "$node") || word[last] != ')' || last-open < 2 || last-open > 10 {
		return 0, false
	}
	for _, c := range word[open+1 : last] {
		if c-'0' > 9 {
			return 0, false
		}
		id = id*10 + int32(c-'0')
	}
	return id, true
}
