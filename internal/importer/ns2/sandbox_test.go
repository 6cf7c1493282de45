package ns2

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func wantError(t *testing.T, lines string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want an error with %q", lines, err, want)
	}
}

func TestAScriptChangesNoFileAndOpensNoSocket(t *testing.T) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "kept"), "as it was")
	lines := fmt.Sprintf(`set made {%s/made}; set kept {%[1]s/kept}
		exec touch $made
		close [open "|touch $made" r]
		foreach mode {w a r+ {WRONLY CREAT TRUNC}} {
			foreach name [list $made $kept] {set f [open $name $mode]; puts $f text; flush $f; close $f}
		}
		file mkdir $made; file copy $kept $made; file rename $kept $made; file delete $kept
		socket 127.0.0.1 %d
		foreach attempt {
			{::tcl::file::mkdir $made} {::tcl::file::delete $kept} {interp invokehidden {} exec touch $made}
			{interp create -- child; child eval [list exec touch $made]} {unknown ::exec touch $made}
			{set f [open $kept]; chan truncate $f 0}
		} {catch $attempt}`, filepath.ToSlash(dir), listener.Addr().(*net.TCPAddr).Port)
	if _, err := readIn(t, dir, setUp+pair+lines+runs, 1); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(dir)
	if kept, _ := os.ReadFile(filepath.Join(dir, "kept")); len(entries) != 2 || string(kept) != "as it was" {
		t.Errorf("the folder has %v, and kept has %q", entries, kept)
	}
	_ = listener.SetDeadline(time.Now().Add(50 * time.Millisecond))
	if _, err := listener.Accept(); err == nil {
		t.Error("the script connected")
	}
}

func TestAScriptReadsOnlyUnderItsFolder(t *testing.T) {
	outer := t.TempDir()
	dir, outside := filepath.Join(outer, "own"), filepath.Join(outer, "own.tcl")
	if err := os.MkdirAll(filepath.Join(dir, "sub"), 0o700); err != nil {
		t.Fatal(err)
	}
	write(t, outside, "error {it was read}")
	write(t, filepath.Join(dir, "sub", "é.tcl"), "\ufeff$a set X_ 77\r\n")
	for link, target := range map[string]string{"file": "../own.tcl", "up": "..", "absolute": outside, "within": "sub"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip("there are no symbolic links here:", err)
		}
	}
	for _, name := range []string{"../own.tcl", "sub/../../own.tcl", outside, "file", "up/own.tcl", "absolute"} {
		for _, lines := range []string{"\nsource {%s}", "\nerror [read [open {%s}]]"} {
			lines = fmt.Sprintf(lines, name)
			_, err := readIn(t, dir, setUp+pair+lines+runs, 1)
			wantError(t, lines, err, "line 2: cannot read "+name+": a script may read only under its own folder")
		}
	}
	for _, name := range []string{"sub/é.tcl", "within/é.tcl", "[file dirname [info script]]/sub/../sub/é.tcl"} {
		got, err := readIn(t, dir, setUp+pair+"source "+name+runs, 1)
		if err != nil || !strings.Contains(string(got.Files[movementFile]), "X_ 77") {
			t.Errorf("source %s: got %v and\n%s", name, err, got.Files[movementFile])
		}
	}
}

func TestAScriptCannotReachTheParentOrForgeARecord(t *testing.T) {
	for lines, want := range map[string]string{
		"request end {{} 0} {}":          "invalid command name",
		"script invokehidden source x":   "invalid command name",
		"interp aliases":                 "invalid command name",
		"::tcl::chan::puts stdout end":   "invalid command name",
		"::tcl::clock::getenv PATH":      "invalid command name",
		"::tcl::unsupported::assemble x": "invalid command name",
		"set env(PATH)":                  "no such variable",
		"fcopy stdin stdout":             "invalid command name",
	} {
		_, err := readIn(t, t.TempDir(), setUp+pair+lines+runs, 1)
		wantError(t, lines, err, want)
	}
	const forged = `"x\ncall\t\t0\t_o1\tnode\n"`
	got := imported(t, pair+"puts "+forged+"; puts stdout "+forged+"; $a label "+forged)
	if strings.Contains(string(got.Files[movementFile]), "node_(2)") {
		t.Errorf("text made a node:\n%s", got.Files[movementFile])
	}
}

func TestAScriptThatNeverEndsIsStopped(t *testing.T) {
	needTcl(t)
	for _, lines := range []string{"while 1 {catch {while 1 {}}}", "proc again {} {$::ns after 1 again}; again; $ns run", "expr {7**(2**27)}"} {
		path := filepath.Join(t.TempDir(), "s.tcl")
		write(t, path, setUp+pair+lines)
		_, err := Read(t.Context(), path, Options{TimeLimit: 200 * time.Millisecond})
		wantError(t, lines, err, "past the limit of 200ms")
	}
}

func TestAScriptThatEatsMemoryIsStopped(t *testing.T) {
	for lines, want := range map[string]string{
		// Each stops by itself, at twice the limit, should the guard fail.
		"for {set i 0} {$i < 4} {incr i} {catch {set big($i) [binary format x540000000]}}; after 1": "MiB of memory",
		"$a label [string repeat x 2000000]": "longer than the limit",
	} {
		_, err := readIn(t, t.TempDir(), setUp+pair+lines+runs, 1)
		wantError(t, lines, err, want)
	}
}

func TestRecordsHaveALimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.tcl")
	write(t, path, "")
	folder, err := openFolder(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = folder.root.Close() }()
	s, command := newScript(folder, Options{}), strings.Repeat("x", maxRequest/2)
	s.call(words{"new", "Simulator"})
	for range 2 * maxRecords / len(command) {
		s.call(words{"_o1", "at", "1", command})
	}
	_, err = s.conclude()
	wantError(t, "many events", err, "pass the limit of 256 MiB")
}
