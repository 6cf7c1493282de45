package command

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"manet/internal/safefile"
	"manet/internal/setting"
	"manet/sim/load"
)

// read opens a user's file for a reader.
func read(path string, reader func(r io.Reader, name string) error) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }() // it was only read
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return load.Fault{File: path, Err: errors.New("it is a folder, not a file")}
	}
	return reader(f, path)
}

// filesInUse returns the files that a run reads, those behind its streams, and those already written.
func filesInUse(config *setting.Config, streams Streams, written ...string) (inUse []fs.FileInfo) {
	add := func(info fs.FileInfo, err error) {
		if err == nil && info.Mode().IsRegular() {
			inUse = append(inUse, info)
		}
	}
	for _, path := range append(config.Files.Read(), written...) {
		add(os.Stat(path))
	}
	for _, stream := range []any{streams.In, streams.Out} {
		if f, ok := stream.(*os.File); ok {
			add(f.Stat())
		}
	}
	return inUse
}

// create starts the file that a flag names, unless it is in use.
func create(flag, path string, inUse []fs.FileInfo) (*safefile.File, error) {
	if old, err := os.Stat(path); err == nil {
		for _, used := range inUse {
			if os.SameFile(old, used) {
				return nil, badInputf("%s %s would overwrite a file that this run reads or writes: choose another name", flag, path)
			}
		}
	}
	f, err := safefile.Create(path)
	if err != nil {
		return nil, badInputf("%s cannot be written: %w", flag, err)
	}
	return f, nil
}

// save writes the file that a flag names, whole or not at all.
func save(flag, path string, inUse []fs.FileInfo, write func(io.Writer) error) error {
	f, err := create(flag, path, inUse)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err = write(f); err == nil {
		err = f.Commit()
	}
	if err != nil {
		// Not wrapped: a closed pipe here is a failure, unlike on standard output.
		return fmt.Errorf("%s %s: %s", flag, path, err.Error())
	}
	return nil
}

// warn prints the warnings of a reader.
func (s Streams) warn(warnings load.Faults) {
	if len(warnings) > 0 {
		s.tell("warning: " + strings.ReplaceAll(warnings.Error(), "\n", "\nwarning: "))
	}
}
