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
	c := newCanvas(scene, 9, 9)
	c.paint(&picture{scene: scene, frame: replay.Frame{Marks: marks}})
	var bottom []rune
	for _, g := range c.cells[len(c.cells)-c.columns:] {
		bottom = append(bottom, max(g.letter, ' '))
	}
	if got, want := string(bottom), "  ··o····"; got != want {
		t.Errorf("the bottom row is %q, want %q", got, want)
	}
}
