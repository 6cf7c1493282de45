//go:build unix

package command

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// watchUntil presses each key once the terminal shows the text before it. It returns all that was shown.
func watchUntil(t *testing.T, command, env string, status int, textsAndKeys ...string) (shown, report string) {
	t.Helper()
	master, tty, err := pty.Open()
	must(t, err)
	defer func() { _ = master.Close() }()
	must(t, pty.Setsize(master, &pty.Winsize{Rows: 24, Cols: 80}))
	before, err := term.GetState(int(tty.Fd()))
	must(t, err)
	cmd, out := manet(t, command+" --watch --summary", "1 0 100000 1 3 1 2 6"), new(bytes.Buffer)
	cmd.Stdout, cmd.Stderr, cmd.Env = out, tty, []string{"TERM=xterm-256color", "LANG=C.UTF-8", env}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 2}
	must(t, cmd.Start())
	screen := bufio.NewReader(master)
	for i := 0; i < len(textsAndKeys); i += 2 {
		shown += awaitText(t, screen, textsAndKeys[i])
		_, err := master.WriteString(textsAndKeys[i+1])
		must(t, err)
	}
	rest := make(chan []byte)
	go func() {
		text, _ := io.ReadAll(screen) // it ends with an error, when the terminal is closed
		rest <- text
	}()
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != status {
		t.Errorf("got %v, want exit status %d", err, status)
	}
	if after, err := term.GetState(int(tty.Fd())); err == nil && *after != *before {
		t.Errorf("the terminal was left as %v, not %v", after, before)
	}
	must(t, tty.Close())
	return shown + string(<-rest), out.String()
}

func TestWatchPausesQuitsAndRestoresTheTerminal(t *testing.T) {
	colour := regexp.MustCompile(`\x1b\[(3[0-8]|9[0-7])[;m]`)
	shown, report := watchUntil(t, "1 1 4 8", "NO_COLOR=", 0, "quits", " ", "PAUSED", "q")
	if !strings.Contains(report, "PARTIAL RESULT") || !colour.MatchString(shown) {
		t.Errorf("report %q after %q", report, shown)
	}
	if last := shown[strings.LastIndex(shown, "\x1b[?1049h"):]; !strings.Contains(last, "\x1b[?1049l") || !strings.Contains(last, "\x1b[?25h") {
		t.Errorf("the screen and the cursor are not given back: %q", last)
	}
	if shown, _ = watchUntil(t, "1 1 4 8", "NO_COLOR=1", exitInterrupted, "quits", "\x03"); colour.MatchString(shown) {
		t.Errorf("there is colour despite NO_COLOR: %q", shown)
	}
	if _, report = watchUntil(t, "1 1 4 8", "NO_COLOR=", 0, "quits", strings.Repeat("+", 12)); !strings.Contains(report, "100000 sent, 100000 delivered") {
		t.Errorf("sped up, it ends with %q", report)
	}
}

func TestWatchFollowsAMessageAndCountsBatteries(t *testing.T) {
	const network = "run --nodes 10 --area 300x300 --duration 600 "
	for command, text := range map[string]string{
		network + "--routing epidemic --range 40 --random-messages 1..2": "following", // the terminal may skip spaces
		network + "--random-flows 2 --battery 5":                         "alive",
	} {
		if _, report := watchUntil(t, command, "NO_COLOR=", 0, text, "q"); !strings.Contains(report, "PARTIAL RESULT") {
			t.Errorf("%s ends with %q", command, report)
		}
	}
}

func TestWatchIsRefusedWithNoTerminal(t *testing.T) {
	cmd := manet(t, "1 1 4 8 --watch", "1 0 1 1 3 1 2 6")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if out, _ := cmd.Output(); cmd.ProcessState.ExitCode() != exitBadInput || len(out) > 0 {
		t.Errorf("%v, and the output %q", cmd.ProcessState, out)
	}
}
