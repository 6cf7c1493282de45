package chart

import (
	"image/color"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

func sans(size vg.Length) text.Style {
	return text.Style{
		Color:   color.Black,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		Handler: lettering{text.Plain{Fonts: font.DefaultCache}},
	}
}

// lettering is plain text that leaves room for the letters which its font lacks, as another font will draw them.
type lettering struct{ text.Plain }

// widthOf takes a missing letter to be as wide as an N or, if it is Chinese or the like, as a long dash.
func widthOf(face font.Face, line string) vg.Length {
	return face.Width(strings.Map(func(letter rune) rune {
		switch index, _ := face.Face.GlyphIndex(nil, letter); {
		case index != 0:
			return letter
		case letter >= 0x2e80:
			return '—'
		default:
			return 'N'
		}
	}, line))
}

// Box implements text.Handler.
func (l lettering) Box(line string, f font.Font) (width, height, depth vg.Length) {
	_, height, depth = l.Plain.Box("", f)
	return widthOf(l.Fonts.Lookup(f, f.Size), line), height, depth
}

// Draw implements text.Handler.
func (l lettering) Draw(c vg.Canvas, lines string, style text.Style, at vg.Point) {
	l.Plain.Draw(realigned{c, style.XAlign}, lines, style, at)
}

// realigned moves each line by what text.Plain misjudged of its width.
type realigned struct {
	vg.Canvas
	align text.XAlignment
}

func (c realigned) FillString(face font.Face, at vg.Point, line string) {
	at.X += vg.Length(c.align) * (widthOf(face, line) - face.Width(line))
	c.Canvas.FillString(face, at, line)
}

// wrap breaks text into lines of a width, after a space or a mark where it can.
func wrap(style text.Style, words string, width vg.Length) (lines []string) {
	for rest := []rune(words); len(rest) > 0; {
		fits := 1
		for used := style.Width(string(rest[0])); fits < len(rest); fits++ {
			if used += style.Width(string(rest[fits])); used > width && rest[fits] != ' ' {
				break
			}
		}
		for end := fits; fits < len(rest) && end > fits/2; end-- {
			if unicode.IsSpace(rest[end-1]) || strings.ContainsRune("-_/", rest[end-1]) {
				fits = end
				break
			}
		}
		lines = append(lines, strings.TrimSpace(string(rest[:fits])))
		rest = rest[fits:]
	}
	return lines
}

func wrapped(style text.Style, words string, width vg.Length) string {
	return strings.Join(wrap(style, words, width), "\n")
}

// Shorten cuts the middle out of a name that is longer than any in real use.
func Shorten(name string) string {
	if letters := []rune(name); len(letters) > 120 {
		return string(slices.Concat(letters[:60], []rune("…"), letters[len(letters)-59:]))
	}
	return name
}
