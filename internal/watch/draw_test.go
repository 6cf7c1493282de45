package watch

import (
	"testing"

	"manet/internal/replay"
	"manet/plane"
)

func TestRoadsLieUnderNodesAndTheAbsentAreNotDrawn(t *testing.T) {
	scene := &replay.Scene{
		Bounds: plane.Rect{High: plane.Point{X: 8, Y: 2}},
		Roads:  [][]plane.Point{{{X: 2}, {X: 30}}},
	}
	marks := []replay.Mark{
		{Point: plane.Point{X: 4}, Kind: replay.Node},
		{Point: plane.Point{X: 6}, Kind: replay.Absent, Queue: 3},
		{Point: plane.Point{X: 0}, Kind: replay.Absent},
	}
	if got, want := bottomRow(&picture{scene: scene, frame: replay.Frame{Marks: marks}}), "  ··o····"; got != want {
		t.Errorf("the bottom row is %q, want %q", got, want)
	}
}

func TestAContactIsDrawnWhileItLasts(t *testing.T) {
	scene := &replay.Scene{Bounds: plane.Rect{High: plane.Point{X: 8, Y: 2}}, Contacts: []replay.Contact{{Start: 5, End: 7, A: 0, B: 1}}}
	marks := []replay.Mark{{Kind: replay.Node}, {Point: plane.Point{X: 8}, Kind: replay.Dead}}
	for time, want := range map[float64]string{4: "o       _", 6: "o·······_", 9: "o       _"} {
		if got := bottomRow(&picture{scene: scene, frame: replay.Frame{Time: time, Marks: marks}, since: time - 1}); got != want {
			t.Errorf("at %v the bottom row is %q, want %q", time, got, want)
		}
	}
}

func bottomRow(p *picture) string {
	c := newCanvas(p.scene, 9, 9)
	c.paint(p)
	var row []rune
	for _, g := range c.cells[len(c.cells)-c.columns:] {
		row = append(row, max(g.letter, ' '))
	}
	return string(row)
}
