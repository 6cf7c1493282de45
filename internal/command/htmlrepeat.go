package command

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/kballard/go-shellquote"

	"manet/internal/page"
	"manet/internal/report"
	"manet/internal/setting"
	"manet/internal/study"
	"manet/sim/load"
)

// A page holds an input of up to so many bytes, and so many in all.
const (
	largestHeld = 256 << 10
	mostHeld    = 768 << 10
)

// savedStandardInput is the name of the file that stands for standard input.
const savedStandardInput = "standard-input.txt"

// givenInputs returns the files that a command names and, for a classic run, its standard input.
func givenInputs(config *setting.Config) (inputs []page.Input) {
	for _, file := range append([]setting.NamedFile{{Path: config.Files.Scenario}}, config.FilesRead()...) {
		if file.Path != "" && file.Path != "-" {
			inputs = append(inputs, readInput(file.Path))
		}
	}
	if sc := &config.Scenario; sc.Shape.Senders > 0 && config.Files.Input == "" && !config.IsStudy() {
		var text bytes.Buffer
		_ = load.WriteInput(&text, sc.Flows) // a buffer takes all
		in := inputOf(study.StandardInput, &text)
		in.Remark = "the flows that were read, written out again"
		inputs = append(inputs, in)
	}
	return inputs
}

// readInput has no checksum for a pipe, which cannot be read again, or for a file that is gone.
func readInput(path string) page.Input {
	in := page.Input{Name: path}
	if regular(os.Stat(path)) != nil {
		_ = Read(path, func(r io.Reader, _ string) error {
			in = inputOf(path, r)
			return nil
		})
	}
	return in
}

func inputOf(name string, r io.Reader) page.Input {
	hash := sha256.New()
	start, _ := io.ReadAll(io.LimitReader(io.TeeReader(r, hash), largestHeld))
	rest, err := io.Copy(hash, r)
	in := page.Input{Name: name, SHA256: fmt.Sprintf("%x", hash.Sum(nil)), Content: start}
	if err != nil {
		return page.Input{Name: name}
	} else if rest > 0 {
		in.Content, in.Remark = nil, humanize.Bytes(uint64(largestHeld+rest))
	}
	return in
}

// withNoted adds the files that a study noted. Each is held only if it still has its checksum.
func withNoted(inputs []page.Input, repeat *page.Repeat) []page.Input {
	has := func(name string) bool {
		return slices.ContainsFunc(inputs, func(in page.Input) bool { return in.Name == name })
	}
	for i, word := range repeat.Arguments { // a stored study has no checksum of its scenario or of its cases
		path, isCases := strings.CutPrefix(word, "--cases=")
		isCases = isCases || i > 0 && repeat.Arguments[i-1] == "--cases"
		if (isCases || strings.HasSuffix(path, ".toml")) && !has(setting.ExpandHome(path)) {
			inputs = append(inputs, page.Input{Name: setting.ExpandHome(path)})
		}
	}
	for _, noted := range repeat.Inputs {
		if has(noted.Name) {
			continue
		}
		if now := readInput(noted.Name); now.SHA256 == noted.SHA256 {
			noted = now
		}
		inputs = append(inputs, noted)
	}
	return inputs
}

// makePortable gives a page the command that repeats its run in any folder that has its inputs.
func makePortable(p *page.Page, config *setting.Config, given []page.Input) {
	inputs := withNoted(given, &p.Repeat)
	names := portableNames(inputs)
	outputs := []string{"seed", "html", "trace", "series", "watch", "out", "jobs"}
	for _, s := range config.Catalogue.Of(setting.Any) {
		if strings.HasPrefix(s.Name, "save-") {
			outputs = append(outputs, s.Name)
		}
	}
	words := config.Catalogue.Without(p.Repeat.Arguments, outputs...)
	for i, word := range words {
		words[i] = renamed(word, names)
	}
	words = overAbsolutePaths(words, config, names)
	if len(config.Catalogue.Without(words, "shard")) < len(words) {
		words = report.WithFlag(words, "out", "shard")
	}
	// The seed may have been drawn, or come from a scenario that has changed since.
	words = report.WithFlag(words, "seed", p.Repeat.Seed)
	p.Repeat.Command = report.Printable(shellquote.Join(append([]string{config.Program}, words...)...))
	if _, fromStdin := names[study.StandardInput]; fromStdin {
		p.Repeat.Command += " < " + savedStandardInput
	}
	p.Repeat.Inputs = nil
	held := 0
	for _, in := range inputs {
		in.Name = names[in.Name]
		if held += len(in.Content); held > mostHeld {
			in.Content = nil
		}
		if !slices.ContainsFunc(p.Repeat.Inputs, func(other page.Input) bool { return other.Name == in.Name }) {
			p.Repeat.Inputs = append(p.Repeat.Inputs, in)
		}
	}
	for i, fact := range p.Facts {
		values := strings.Split(fact.Value, ", ")
		for k, value := range values {
			values[k] = report.Printable(renamed(value, names))
		}
		p.Facts[i].Value = strings.Join(values, ", ")
	}
}

// overAbsolutePaths adds flags that take the place of a scenario's absolute paths, which lead nowhere elsewhere.
func overAbsolutePaths(words []string, config *setting.Config, names map[string]string) []string {
	for _, s := range config.Catalogue.Of(setting.Any) {
		paths := strings.Split(config.Value(s.Name), "\n")
		if !slices.ContainsFunc(paths, func(path string) bool { return filepath.IsAbs(path) && names[path] != "" }) {
			continue
		}
		words = config.Catalogue.Without(words, s.Name)
		for _, path := range paths {
			words = report.WithFlag(words, s.Name, names[path])
		}
	}
	return words
}

// portableNames returns the path of each input from the nearest folder that has them all,
// so that those which name each other still can.
func portableNames(inputs []page.Input) map[string]string {
	names, root := map[string]string{}, ""
	for _, in := range inputs {
		if in.Name == study.StandardInput {
			names[in.Name] = savedStandardInput
			continue
		}
		path, _ := filepath.Abs(in.Name)
		if names[in.Name] = path; root == "" {
			root = filepath.Dir(path)
		}
		for !isWithin(path, root) && root != filepath.Dir(root) {
			root = filepath.Dir(root)
		}
	}
	for given, path := range names {
		if name, err := filepath.Rel(root, path); err == nil && given != study.StandardInput {
			names[given] = filepath.ToSlash(name)
		}
	}
	return names
}

func isWithin(path, folder string) bool {
	name, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(name)
}

// renamed replaces the paths in an argument, which may be one, or have some as in --vary=flows=a.csv,b.csv.
func renamed(word string, names map[string]string) string {
	if name, isPath := names[setting.ExpandHome(word)]; isPath {
		return name
	}
	return regexp.MustCompile(`[^=,\n]+`).ReplaceAllStringFunc(word, func(part string) string {
		return cmp.Or(names[setting.ExpandHome(part)], part)
	})
}
