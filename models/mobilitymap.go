package models

import (
	"strings"

	"manet/mobility"
	"manet/model"
	"manet/plane"
	"manet/road"
)

var onMap = model.MapMobility{
	Name:     "map",
	Help:     "a node makes trips on the roads of --map, and pauses between them",
	Source:   "The map-based models of The ONE (Keränen, Ott and Kärkkäinen, 2009).",
	Limits:   "Roads are flat and two-way, and a node goes at one speed, heedless of other nodes.",
	Settings: []model.Setting{Speed, Pause, trips, firstStop, start, headStart},
	New: func(ground road.Ground, v model.Values) plane.Movement {
		options := mobility.MapOptions{
			Pace: Pace(v), Trips: trips.Get(v), StartPaused: start.Get(v) == "paused", FirstStop: firstStop.Get(v),
		}
		if ground.Routes != nil && !v.Has(trips.Name) {
			options.Trips = mobility.Loop
		}
		return mobility.HeadStart(mobility.NewMap(ground, options), headStart.Get(v))
	},
}

var trips = model.Option[mobility.Trips]{
	Name: "trips", Placeholder: "KIND",
	Help: "choose the trips: shortest (the default) or wander or, with --routes, loop (the default) or ping-pong",
	Parse: func(text string) (mobility.Trips, error) {
		word, err := model.OneOf("shortest", "wander", "loop", "ping-pong")(strings.TrimSpace(text))
		return map[string]mobility.Trips{
			"shortest": mobility.Shortest, "wander": mobility.Wander, "loop": mobility.Loop, "ping-pong": mobility.PingPong,
		}[word], err
	},
}

var firstStop = model.Option[int]{
	Name: "first-stop", Placeholder: "N", Parse: model.Whole(1, road.MaxPoints),
	Help: "start every node paused at stop N of its route, counting from 1",
	NoEffect: func(v model.Values) string {
		if !v.Has("routes") {
			return "without --routes"
		}
		return ""
	},
}
