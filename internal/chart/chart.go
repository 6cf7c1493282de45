// Package chart draws the plots of a report, as SVG for a page and as SVG or PDF for a paper.
package chart

import (
	"bytes"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// MaxSeries is as many as can be told apart in one chart.
const MaxSeries = 7

// Chart is one plot. It must have a point or a bar.
type Chart struct {
	// X and Y are the axes' labels, with their units.
	X, Y string
	// Title may be empty. Legend heads the names of the series, if they have any.
	Title, Legend string
	// Note is written under the chart, to say what it leaves out.
	Note string
	// Categories, if set, name the places 0, 1, 2... on the x axis.
	Categories []string
	LogX       bool
	// FromZero puts 0 on the y axis. Most, unless it is 0, is a value that the axis does not pass.
	FromZero bool
	Most     float64
	Series   []Series
	// Bars is a histogram, drawn in place of series.
	Bars []Bar

	// shared, if set, is the extent of a group of charts.
	shared *extent
}

// Series is a line through points in order of X. A point whose Y is NaN breaks it.
type Series struct {
	Name string
	// Style picks its colour, dashes and marks. The first MaxSeries differ in each.
	Style  int
	Points []Point
	// Steps holds each value until the next point.
	Steps bool
}

// Point is a value and, unless they are NaN, the ends of its interval.
type Point struct{ X, Y, Low, High float64 }

// Exactly returns a point with no interval.
func Exactly(x, y float64) Point { return Point{x, y, math.NaN(), math.NaN()} }

// Bar stands on the x axis from From to To.
type Bar struct{ From, To, Height float64 }

// extent is the least and greatest values on both axes.
type extent struct{ left, right, bottom, top float64 }

func extentOf(charts ...*Chart) extent {
	e := extent{math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)}
	include := func(x float64, ys ...float64) {
		e.left, e.right = min(e.left, x), max(e.right, x)
		for _, y := range slices.DeleteFunc(ys, math.IsNaN) {
			e.bottom, e.top = min(e.bottom, y), max(e.top, y)
		}
	}
	for _, c := range charts {
		for _, bar := range c.Bars {
			include(bar.From, 0)
			include(bar.To, bar.Height)
		}
		for _, s := range c.Series {
			for _, p := range s.Points {
				include(p.X, p.Y, p.Low, p.High)
			}
		}
	}
	return e
}

// Align gives some charts the same axes.
func Align(charts ...*Chart) {
	shared := extentOf(charts...)
	for _, c := range charts {
		c.shared = &shared
	}
}

// Empty reports whether there is nothing to draw.
func (c *Chart) Empty() bool {
	e := extentOf(c)
	return e.bottom > e.top
}

// Spot is a point or a bar as it is drawn: its place in the SVG's units, and what it says.
type Spot struct {
	Left, Top    float64
	Series, X, Y string
}

// SVG writes the chart as an svg element.
func (c *Chart) SVG(w io.Writer) error {
	svg, _, err := c.Drawn()
	if err == nil {
		_, err = w.Write(svg)
	}
	return err
}

// Drawn returns the chart as an svg element, with its spots.
func (c *Chart) Drawn() (svg []byte, spots []Spot, err error) {
	s := c.layOut()
	canvas := vgsvg.New(s.width, s.height)
	spots = s.draw(draw.New(canvas))
	var out bytes.Buffer
	_, err = canvas.WriteTo(&out)
	// Arial and Helvetica have the same widths, for readers who lack the font that laid the text out.
	oneFont := []byte(`style="font-family:Liberation Sans;`)
	withFallbacks := []byte(`style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;`)
	svg = bytes.ReplaceAll(out.Bytes(), oneFont, withFallbacks)
	return bytes.TrimPrefix(svg, []byte(`<?xml version="1.0"?>`+"\n")), spots, err // which HTML does not allow
}
