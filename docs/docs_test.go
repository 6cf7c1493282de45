//go:build unix

// Package docs is the manual. Its test runs the commands of the README and the tutorials.
package docs

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"
)

var slow = flag.Bool("slow", false, "also run the tutorial that takes a minute")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A block of text right after one of commands is part of their output. .ci/install tries the commands that build and install.
func TestTheCommandsOfTheManualRun(t *testing.T) {
	dir := t.TempDir()
	for program, source := range map[string]string{"manet": "..", "blackhole": "../examples/blackhole"} {
		if out, err := exec.Command("go", "build", "-C", source, "-o", filepath.Join(dir, program)).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	must(t, os.CopyFS(filepath.Join(dir, "inputs"), os.DirFS("../inputs")))
	blocks, building := regexp.MustCompile("(?s)```sh\n(.*?)```(?:\n\n```text\n(.*?)```)?"), regexp.MustCompile(`(?m)^(go |\./archive.sh|eval ).*\n`)
	inRealUnits := regexp.MustCompile(` (run|spread|show) `)
	for _, page := range []string{"../README.md", "tutorials.md"} {
		text, err := os.ReadFile(page)
		must(t, err)
		for _, block := range blocks.FindAllStringSubmatch(strings.ReplaceAll(string(text), "go run . ", "./manet "), -1) {
			if strings.Contains(block[1], "broch") && !*slow {
				continue
			}
			cmd, messages := exec.Command("sh", "-ec", building.ReplaceAllString(block[1], "")), new(strings.Builder)
			cmd.Dir, cmd.Stderr = dir, messages
			out, err := cmd.Output()
			if strings.Contains(block[2], "\nmanet: ") && err != nil { // the manual shows how it fails
				out = append(out, messages.String()...)
			} else if err != nil || messages.Len() > 0 {
				t.Errorf("%s:\n%s%v: %s", page, block[1], err, messages)
			}
			// Only the classic run gives the same figures on every kind of processor.
			alike := runtime.GOARCH == "amd64" && cpu.X86.HasFMA || !inRealUnits.MatchString(block[1])
			if alike && !strings.Contains(string(out), block[2]) {
				t.Errorf("%s:\n%sprints\n%s\nnot\n%s", page, block[1], out, block[2])
			}
		}
	}
}

func TestTheREADMEListsEveryPage(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	must(t, err)
	_, manual, _ := strings.Cut(string(readme), "\n## Manual\n")
	pages, err := filepath.Glob("*.md")
	must(t, err)
	for _, page := range pages {
		if !strings.Contains(manual, "(docs/"+page+")") {
			t.Errorf("the README's table lacks %s", page)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("*.md")
	must(t, err)
	for _, page := range append(pages, "../README.md") {
		text, err := os.ReadFile(page)
		must(t, err)
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(string(text), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			content, err := os.ReadFile(target)
			heading := regexp.MustCompile("(?mi)^#+ " + strings.ReplaceAll(link[2], "-", "[ -]") + "$")
			if err != nil || link[2] != "" && !heading.Match(content) {
				t.Errorf("%s: the link %s leads nowhere", page, link[0])
			}
		}
	}
}
