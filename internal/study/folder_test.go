package study

import (
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// resume carries a study out in a folder, and returns the replications that it had to make.
func resume(t *testing.T, dir string, d *Design) (*Summary, []int) {
	t.Helper()
	folder, err := Open(dir, &Manifest{Format: Format, Design: *d}, Unasked{}, Tables{
		Runs: func(io.Writer, *Design, iter.Seq[Row]) error { return nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	var made []int
	summary, err := New(d, folder).Execute(t.Context(), 1, measuring(func(r Run, seed uint64) float64 {
		made = append(made, r.Replication)
		return noise(seed)
	}))
	if closeErr := folder.Close(); err != nil || closeErr != nil {
		t.Fatal(err, closeErr)
	}
	return summary, made
}

func TestOnlyMissingAndDamagedRunsAreMadeAgain(t *testing.T) {
	dir := t.TempDir()
	resume(t, dir, newDesign(6, 1))
	path := filepath.Join(dir, journalFile)
	journal, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	journal[2*len(journal)/6+recordHead] ^= 1
	if err := os.WriteFile(path, journal[:len(journal)-3], 0o666); err != nil {
		t.Fatal(err)
	}
	got, made := resume(t, dir, newDesign(8, 1))
	if !slices.Equal(made, []int{2, 5, 6, 7}) {
		t.Errorf("made %v, want the damaged run, the one cut short and the two new ones", made)
	}
	want, _ := resume(t, t.TempDir(), newDesign(8, 1))
	if diff := cmp.Diff(want.Results, got.Results); diff != "" {
		t.Error(diff)
	}
	if _, made = resume(t, dir, newDesign(8, 1)); made != nil {
		t.Errorf("a finished study made %v", made)
	}
}
