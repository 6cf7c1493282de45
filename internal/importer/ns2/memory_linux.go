package ns2

import (
	"context"
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// limitMemory has a process end when it asks for more than maxMemory. Tcl then aborts, which must leave no core file.
func limitMemory(_ context.Context, p *os.Process) error {
	var limit unix.Rlimit
	if err := unix.Prlimit(p.Pid, unix.RLIMIT_AS, nil, &limit); err != nil {
		return err
	}
	limit.Cur = min(limit.Cur, maxMemory)
	return errors.Join(
		unix.Prlimit(p.Pid, unix.RLIMIT_AS, &limit, nil),
		unix.Prlimit(p.Pid, unix.RLIMIT_CORE, &unix.Rlimit{}, nil))
}
