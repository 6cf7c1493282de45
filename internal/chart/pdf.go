package chart

import (
	"fmt"
	"image/color"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgpdf"
)

// A study's plots repeat to the byte, so they carry no date of writing.
// vgpdf hides its document, which leaves only these defaults.
func init() {
	fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultCatalogSort(true)
}

// PDF writes the chart with its font embedded.
func (c *Chart) PDF(w io.Writer) error {
	s := c.layOut()
	canvas := pdfCanvas{vgpdf.New(s.width, s.height), new(systemFonts)}
	defer canvas.fonts.close()
	s.draw(draw.New(canvas))
	_, err := canvas.WriteTo(w)
	return err
}

// pdfCanvas mends two faults of vgpdf.
type pdfCanvas struct {
	*vgpdf.Canvas
	fonts *systemFonts
}

// SetColor keeps a colour from being scaled by its opacity, which turns a light band grey.
func (c pdfCanvas) SetColor(colour color.Color) {
	if light, ok := colour.(color.NRGBA); ok {
		colour = color.RGBA(light)
	}
	c.Canvas.SetColor(colour)
}

// FillString draws text that is not ASCII, such as a label λ, as outlines. vgpdf would garble it.
func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		c.Canvas.FillString(face, at, text)
		return
	}
	for _, letter := range leftToRight(text) {
		g, found := glyphIn(face.Face, letter)
		if !found {
			g, found = c.fonts.find(letter)
		}
		if found {
			c.fillGlyph(g, at, face.Font.Size)
			at.X += vg.Length(g.advance) * face.Font.Size / em
		} else { // its number at least tells it from other letters
			small, room := face, widthOf(face, string(letter))
			small.Font.Size = 0.4 * room
			c.Canvas.FillString(small, at, fmt.Sprintf("%X", letter))
			at.X += room
		}
	}
}

// leftToRight turns round each stretch of Hebrew or Arabic.
func leftToRight(text string) []rune {
	isBackward := func(r rune) bool { return unicode.In(r, unicode.Hebrew, unicode.Arabic) && !unicode.IsDigit(r) }
	letters := []rune(text)
	for start := 0; start < len(letters); start++ {
		end := start
		for i := start; i < len(letters) && (isBackward(letters[i]) || i > start && letters[i] == ' '); i++ {
			if letters[i] != ' ' {
				end = i
			}
		}
		slices.Reverse(letters[start : end+1])
		start = end
	}
	return letters
}

func (c pdfCanvas) fillGlyph(g glyph, at vg.Point, size vg.Length) {
	point := func(p fixed.Point26_6) vg.Point {
		return at.Add(vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(size / em))
	}
	var path vg.Path
	var last vg.Point
	for _, s := range g.outline {
		switch p := point(s.Args[0]); s.Op {
		case sfnt.SegmentOpMoveTo:
			path.Move(p)
			last = p
		case sfnt.SegmentOpLineTo:
			path.Line(p)
			last = p
		case sfnt.SegmentOpQuadTo:
			end := point(s.Args[1])
			path.CubeTo(last.Add(p.Sub(last).Scale(2.0/3)), end.Add(p.Sub(end).Scale(2.0/3)), end)
			last = end
		case sfnt.SegmentOpCubeTo:
			last = point(s.Args[2])
			path.CubeTo(p, point(s.Args[1]), last)
		}
	}
	if len(path) > 0 {
		c.Fill(path)
	}
}
