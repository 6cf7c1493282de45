package command

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"manet/internal/safefile"
	"manet/internal/setting"
	"manet/sim/load"
)

// Read opens a user's file for a reader.
func Read(path string, reader func(r io.Reader, name string) error) error {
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

// usedFiles is the regular files that an output must not harm.
type usedFiles struct {
	// Nothing may change the whole ones. An output may add to the streams through a descriptor, but not replace them.
	whole, streams []fs.FileInfo
}

// filesInUse returns the files that a run reads, those behind its streams, and those of some more paths.
func filesInUse(config *setting.Config, streams Streams, more ...string) (inUse usedFiles) {
	files := &config.Files
	for _, file := range config.FilesRead() {
		more = append(more, file.Path)
	}
	for _, path := range append(more, files.Scenario) {
		inUse.whole = append(inUse.whole, regular(os.Stat(path))...)
	}
	if f, ok := streams.In.(*os.File); ok {
		inUse.whole = append(inUse.whole, regular(f.Stat())...)
	}
	for _, stream := range []io.Writer{streams.Out, streams.Err} {
		if f, ok := stream.(*os.File); ok {
			inUse.streams = append(inUse.streams, regular(f.Stat())...)
		}
	}
	for _, path := range files.Written() {
		if path != "" && safefile.IsDescriptor(path) {
			inUse.streams = append(inUse.streams, regular(os.Stat(path))...)
		}
	}
	return inUse
}

// regular returns the file if it is a regular one, or else none.
func regular(info fs.FileInfo, err error) []fs.FileInfo {
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return []fs.FileInfo{info}
}

// checkUnused refuses to let a flag write over a file that is in use.
func checkUnused(flag, path string, inUse usedFiles) error {
	old, _ := os.Stat(path)
	same := func(used fs.FileInfo) bool { return os.SameFile(old, used) }
	replacesStream := slices.ContainsFunc(inUse.streams, same) && !safefile.IsDescriptor(path)
	if replacesStream || slices.ContainsFunc(inUse.whole, same) {
		return BadInputf("%s would overwrite a file that this run reads or writes, %s: choose another name", flag, path)
	}
	return nil
}

// create starts the file that a flag names, unless it is in use.
func create(flag, path string, inUse usedFiles) (*safefile.File, error) {
	if err := checkUnused(flag, path, inUse); err != nil {
		return nil, err
	}
	f, err := safefile.Create(path)
	if err != nil {
		return nil, BadInputf("%s cannot be written: %w", flag, err)
	}
	return f, nil
}

// save writes the file that a flag names, whole or not at all.
func save(flag, path string, inUse usedFiles, write func(io.Writer) error) error {
	f, err := create(flag, path, inUse)
	if err != nil {
		return err
	}
	return writeFailure(flag+" "+path, f.Fill(write))
}

// writeFailure names the flag whose file could not be written. It does not wrap the error,
// as a closed pipe here is a failure, unlike on standard output.
func writeFailure(flag string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %s", flag, err.Error())
}

// warn prints the warnings of a reader.
func (s Streams) warn(warnings load.Faults) {
	if len(warnings) > 0 {
		s.Tell("warning: " + strings.ReplaceAll(warnings.Error(), "\n", "\nwarning: "))
	}
}
