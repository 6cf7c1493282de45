//go:build !linux && !windows

package ns2

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// limitMemory kills a process that has more than maxMemory. It has to watch, as macOS enforces no limit of its own.
func limitMemory(ctx context.Context, p *os.Process) error {
	kilobytes := func() (int, error) {
		out, err := exec.CommandContext(ctx, "/bin/ps", "-o", "rss=", "-p", strconv.Itoa(p.Pid)).Output()
		if err != nil {
			return 0, err
		}
		return strconv.Atoi(strings.TrimSpace(string(out)))
	}
	size, err := kilobytes()
	go func(err error) {
		for err == nil && size <= maxMemory>>10 {
			time.Sleep(50 * time.Millisecond)
			size, err = kilobytes()
		}
		_ = p.Kill() // it may have ended already
	}(err)
	return err
}
