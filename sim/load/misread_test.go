package load

import (
	"fmt"
	"strings"
	"testing"

	"manet/plane"
)

// placed is an ns-2 file that puts nodes, from 0, at some x and y.
func placed(coordinates ...float64) string {
	var text strings.Builder
	for i := 0; i < len(coordinates); i += 2 {
		fmt.Fprintf(&text, "$node_(%d) set X_ %v\n$node_(%[1]d) set Y_ %[3]v\n", i/2, coordinates[i], coordinates[i+1])
	}
	return text.String()
}

func moved(node int, t, x, y, speed float64) string {
	return fmt.Sprintf("$ns_ at %v \"$node_(%d) setdest %v %v %v\"\n", t, node, x, y, speed)
}

const level3D = "0 100 100 30 10 200 100 30 20 300 100 30\n"

func TestMovementThatWouldBeMisreadIsRefused(t *testing.T) {
	const either, rows, degrees = `could be "t x y" or "t x y z"`, "say what its columns are", "look like degrees"
	for _, c := range []struct{ name, text, want string }{
		{"level flight", level3D, either},
		{"a climb", "0 100 100 30 7 200 150 45 20 300 120 60", either},
		{"on the ground", "0 10 10 0 10 20 20 0 25 30 30 0", either},
		{"one end in x", level3D + "0 100 200 40 12 150 200 50 20 300 200 60", either},
		{"rows", "0 0 0\n10 100 0\n20 100 100\n", rows},
		{"rows of two nodes", "0 0 0\n0 50 50\n1 5 0\n1 55 50\n", rows},
		{"rows in 3D", "#3D\n0 0 0 5\n10 100 0 5\n", rows},
		{"a city", placed(8.54, 47.37, 8.58, 47.37), degrees},
		{"latitude first", placed(37.7, -122.4, 37.8, -122.3), degrees},
		{"a country", "0 8.5417 47.3769 9000 6.1432 46.2044", degrees},
		{"no fix at first", "0 0 0 1 -0.1276 51.5072 60 -0.1281 51.508", degrees},
		{"speed 0", placed(10, 50) + moved(0, 1, 160, 50, 0), "line 3: every move of node 0 has speed 0"},
		{
			"speed 0 for one node",
			placed(10, 50, 0, 0) + moved(0, 1, 90, 50, 3) + moved(1, 1, 20, 0, 0) + moved(1, 2, 40, 0, 0),
			"line 6: every move of node 1 has speed 0",
		},
	} {
		_, _, err := Movement(strings.NewReader(c.text), "")
		wantError(t, c.name, err, c.want)
	}
}

func TestMovementThatOnlyResemblesAMisreadIsRead(t *testing.T) {
	for _, c := range []struct {
		name, text string
		x, y       float64 // of node 0 at 12 s
	}{
		{"said to be 3D", "#3D\n" + level3D, 220, 100},
		{"only 3D", "0 10 10 50 10 20 20 50 20 30 30 50", 22, 22},
		{"said to be 2D", "#2D\n" + level3D, 64, 140},
		{"four even steps", "0 10 10 10 50 10 20 50 60 30 10 60", 50, 20},
		{"four waypoints with a pause", "0 10 10 5 50 70 20 50 70 45 10 60", 50, 70},
		{"still nodes", "0 5 5\n0.0 20 5\n0 9 30\n", 5, 5},
		{"a still node beside a walker", "3 5 5\n0 0 0 9 20 5\n", 5, 5},
		{"a desk", placed(0.12, 0.31, 0.43, 0.22), 0.12, 0.31},
		{"a room", placed(1.234, 2.345, 4.567, 3.21), 1.234, 2.345},
		{"neighbours", placed(50, 50, 51.5, 50), 50, 50},
		{"one place", placed(8.54, 47.37, 8.54, 47.37), 8.54, 47.37},
		{"said to be metres", "# metres\n" + placed(8.54, 47.37, 8.58, 47.37), 8.54, 47.37},
		{"from setdest", "# nodes: 2, max x: 50.00, max y: 50.00\n" + placed(8.54, 47.37, 8.58, 47.37), 8.54, 47.37},
		{"only pauses", placed(10, 50) + moved(0, 1, 10, 50, 0) + moved(0, 2, 10.01, 50, 0), 10, 50},
		{"a parked node", placed(10, 50, 0, 0) + moved(0, 1, 99, 99, 0) + moved(1, 1, 20, 0, 2), 10, 50},
	} {
		m, _, err := Movement(strings.NewReader(c.text), "")
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := plane.New(m, 1).At(0, 12); got.Distance(plane.Point{X: c.x, Y: c.y}) > 1e-9 {
			t.Errorf("%s: node 0 is at %v, want (%v, %v)", c.name, got, c.x, c.y)
		}
	}
}
