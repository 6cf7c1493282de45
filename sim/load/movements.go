package load

import (
	"errors"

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

// Movements reads movement files, gzipped or not, to their ends, and joins them. The error is [Faults].
func Movements(files []File, o MovementOptions) (Moved, error) {
	if len(files) != 1 || o.Format != "" || o.AlwaysPresent || o.Activity != nil {
		return Moved{}, Faults{{Err: errors.New("only one ns-2 or BonnMotion file can be read, with no options")}}
	}
	recording, warnings, err := Movement(files[0].Reader, files[0].Name)
	return Moved{Recording: recording, Warnings: warnings}, err
}

// CheckMovementFormat checks a value for [MovementOptions.Format]. Its error is worded to follow the flag's name.
func CheckMovementFormat(text string) error {
	if text != "" {
		return errors.New("names no format")
	}
	return nil
}
