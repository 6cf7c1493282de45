package load

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"manet/plane"
	"manet/units"
)

// MaxMoves bounds the moves or waypoints of a run's movement files.
const MaxMoves = 20_000_000

// maxSeconds bounds a time, before 0 as after.
const maxSeconds = 1e12

// movementReader is what the readers of all formats share, for one file.
type movementReader struct {
	*lines
	set *movementSet
	// These are what the comments above the data say.
	says2D, says3D, saysMetres bool
}

// unpack returns the text of a file that may be gzipped.
func unpack(file File) (*bufio.Reader, error) {
	r, err := gunzipped(file.Reader)
	if err != nil {
		return nil, Faults{{File: file.Name, Err: err}}
	}
	return bufio.NewReaderSize(Decode(r), 64<<10), nil
}

// read tells a file's format from how it starts, and reads it.
func (s *movementSet) read(file File) error {
	text, err := unpack(file)
	if err != nil {
		return err
	}
	start, err := text.Peek(512)
	if err != nil && !errors.Is(err, io.EOF) {
		return Faults{{File: file.Name, Err: err}}
	}
	m := &movementReader{set: s}
	if bytes.HasPrefix(bytes.TrimSpace(start), []byte{'<'}) {
		m.lines = &lines{name: file.Name, number: 1}
		m.readFCD(text)
	} else {
		m.lines = newLines(text, file.Name)
		m.readText()
	}
	return m.faults.err()
}

// readText passes over titles and comments, until a line shows what the file is.
func (m *movementReader) readText() {
	var title Faults   // the first line that is nothing known
	var header *header // one that is written as a comment
	for line, ok := m.next(); ok; line, ok = m.next() {
		text := strings.TrimSpace(string(line))
		bare := strings.Trim(text, " \t,;|\"`")
		switch own := findPlaceHeader(strings.Replace(string(line), "#", "", 1)); {
		case bare == "":
			continue
		case bare[0] == '#':
			m.readComment(bare[1:])
			header = cmp.Or(own, header)
			continue
		case isTcl(text):
			m.faults = title
			m.readNS2(line)
		case own != nil:
			m.readUnderHeader(own)
		case !isRowOfPlaces(text):
			if title == nil {
				title = Faults{m.here(errNoMovement(text))}
			}
			if m.number <= MaxHeadingLines {
				continue
			}
			m.faults = title
		case header != nil && header.fits(line):
			m.held = line
			m.readUnderHeader(header)
		case title != nil && m.set.Format == "":
			m.faults = title
		default:
			m.readHeaderless(line)
		}
		return
	}
	if m.faults = append(m.faults, title...); len(m.faults) == 0 {
		m.fileFault(errNoNodes)
	}
}

var errNoNodes = errors.New("there are no nodes: it should be an ns-2 or a BonnMotion movement file, " +
	"SUMO's FCD, or a table of places")

func errNoMovement(line string) error {
	return fmt.Errorf("%s is no movement, nor a header such as time,node,x,y or time,node,lat,lon: "+
		"if it is a title, put # before it, and if it heads a table, name the columns, "+
		"as in --movement-format t,id,x,y (- skips one)", units.Quote(line))
}

func (m *movementReader) readComment(text string) {
	text = strings.ToLower(strings.TrimSpace(text))
	switch {
	case text == "2d":
		m.says2D = true
	case text == "3d":
		m.says3D = true
	case text == "metres" || text == "meters" || strings.Contains(text, "max x:"): // the last is setdest's header
		m.saysMetres = true
	}
}

// bounded reads a word that must lie between two bounds, or records a fault.
func (m *movementReader) bounded(what string, word []byte, least, most float64) (n float64, ok bool) {
	n, err := strconv.ParseFloat(string(word), 64)
	if err != nil || !(n >= least && n <= most) {
		m.faultf("%s is %s: it must be a number from %.0g to %.0g", what, units.Quote(word), least, most)
		return 0, false
	}
	return n, true
}

func (m *movementReader) time(word []byte) (float64, bool) {
	return m.bounded("the time", word, -maxSeconds, maxSeconds)
}

func (m *movementReader) coordinate(axis string, word []byte) (float64, bool) {
	return m.bounded(axis, word, -plane.MaxCoordinate, plane.MaxCoordinate)
}

// position reads x and y, and z if there is a third word.
func (m *movementReader) position(words ...[]byte) (p plane.Position, ok bool) {
	if p.X, ok = m.coordinate("x", words[0]); ok {
		p.Y, ok = m.coordinate("y", words[1])
	}
	if ok && len(words) > 2 {
		p.Z, ok = m.coordinate("z", words[2])
	}
	return p, ok
}

// admit counts more moves and nodes, and stops reading at their limits.
func (m *movementReader) admit(moves, nodes int) bool {
	m.set.moves += moves
	m.set.nodes += nodes
	switch {
	case m.broken:
	case m.set.moves > MaxMoves:
		m.stop(errTooManyMoves)
	case m.set.nodes > plane.MaxNodes:
		m.stop(fmt.Errorf("there are more than the limit of %d nodes", plane.MaxNodes))
	}
	return !m.broken
}

var errTooManyMoves = errors.New("there are more than the limit of " + strconv.Itoa(MaxMoves) + " moves")
