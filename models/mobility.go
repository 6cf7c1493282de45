package models

import (
	"fmt"
	"strings"

	"manet/model"
	"manet/plane"
	"manet/units"
)

func mobilities() []model.Model { return []model.Model{waypoint, walk, static} }

var waypoint = model.Mobility{
	Name:     "waypoint",
	Help:     "a node goes straight to a random place, pauses, and does so again",
	Source:   "Random waypoint, in the steady state that Navidi and Camp derived (2004).",
	Limits:   "The steady state needs a least speed above 0.",
	Settings: []model.Setting{Speed, Pause, start},
	New: func(ground plane.Static, v model.Values) plane.Movement {
		if Speed.Get(v).Fastest == 0 {
			return ground
		}
		return plane.Waypoint{Static: ground, Pace: Pace(v), StartPaused: start.Get(v) == "paused"}
	},
}

var walk = model.Mobility{
	Name:     "walk",
	Help:     "a node goes in a random direction, bouncing off the walls, then pauses",
	Limits:   "An obstacle stops nodes, but no signal.",
	Settings: []model.Setting{Speed, Pause, walkTime, obstacle},
	New: func(ground plane.Static, v model.Values) plane.Movement {
		ground.Obstacles = obstacle.Get(v)
		if Speed.Get(v).Fastest == 0 {
			return ground
		}
		return plane.Walk{Static: ground, Pace: Pace(v), Time: walkTime.Get(v)}
	},
}

var static = model.Mobility{
	Name:     "static",
	Help:     "a node stays at a random place",
	Settings: []model.Setting{obstacle},
	New: func(ground plane.Static, v model.Values) plane.Movement {
		ground.Obstacles = obstacle.Get(v)
		return ground
	},
}

// Speed and Pause are settings that a mobility model of your own may share.
var (
	Speed = model.Option[plane.Pace]{
		Name: "speed", Placeholder: "A..B", Default: "1..20", Unit: "m/s", Separator: "..", Common: true, Parse: speeds,
		Help: "draw each leg's speed from A..B, or give one speed (m/s, or as in 50km/h)",
	}
	Pause = model.Option[float64]{
		Name: "pause", Placeholder: "T", Default: "0s", Unit: model.Seconds, Common: true, Parse: seconds,
		Help: "pause for T after each leg",
	}
)

// Pace returns the values of [Speed] and [Pause].
func Pace(v model.Values) plane.Pace {
	pace := Speed.Get(v)
	pace.Pause = Pause.Get(v)
	return pace
}

var start = model.Option[string]{
	Name: "start", Placeholder: "HOW", Default: "steady", Parse: model.OneOf("steady", "paused"),
	Help: "start in the steady state, or paused at uniform places, as in version 1 of setdest",
}

var walkTime = model.Option[float64]{
	Name: "walk-time", Placeholder: "T", Default: "10s", Unit: model.Seconds, Parse: seconds,
	Help: "walk for T in each direction",
}

var obstacle = model.Option[plane.Obstacles]{
	Name: "obstacle", Placeholder: "X,Y,W,H", Repeats: true, Parse: obstacles,
	Help: "keep nodes out of a rectangle, given by its lowest corner, width and height",
}

func seconds(text string) (float64, error) { return units.Time().Parse(text) }

func speeds(text string) (plane.Pace, error) {
	low, high := units.Ends(text)
	slowest, lowErr := units.Speed().Parse(low)
	fastest, highErr := units.Speed().Parse(high)
	if lowErr != nil || highErr != nil || slowest > fastest {
		return plane.Pace{}, fmt.Errorf("is %q: it must be a speed, "+
			"or a range from slow to fast such as 1..20 or 30..50km/h", text)
	}
	return plane.Pace{Slowest: slowest, Fastest: fastest}, nil
}

func obstacles(text string) (plane.Obstacles, error) {
	var list []plane.Rect
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		r, err := model.Rectangle(line)
		if err != nil {
			return plane.Obstacles{}, err
		}
		list = append(list, r)
	}
	return plane.NewObstacles(list...), nil
}
