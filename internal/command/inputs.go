package command

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"

	"manet/internal/setting"
	"manet/internal/study"
	"manet/sim"
	"manet/sim/load"
)

// Inputs reads a command's files. For a study it reads each once, however many
// cases use it, and notes its hash.
type Inputs struct {
	streams     Streams
	forStudy    bool
	supplied    bool
	hashes      []study.Input
	noted       map[source]bool
	content     map[source][]byte
	parsed      map[any]any
	inlineFlows []sim.NetworkFlow // of the scenario file
	warned      map[string]bool
}

// NewInputs returns one that has read nothing.
func NewInputs(streams Streams, forStudy bool) *Inputs {
	return &Inputs{
		streams:  streams,
		forStudy: forStudy,
		noted:    map[source]bool{},
		content:  map[source][]byte{},
		parsed:   map[any]any{},
		warned:   map[string]bool{},
	}
}

// NewSupplied returns inputs that have the contents of some files, and never read any from the disk.
func NewSupplied(streams Streams, contents map[setting.NamedFile][]byte) *Inputs {
	in := NewInputs(streams, false)
	in.supplied = true
	for file, content := range contents {
		in.content[source{file.Setting, file.Path}] = content
	}
	return in
}

// source is a file that a setting names. With no path it is standard input.
type source struct{ setting, path string }

// sources returns those of the paths that are not empty.
func sources(setting string, paths ...string) (list []source) {
	for _, path := range paths {
		if path != "" {
			list = append(list, source{setting, path})
		}
	}
	return list
}

// parse returns what a reader makes of a file. That may also depend on given,
// which must be comparable, and is nil if it depends on nothing else.
func parse[T any](
	in *Inputs, from source, given any, reader func(r io.Reader, name string) (T, error),
) (T, error) {
	return parseFiles(in, []source{from}, given, given != nil, func(files []load.File) (T, error) {
		return reader(files[0].Reader, files[0].Name)
	})
}

// parseAll is parse for files that are read together, and that are too large to keep for another reading.
func parseAll[T any](in *Inputs, from []source, given any, reader func([]load.File) (T, error)) (T, error) {
	return parseFiles(in, from, given, false, reader)
}

func parseFiles[T any](
	in *Inputs, from []source, given any, keep bool, reader func([]load.File) (T, error),
) (value T, err error) {
	key := [2]any{fmt.Sprintf("%q", from), given}
	if value, ok := in.parsed[key].(T); ok {
		return value, nil
	}
	err = in.open(from, keep, nil, func(files []load.File) (err error) {
		value, err = reader(files)
		return err
	})
	if err == nil {
		in.parsed[key] = value
	}
	return value, err
}

// open opens some more files beside those that are open, for as long as all are in use.
func (in *Inputs) open(more []source, keep bool, opened []load.File, use func([]load.File) error) error {
	if len(more) == 0 {
		return use(opened)
	}
	next := func(r io.Reader, name string) error {
		return in.open(more[1:], keep, append(opened, load.File{Name: name, Reader: r}), use)
	}
	if content, ok := in.content[more[0]]; ok {
		return next(bytes.NewReader(content), more[0].path)
	}
	if in.supplied {
		return fmt.Errorf("the file %s did not come with the scenario", more[0].path)
	}
	return in.readFirst(more[0], keep, next)
}

func (in *Inputs) readFirst(from source, keep bool, use func(io.Reader, string) error) error {
	reader := use
	if in.forStudy {
		reader = func(r io.Reader, name string) error {
			hash := sha256.New()
			content := new(bytes.Buffer)
			r = io.TeeReader(r, hash)
			if keep {
				r = io.TeeReader(r, content)
			}
			err := use(r, name) // every reader goes to the end of a file that it accepts
			in.note(from, hash.Sum(nil))
			if keep {
				in.content[from] = content.Bytes()
			}
			return err
		}
	}
	if from.path == "" {
		return reader(in.streams.In, "")
	}
	return Read(from.path, reader)
}

func (in *Inputs) note(from source, hash []byte) {
	name := from.path
	if name == "" {
		name = study.StandardInput
	}
	if !in.noted[from] {
		in.noted[from] = true
		in.hashes = append(in.hashes, study.Input{Setting: from.setting, Name: name, SHA256: hex.EncodeToString(hash)})
	}
}

// warn prints warnings, unless another case has given the same.
func (in *Inputs) warn(warnings load.Faults) {
	if text := warnings.Error(); !in.warned[text] {
		in.warned[text] = true
		in.streams.warn(warnings)
	}
}
