// Package property runs the property tests of every package from one fixed seed.
package property

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check is rapid.Check, with the same cases every time unless RAPID_SEED picks others.
func Check(t *testing.T, holds func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name).Value; f.String() == "0" || f.String() == "false" {
			if err := f.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, holds)
}
