package models

import (
	"fmt"
	"math"
	"strings"

	"manet/mobility"
	"manet/model"
	"manet/plane"
	"manet/units"
)

var direction = model.Mobility{
	Name:     "direction",
	Help:     "a node goes straight to a wall, pauses, and leaves in a random direction",
	Source:   "Random direction (Royer, Melliar-Smith and Moser, 2001).",
	Limits:   "The steady state needs a least speed above 0.",
	Settings: []model.Setting{Speed, Pause},
	New: func(ground plane.Static, v model.Values) plane.Movement {
		if Speed.Get(v).Fastest == 0 {
			return ground
		}
		return mobility.Direction{Static: ground, Pace: Pace(v)}
	},
}

var gaussMarkov = model.Mobility{
	Name:     "gauss-markov",
	Help:     "a node's speed and direction drift about their means",
	Source:   "Gauss-Markov (Liang and Haas, 1999), as Camp, Boleng and Davies give it (2002).",
	Limits:   "The mean speed is the middle of --speed, and the speed is held within that. Nodes bounce off the walls.",
	Settings: []model.Setting{Speed, alpha, updateTime, speedDeviation, turnDeviation, pitchDeviation},
	New: func(ground plane.Static, v model.Values) plane.Movement {
		pace := Speed.Get(v)
		if pace.Fastest == 0 {
			return ground
		}
		m := mobility.GaussMarkov{
			Static: ground, Slowest: pace.Slowest, Fastest: pace.Fastest, Alpha: alpha.Get(v), Step: updateTime.Get(v),
			SpeedDeviation: speedDeviation.Get(v), TurnDeviation: turnDeviation.Get(v), PitchDeviation: pitchDeviation.Get(v),
		}
		if !v.Has(speedDeviation.Name) {
			m.SpeedDeviation = (pace.Fastest - pace.Slowest) / 6
		}
		return m
	},
}

var (
	alpha = model.Option[float64]{
		Name: "alpha", Placeholder: "P", Default: "0.75", Parse: model.Probability,
		Help: "let a node keep the share P of its speed and direction at each update",
	}
	updateTime = model.Option[float64]{
		Name: "update-time", Placeholder: "T", Default: "1s", Unit: model.Seconds, Parse: seconds,
		Help: "update the speed and direction every T",
	}
	speedDeviation = model.Option[float64]{
		Name: "speed-deviation", Placeholder: "V", Unit: "m/s", Parse: units.Speed().Parse,
		Help: "give the speed the standard deviation V; by default a sixth of the range of --speed",
	}
	turnDeviation = model.Option[float64]{
		Name: "turn-deviation", Placeholder: "DEGREES", Default: "30", Parse: angle,
		Help: "give the direction this standard deviation",
	}
	pitchDeviation = model.Option[float64]{
		Name: "pitch-deviation", Placeholder: "DEGREES", Default: "5", Parse: angle,
		Help: "give the angle of climb this standard deviation, in an area with a height",
	}
)

// angle takes degrees, and returns radians.
func angle(text string) (float64, error) {
	degrees, ok := units.Decimal(units.Trim(strings.TrimSuffix(text, "°"), "degrees"))
	if !ok || degrees < 0 || degrees > 360 {
		return 0, fmt.Errorf("is %q: it must be from 0 to 360 degrees", text)
	}
	return degrees * math.Pi / 180, nil
}

var manhattan = model.Mobility{
	Name:     "manhattan",
	Help:     "a node follows a grid of streets, and may turn at each crossing",
	Source:   "Manhattan (Bai, Sadagopan and Helmy, 2003).",
	Limits:   "A node draws a speed for each block, heedless of other nodes. The area is flat, and blocks stop no signal.",
	Settings: []model.Setting{Speed, Pause, blocks, turn},
	New: func(ground plane.Static, v model.Values) plane.Movement {
		return mobility.Manhattan{Static: ground, Pace: Pace(v), Blocks: blocks.Get(v), Turn: turn.Get(v)}
	},
}

var (
	blocks = model.Option[[2]int]{
		Name: "blocks", Placeholder: "NxM", Default: "10x10", Separator: "x", Parse: blockCounts,
		Help: "cut the area into N blocks along x and M along y",
	}
	turn = model.Option[float64]{
		Name: "turn", Placeholder: "P", Default: "0.5", Parse: model.Probability,
		Help: "turn at a crossing with probability P, as often left as right",
	}
)

func blockCounts(text string) ([2]int, error) {
	count := model.Whole(1, mobility.MaxBlocks)
	across, up, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x")
	x, xErr := count(strings.TrimSpace(across))
	y, yErr := count(strings.TrimSpace(up))
	if xErr != nil || yErr != nil {
		return [2]int{}, fmt.Errorf("is %q: it must be two whole numbers from 1 to %d, such as 10x5",
			text, mobility.MaxBlocks)
	}
	return [2]int{x, y}, nil
}

var group = model.Mobility{
	Name:     "group",
	Help:     "nodes keep near the centre of their group, which moves by random waypoint",
	Source:   "Reference point group mobility (Hong, Gerla, Pei and Chiang, 1999).",
	Limits:   "--speed is the centre's, and a member may go up to twice as fast. No node changes its group.",
	Settings: []model.Setting{Speed, Pause, groupSize, groupRadius},
	New: func(ground plane.Static, v model.Values) plane.Movement {
		return mobility.Group{Static: ground, Pace: Pace(v), Size: groupSize.Get(v), Radius: groupRadius.Get(v)}
	},
}

var (
	groupSize   = model.Count("group-size", "5", 1, plane.MaxNodes, "have N nodes move together")
	groupRadius = model.Option[float64]{
		Name: "group-radius", Placeholder: "R", Default: "50m", Unit: model.Metres, Parse: units.Length().Parse,
		Help: "keep a node within R of the centre of its group",
	}
)

var grid = model.Mobility{
	Name:     "grid",
	Help:     "nodes stay in rows and columns",
	Limits:   "The area is flat.",
	Settings: []model.Setting{columns, spacing},
	New: func(ground plane.Static, v model.Values) plane.Movement {
		return mobility.Grid{Static: ground, Columns: columns.Get(v), Spacing: spacing.Get(v)}
	},
}

var (
	columns = model.Count("columns", "", 1, plane.MaxNodes,
		"put N nodes in a row; by default the cells are near to square")
	spacing = model.Option[float64]{
		Name: "spacing", Placeholder: "R", Unit: model.Metres, Parse: model.Distance,
		Help: "put nodes R apart, from (0,0); by default they are spread over the area",
	}
)
