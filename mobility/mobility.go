// Package mobility has the models of movement beyond those of package plane. Each is a [plane.Movement].
package mobility

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"manet/plane"
)

// moment is where a node in the steady state is at time 0: in a pause, or on a trip.
type moment struct {
	paused       bool
	along, speed float64 // of the trip
}

// steady draws a moment. A long or a slow trip is more often under way than a short or a fast one (Le Boudec and
// Vojnović, 2005), so it tries typical trips, which draw sets up and returns the length of, and keeps each in
// proportion to its length. The moment is in the last trip that was drawn, or in the pause before it.
func steady(p plane.Pace, d plane.Dice, longest float64, draw func() (length float64)) moment {
	const tries = 1000 // which only a freak of an area or a map runs out of
	slowness := 1 / p.Fastest
	if p.Slowest < p.Fastest {
		slowness = math.Log(p.Fastest/p.Slowest) / (p.Fastest - p.Slowest)
	}
	for range tries {
		length := draw()
		if d.Uniform()*(p.MeanPause()+float64(longest*slowness)) < p.MeanPause() {
			break
		}
		if along := d.Between(0, longest); along < length {
			return moment{along: along, speed: p.Slowest * math.Pow(p.Fastest/p.Slowest, d.Uniform())}
		}
	}
	return moment{paused: true}
}

// checkSteady is CheckPace for a model that starts in its steady state.
func checkSteady(p plane.Pace, seconds, legsPerSecond float64) error {
	err := p.CheckPace(seconds, legsPerSecond)
	if err == nil && p.Slowest == 0 {
		return errors.New("with speeds from 0, nodes slow down for ever and have no steady state: " +
			"give a least speed, as in 1..20")
	}
	return err
}

// checkOpen checks an area for a model that knows nothing of obstacles.
func checkOpen(ground plane.Static, model string) error {
	if len(ground.Obstacles.All()) > 0 {
		return fmt.Errorf("%s mobility would ignore obstacles: they are for walk and static mobility", model)
	}
	return ground.Check(0)
}

// checkFlat is checkOpen for a model that keeps to the ground.
func checkFlat(ground plane.Static, model string) error {
	var high error
	if ground.Ceiling > 0 {
		high = fmt.Errorf("%s mobility keeps to the ground, so the area cannot have a third side", model)
	}
	return cmp.Or(checkOpen(ground, model), high)
}

// checkCount checks the number of nodes of a model that has no area.
func checkCount(nodes int) error {
	return plane.Static{Nodes: nodes, Area: plane.Point{X: 1, Y: 1}}.Check(0)
}

// wallsPerMetre returns the most walls that a node that bounces can meet in a metre, in the long run.
func wallsPerMetre(ground plane.Static) float64 {
	walls := 1/ground.Area.X + 1/ground.Area.Y
	if ground.Ceiling > 0 {
		walls += 1 / ground.Ceiling
	}
	return walls
}

// below draws a whole number from 0 to bound-1.
func below(d plane.Dice, bound int) int32 { return int32(d.Uniform() * float64(bound)) }

func xyz(x, y, z float64) plane.Position { return plane.Position{Point: plane.Point{X: x, Y: y}, Z: z} }

func flat(p plane.Point) plane.Position { return plane.Position{Point: p} }

func times(p plane.Position, k float64) plane.Position {
	return xyz(float64(p.X*k), float64(p.Y*k), float64(p.Z*k))
}

func plus(p, q plane.Position) plane.Position { return xyz(p.X+q.X, p.Y+q.Y, p.Z+q.Z) }

func minus(p, q plane.Position) plane.Position { return plus(p, times(q, -1)) }

// partway returns the position that is a share of the way from one to another.
func partway(from, to plane.Position, share float64) plane.Position {
	return plus(from, times(minus(to, from), share))
}

func velocity(s *plane.State) plane.Position { return plane.Position{Point: s.Velocity, Z: s.Climb()} }
