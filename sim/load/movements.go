package load

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"manet/geo"
	"manet/plane"
)

// MovementOptions says what movement files do not say themselves.
type MovementOptions struct {
	// Format names the tool or the columns of files that have no header. See [CheckMovementFormat].
	Format string
	// AlwaysPresent keeps vehicles in the run before they enter and after they leave, as ns-2 does.
	AlwaysPresent bool
	// Activity is the file of start and stop times that goes with SUMO's ns-2 export.
	Activity *File
	// Projection is for latitude and longitude. It may be nil.
	Projection *geo.Projection
}

// Moved is what movement files hold.
type Moved struct {
	*plane.Recording
	// Warnings are about what was read all the same.
	Warnings Faults
	// Notes are short sentences on how the files were understood, for the report.
	Notes []string
}

// movementSet is what the readers of a run's movement files share.
type movementSet struct {
	MovementOptions
	format movementFormat
	files  int
	// casts has the nodes of each file, in order. All ns-2 files share one, which is ns2's.
	casts []*cast
	ns2   ns2Nodes
	// moves and nodes are counted against their limits.
	moves, nodes int
	// These say whether the options can have an effect.
	formatUsed, mayBeAbsent bool
	warnings                Faults
	notes                   []string
}

// Movements reads movement files, gzipped or not, to their ends, and joins them. The error is [Faults].
func Movements(files []File, o MovementOptions) (Moved, error) {
	format, err := parseMovementFormat(o.Format)
	if err != nil {
		return Moved{}, Faults{{Err: fmt.Errorf("--movement-format %w", err)}}
	}
	if len(files) == 0 {
		return Moved{}, Faults{{Err: errors.New("there is no movement file")}}
	}
	o.Projection = cmp.Or(o.Projection, new(geo.Projection))
	s := &movementSet{MovementOptions: o, format: format, files: len(files)}
	var errs []error
	for _, file := range files {
		errs = append(errs, s.read(file))
	}
	if err := Join(errs...); err != nil {
		return Moved{}, err
	}
	if err := s.finishNS2(); err != nil {
		return Moved{}, err
	}
	s.finishTracks()
	paths, err := s.join()
	if err := Join(err, s.checkOptions()); err != nil {
		return Moved{}, err
	}
	return Moved{plane.NewRecording(paths), s.warnings, s.notes}, nil
}

// Movement is [Movements] for one file, with no options. name is for messages.
func Movement(r io.Reader, name string) (movement *plane.Recording, warnings Faults, err error) {
	moved, err := Movements([]File{{name, r}}, MovementOptions{})
	return moved.Recording, moved.Warnings, err
}

// checkOptions refuses an option that can have no effect on the files.
func (s *movementSet) checkOptions() error {
	switch {
	case s.Format != "" && !s.formatUsed:
		return errors.New("--movement-format has no effect, as the movement says its own format: leave it out")
	case s.Activity != nil && s.ns2.cast == nil:
		return errors.New("--activity has no effect, as it goes with SUMO's ns-2 export, " +
			"and the movement is no ns-2 file: leave it out")
	case s.Activity != nil && s.AlwaysPresent:
		return errors.New("--activity has no effect with --presence always: leave one of them out")
	case s.AlwaysPresent && !s.mayBeAbsent:
		return errors.New("--presence always has no effect, as no node of the movement is ever absent: leave it out")
	}
	return nil
}

func (s *movementSet) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
}

// notePresence says when nodes are there, unless the options overrule that.
func (s *movementSet) notePresence(note string) {
	s.mayBeAbsent = true
	if s.AlwaysPresent {
		note = "Every node is there all the time, whatever the movement says."
	}
	s.note("%s", note)
}

func (s *movementSet) warn(file, format string, args ...any) {
	s.warnings = append(s.warnings, Fault{File: file, Err: fmt.Errorf(format, args...)})
}
