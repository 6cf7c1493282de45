// Package suggest helps with mistyped names.
package suggest

import (
	"strings"

	"github.com/xrash/smetrics"
)

// Nearest returns a clause that offers the name nearest to a mistyped one,
// or nothing if none is near.
func Nearest(typed, prefix string, names []string) string {
	best, nearest := 0.8, ""
	for _, name := range names {
		if score := smetrics.JaroWinkler(strings.ToLower(typed), name, 0.7, 4); score > best {
			best, nearest = score, name
		}
	}
	if nearest == "" {
		return ""
	}
	return ": did you mean " + prefix + nearest + "?"
}
