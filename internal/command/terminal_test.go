//go:build unix

package command

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// endlessFlow keeps manet 1 1 4 8 busy for many minutes.
const endlessFlow = "1 0 4000000000 1 3 1 2 6"

// manet prepares a process, which is killed if it hangs.
func manet(t *testing.T, args, input string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "manet", strings.Fields(args)...)
	cmd.Stdin = strings.NewReader(input)
	return cmd
}

func openTerminal(t *testing.T) (screen *bufio.Reader, tty *os.File) {
	master, tty, err := pty.Open()
	must(t, err)
	t.Cleanup(func() { _, _ = master.Close(), tty.Close() })
	return bufio.NewReader(master), tty
}

// awaitText reads a terminal up to a text, and returns what it read.
func awaitText(t *testing.T, screen *bufio.Reader, text string) (shown string) {
	t.Helper()
	for !strings.HasSuffix(shown, text) {
		more, err := screen.ReadString(text[len(text)-1])
		if shown += more; err != nil {
			t.Fatalf("the terminal shows %q, not %q: %v", shown, text, err)
		}
	}
	return shown
}

func TestATerminalOnStdinGetsAdvice(t *testing.T) {
	cmd := manet(t, "1 1 4 8", "")
	_, cmd.Stdin = openTerminal(t)
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != exitBadInput || !bytes.Contains(out, []byte("manet 1 1 4 8 < input.txt")) {
		t.Errorf("%v: %s", cmd.ProcessState, out)
	}
}

func TestALongRunShowsProgressAndCanBeInterrupted(t *testing.T) {
	cmd := manet(t, "1 1 4 8 --format json", endlessFlow)
	screen, tty := openTerminal(t)
	var out bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, tty
	must(t, cmd.Start())
	must(t, tty.Close())
	if shown, err := screen.ReadString('%'); err != nil || !strings.Contains(shown, "simulating") {
		t.Errorf("the terminal shows %q, error %v", shown, err)
	}
	must(t, cmd.Process.Signal(os.Interrupt))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("got %v, want exit status 130", err)
	}
	var report struct {
		Partial bool
		Total   struct {
			Sent, Delivered int
			InFlight        int `json:"in_flight"`
		}
	}
	must(t, json.Unmarshal(out.Bytes(), &report))
	if total := report.Total; !report.Partial || total.Delivered == 0 || total.Sent != total.Delivered+total.InFlight {
		t.Errorf("got %s", &out)
	}
}

func TestAClosedPipeEndsTheRunQuietly(t *testing.T) {
	cmd := manet(t, "1 1 4 8 --frames", endlessFlow)
	var messages strings.Builder
	cmd.Stderr = &messages
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = bufio.NewReader(out).ReadString('T')
	must(t, err)
	must(t, out.Close())
	if err := cmd.Wait(); err != nil || messages.Len() > 0 {
		t.Errorf("error %v, message %q", err, messages.String())
	}
}

func TestALongStudyShowsItsTimeLeft(t *testing.T) {
	cmd := manet(t, "1 1 4 8 --runs 1e7", "1 0 1000 1 3 1 2 6")
	screen, tty := openTerminal(t)
	cmd.Stderr = tty
	must(t, cmd.Start())
	must(t, tty.Close())
	awaitText(t, screen, " of 10000000 runs, ")
	awaitText(t, screen, "s left")
	must(t, cmd.Process.Signal(os.Interrupt))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("got %v, want exit status 130", err)
	}
}
