package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// mostMarked is the most points of a line that each get a mark.
const mostMarked = 40

// line draws a series with its confidence band. Colour, dashes and marks all
// differ between series, so that a print in grey tells them apart too.
type line struct {
	Series
	// apart leaves the points unjoined, each with an error bar, and shift moves them along the x axis.
	apart bool
	shift float64
}

// colour is from Okabe and Ito's palette, which colour-blind readers can tell apart.
func colour(style int, opacity uint8) color.NRGBA {
	rgb := [MaxSeries]uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x222222, 0x56b4e9}[style%MaxSeries]
	return color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), opacity}
}

// pattern picks the dashes and the mark, so that a colour which comes round again has others.
func (l *line) pattern() int { return (l.Style + l.Style/MaxSeries) % MaxSeries }

func (l *line) stroke() draw.LineStyle {
	dashes := [MaxSeries][]vg.Length{nil, {6, 3}, {2, 2}, {8, 2, 2, 2}, {11, 3}, {4, 4}, {1, 3}}[l.pattern()]
	return draw.LineStyle{Color: colour(l.Style, 255), Width: 1.5, Dashes: dashes}
}

func (l *line) mark() draw.GlyphStyle {
	shapes := [MaxSeries]draw.GlyphDrawer{
		draw.CircleGlyph{},
		draw.BoxGlyph{},
		draw.PyramidGlyph{},
		draw.RingGlyph{},
		draw.SquareGlyph{},
		draw.TriangleGlyph{},
		draw.CrossGlyph{},
	}
	return draw.GlyphStyle{Color: colour(l.Style, 255), Radius: 2.6, Shape: shapes[l.pattern()]}
}

// stretches returns the runs of consecutive points that pass a test.
func (l *line) stretches(ok func(Point) bool) (all [][]Point) {
	for rest := l.Points; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(p Point) bool { return !ok(p) })
		if end < 0 {
			end = len(rest)
		}
		if end > 0 {
			all = append(all, rest[:end])
		}
		rest = rest[min(end+1, len(rest)):]
	}
	return all
}

// Plot implements plot.Plotter.
func (l *line) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	at := func(point Point, value float64) vg.Point { return vg.Point{X: x(point.X + l.shift), Y: y(value)} }
	for _, points := range l.stretches(func(p Point) bool { return !math.IsNaN(p.Y + p.Low) }) {
		outline := make([]vg.Point, 2*len(points))
		for i, point := range points {
			outline[i], outline[len(outline)-1-i] = at(point, point.Low), at(point, point.High)
			if l.apart || len(points) == 1 {
				errorBar(&c, colour(l.Style, 255), at(point, point.Low), at(point, point.High))
			}
		}
		if !l.apart {
			c.FillPolygon(colour(l.Style, 34), outline)
			edge := draw.LineStyle{Color: colour(l.Style, 170), Width: 0.5}
			c.StrokeLines(edge, outline[:len(points)], outline[len(points):])
		}
	}
	for _, points := range l.stretches(func(p Point) bool { return !math.IsNaN(p.Y) }) {
		var path []vg.Point
		for _, point := range points {
			if l.Steps && path != nil {
				path = append(path, vg.Point{X: at(point, 0).X, Y: path[len(path)-1].Y})
			}
			path = append(path, at(point, point.Y))
			if l.apart || len(l.Points) <= mostMarked || len(points) == 1 {
				c.DrawGlyphNoClip(l.mark(), at(point, point.Y))
			}
		}
		if !l.apart {
			c.StrokeLines(l.stroke(), path)
		}
	}
}

func errorBar(c *draw.Canvas, colour color.Color, low, high vg.Point) {
	const half = 3
	style := draw.LineStyle{Color: colour, Width: 1}
	c.StrokeLine2(style, low.X, low.Y, high.X, high.Y)
	c.StrokeLine2(style, low.X-half, low.Y, low.X+half, low.Y)
	c.StrokeLine2(style, high.X-half, high.Y, high.X+half, high.Y)
}

// sample draws a piece of the line, for a legend.
func (l *line) sample(c *draw.Canvas, from vg.Point, length vg.Length) {
	if !l.apart {
		c.StrokeLine2(l.stroke(), from.X, from.Y, from.X+length, from.Y)
	}
	if l.apart || len(l.Points) <= mostMarked {
		c.DrawGlyphNoClip(l.mark(), from.Add(vg.Point{X: length / 2}))
	}
}

// bars draws a histogram.
type bars []Bar

// Plot implements plot.Plotter.
func (b bars) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	for _, bar := range b {
		left, right := x(bar.From)+0.4, x(bar.To)-0.4
		bottom, top := y(0), y(bar.Height)
		corners := []vg.Point{{X: left, Y: bottom}, {X: right, Y: bottom}, {X: right, Y: top}, {X: left, Y: top}}
		c.FillPolygon(colour(0, 255), corners)
	}
}
