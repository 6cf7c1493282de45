package watch

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"manet/internal/replay"
	"manet/packet"
	"manet/plane"
)

// picture is what the screen shows.
type picture struct {
	scene   *replay.Scene
	frame   replay.Frame
	flights []replay.Flight
	since   float64 // the time of the frame before
}

// glyph is a sign on the field. Each meaning has its own letter, so none rests on colour.
// Of several in one cell, that of the highest rank shows.
type glyph struct {
	letter rune
	colour tcell.Color
	rank   int
}

func glyphOf(kind replay.Kind) glyph {
	return [...]glyph{
		replay.Absent: {}, replay.Sender: {'S', tcell.ColorBlue, 6}, replay.Receiver: {'R', tcell.ColorGreen, 6},
		replay.SenderReceiver: {'B', tcell.ColorTeal, 6},
		replay.Mule:           {'o', tcell.ColorDefault, 4}, replay.Node: {'o', tcell.ColorDefault, 4},
		replay.Dead:      {'_', tcell.ColorRed, 4},
		replay.Unreached: {'.', tcell.ColorDefault, 4}, replay.Expired: {'x', tcell.ColorBlue, 5},
		replay.Carrying: {'@', tcell.ColorRed, 6}, replay.Receiving: {'o', tcell.ColorOlive, 7},
		replay.Alive: {'█', tcell.ColorGreen, 6},
	}[kind]
}

func glyphOfSight(sight packet.Sight) glyph {
	return [packet.Sights]glyph{
		packet.DataHop:    {'*', tcell.ColorOlive, 3},
		packet.ControlHop: {'+', tcell.ColorPurple, 2},
		packet.Dropped:    {'x', tcell.ColorRed, 7},
	}[sight]
}

func obstacleGlyph() glyph { return glyph{'▒', tcell.ColorDefault, 8} }

// lineGlyph is that of a road or of a contact.
func lineGlyph() glyph { return glyph{'·', tcell.ColorGray, 1} }

// glyphOfMark shows a mule with a queue as its length, or from 10 on as #.
func glyphOfMark(m replay.Mark) glyph {
	switch {
	case m.Queue == 0 || m.Kind != replay.Mule && m.Kind != replay.Node:
		return glyphOf(m.Kind)
	case m.Queue < 10:
		return glyph{'0' + rune(m.Queue), tcell.ColorTeal, 5}
	default:
		return glyph{'#', tcell.ColorFuchsia, 5}
	}
}

func (s *Screen) draw() {
	s.terminal.Clear()
	width, height := s.terminal.Size()
	top := s.wrap(0, width, s.readings())
	legend := s.legend()
	bottom := s.field(top, width, height-top-len(lines(width, legend))-1)
	keys := []phrase{
		{text: "space pauses"},
		{text: "+ - speed " + strconv.FormatFloat(s.Speed, 'g', 3, 64) + "x"},
		{text: "q quits"},
	}
	if s.paused {
		keys[0].text = "PAUSED: space goes on"
	}
	if s.Note != "" {
		keys = append(keys, phrase{text: s.Note})
	}
	s.wrap(s.wrap(bottom, width, legend), width, keys)
	s.terminal.Show()
}

// phrase is some words, after a sign if it has one.
type phrase struct {
	sign glyph
	text string
}

func (p phrase) width() int { return utf8.RuneCountInString(p.text) + 2*min(p.sign.rank, 1) + 3 }

func (s *Screen) readings() []phrase {
	scene, frame := s.picture.scene, &s.picture.frame
	phrases := []phrase{{text: fmt.Sprintf("time %s %s", number(frame.Time), scene.TimeUnit)}}
	for i, name := range scene.Gauges {
		phrases = append(phrases, phrase{text: name + " " + number(frame.Gauges[i])})
	}
	return phrases
}

func number(v float64) string {
	if math.IsNaN(v) {
		return "-"
	}
	return strings.TrimSuffix(strconv.FormatFloat(v, 'f', 2, 64), ".00")
}

func (s *Screen) legend() (phrases []phrase) {
	scene := s.picture.scene
	for _, kind := range scene.Kinds {
		phrases = append(phrases, phrase{glyphOf(kind), kind.String()})
	}
	if scene.Carries {
		phrases = append(phrases, phrase{glyphOf(replay.Carrying), "has the message"},
			phrase{glyphOf(replay.Receiver), "its destination"})
	}
	if scene.Placeless {
		phrases = append(phrases, phrase{lineGlyph(), "contact"})
	}
	if scene.Packets {
		phrases = append(phrases, phrase{glyphOfMark(replay.Mark{Kind: replay.Mule, Queue: 10}), "queue (or 1-9)"},
			phrase{glyphOfSight(packet.DataHop), "packet"}, phrase{glyphOfSight(packet.Dropped), "drop"})
	}
	if scene.Packets && !scene.Cells && !scene.Carries {
		phrases = append(phrases, phrase{glyphOfSight(packet.ControlHop), "routing"})
	}
	if slices.ContainsFunc(scene.Regions, func(r replay.Region) bool { return r.Name == "" }) {
		phrases = append(phrases, phrase{obstacleGlyph(), "obstacle"})
	}
	if len(scene.Roads) > 0 {
		phrases = append(phrases, phrase{lineGlyph(), "road"})
	}
	if scene.OneIn > 1 {
		phrases = append(phrases, phrase{text: fmt.Sprintf("(1 in %d shown)", scene.OneIn)})
	} else if len(scene.IDs) < scene.Routers {
		phrases = append(phrases, phrase{text: fmt.Sprintf("(%d of %d shown)", len(scene.IDs), scene.Routers)})
	}
	return phrases
}

// lines breaks phrases to a width.
func lines(width int, phrases []phrase) (all [][]phrase) {
	x := width
	for _, p := range phrases {
		x += p.width()
		if x-3 > width || all == nil {
			all = append(all, nil)
			x = p.width()
		}
		all[len(all)-1] = append(all[len(all)-1], p)
	}
	return all
}

// wrap writes phrases from a row on, and returns the row after them.
func (s *Screen) wrap(y, width int, phrases []phrase) int {
	for _, line := range lines(width, phrases) {
		x := 0
		for _, p := range line {
			s.put(x, y, p.sign)
			s.terminal.PutStr(x+2*min(p.sign.rank, 1), y, p.text)
			x += p.width()
		}
		y++
	}
	return y
}

// put leaves NO_COLOR to tcell, which heeds it.
func (s *Screen) put(x, y int, g glyph) {
	if g.rank > 0 {
		s.terminal.SetContent(x, y, g.letter, nil, tcell.StyleDefault.Foreground(g.colour))
	}
}

// field draws the field in a box, from a row on, and returns the row after it.
func (s *Screen) field(top, width, height int) int {
	top = max(top, 2) // the readings grow as the run goes, and the field should not jump
	c := newCanvas(s.picture.scene, max(width-2, 2), max(height-3, 2))
	c.paint(&s.picture)
	s.terminal.PutStr(0, top, "┌"+strings.Repeat("─", c.columns)+"┐")
	for row := range c.rows {
		s.terminal.PutStr(0, top+1+row, "│"+strings.Repeat(" ", c.columns)+"│")
		for column, g := range c.cells[row*c.columns:][:c.columns] {
			s.put(1+column, top+1+row, g)
		}
	}
	s.terminal.PutStr(0, top+1+c.rows, "└"+strings.Repeat("─", c.columns)+"┘")
	return top + c.rows + 2
}

// canvas is the field in the terminal's cells, which are twice as tall as they are wide.
type canvas struct {
	bounds        plane.Rect
	downward      bool
	columns, rows int
	cells         []glyph
}

func newCanvas(scene *replay.Scene, width, height int) *canvas {
	c := &canvas{bounds: replay.Framed(scene.Bounds), downward: scene.Cells}
	size := c.bounds.Size()
	scale := min(float64(width-1)/size.X, 2*float64(height-1)/size.Y)
	if scene.Cells && scale > 2 {
		scale = 2 // a row for each row of the grid
	}
	c.columns, c.rows = int(size.X*scale+0.5)+1, int(size.Y*scale/2+0.5)+1
	c.cells = make([]glyph, c.columns*c.rows)
	return c
}

func (c *canvas) cell(p plane.Point) (column, row int) {
	size := c.bounds.Size()
	x, y := min(max((p.X-c.bounds.Low.X)/size.X, 0), 1), min(max((p.Y-c.bounds.Low.Y)/size.Y, 0), 1)
	if !c.downward {
		y = 1 - y
	}
	return int(x*float64(c.columns-1) + 0.5), int(y*float64(c.rows-1) + 0.5)
}

func (c *canvas) set(p plane.Point, g glyph) {
	if column, row := c.cell(p); g.rank > c.cells[row*c.columns+column].rank {
		c.cells[row*c.columns+column] = g
	}
}

// line leaves out what is beyond the bounds, as a road may be.
func (c *canvas) line(from, to plane.Point, g glyph) {
	cell := c.bounds.Size().X / float64(c.columns)
	steps := math.Ceil(min(math.Hypot(to.X-from.X, to.Y-from.Y)/cell, 1000)) + 1
	for i := 0.0; i <= steps; i++ {
		if p := between(from, to, i/steps); c.bounds.Meets(plane.Rect{Low: p, High: p}) {
			c.set(p, g)
		}
	}
}

func between(from, to plane.Point, share float64) plane.Point {
	return plane.Point{X: from.X + share*(to.X-from.X), Y: from.Y + share*(to.Y-from.Y)}
}

func (c *canvas) paint(p *picture) {
	for _, road := range p.scene.Roads {
		for i := 1; i < len(road); i++ {
			c.line(road[i-1], road[i], lineGlyph())
		}
	}
	for _, contact := range p.scene.Contacts {
		a, b := p.frame.Marks[contact.A], p.frame.Marks[contact.B]
		// One that came and went between two frames is drawn too.
		if contact.Start <= p.frame.Time && contact.End > p.since && a.Kind != replay.Absent && b.Kind != replay.Absent {
			c.line(a.Point, b.Point, lineGlyph())
		}
	}
	for _, region := range p.scene.Regions {
		left, bottom := c.cell(region.Low)
		right, top := c.cell(region.High)
		for row := top; row <= bottom && region.Name == "" && region.Meets(c.bounds); row++ {
			for column := left; column <= right; column++ {
				c.cells[row*c.columns+column] = obstacleGlyph()
			}
		}
	}
	for _, m := range p.frame.Marks {
		c.set(m.Point, glyphOfMark(m))
	}
	now := p.frame.Time
	for _, f := range p.flights {
		// A hop that began and ended between two frames is drawn by when it began.
		share := (now - f.Leaves) / max(f.Arrives-f.Leaves, now-p.since, math.SmallestNonzeroFloat64)
		if share <= 1 {
			c.set(between(f.Origin, f.Target, share), glyphOfSight(f.Sight))
		}
	}
}
