package setting

import (
	"strings"
	"testing"
)

// FuzzScenario checks that a scenario which is accepted prints as one that prints the same.
func FuzzScenario(f *testing.F) {
	const base = "nodes = 5\narea = [9, 9]\nduration = '1min'\n"
	f.Add(base + "random_flows = 2\nloss = 0.5\nsummary = true")
	f.Add(base + "flows = [{from = 0, to = 1, start = 0, interval = 0.5, bytes = 1_000, route = [0, 2, 1]}]")
	f.Add("\ufeff" + base + "[[flows]]\r\nfrom = 0\nto = 1\nstart = 0\ninterval = '1s'\nbytes = 64")
	f.Add(base + "beacons = '100ms'\npropagation = 'two-ray'\nfading = 'nakagami'\n[vary]\ntx-power = [10, 20]")
	f.Add("area = '9x9x9'\nduration = 9\nrouting = 'prophet'\nrandom-messages = [1, 2]\n" +
		"[[groups]]\nname = 'a'\ncount = 2\nspeed = '1..2'\nbuffer = '5MB'\n[[groups]]\ncount = 1\nmobility = 'grid'")
	reprint := func(text string) (string, error) {
		file, err := builtIn().ReadScenario(strings.NewReader(text), "s.toml")
		if err != nil {
			return "", err
		}
		config, err := builtIn().Resolve(Run, Values{}, file)
		if err != nil {
			return "", err
		}
		var out strings.Builder
		err = config.WriteScenario(&out)
		return out.String(), err
	}
	f.Fuzz(func(t *testing.T, text string) {
		if printed, err := reprint(text); err == nil {
			if again, err := reprint(printed); err != nil || again != printed {
				t.Errorf("%q became %q, error %v", printed, again, err)
			}
		}
	})
}
