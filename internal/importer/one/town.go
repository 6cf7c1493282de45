package one

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"manet/geo"
	"manet/plane"
	"manet/sim/load"
)

const maxMaps = 31 // as in The ONE

// town is the map files of a run. The ONE's world has its origin at their top left, and its y goes down.
type town struct {
	in    *run
	paths []string
	// corner is that origin in the files' own coordinates.
	corner plane.Point
	// shift is added to those, if the roads must lie in an area that starts at (0,0). North stays up.
	shift plane.Point
}

func (r *run) readTown(world plane.Point, inArea bool) *town {
	t, box := &town{in: r}, plane.Nowhere()
	files := r.need("MapBasedMovement.nrofMapFiles")
	for i := range files.count(maxMaps) {
		path := r.need("MapBasedMovement.mapFile" + strconv.Itoa(i+1)).path()
		t.paths = append(t.paths, path)
		for _, p := range slices.Concat(r.linesOf(path)...) {
			box = box.Including(p)
		}
	}
	if box.Empty() && r.faults == nil {
		files.refuse("a map needs a file with roads, each a LINESTRING")
	}
	t.corner = plane.Point{X: box.Low.X, Y: box.High.Y}
	if inArea {
		t.shift = plane.Point{X: -t.corner.X, Y: world.Y - t.corner.Y}
		r.notef("The maps have been shifted into the area of the nodes that do not keep to them.")
	}
	return t
}

// linesOf returns those of a WKT file. It may have only points, which The ONE passes over.
func (r *run) linesOf(path string) [][]plane.Point {
	lines, known := r.lines[path]
	if known {
		return lines
	}
	if text := r.read(path); bytes.Contains(text, []byte("LINESTRING")) {
		var err error
		lines, err = load.Routes(load.File{Name: path, Reader: bytes.NewReader(text)}, new(geo.Projection))
		faults, _ := errors.AsType[load.Faults](err)
		r.faults = append(r.faults, faults...)
	}
	r.lines[path] = lines
	return lines
}

func (t *town) shifted(p plane.Point) plane.Point {
	return plane.Point{X: p.X + t.shift.X, Y: p.Y + t.shift.Y}
}

// fromWorld returns where a place of The ONE's world is in the scenario. With no town that is the same.
func (t *town) fromWorld(p plane.Point) plane.Point {
	if t == nil {
		return p
	}
	return t.shifted(plane.Point{X: t.corner.X + p.X, Y: t.corner.Y - p.Y})
}

// copyOf adds a map or a routes file to the import, and returns its name.
func (t *town) copyOf(path string) string {
	return t.in.keep(path, ".wkt", fmt.Sprint(t.shift), func() []byte {
		if t.shift == (plane.Point{}) {
			return t.in.read(path)
		}
		return t.wkt(t.in.linesOf(path))
	})
}

func (t *town) wkt(lines [][]plane.Point) (text []byte) {
	for _, line := range lines {
		var points []string
		for _, p := range line {
			p = t.shifted(p)
			points = append(points, strconv.FormatFloat(p.X, 'f', -1, 64)+" "+strconv.FormatFloat(p.Y, 'f', -1, 64))
		}
		text = fmt.Appendf(text, "LINESTRING (%s)\n", strings.Join(points, ", "))
	}
	return text
}

// mapOf returns the files of a group's map, each on a line.
func (t *town) mapOf(okMaps value) string {
	paths := t.paths
	if okMaps.text != "" {
		paths = nil
		for _, n := range okMaps.numbers() {
			if n < 1 || n > float64(len(t.paths)) {
				okMaps.refuse(fmt.Sprintf("there are %d map files", len(t.paths)))
				return ""
			}
			paths = append(paths, t.paths[int(n)-1])
		}
	}
	var names []string
	for _, path := range paths {
		if t.in.linesOf(path) != nil && !slices.Contains(names, t.copyOf(path)) {
			names = append(names, t.copyOf(path))
		}
	}
	if names == nil {
		okMaps.refuse("those files have no roads")
	}
	if links := t.linksWithin(paths); links != "" {
		names = append(names, links)
	}
	return strings.Join(names, "\n")
}

// linksWithin adds a file of the other maps' roads between the vertices of some, and returns its name if there are any.
// okMaps restricts vertices, not roads, so a host may take those too.
func (t *town) linksWithin(paths []string) string {
	origin := fmt.Sprint(t.paths, paths, t.shift)
	if name, known := t.in.names[origin]; known {
		return name
	}
	vertices, roads := map[plane.Point]bool{}, map[[2]plane.Point]bool{}
	t.eachRoad(paths, func(a, b plane.Point) {
		vertices[a], vertices[b], roads[[2]plane.Point{a, b}], roads[[2]plane.Point{b, a}] = true, true, true, true
	})
	var links [][]plane.Point
	t.eachRoad(t.paths, func(a, b plane.Point) {
		if vertices[a] && vertices[b] && !roads[[2]plane.Point{a, b}] && a != b {
			links = append(links, []plane.Point{a, b})
		}
	})
	t.in.names[origin] = ""
	if links != nil {
		t.in.names[origin] = t.in.keep("links", ".wkt", origin, func() []byte {
			return append([]byte("# The roads of other maps that join two vertices of a group's okMaps.\n"), t.wkt(links)...)
		})
	}
	return t.in.names[origin]
}

func (t *town) eachRoad(paths []string, each func(a, b plane.Point)) {
	for _, path := range paths {
		for _, line := range t.in.linesOf(path) {
			for i, p := range line[1:] {
				each(line[i], p)
			}
		}
	}
}
