package models

import (
	"fmt"
	"strings"

	"manet/mobility"
	"manet/model"
	"manet/plane"
	"manet/units"
)

func mobilities() []model.Model {
	return []model.Model{waypoint, walk, direction, gaussMarkov, manhattan, group, onMap, static, grid}
}

var waypoint = model.Mobility{
	Name:     "waypoint",
	Help:     "a node goes straight to a random place, pauses, and does so again",
	Source:   "Random waypoint, in the steady state that Navidi and Camp derived (2004).",
	Limits:   "The steady state needs a least speed above 0.",
	Settings: []model.Setting{Speed, Pause, start, headStart},
	New: func(ground plane.Static, v model.Values) plane.Movement {
		if Speed.Get(v).Fastest == 0 {
			return ground
		}
		m := plane.Waypoint{Static: ground, Pace: Pace(v), StartPaused: start.Get(v) == "paused"}
		return mobility.HeadStart(m, headStart.Get(v))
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
	Help:     "a node stays at a random place, or at a given one",
	Settings: []model.Setting{obstacle, place},
	New: func(ground plane.Static, v model.Values) plane.Movement {
		if places := place.Get(v); places != nil {
			return mobility.Placed{Nodes: ground.Nodes, Places: places}
		}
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
	Pause = model.Option[plane.Pace]{
		Name: "pause", Placeholder: "A..B", Default: "0s", Unit: model.Seconds, Separator: "..", Common: true, Parse: pauses,
		Help: "pause after each leg for a time drawn from A..B, or give one time",
	}
)

// Pace returns the values of [Speed] and [Pause].
func Pace(v model.Values) plane.Pace {
	pace, pause := Speed.Get(v), Pause.Get(v)
	pace.Pause, pace.MorePause = pause.Pause, pause.MorePause
	return pace
}

var start = model.Option[string]{
	Name: "start", Placeholder: "HOW", Default: "steady", Parse: model.OneOf("steady", "paused"),
	Help: "start in the model's steady state (steady), or at rest in uniform places (paused), as setdest 1 and The ONE do",
}

var headStart = model.Option[float64]{
	Name: "head-start", Placeholder: "T", Default: "0s", Unit: model.Seconds, Parse: seconds,
	Help: "move the nodes for T before time 0",
}

var place = model.Option[[]plane.Position]{
	Name: "place", Placeholder: "X,Y[,Z]", Repeats: true, Parse: places,
	Help: "put a node at this place; several are dealt to the nodes in turn",
}

var walkTime = model.Option[float64]{
	Name: "walk-time", Placeholder: "T", Default: "10s", Unit: model.Seconds, Parse: seconds,
	Help: "walk for T in each direction",
}

var obstacle = model.Option[plane.Obstacles]{
	Name: "obstacle", Placeholder: "X,Y,W,H", Repeats: true, Parse: obstacles,
	Help: "keep nodes out of a rectangle, given by its lowest corner, width and height",
	NoEffect: func(v model.Values) string {
		if v.Has(place.Name) {
			return "with --place"
		}
		return ""
	},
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

func pauses(text string) (plane.Pace, error) {
	low, high := units.Ends(text)
	shortest, lowErr := seconds(low)
	if low == text {
		return plane.Pace{Pause: shortest}, lowErr
	}
	longest, highErr := seconds(high)
	if lowErr != nil || highErr != nil || shortest > longest {
		return plane.Pace{}, fmt.Errorf("is %q: it must be a time, or a range from short to long such as 0..120s", text)
	}
	return plane.Pace{Pause: shortest, MorePause: longest - shortest}, nil
}

func places(text string) (list []plane.Position, err error) {
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		var xyz [3]float64
		parts := strings.Split(line, ",")
		ok := len(parts) == 2 || len(parts) == 3
		for i := 0; ok && i < len(parts); i++ {
			xyz[i], ok = coordinate(parts[i])
		}
		if !ok {
			return nil, fmt.Errorf("is %q: it must be an x, a y and perhaps a height, such as 250,400", line)
		}
		list = append(list, plane.Position{Point: plane.Point{X: xyz[0], Y: xyz[1]}, Z: xyz[2]})
	}
	return list, nil
}

func coordinate(text string) (metres float64, ok bool) {
	size, negative := strings.CutPrefix(strings.TrimSpace(text), "-")
	metres, err := units.Length().Parse(size)
	ok = err == nil && metres <= plane.MaxCoordinate
	if negative {
		return -metres, ok
	}
	return metres, ok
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
