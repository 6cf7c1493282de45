package one

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"manet/plane"
	"manet/sim/load"
)

// maxBytes bounds any file that is read.
const maxBytes = 1 << 30

// shelf has the files of the import, and remembers what the runs have made of the user's.
type shelf struct {
	files map[string][]byte
	// names has that of each file of the import, by what it was made from.
	names  map[string]string
	lines  map[string][][]plane.Point // by the path of a map
	events map[string]*eventFile      // by path
}

func newShelf() shelf {
	return shelf{map[string][]byte{}, map[string]string{}, map[string][][]plane.Point{}, map[string]*eventFile{}}
}

// keep adds a file to the import, unless one has been made from the same origin. It returns its name.
func (s *shelf) keep(like, extension, origin string, content func() []byte) string {
	origin = like + extension + origin
	if s.names[origin] == "" {
		stem := strings.ToLower(plain(strings.TrimSuffix(filepath.Base(like), filepath.Ext(like))))
		name := stem + extension
		for n := 2; s.files[name] != nil; n++ {
			name = fmt.Sprintf("%s-%d%s", stem, n, extension)
		}
		s.names[origin], s.files[name] = name, append([]byte{}, content()...)
	}
	return s.names[origin]
}

// plain leaves only what is safe in the name of a file, and in a scenario.
func plain(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '-' || c == '.' {
			return c
		}
		return '_'
	}, name)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// path finds the file that a setting names. It is empty if there is none.
func (v value) path() string {
	for _, folder := range v.in.folders {
		path := filepath.FromSlash(v.text)
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		if isFile(path) {
			return path
		}
	}
	v.refuse("there is no such file, as seen from the folder " + v.in.folders[0])
	return ""
}

// read returns the text of a file that was found. It is nil after a fault.
func (r *run) read(path string) []byte {
	text, err := readText(path)
	if err != nil && path != "" {
		once(&r.faults, load.Fault{File: path, Err: err})
	}
	return text
}

func readText(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer func() { _ = f.Close() }()
	text, err := io.ReadAll(io.LimitReader(load.Decode(f), maxBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(text) > maxBytes:
		return nil, errors.New("the file is larger than the limit of 1 GiB")
	case bytes.IndexByte(text, 0) >= 0:
		return nil, errors.New("this is not plain text")
	}
	return text, nil
}

// rows goes through the words of each line of a text, but for empty lines and comments, until each returns false.
func rows(text []byte, each func(line int, words []string) bool) {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if words := strings.Fields(string(line)); len(words) > 0 && words[0][0] != '#' && !each(number, words) {
			return
		}
	}
}
