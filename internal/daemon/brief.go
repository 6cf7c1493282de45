package daemon

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"manet/internal/command"
	"manet/internal/setting"
	"manet/sim/load"
)

// A brief is what a newcomer gets for its scenario: a line of JSON with its
// heading, then the contents of the files that the settings name.
type heading struct {
	Settings setting.Values
	Files    []enclosure
}

type enclosure struct {
	setting.NamedFile
	Bytes int
}

func writeBrief(config *setting.Config, streams command.Streams) ([]byte, game, error) {
	h := heading{Settings: config.Shared()}
	var contents []byte
	for _, file := range config.FilesRead() {
		if !h.Settings.Has(file.Setting) && !h.Settings.Has("group") {
			continue
		}
		more, err := appendFile(contents, file.Path)
		if err != nil {
			return nil, game{}, err
		}
		h.Files = append(h.Files, enclosure{file, len(more) - len(contents)})
		contents = more
	}
	line, err := json.Marshal(h)
	if err != nil {
		return nil, game{}, err
	}
	brief := slices.Concat(line, []byte{'\n'}, contents)
	files, _ := h.unpack(brief[len(line)+1:])
	g, err := newGame(config, files, streams)
	return brief, g, err
}

// unpack cuts the contents up, and reports whether they are as long as the heading says.
func (h *heading) unpack(contents []byte) (files map[setting.NamedFile][]byte, ok bool) {
	files = map[setting.NamedFile][]byte{}
	for _, f := range h.Files {
		if f.Bytes < 0 || f.Bytes > len(contents) {
			return nil, false
		}
		files[f.NamedFile], contents = contents[:f.Bytes], contents[f.Bytes:]
	}
	return files, len(contents) == 0
}

func appendFile(data []byte, path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	all := bytes.NewBuffer(data)
	n, err := all.ReadFrom(io.LimitReader(f, load.MaxFileBytes+1))
	if n > load.MaxFileBytes {
		err = fmt.Errorf("%s is larger than the limit of %d GiB", path, load.MaxFileBytes>>30)
	}
	return all.Bytes(), err
}

func readBrief(own *setting.Config, brief []byte, streams command.Streams) (game, error) {
	line, content, _ := bytes.Cut(brief, []byte{'\n'})
	var h heading
	err := json.Unmarshal(line, &h)
	files, ok := h.unpack(content)
	if err != nil || !ok {
		return game{}, errors.New("the scenario that the peer sent is malformed")
	}
	config, err := own.Adopt(h.Settings)
	if err != nil {
		return game{}, fmt.Errorf("the scenario that the peer sent: %w", err)
	}
	return newGame(config, files, streams)
}
