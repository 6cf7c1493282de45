package one

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"manet/plane"
	"manet/sim/load"
)

// The models of The ONE that have a counterpart.
const (
	waypoints  = "RandomWaypoint"
	stationary = "StationaryMovement"
	external   = "ExternalMovement"
	shortest   = "ShortestPathMapBasedMovement"
	wandering  = "MapBasedMovement"
	routed     = "MapRouteMovement"
)

func isOnMap(model string) bool { return model == shortest || model == wandering || model == routed }

// model returns that of a group, or the nearest one that has a counterpart.
func (g *group) model() string {
	v := g.need("movementModel")
	nearest, why := waypoints, "manet has no such model"
	switch v.text {
	case waypoints, stationary, shortest, wandering, routed:
		return v.text
	case "BusMovement":
		nearest = routed
	case "WorkingDayMovement", "BusTravellerMovement", "CarMovement":
		nearest = shortest
	case external:
		why = "a file must move all nodes or none"
	}
	v.lose(why + ", so " + nearest + " takes its place")
	return nearest
}

func (r *run) readMovement() {
	if !slices.ContainsFunc(r.groups, func(g *group) bool { return g.get("movementModel").text != external }) {
		r.readExternalMovement()
		return
	}
	var models []string
	for _, g := range r.groups {
		models = append(models, g.model())
	}
	var world plane.Point
	world.X, world.Y = r.need("MovementModel.worldSize").pair()
	var town *town
	if slices.ContainsFunc(models, isOnMap) {
		if town = r.readTown(world, slices.Contains(models, waypoints)); r.faults != nil {
			return
		}
	}
	for i, g := range r.groups {
		switch models[i] {
		case stationary:
			var at plane.Point
			at.X, at.Y = g.need("nodeLocation").pair()
			g.stay(town.fromWorld(at))
		case waypoints:
			g.move("waypoint")
		default:
			g.moveOnMap(models[i], town)
		}
		if g.own["mobility"] != "map" {
			g.own["area"] = decimal(world.X) + "x" + decimal(world.Y)
		}
	}
}

func (g *group) stay(places ...plane.Point) {
	var lines []string
	for _, p := range places[:min(len(places), g.count)] {
		lines = append(lines, decimal(p.X)+","+decimal(p.Y))
	}
	g.own["mobility"], g.own["place"] = "static", strings.Join(lines, "\n")
}

func (g *group) move(mobility string) {
	g.own["mobility"], g.own["start"], g.own["speed"], g.own["pause"] = mobility, "paused", "1", "0s"
	if speed := g.get("speed"); speed.text != "" {
		g.own["speed"] = speed.span().String()
	}
	if wait := g.get("waitTime"); wait.text != "" {
		g.own["pause"] = wait.span().String() + "s"
	}
	if warmUp := g.in.get("MovementModel.warmup").numberOr(0); warmUp > 0 {
		g.own["head-start"] = decimal(warmUp) + "s"
	}
}

func (g *group) moveOnMap(model string, town *town) {
	switch model {
	case shortest:
		if pois := g.get("pois"); pois.text != "" {
			pois.lose("there are no points of interest, so every vertex is as likely a destination")
		}
	case wandering:
		g.own["trips"] = "wander"
	case routed:
		if !g.followRoutes(town) {
			return
		}
	}
	g.move("map")
	g.own["map"] = town.mapOf(g.get("okMaps"))
}

// followRoutes reports whether the group moves: routes of one stop each are a way to place nodes.
func (g *group) followRoutes(town *town) bool {
	path := g.need("routeFile").path()
	routes := g.in.linesOf(path)
	var places []plane.Point
	for _, stops := range routes {
		if len(slices.Compact(slices.Clone(stops))) == 1 {
			places = append(places, town.shifted(stops[0]))
		}
	}
	if len(places) == len(routes) {
		if routes == nil {
			g.get("routeFile").refuse("it must be a file with a LINESTRING for each route")
		}
		g.stay(places...)
		return false
	}
	kind := g.need("routeType")
	if g.own["trips"] = map[string]string{"1": "loop", "2": "ping-pong"}[kind.text]; g.own["trips"] == "" {
		kind.refuse("it must be 1 or 2")
	}
	g.own["routes"] = town.copyOf(path)
	if first := g.get("routeFirstStop"); first.text != "" && first.numbers()[0] >= 0 {
		g.own["first-stop"] = decimal(first.number() + 1)
	}
	return true
}

func (r *run) readExternalMovement() {
	file := r.need("ExternalMovement.file")
	path := file.path()
	r.top["movement-format"] = "one"
	r.top["movement"] = r.keep(path, ".txt", strconv.Itoa(r.nodes()), func() []byte {
		text, placed := r.renumber(path)
		if placed < r.nodes() {
			file.lose(fmt.Sprintf("its first sample has %d of the %d hosts, and the rest are left out", placed, r.nodes()))
		}
		return text
	})
}

// renumber returns a trace with the hosts' addresses for its IDs, which The ONE gives out in the order of the first
// sample. It leaves out the IDs that get no host.
func (r *run) renumber(path string) (text []byte, placed int) {
	addresses, nodes := map[string]int{}, r.nodes()
	start := ""
	rows(r.read(path), func(line int, words []string) bool {
		const headerWords, rowWords = 6, 4
		switch {
		case text == nil && len(words) >= headerWords:
			text = []byte(strings.Join(words[:headerWords], " ") + "\n")
			return true
		case text == nil || len(words) < rowWords:
			once(&r.faults, load.Fault{File: path, Line: line,
				Err: errors.New(`the first line must be "minT maxT minX maxX minY maxY", and the rest "time id x y"`)})
			return false
		case start == "":
			start = words[0]
		}
		if _, known := addresses[words[1]]; !known && words[0] == start && len(addresses) < nodes {
			addresses[words[1]] = len(addresses)
		}
		if address, known := addresses[words[1]]; known {
			text = fmt.Appendf(text, "%s %d %s %s\n", words[0], address, words[2], words[3])
		}
		return true
	})
	return text, len(addresses)
}
