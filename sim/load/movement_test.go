package load

import (
	"bytes"
	"compress/gzip"
	"math"
	"strings"
	"testing"

	"manet/plane"
)

const start7 = "$node_(7) set X_ 0\n$node_(7) set Y_ 0\n"

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

type sighting struct{ t, x, y float64 }

// movements has a file for each trap, with where its last node must be.
func movements() map[string]struct {
	text string
	want []sighting
} {
	diagonal := []sighting{{1, 0, 0}, {6, 12, 16}, {12, 30, 40}, {1e8, 30, 40}}
	const move = `$ns_ at 2 "$node_(7) setdest 30 40 5"`
	return map[string]struct {
		text string
		want []sighting
	}{
		"a diagonal move":       {start7 + move, diagonal},
		"starting places last":  {move + "\n$node_(2) set Y_ 1\n$node_(2) set X_ 1\n" + start7, diagonal},
		"god lines and CRLF":    {"set god_ [God instance]\r\n$god_ set-dist 0 1 2\r\n" + start7 + "$ns_ at 1 \"$god_ set-dist 0 1 3\"\r\n" + move + "; # go\r\n", diagonal},
		"The ONE's escapes":     {start7 + `$ns_ at 2.0 "\$node_(7) setdest 3e1 4.0E+1 5"`, diagonal},
		"gzipped":               {gzipped(start7 + move), diagonal},
		"first placed later":    {"$ns_ at 2 \"$node_(7) set X_ 0\"\n$ns_ at 2 \"$node_(7) set Y_ 0\"\n" + move, diagonal},
		"a move cut short":      {start7 + `$ns_ at 7 "$node_(7) setdest -5 20 2"` + "\n" + move, []sighting{{7, 15, 20}, {12, 5, 20}, {99, -5, 20}}},
		"speed 0":               {start7 + move + "\n" + `$ns_ at 7 "$node_(7) setdest 99 99 0"`, []sighting{{50, 15, 20}}},
		"a move to where it is": {start7 + move + "\n" + `$ns_ at 7 "$node_(7) setdest 15 20 9"`, []sighting{{50, 15, 20}}},
		"a jump":                {start7 + move + "\n" + `$ns_ at 7 "$node_(7) set X_ 500"`, []sighting{{6, 12, 16}, {7, 500, 20}, {50, 500, 20}}},
		"BonnMotion":            {"# two nodes\n0 5 5\n2 0 0 12 30 40\n", diagonal},
		"BonnMotion in 3D":      {gzipped("#3D\n0 0 0 1 2 0 0 1 12 30 40 1\n"), diagonal},
		"a BonnMotion jump":     {"0 0 0 5 10 0 5 90 90 15 90 80", []sighting{{4, 8, 0}, {5, 90, 90}, {10, 90, 85}}},
	}
}

func TestMovementTraps(t *testing.T) {
	for name, c := range movements() {
		m, warnings, err := Movement(strings.NewReader(c.text), "")
		if err != nil || warnings != nil {
			t.Errorf("%s: error %v, warnings %v", name, err, warnings)
			continue
		}
		p := plane.New(m, 1)
		for _, want := range c.want {
			if got := p.At(int32(p.Len()-1), want.t); got.Distance(plane.Point{X: want.x, Y: want.y}) > 1e-9 {
				t.Errorf("%s: at %v s the node is at %v, want %v", name, want.t, got, want)
			}
		}
	}
}

func TestMovementFaults(t *testing.T) {
	whole := gzipped(start7 + strings.Repeat("# padding\n", 50))
	for text, want := range map[string]string{
		"# nothing\n":                                                   "M: there are no nodes",
		start7 + "$node_(7) start":                                      `M: line 3: "$node_(7) start" is no movement`,
		start7 + "$node_(8) set X_ 1\n":                                 "line 3: node 8 has no starting place",
		start7 + `$ns_ at 1 "$node_(7) setdest NaN 1 1"`:                `line 3: x is "NaN"`,
		start7 + `$ns_ at x1 "$node_(7) setdest 1 1 1"`:                 `the time is "x1"`,
		start7 + `$ns_ at 1 "$node_(7) setdest 1 1 -1"`:                 `the speed is "-1"`,
		start7 + `$ns_ at 1 "$node_(7) setdest 1 1 0 1"`:                "setdest has four numbers",
		start7 + `$ns_ at 1 "$god_ set-dist 1 2 3"; $node_(7) set X_ 5`: "is no movement",
		"0 0 0\n0 1 1 5 1\n":                                            "line 2: there are 5 numbers",
		"0 0 0 9 1 1 8 2 2\n":                                           "the time 8 comes after 9",
		"0 0 inf\n":                                                     `cell 3 is "inf"`,
		whole[:len(whole)-6]:                                            "unexpected EOF",
	} {
		if _, _, err := Movement(strings.NewReader(text), "M"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got error %v, want %q", text, err, want)
		}
	}
}

// rewritten checks that a movement is the same once written and read again.
func rewritten(t *testing.T, m plane.Movement, tolerance float64) {
	t.Helper()
	var file bytes.Buffer
	shift, err := WriteMovement(&file, m, 5, 100)
	if err != nil {
		t.Fatal(err)
	}
	again, _, err := Movement(&file, "")
	if err != nil {
		t.Fatal(err)
	}
	a, b := plane.New(m, 5), plane.New(again, 0)
	for now := 0.37; now < 100; now++ {
		for node := range int32(a.Len()) {
			if want, got := a.At(node, now), b.At(node, now); !(got.Distance(plane.Point{X: want.X + shift.X, Y: want.Y + shift.Y}) < tolerance) {
				t.Fatalf("at %v s node %d is at %v, want %v shifted by %v", now, node, got, want, shift)
			}
		}
	}
}

func TestSavedMovementReadsBack(t *testing.T) {
	static, pace := plane.Static{Nodes: 20, Area: plane.Point{X: 300, Y: 200}}, plane.Pace{Slowest: 1, Fastest: 20, Pause: 2}
	for _, m := range []plane.Movement{static, plane.Waypoint{Static: static, Pace: pace}, plane.Walk{Static: static, Pace: pace, Time: 10}} {
		rewritten(t, m, 1e-6)
	}
	for _, c := range movements() {
		m, _, _ := Movement(strings.NewReader(c.text), "")
		rewritten(t, m, 1e-6)
	}
}

// FuzzMovement checks that whatever is accepted keeps its nodes within bounds, for ever.
func FuzzMovement(f *testing.F) {
	for _, c := range movements() {
		f.Add(c.text)
	}
	for _, c := range kinds() {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, _, err := Movement(strings.NewReader(text), "")
		if err != nil {
			return
		}
		p := plane.New(m, 1)
		for _, now := range []float64{0, 1e-9, 2, 7.5, 1e3, 1e8} {
			for node := range int32(p.Len()) {
				if at := p.At(node, now); !(max(math.Abs(at.X), math.Abs(at.Y)) <= 1.01*plane.MaxCoordinate) {
					t.Fatalf("at %v s node %d is at %v", now, node, at)
				}
			}
		}
	})
}
