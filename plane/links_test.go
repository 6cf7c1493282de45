package plane

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"manet/internal/property"
)

func TestWindowsChangeNoTime(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		m, reach := drawMovement(t), rapid.Float64Range(5, 40).Draw(t, "reach")
		changes := func(length float64) map[LinkChange]int {
			all := map[LinkChange]int{}
			links, err := NewLinks(m, 1, slices.Repeat([]float64{reach}, len(m.IDs())), 10, func(c LinkChange) { all[c]++ })
			for until := 0.0; until < 10 && err == nil; until, err = links.Step() {
				links.window.length = length
			}
			if err != nil {
				t.Fatal(err)
			}
			return all
		}
		if diff := cmp.Diff(changes(10), changes(0.3)); diff != "" {
			t.Fatal(diff)
		}
	})
}

// depot has 100 nodes that are parked so far apart, of which three drive off.
func depot(spacing float64) Movement {
	paths := map[int32]*Path{}
	for id := range int32(100) {
		paths[id] = NewPath(Point{X: spacing * float64(id)}, 0)
	}
	for id := range int32(3) {
		paths[id].Head(0, Point{1e4 * float64(id), 2e4}, 20)
	}
	return NewRecording(paths)
}

func TestASparseSurveyTakesFewWindows(t *testing.T) {
	waypoint := func(nodes int, side float64) Movement {
		return Waypoint{Static: Static{Nodes: nodes, Area: Point{side, side}}, Pace: Pace{Slowest: 1, Fastest: 20, Pause: 0}}
	}
	walk := Walk{Static: Static{Nodes: 20, Area: Point{500, 500}}, Pace: Pace{Slowest: 1, Fastest: 20, Pause: 0}, Time: 4}
	for name, c := range map[string]struct {
		movement Movement
		reach    float64
	}{
		"two nodes":        {waypoint(2, 1000), 0.001},
		"many nodes":       {waypoint(100, 1000), 0.001},
		"a vast field":     {waypoint(100, 1e6), 10},
		"walkers":          {walk, 0.01},
		"parked in a row":  {depot(0.01), 0.001},
		"parked in a heap": {depot(0), 0.001},
	} {
		t.Run(name, func(t *testing.T) {
			windows := 0
			_, err := Survey(t.Context(), c.movement, 1, c.reach, 1000, func(float64) {
				windows++
				if windows > 2000 {
					t.Fatal("there were more than two windows a second")
				}
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
}

func TestALinkOfAMillimetreIsSeenFromFarOff(t *testing.T) {
	// Node 1 comes from 1,000 km off. If it passes 0.6 mm from node 0, it is in range over 1.6 mm.
	const speed = 1e5
	for miss, links := range map[float64]int64{0.0006: 1, 0.0011: 0} {
		passing := NewPath(Point{-1e6, miss}, 0)
		passing.Head(0, Point{1e6, miss}, speed)
		m := NewRecording(map[int32]*Path{0: NewPath(Point{}, 0), 1: passing})
		got, err := Survey(t.Context(), m, 1, 0.001, 20, nil)
		wrongLifetime := links > 0 && math.Abs(got.LinkLifetime*speed/0.0016-1) > 1e-4
		if err != nil || got.LinksMade != links || got.LinksBroken != links || wrongLifetime {
			t.Errorf("passing at %v m: got %+v, error %v", miss, got, err)
		}
	}
}
