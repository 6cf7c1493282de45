package setting

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// IsPath reports whether the setting names a file or a folder.
func (s *Setting) IsPath() bool {
	return s.Placeholder == "FILE" || s.Placeholder == "DIR" || s.Placeholder == "FIGURES"
}

// ExpandHome puts the home folder for a ~ that starts a path. A shell does not in --out=~/results, nor in quotes.
// Any other path stays as it is, as do all if there is no home folder.
func ExpandHome(path string) string {
	first, _, _ := strings.Cut(filepath.ToSlash(path), "/")
	home, err := os.UserHomeDir()
	if first != "~" || err != nil {
		return path
	}
	return home + path[1:]
}

// startsAtHome reports whether a path is ~, or starts with ~/ or ~user/.
func startsAtHome(path string) bool {
	return path == "~" || strings.HasPrefix(path, "~") && strings.Contains(filepath.ToSlash(path), "/")
}

// checkExpanded refuses a path that [ExpandHome] could do nothing for.
func checkExpanded(path string) error {
	if startsAtHome(path) {
		return fmt.Errorf("is %q, and that home folder is not known: write the path in full, "+
			"or put ./ before a name that starts with ~", path)
	}
	return nil
}
