package load

import (
	"strings"
	"testing"

	"manet/field"
)

const cleanLayout = "1 0 0\n2 3 4\n3 1 0\n4 1 1\n5 8 7\n6 9 4\n"

// rewrite reads a layout and returns it in the plain form.
func rewrite(text string, dimension int) (string, error) {
	layout, err := Layout(strings.NewReader(text), "L", field.Shape{Senders: 1, Receivers: 1, Mules: 4, Dimension: dimension})
	if err != nil {
		return "", err
	}
	var plain strings.Builder
	err = WriteLayout(&plain, layout)
	return plain.String(), err
}

func TestLayoutReadsAlikeHoweverItWasSaved(t *testing.T) {
	forms := savedForms(cleanLayout, "ID X Y")
	forms["another order"] = cleanLayout[12:] + cleanLayout[:12]
	for name, text := range forms {
		if got, err := rewrite(text, 8); err != nil || got != cleanLayout {
			t.Errorf("%s: got %q, error %v", name, got, err)
		}
	}
}

func TestLayoutFaults(t *testing.T) {
	for _, c := range []struct{ line, becomes, want string }{
		{"3 1 0\n4 1 1\n", "", "L: mule 3 is missing, and 1 more"},
		{"1 0 0", "1 1 5", "L: line 1: x is 1: sender 1 belongs on the left wall, at x = 0"},
		{"6 9 4", "6 8 4", "line 6: x is 8: receiver 6 belongs on the right wall, at x = 9"},
		{"2 3 4", "2 9 3", "line 2: x is 9: mule 2 belongs between the walls, at x = 1 to 8"},
		{"2 3 4", "2 3 4294967300", "y is 4294967300: mule 2 belongs in a row from 0 to 7"},
		{"4 1 1", "4 3 4", "line 4: mule 4 is at x = 3, y = 4, where mule 2 is"},
		{"4 1 1", "4 1 1\n4 2 2", "line 5: mule 4 already has a place"},
		{"4 1 1", "4 1 1\n7 2 2", "there is no router 7: routers are 1 to 6"},
		{"4 1 1", "4 1", "there are 2 numbers"},
		{"1 0 0", "1 O 0", `line 1: x is "O"`},
		{"1 0 0", "id y x\n1 0 0", "the header has its columns in another order"},
	} {
		_, err := rewrite(strings.Replace(cleanLayout, c.line, c.becomes, 1), 8)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q: got error %v, want only %q", c.becomes, err, c.want)
		}
	}
}

func TestAClashIsFoundOnAVastField(t *testing.T) {
	_, err := rewrite("1 0 0\n2 3 4\n3 1 0\n4 1 0\n5 8 7\n6 1000001 4\n", 1_000_000)
	if err == nil || !strings.Contains(err.Error(), "where mule 3 is") {
		t.Errorf("got error %v", err)
	}
}

func FuzzLayout(f *testing.F) {
	for _, text := range savedForms(cleanLayout, "id x y") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if plain, err := rewrite(text, 8); err == nil {
			if again, err := rewrite(plain, 8); err != nil || again != plain || strings.Count(plain, "\n") != 6 {
				t.Fatalf("%q became %q, error %v", plain, again, err)
			}
		}
	})
}
