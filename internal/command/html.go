package command

import (
	"manet/internal/page"
	"manet/internal/safefile"
	"manet/internal/setting"
)

// pageFile is the file of --html. Its methods do nothing if it is nil.
type pageFile struct {
	file   *safefile.File
	config *setting.Config
	// inputs are read before the run, as their files may change while it goes on.
	inputs []page.Input
}

// openPage starts the file before the run, so that a bad path costs no time. It is nil without --html.
func openPage(config *setting.Config, inUse usedFiles) (*pageFile, error) {
	if config.Files.HTML == "" {
		return nil, nil
	}
	file, err := create("--html", config.Files.HTML, inUse)
	if err != nil {
		return nil, err
	}
	return &pageFile{file, config, givenInputs(config)}, nil
}

func (f *pageFile) write(build func() *page.Page) error {
	if f == nil {
		return nil
	}
	p := build()
	makePortable(p, f.config, f.inputs)
	return writeFailure("--html", f.file.Fill(p.Write))
}

func (f *pageFile) discard() {
	if f != nil {
		f.file.Discard()
	}
}
