package life

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"manet/sim/load"
)

// Limits on a pattern.
const (
	maxPatternBytes = 64 << 20
	maxSide         = 1_000_000
)

// Pattern is live cells, from 0,0 at the top left of their Width and Height.
type Pattern struct {
	Width, Height int
	Cells         []Cell
}

// rleReader reads runs, which may be broken across lines.
type rleReader struct {
	Pattern
	x, y, count int
	ended       bool
}

// ReadRLE reads a pattern in the run-length encoding of Golly and LifeWiki. name is for messages.
func ReadRLE(in io.Reader, name string) (Pattern, error) {
	text, err := io.ReadAll(io.LimitReader(load.Decode(in), maxPatternBytes+1))
	if len(text) > maxPatternBytes {
		err = fmt.Errorf("the pattern is larger than the limit of %d MiB", maxPatternBytes>>20)
	}
	var r rleReader
	number := 0
	for line := range bytes.Lines(bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))) {
		if r.ended || err != nil {
			break
		}
		number++
		switch line := strings.ToLower(strings.TrimSpace(string(line))); {
		case strings.HasPrefix(line, "#"):
		case strings.HasPrefix(line, "x") && strings.Contains(line, "="):
			err = checkRule(line)
		default:
			err = r.readRuns(line)
		}
	}
	if err == nil && !r.ended {
		number, err = 0, errors.New(`the pattern does not end with "!": is it whole, and in the RLE format?`)
	}
	if err != nil {
		return Pattern{}, load.Fault{File: name, Line: number, Err: err}
	}
	return r.Pattern, nil
}

// checkRule reads a header. Its size is not needed, as the runs give that of the live cells.
func checkRule(header string) error {
	_, rule, given := strings.Cut(strings.Join(strings.Fields(header), ""), "rule=")
	if given && !slices.Contains([]string{"b3/s23", "s23/b3", "b3s23", "23/3", "life"}, rule) {
		return fmt.Errorf("the pattern is for the rule %.40q, and only Conway's, B3/S23, is run", rule)
	}
	return nil
}

func (r *rleReader) readRuns(line string) error {
	for _, c := range line {
		run := max(r.count, 1)
		switch {
		case unicode.IsSpace(c):
			continue
		case c >= '0' && c <= '9':
			r.count = min(10*r.count+int(c-'0'), maxSide+1)
			continue
		case c == '!':
			r.ended = true
			return nil
		case c == '$':
			r.x, r.y = 0, r.y+run
		case c == 'b' || c == '.':
			r.x += run
		case c != 'o':
			return fmt.Errorf("%q is not part of an RLE pattern, which has only b, o, $, ! and numbers", c)
		case len(r.Cells)+run > MaxCells:
			return fmt.Errorf("the pattern has more than the limit of %d live cells", MaxCells)
		default:
			for range run {
				r.Cells = append(r.Cells, Cell{int32(r.x), int32(r.y)})
				r.x++
			}
			r.Width, r.Height = max(r.Width, r.x), r.y+1
		}
		if r.count = 0; max(r.x, r.y) > maxSide {
			return fmt.Errorf("the pattern is more than the limit of %d cells across", maxSide)
		}
	}
	return nil
}
