package ns2

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
)

// folder is the script's own: all that it may read, and where its relative paths start.
type folder struct {
	root *os.Root
	// given is the folder as the user named it, and real is its path with no links.
	given, real string
	script      string
	// written has the names of the files that the script would have made.
	written map[string]bool
}

func openFolder(script string) (*folder, error) {
	info, err := os.Stat(script)
	if err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file", script)
	}
	f := &folder{given: filepath.Dir(script), script: filepath.Base(script), written: map[string]bool{}}
	if f.real, err = filepath.Abs(f.given); err != nil {
		return nil, err
	}
	if f.real, err = filepath.EvalSymlinks(f.real); err != nil {
		return nil, err
	}
	f.root, err = os.OpenRoot(f.real)
	return f, err
}

func (f *folder) start() place { return place{file: f.absolute(f.script)} }

func (f *folder) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.ToSlash(filepath.Clean(name))
	}
	return filepath.ToSlash(filepath.Join(f.real, name))
}

// inside returns a name as a clean path from the folder, if by its text it lies there.
func (f *folder) inside(name string) (string, bool) {
	relative, err := filepath.Rel(f.real, filepath.FromSlash(f.absolute(name)))
	return relative, err == nil && filepath.IsLocal(relative)
}

// name returns a file as the user would call it.
func (f *folder) name(file string) string {
	if relative, ok := f.inside(file); ok {
		file = filepath.Join(f.given, relative)
	}
	return printable(file)
}

var errOutside = errors.New("a script may read only under its own folder, so copy the file there")

// stat looks at a file, unless .. or a symbolic link leads out of the folder.
func (f *folder) stat(name string) (fs.FileInfo, error) {
	relative, ok := f.inside(name)
	if !ok {
		return nil, errOutside
	}
	info, err := f.root.Stat(relative)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		return nil, errOutside
	}
	return info, err
}

// callSystem stands in for the commands that reach the machine.
func (s *script) callSystem(name string, args words) reply {
	switch name {
	case "source":
		return s.read("source", args.from(max(len(args)-1, 0)).at(0))
	case "open":
		if strings.HasPrefix(args.at(0), "|") {
			return s.callSystem("exec", strings.Fields(args[0][1:]))
		} else if mode := args.at(1); mode == "" || among(mode, "r rb RDONLY") {
			return s.read("open", args.at(0))
		}
		s.wouldWrite(args.at(0))
		return value("nowhere")
	case "exec", "socket":
		for _, word := range args {
			s.wouldWrite(strings.TrimLeft(word, ">&"))
		}
		if !s.ran && !among(args.at(0), "rm mkdir clear nam") {
			s.note("%s %s was not carried out", name, args.at(0))
		}
		s.guessed = s.running
		return done()
	case "read-line":
		return s.readLine(args.at(0))
	case "file":
		return s.callFile(args.at(0), args.from(1))
	case "pwd":
		return value(s.folder.absolute("."))
	case "cd":
		if relative, _ := s.folder.inside(args.at(0)); relative == "." {
			return done()
		}
	}
	return failure("%s is not available to an imported script, whose paths start at its own folder", name)
}

func (s *script) wouldWrite(name string) {
	if name = s.folder.absolute(name); !s.folder.written[name] {
		s.folder.written[name] = true
		s.record(name)
	}
}

// read has sandbox.tcl source or open a file.
func (s *script) read(verb, name string) reply {
	written := s.folder.written[s.folder.absolute(name)]
	if s.over || s.flushed && written {
		return reply{} // what is left is post-processing
	}
	info, err := s.folder.stat(name)
	if written {
		s.lose("making %s and then reading it, as writing and exec do nothing: make it before the import", name)
	} else if errors.Is(err, errOutside) { // the script may catch the error
		s.lose("reading outside the script's folder")
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not a plain file")
	}
	if err != nil {
		return failure("cannot read %s: %v", name, err)
	}
	return reply{verb, s.folder.absolute(name)}
}

func (s *script) readLine(channel string) reply {
	switch {
	case s.over:
		return reply{}
	case channel != "stdin":
		return failure("cannot read what was never written")
	case s.input != nil && s.input.Scan():
		return value(s.input.Text())
	}
	return s.explain("the script asks for a line of input: pipe it in, as in echo 5 | manet import")
}

func (s *script) callFile(subcommand string, args words) reply {
	name := args.at(0)
	switch subcommand {
	case "dirname":
		return value(path.Dir(name))
	case "tail":
		return value(path.Base(name))
	case "extension":
		return value(path.Ext(name))
	case "rootname":
		return value(strings.TrimSuffix(name, path.Ext(name)))
	case "normalize":
		return value(s.folder.absolute(name))
	case "join":
		for len(args) > 1 && path.IsAbs(args[1]) {
			args = args[1:]
		}
		return value(path.Join(args...))
	case "mkdir", "delete", "copy", "rename":
		return done()
	case "exists", "readable", "isfile", "isdirectory":
		info, err := s.folder.stat(name)
		if errors.Is(err, errOutside) {
			s.note("%s is outside the script's folder, so the script was told that it does not exist", name)
		}
		is := err == nil && (!strings.HasPrefix(subcommand, "is") || info.IsDir() == (subcommand == "isdirectory"))
		return value(strconv.Itoa(map[bool]int{true: 1}[is]))
	}
	return failure("file %s is not available to an imported script", subcommand)
}
