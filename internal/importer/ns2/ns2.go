// Package ns2 imports an ns-2 script. The user's tclsh runs it in a safe interpreter (sandbox.tcl), which passes on
// each command that Tcl does not know. This package stands in for ns-2's objects, and records what they are told.
package ns2

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"manet/internal/importer"
	"manet/sim/load"
)

// Options say how to run a script.
type Options struct {
	// Arguments are its argv.
	Arguments []string
	// Seed picks its random draws.
	Seed uint64
	// TimeLimit is how long it may take.
	TimeLimit time.Duration
	// Input is its standard input, if it has any.
	Input io.Reader
}

// Read runs the script at a path, and returns what it sets up. What is wrong with the script is [load.Faults].
func Read(ctx context.Context, path string, options Options) (importer.Import, error) {
	folder, err := openFolder(path)
	if err != nil {
		return importer.Import{}, load.Faults{{Err: err}}
	}
	defer func() { _ = folder.root.Close() }() // it was only read
	s := newScript(folder, options)
	switch err := converse(ctx, options.TimeLimit, s.answer); {
	case errors.Is(err, errTooSlow):
		s.abort(s.tooSlow())
	case errors.Is(err, errDied) || errors.Is(err, errTooLong):
		s.abort(fmt.Errorf("after this, %w", err))
	case err != nil:
		return importer.Import{}, err
	}
	return s.conclude()
}

func (s *script) tooSlow() error {
	advice := "if it only needs longer, raise --time-limit"
	if s.running && s.now > 0 {
		advice = fmt.Sprintf(`it was at %s s of its run: end that with $ns at T "$ns halt", or raise --time-limit`,
			decimal(s.now))
	}
	return fmt.Errorf("the script went on from here past the limit of %v; %s", s.options.TimeLimit, advice)
}

// conclude turns the records into files.
func (s *script) conclude() (importer.Import, error) {
	if s.fatal == nil && !s.ran {
		s.here = s.folder.start()
		s.abort(errors.New("the script never calls $ns run: a file of movement or traffic alone needs no import, " +
			"so give it to manet run with --movement or --flows"))
	}
	if s.fatal == nil && len(s.nodes) == 0 {
		s.here = s.folder.start()
		s.abort(errors.New("the script makes no nodes"))
	}
	if s.fatal == nil && s.now == 0 {
		s.abort(errors.New(`the run ends at time 0: end it later, with $ns at T "$ns halt"`))
	}
	if s.fatal != nil {
		return importer.Import{}, append(load.Faults{*s.fatal}, s.faults(s.lost)...)
	}
	s.over = false // so that what is found from here on counts
	s.end, s.now = s.now, 0
	files, err := s.files()
	return importer.Import{Files: files, Lost: s.faults(s.lost), Notes: s.sentences()}, err
}
