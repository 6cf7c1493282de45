package models

import (
	"reflect"
	"testing"

	"manet/mobility"
	"manet/model"
	"manet/plane"
)

func TestPausesAreATimeOrARange(t *testing.T) {
	for text, want := range map[string][2]float64{"30s": {30, 0}, "30": {30, 0}, "10..30": {10, 20}, "1..2min": {60, 60}} {
		if got := Pace(model.Values{"pause": text}); got.Pause != want[0] || got.MorePause != want[1] {
			t.Errorf("%s is %+v", text, got)
		}
	}
	for _, text := range []string{"30..10", "..5", "-1", "soon"} {
		if _, err := Pause.Parse(text); err == nil {
			t.Errorf("%s is taken", text)
		}
	}
}

func TestStaticNodesTakeGivenPlaces(t *testing.T) {
	got := static.New(plane.Static{Nodes: 3}, model.Values{"place": "-5, 1km\n1,2,3"})
	want := mobility.Placed{Nodes: 3, Places: []plane.Position{{Point: plane.Point{X: -5, Y: 1000}}, {Point: plane.Point{X: 1, Y: 2}, Z: 3}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	for _, text := range []string{"1", "1,2,3,4", "1,x", "--1,2", "1,2e9"} {
		if _, err := place.Parse(text); err == nil {
			t.Errorf("%s is taken", text)
		}
	}
}

// So that --vary speed=0,5,10 includes the still network.
func TestEveryModelRestsAtSpeed0(t *testing.T) {
	for _, m := range mobilities() {
		if d, inArea := m.(model.Mobility); inArea {
			still := d.New(plane.Static{Nodes: 7, Area: plane.Point{X: 500, Y: 300}}, model.Values{"speed": "0"})
			if err := still.Check(1e6); err != nil {
				t.Fatalf("%s: %v", d.Name, err)
			}
			if p := plane.New(still, 1); p.At(6, 0) != p.At(6, 1e6) || !still.Bounds(0).Holds(p.At(6, 1e6)) {
				t.Errorf("%s: a node gets to %v", d.Name, p.At(6, 1e6))
			}
		}
	}
}
