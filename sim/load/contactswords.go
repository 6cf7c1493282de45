package load

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math"
	"strconv"

	"manet/units"
)

// eachRow calls read with the cells of every line that has any, and records its errors.
func (l *lines) eachRow(read func(line []byte, cells [][]byte) error) {
	var cells [][]byte
	for line, ok := l.next(); ok; line, ok = l.next() {
		line = stripComment(line)
		if cells = splitWords(line, cells[:0]); len(cells) > 0 {
			l.hasData()
			if err := read(line, cells); err != nil {
				l.fault(err)
			}
		}
	}
}

// splitWords is splitCells with a short cut for the usual line, of plain words between spaces or tabs.
func splitWords(line []byte, cells [][]byte) [][]byte {
	start := 0
	for i, c := range line {
		switch {
		case c == ' ' || c == '\t':
			if i > start {
				cells = append(cells, line[start:i])
			}
			start = i + 1
		case c < '-' || c == ';' || c > 'z' || len(cells) > maxColumns:
			return splitCells(line)
		}
	}
	if start < len(line) {
		cells = append(cells, line[start:])
	}
	return cells
}

// hostAddress reads a node's number, which may follow letters, as in p12.
func hostAddress(word []byte) (id int32, named bool, err error) {
	digits := word
	if len(word) > 0 && word[0] > '9' {
		digits = bytes.TrimLeftFunc(word, func(c rune) bool { return c > '9' })
	}
	n, err := units.Whole(string(digits))
	if err != nil || n < 0 || n > math.MaxInt32 {
		return 0, false, fmt.Errorf("the node %s must be a whole number from 0 to %d, which may follow letters, as in p12",
			units.Quote(word), math.MaxInt32)
	}
	return int32(n), len(digits) < len(word), nil
}

// latestDate is the year 2255, in the seconds since 1970 that some traces count in. Its ticks still fit.
const latestDate = 9e9

// eventTime reads a time as ticks. A float would not hold the fraction of a date.
func eventTime(what string, word []byte) (int64, error) {
	whole, fraction, _ := bytes.Cut(word, []byte{'.'})
	seconds, err := strconv.ParseUint(string(whole), 10, 64)
	if err == nil && seconds < latestDate && len(fraction) <= 9 {
		nanoseconds := []byte("000000000")
		copy(nanoseconds, fraction)
		if rest, err := strconv.ParseUint(string(nanoseconds), 10, 64); err == nil {
			return int64(seconds*units.Second + rest), nil
		}
	}
	number, err := units.Time().Parse(string(word))
	if err != nil {
		return 0, fmt.Errorf("%s %w", what, err)
	} else if number >= latestDate {
		return 0, fmt.Errorf("%s is %s, which is too late: times must be in seconds", what, units.Quote(word))
	}
	return int64(math.Round(number * units.Second)), nil
}

// gunzipped returns a reader that unpacks a file, if that is gzipped.
func gunzipped(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(r, 64<<10)
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		return gzip.NewReader(buffered)
	}
	return buffered, nil
}
