package ns2

import (
	"bufio"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

//go:embed sandbox.tcl
var sandbox []byte

// The limits of a script, besides that of time.
const (
	maxMemory  = 1 << 30 // bytes, of tclsh
	maxRequest = 1 << 20 // bytes, of one command
)

// ErrNoTcl is the error when there is no tclsh.
var ErrNoTcl = errors.New("an ns-2 script needs Tcl 8.6, and there is no tclsh on the PATH\n" +
	"install it with apt install tcl, dnf install tcl or brew install tcl-tk, or from www.tcl-lang.org")

var (
	errTooSlow = errors.New("the script is out of time")
	errTooLong = fmt.Errorf("a command is longer than the limit of %d bytes", maxRequest)
	errDied    = fmt.Errorf("tclsh stopped, as it does when a script needs more than %d MiB of memory", maxMemory>>20)
)

// request is what sandbox.tcl asks. Its words are the script's, so none can be trusted.
type request struct {
	kind  string
	place place
	words []string
}

// reply tells sandbox.tcl what to do. The zero value ends the script.
type reply struct{ verb, text string }

func value(text string) reply { return reply{"value", text} }

// converse starts tclsh, and answers its requests until an answer is the zero reply.
func converse(ctx context.Context, limit time.Duration, answer func(request) reply) error {
	tclsh, err := exec.LookPath("tclsh")
	if err != nil {
		return ErrNoTcl
	}
	dir, err := os.MkdirTemp("", "manet-import-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // the system clears what is left
	program := filepath.Join(dir, "sandbox.tcl")
	if err := os.WriteFile(program, sandbox, 0o600); err != nil {
		return err
	}
	ctx, stop := context.WithTimeoutCause(ctx, limit, errTooSlow)
	defer stop()
	const grace = 5 // seconds
	cmd := exec.CommandContext(ctx, tclsh, program, strconv.Itoa(int(limit.Seconds())+grace))
	var complaints strings.Builder
	cmd.Stderr = &complaints
	err = exchange(ctx, cmd, answer)
	cause := context.Cause(ctx)
	stop()
	_ = cmd.Wait() // it was killed
	if errors.Is(err, errDied) && cause != nil {
		return cause
	} else if first, _, _ := strings.Cut(complaints.String(), "\n"); errors.Is(err, errDied) && first != "" {
		return fmt.Errorf("%w: it said %s", err, printable(first))
	}
	return err
}

func exchange(ctx context.Context, cmd *exec.Cmd, answer func(request) reply) error {
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return err
	}
	// The script starts only after the first reply, and so under the limit.
	if err := limitMemory(ctx, cmd.Process); err != nil {
		return fmt.Errorf("the memory of tclsh cannot be limited: %w", err)
	}
	escape := strings.NewReplacer(`\`, `\\`, "\t", `\t`, "\n", `\n`)
	unescape := strings.NewReplacer(`\\`, `\`, `\t`, "\t", `\n`, "\n")
	lines := bufio.NewScanner(out)
	lines.Buffer(nil, maxRequest)
	for lines.Scan() {
		fields := strings.Split(lines.Text(), "\t")
		if len(fields) < 3 {
			break
		}
		for i := range fields {
			fields[i] = unescape.Replace(fields[i])
		}
		line, _ := strconv.Atoi(fields[2]) // 0 stands for none
		r := answer(request{fields[0], place{fields[1], line}, fields[3:]})
		if r == (reply{}) {
			return nil
		}
		if _, err := fmt.Fprintf(in, "%s\t%s\n", r.verb, escape.Replace(r.text)); err != nil {
			break
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errTooLong
	}
	return errDied
}
