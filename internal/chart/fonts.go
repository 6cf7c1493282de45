package chart

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// em is the size of a glyph, in the units of its outline.
const em = 1000 << 6

type glyph struct {
	outline sfnt.Segments
	advance fixed.Int26_6
}

func glyphIn(f *sfnt.Font, letter rune) (g glyph, found bool) {
	index, _ := f.GlyphIndex(nil, letter)
	if index == 0 {
		return g, false
	}
	g.advance, _ = f.GlyphAdvance(nil, index, em, font.HintingNone)
	outline, err := f.LoadGlyph(nil, index, em, nil)
	g.outline = outline
	return g, err == nil
}

// systemFonts has the letters that the program's own font lacks, such as Chinese. The zero value has read nothing.
type systemFonts struct {
	paths []string
	files []*os.File
	fonts []*sfnt.Font // those that have had a letter
}

func (s *systemFonts) find(letter rune) (glyph, bool) {
	for _, f := range s.fonts {
		if g, found := glyphIn(f, letter); found {
			return g, true
		}
	}
	if s.paths == nil {
		s.paths = fontFiles()
	}
	for _, path := range s.paths {
		if g, found := s.try(path, letter); found {
			return g, true
		}
	}
	return glyph{}, false
}

// try keeps the font of a file if it has a letter. One that cannot be read has none.
func (s *systemFonts) try(path string, letter rune) (glyph, bool) {
	file, err := os.Open(path)
	if err != nil {
		return glyph{}, false
	}
	if collection, err := sfnt.ParseCollectionReaderAt(file); err == nil {
		if f, err := collection.Font(0); err == nil {
			if g, found := glyphIn(f, letter); found {
				s.files, s.fonts = append(s.files, file), append(s.fonts, f)
				return g, true
			}
		}
	}
	_ = file.Close() // it was only read
	return glyph{}, false
}

func (s *systemFonts) close() {
	for _, file := range s.files {
		_ = file.Close()
	}
}

// fontFiles lists the upright fonts of normal weight in the usual folders of Linux, macOS and Windows.
func fontFiles() (paths []string) {
	isFont := regexp.MustCompile(`(?i)\.(ttf|ttc|otf)$`)
	isUnusual := regexp.MustCompile(`(?i)bold|black|thin|italic|oblique|lastresort`)
	home, _ := os.UserHomeDir()
	for _, dir := range []string{
		"/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts", `C:\Windows\Fonts`,
		filepath.Join(home, ".local/share/fonts"), filepath.Join(home, ".fonts"), filepath.Join(home, "Library/Fonts"),
	} {
		_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			if isFont.MatchString(path) && !isUnusual.MatchString(filepath.Base(path)) {
				paths = append(paths, path)
			}
			return nil // most of the folders are not there
		})
	}
	return paths
}
