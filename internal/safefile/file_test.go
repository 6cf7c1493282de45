package safefile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFileChangesOnlyOnCommit(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "result")
	for _, step := range []struct {
		text   string
		commit bool
		want   string
	}{{"first", true, "first"}, {"half a", false, "first"}, {"second", true, "second"}} {
		f, err := Create(path)
		if err == nil {
			_, err = f.WriteString(step.text)
		}
		if err == nil && step.commit {
			err = f.Commit()
		}
		if err != nil {
			t.Fatal(err)
		}
		f.Discard()
		got, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(dir); string(got) != step.want || len(files) != 1 {
			t.Errorf("after %q the file holds %q, and the folder %v", step.text, got, files)
		}
	}
}
