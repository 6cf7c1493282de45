package chart

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A chart is as wide as a column of a paper and a half, so its type stays legible in one.
// It grows for its title, its legend, its note and long names, so that the axes keep their size.
const (
	usualWidth = 4.8 * vg.Inch
	axesHeight = 2.6 * vg.Inch
	margin     = 6
	textSize   = 11
	rowHeight  = 1.25 * textSize
	// yAxisWidth is about what the y axis takes, with its labels.
	yAxisWidth = 62
	// mostCategories is as many as get their names on the axis.
	mostCategories = 50
)

// sheet is a chart that has been laid out.
type sheet struct {
	*Chart
	plot          *plot.Plot
	lines         []*line
	width, height vg.Length
	// The rows above the axes and below them.
	above, below []row
}

// row is a line of text, in which each piece may come after a sample of a line.
type row struct {
	style  text.Style
	pieces []piece
}

type piece struct {
	left   vg.Length
	text   string
	sample *line
}

const sampleWidth = 22

func (c *Chart) layOut() *sheet {
	s := &sheet{Chart: c, plot: plot.New(), width: usualWidth}
	s.plot.BackgroundColor = nil
	s.plot.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: color.Gray{0xe2}, Width: 0.6}}, bars(c.Bars))
	for i, series := range c.Series {
		l := &line{Series: series, apart: c.Categories != nil}
		if l.apart {
			l.shift = (float64(i) - float64(len(c.Series)-1)/2) * 0.6 / MaxSeries
		}
		s.lines = append(s.lines, l)
	}
	s.setAxes()
	if s.plot.Y.Min < 0 && s.plot.Y.Max >= 0 {
		zero := plotter.NewFunction(func(float64) float64 { return 0 })
		zero.Samples, zero.Color = 2, color.Gray{0x55}
		s.plot.Add(zero)
	}
	for _, l := range s.lines {
		s.plot.Add(l)
	}
	note := c.Note
	if c.Categories != nil {
		note += s.nameCategories()
	}
	small := sans(textSize - 2)
	small.Color = color.Gray{0x55}
	s.above = append(s.rows(sans(textSize), c.Title, draw.XCenter), s.legend()...)
	s.below = append(s.rows(sans(textSize), c.X, draw.XCenter), s.rows(small, strings.TrimSpace(note), draw.XLeft)...)
	s.height += axesHeight + 3*margin + vg.Length(len(s.above)+len(s.below))*rowHeight
	return s
}

func (s *sheet) rows(style text.Style, words string, align text.XAlignment) (rows []row) {
	left, width := vg.Length(margin), s.width-2*margin
	if align == draw.XCenter { // over the data
		left, width = yAxisWidth+(s.width-yAxisWidth)/2-margin, s.width-yAxisWidth-margin
	}
	style.XAlign = align
	for _, line := range wrap(style, words, width) {
		rows = append(rows, row{style, []piece{{left: left, text: line}}})
	}
	return rows
}

// legend puts the lines' names in rows at the top, where they cover no data.
func (s *sheet) legend() (rows []row) {
	const gap = 9
	style, right := sans(textSize), s.width-margin
	left := right
	add := func(words string, sample *line, indent vg.Length) {
		for i, part := range wrap(style, words, right-margin-indent) {
			if i > 0 || left+indent+style.Width(part) > right {
				rows = append(rows, row{style: style})
				left = margin
			}
			last := &rows[len(rows)-1]
			last.pieces = append(last.pieces, piece{left + indent, part, sample})
			left += indent + style.Width(part) + gap
			sample = nil
		}
	}
	if s.Legend != "" {
		add(s.Legend+":", nil, 0)
	}
	for _, l := range s.lines {
		add(l.Name, l, sampleWidth)
	}
	return rows
}

func (s *sheet) setAxes() {
	p := s.plot
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Handler = sans(textSize).Font, sans(textSize).Handler
		axis.Tick.Label.Font, axis.Tick.Label.Handler = sans(textSize-1).Font, sans(textSize).Handler
		axis.Label.Padding = 5
		axis.Color = color.Gray{0x55}
		axis.Tick.Color = color.Gray{0x55}
		axis.Tick.Length = 4
		axis.Tick.Marker = plot.TickerFunc(roundTicks)
	}
	p.Y.Label.Text = wrapped(sans(textSize), s.Y, axesHeight-rowHeight)
	e := extentOf(s.Chart)
	if s.shared != nil {
		e = *s.shared
	}
	if s.FromZero {
		e.bottom, e.top = min(e.bottom, 0), max(e.top, 0)
	}
	low, high := widen(e.bottom, e.top)
	step := roundStep(low, high)
	p.Y.Min, p.Y.Max = math.Floor(low/step+1e-9)*step, math.Ceil(high/step-1e-9)*step
	if s.Most != 0 {
		p.Y.Max = min(p.Y.Max, max(s.Most, e.top))
	}
	p.X.Min, p.X.Max = widen(e.left, e.right)
	if s.Categories != nil {
		p.X.Min, p.X.Max = -0.5, float64(len(s.Categories))-0.5
	} else if s.LogX {
		p.X.Scale = plot.LogScale{}
		p.X.Tick.Marker = plot.TickerFunc(logTicks)
	}
}

// nameCategories writes their names level if they fit, and otherwise upward. It returns any addition to the note.
func (s *sheet) nameCategories() (note string) {
	const longestUpward = 130
	label := &s.plot.X.Tick.Label
	every := (len(s.Categories)-1)/mostCategories + 1
	var ticks plot.ConstantTicks
	set := func(width vg.Length) (size vg.Point) {
		ticks = nil
		for i := 0; i < len(s.Categories); i += every {
			name := wrapped(*label, s.Categories[i], width)
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
			size = vg.Point{X: max(size.X, label.Width(name)), Y: max(size.Y, label.Height(name))}
		}
		return size
	}
	slot := (s.width-yAxisWidth-2*margin)/vg.Length(len(s.Categories)) - 4
	size := set(math.MaxInt32)
	if size.X <= slot || slot > 55 {
		s.height += set(slot).Y - textSize
	} else {
		size = set(longestUpward)
		label.Rotation, label.XAlign, label.YAlign = math.Pi/2, draw.XRight, draw.YCenter
		s.height += size.X - textSize
		s.width = max(s.width, yAxisWidth+2*margin+vg.Length(len(ticks))*(size.Y+2))
	}
	s.plot.X.Tick.Marker = ticks
	if every > 1 {
		note = fmt.Sprintf(" The axis names 1 in %d of the %d values.", every, len(s.Categories))
	}
	return note
}

func (s *sheet) draw(canvas draw.Canvas) []Spot {
	canvas.SetColor(color.White)
	canvas.Fill(canvas.Path())
	above, below := vg.Length(len(s.above))*rowHeight, vg.Length(len(s.below))*rowHeight
	drawRows(canvas, s.above, s.height-margin/2)
	drawRows(canvas, s.below, below+margin/2)
	axes := draw.Crop(canvas, margin, -2*margin, below+margin, -above-2*margin)
	s.plot.Draw(axes)
	return s.spots(s.plot.DataCanvas(axes))
}

func drawRows(canvas draw.Canvas, rows []row, top vg.Length) {
	for i, r := range rows {
		middle := top - (vg.Length(i)+0.5)*rowHeight
		r.style.YAlign = draw.YCenter
		for _, p := range r.pieces {
			if p.sample != nil {
				p.sample.sample(&canvas, vg.Point{X: p.left - sampleWidth, Y: middle - 1.5}, sampleWidth-4)
			}
			canvas.FillText(r.style, vg.Point{X: p.left, Y: middle}, p.text)
		}
	}
}

func (s *sheet) spots(data draw.Canvas) (spots []Spot) {
	x, y := s.plot.Transforms(&data)
	add := func(left, up vg.Length, series, xText, yText string) {
		spots = append(spots, Spot{math.Round(left.Points()), math.Round((s.height - up).Points()), series, xText, yText})
	}
	for _, bar := range s.Bars {
		add((x(bar.From)+x(bar.To))/2, y(bar.Height), "", valueText(bar.From)+" to "+valueText(bar.To), valueText(bar.Height))
	}
	for _, l := range s.lines {
		for _, p := range slices.Concat(l.stretches(func(p Point) bool { return !math.IsNaN(p.Y) })...) {
			xText, yText := valueText(p.X), valueText(p.Y)
			if s.Categories != nil {
				xText = s.Categories[int(p.X)]
			}
			if !math.IsNaN(p.Low) {
				yText += " (" + valueText(p.Low) + " to " + valueText(p.High) + ")"
			}
			add(x(p.X+l.shift), y(p.Y), l.Name, xText, yText)
		}
	}
	return spots
}
