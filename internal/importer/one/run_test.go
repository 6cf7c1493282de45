package one_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"manet/cli"
	"manet/internal/importer"
	"manet/internal/importer/one"
	"manet/models"
)

func TestImportsRunWithNoWarning(t *testing.T) {
	for settings := range one.Exact {
		dir, files := t.TempDir(), one.MustRead(t, settings).Files
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(dir, name), text, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		var out, messages strings.Builder
		status := cli.Run([]string{"run", filepath.Join(dir, importer.Scenario)}, nil, &out, &messages, models.All()...)
		if status != 0 || messages.Len() > 0 {
			t.Errorf("%q: status %d: %s\n%s", settings, status, messages.String(), files[importer.Scenario])
		}
	}
}
