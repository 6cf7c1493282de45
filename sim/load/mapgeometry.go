package load

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/twpayne/go-geom"
	"github.com/twpayne/go-geom/encoding/geojson"
	"github.com/twpayne/go-geom/encoding/wkt"

	"manet/plane"
	"manet/units"
)

// readWKT takes geometries over any number of lines. It passes over what is between them, as in a CSV.
func (d *drawing) readWKT(text []byte) error {
	// A geometry starts with a word and a bracket, and then another bracket, a pair of numbers, or a geometry.
	// A comment starts with #, at the start of a line or after a geometry.
	const word, number = `[a-z]+(?:\s+(?:zm|z|m))?\s*\(\s*`, `[-+.\d][-+.\de]*`
	opening := regexp.MustCompile(`(?im)^[ \t]*#.*|\b(?:multi)?linestring\s*\(|\b` + word +
		`(?:\(|` + number + `\s+` + number + `|` + word + `)`)
	others := 0
	for at := 0; ; {
		found := opening.FindIndex(text[at:])
		if found == nil {
			break
		}
		start := at + found[0]
		if at += found[1]; bytes.Contains(text[start:at], []byte("#")) {
			continue
		}
		length := bracketed(text[start:])
		if length < 0 {
			return d.fault(lineAt(text, start), errors.New("a bracket is never closed: is the file cut short?"))
		}
		at = start + length
		g, err := wkt.Unmarshal(twoPoints(string(text[start:at])))
		if err != nil {
			cause, _, _ := strings.Cut(err.Error(), " at line ")
			return d.fault(lineAt(text, start), fmt.Errorf("%s is not WKT such as LINESTRING (0 0, 10 5): %s",
				units.Quote(text[start:at]), cause))
		}
		others += d.add(g)
	}
	if err := d.checkLines(others); err != nil {
		return err
	}
	return d.checkMetres()
}

// twoPoints repeats the point of a line that has only one, which WKT forbids and The ONE's files have.
func twoPoints(geometry string) string {
	kind, rest, _ := strings.Cut(geometry, "(")
	if !strings.EqualFold(strings.TrimSpace(kind), "linestring") || strings.Contains(rest, ",") {
		return geometry
	}
	return strings.TrimSuffix(geometry, ")") + "," + rest
}

// bracketed returns the length of a text up to where its first bracket closes, or -1.
func bracketed(text []byte) int {
	depth := 0
	for i, c := range text {
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

// checkMetres refuses roads that all lie in a speck, at numbers that degrees could be.
func (d *drawing) checkMetres() error {
	const speck = 5
	box := plane.Nowhere()
	for _, p := range slices.Concat(d.lines...) {
		box = box.Including(p)
	}
	size := box.Size()
	if max(size.X, size.Y) >= speck || max(-box.Low.X, -box.Low.Y, box.High.X, box.High.Y) > 180 {
		return nil
	}
	return d.fault(0, fmt.Errorf("x is from %.7g to %.7g and y from %.7g to %.7g, which look like degrees: "+
		"WKT must be in metres, so project it, or save it as GeoJSON", box.Low.X, box.High.X, box.Low.Y, box.High.Y))
}

// add keeps the lines of a geometry, and returns how many of its parts are something else.
func (d *drawing) add(g geom.T) (others int) {
	switch g := g.(type) {
	case *geom.LineString:
		if g.Empty() { // it has no layout, so its points cannot even be counted
			break
		}
		line := make([]plane.Point, g.NumCoords())
		for i := range line {
			line[i] = plane.Point{X: g.Coord(i).X(), Y: g.Coord(i).Y()}
		}
		d.lines = append(d.lines, line)
	case *geom.MultiLineString:
		for i := range g.NumLineStrings() {
			d.add(g.LineString(i))
		}
	case *geom.GeometryCollection:
		for _, part := range g.Geoms() {
			others += d.add(part)
		}
	default:
		return 1
	}
	return others
}

func (d *drawing) checkLines(others int) error {
	if len(d.lines) == 0 {
		return d.fault(0, errors.New("there are no lines: it should be WKT or GeoJSON with a LineString "+
			"for each road or route, or OpenStreetMap XML"))
	}
	if others > 0 {
		d.warnf("only lines are roads, so points and polygons are left out (%d of them)", others)
	}
	return nil
}

// geoObject is a collection of features, a feature or a geometry.
type geoObject struct {
	Features   []geoObject
	Geometry   *geojson.Geometry
	Properties struct{ Highway any }
}

func (o geoObject) isHighway() bool { return o.Properties.Highway != nil && o.Properties.Highway != "" }

func (d *drawing) readGeoJSON(text []byte) error {
	var top geoObject
	err := json.Unmarshal(text, &top)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return d.fault(lineAt(text, int(syntax.Offset)), fmt.Errorf("this is not JSON: %w", err))
	}
	if err == nil && top.Features == nil && top.Geometry == nil {
		err = json.Unmarshal(text, &top.Geometry)
	}
	if err != nil {
		return d.fault(0, fmt.Errorf("this is not GeoJSON: %w", err))
	}
	features := slices.Concat(top.Features, []geoObject{top})
	// What was exported from OpenStreetMap may have its rivers and railways too.
	tagged := slices.ContainsFunc(features, geoObject.isHighway)
	others, untagged := 0, 0
	for i, f := range features {
		if f.Geometry == nil {
			continue
		}
		if tagged && !f.isHighway() {
			untagged++
			continue
		}
		g, err := f.Geometry.Decode()
		if err != nil {
			return d.fault(0, fmt.Errorf("feature %d is not GeoJSON: %w", i+1, err))
		}
		others += d.add(g)
	}
	if untagged > 0 {
		d.warnf("only features with a highway property are roads, so the others are left out (%d of them)", untagged)
	}
	if err := d.checkLines(others); err != nil {
		return err
	}
	return d.project()
}

// project turns the lines from longitude and latitude to metres.
func (d *drawing) project() (err error) {
	d.projected = true
	for _, line := range d.lines {
		for i, p := range line {
			if line[i], err = d.projection.Project(p.Y, p.X); err != nil {
				return d.fault(0, err)
			}
		}
	}
	return nil
}
