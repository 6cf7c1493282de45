package field

import (
	"strings"
	"testing"
)

func drawing(t *testing.T, l Layout, reduced bool, prepare func(*Grid)) string {
	t.Helper()
	g, err := NewGrid(l.shape, l)
	if err != nil {
		t.Fatal(err)
	}
	d := NewDrawer(g, reduced)
	var out strings.Builder
	for range 2 { // the second drawing must keep nothing of the first
		out.Reset()
		if err := d.Draw(&out); err != nil {
			t.Fatal(err)
		}
		prepare(g)
	}
	return out.String()
}

func TestDrawingPadsIDsAndOmitsSendersThatLeft(t *testing.T) {
	l := Layout{Shape{3, 3, 4, 4}, []Place{{0, 0}, {0, 2}, {0, 3}, {1, 1}, {3, 0}, {3, 2}, {2, 3}, {5, 0}, {5, 1}, {5, 3}}}
	want := `/------------\
|01....05..08|
|..04......09|
|02....06....|
|....07....10|
\------------/
`
	if got := drawing(t, l, false, func(g *Grid) { g.Leave(3) }); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestReducedDrawingCountsMulesInBlocks(t *testing.T) {
	l := Layout{Shape{1, 1, 4, 250}, []Place{{0, 5}, {1, 0}, {4, 3}, {5, 0}, {250, 249}, {251, 249}}}
	lines := strings.Split(drawing(t, l, true, func(*Grid) {}), "\n")
	if len(lines) != 63+4 || !strings.HasPrefix(lines[0], "Reduced: a character is 4 x 4 cells") ||
		!strings.HasPrefix(lines[2], "|.21..") || !strings.HasPrefix(lines[3], "|S...") || !strings.HasSuffix(lines[64], "..1R|") {
		t.Errorf("got\n%s", strings.Join(lines, "\n"))
	}
}
