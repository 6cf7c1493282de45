package load

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"manet/geo"
	"manet/plane"
	"manet/road"
)

func readMap(texts ...string) (*road.Map, Faults, error) {
	var files []File
	for _, text := range texts {
		files = append(files, File{"f", strings.NewReader(text)})
	}
	return Map(files, new(geo.Projection))
}

const (
	wktTee = "LINESTRING (0 0, 10 0, 20 0)\nLINESTRING (10 0, 10 -7.5)\n"

	osmNodes = `<node id="1" lat="60" lon="25"/><node id="2" lat="60.001" lon="25"><tag k="highway" v="stop"/></node>` +
		`<node id="3" lat="60.001" lon="25.002"/>`
	osmWays = `<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><tag k="highway" v="path"/></way>` +
		`<way id="2"><nd ref="1"/><nd ref="3"/><tag k="waterway" v="river"/></way>` +
		`<way id="3" action="delete"><nd ref="1"/><nd ref="3"/><tag k="highway" v="path"/></way>`
	geoCorner = `{"type": "LineString", "coordinates": [[25, 60], [25, 60.001], [25.002, 60.001]]}`
)

func TestWKTMapsAsTheyAreSaved(t *testing.T) {
	want := [][]plane.Point{{{}, {X: 10}, {X: 10, Y: -7.5}}, {{X: 10}, {X: 20}}}
	for name, texts := range map[string][]string{
		"plain":             {wktTee},
		"gzipped":           {gzipped("\ufeff" + wktTee)},
		"two files":         {"LINESTRING (10 -7.5, 10 0, 0 0)", wktTee},
		"over many lines":   {"multilinestring\r\n((0 0,\r\n 1e1 0, 20 0),\r\n\r\n(10 0, 10 -7.5, 10 -7.5))"},
		"with heights":      {"LINESTRING Z (0 0 1, 10 0 2, 20 0 3) LINESTRING (10 0 2, 10 -7.5 0)"},
		"a collection":      {"GEOMETRYCOLLECTION (LINESTRING (0 0, 10 0, 20 0), LINESTRING (10 0, 10 -7.5))"},
		"a CSV":             {"WKT,name\n\"LINESTRING (0 0,10 0,20 0)\",High St (west)\n\"LINESTRING (10 0,10 -7.5)\",Lane (2)\n"},
		"a lone point":      {wktTee + "LINESTRING (10 0)"},
		"with comments":     {"# LINESTRING (0 0, 5 5)\n" + wktTee},
		"a note on its end": {"LINESTRING (0 0, 10 0, 20 0) # LINESTRING (0 0, 5 5)\nLINESTRING (10 0, 10 -7.5)"},
	} {
		m, warnings, err := readMap(texts...)
		if err != nil || warnings != nil || !reflect.DeepEqual(m.Lines(), want) {
			t.Errorf("%s: got %v, %v", name, warnings, err)
		}
	}
}

// At 60° north a degree of latitude is 111,412 m and one of longitude 55,800 m.
func TestMapsInDegreesAreProjected(t *testing.T) {
	for name, text := range map[string]string{
		"OSM":           `<?xml version="1.0" encoding="utf-8"?><osm>` + osmNodes + osmWays + `</osm>`,
		"nodes last":    `<osm>` + osmWays + osmNodes + `</osm>`,
		"nodes in ways": `<osm><way><nd lat="60" lon="25"/><nd lat="60.001" lon="25"/><nd lat="60.001" lon="25.002"/><tag k="highway"/></way></osm>`,
		"a geometry":    geoCorner,
		"a feature":     `{"type": "Feature", "properties": null, "geometry": ` + geoCorner + `}`,
		"with a river": `{"type": "FeatureCollection", "features": [{"geometry": null}, {"properties": {"highway": "path"}, "geometry": ` + geoCorner + `},` +
			`{"geometry": {"type": "LineString", "coordinates": [[25, 60], [25.002, 60.001]]}}]}`,
	} {
		m, _, err := readMap(text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if size := m.Bounds().Size(); len(m.Arcs()) != 4 || math.Abs(size.X-111.6) > 0.01 || math.Abs(size.Y-111.412) > 0.01 {
			t.Errorf("%s: got %v", name, m.Lines())
		}
	}
}

func TestMapWarningsAndFaults(t *testing.T) {
	for want, texts := range map[string][]string{
		"largest part is kept, with 4 of the 6":  {"LINESTRING (-9 -9, -8 -8)\n" + wktTee},
		"points and polygons are left out (1":    {wktTee + "POINT (1 1)"},
		"nodes that are not in the file (1":      {`<osm>` + osmNodes + strings.Replace(osmWays, `"3"`, `"4"`, 1) + `</osm>`},
		"line 3: a bracket is never closed":      {wktTee + "LINESTRING (0 0, 1"},
		`line 3: "LINESTRNG (0 0, 1 1)" is not`:  {wktTee + "LINESTRNG (0 0, 1 1)"},
		`line 3: "LINESTRING (0,5 1, 2 2)" is n`: {wktTee + "LINESTRING (0,5 1, 2 2)"},
		"look like degrees":                      {"LINESTRING (24.9 60.1, 24.95 60.2)"},
		"within 10^9 m":                          {"LINESTRING (0 0, 1e99 0)"},
		"there are no lines":                     {""},
		"there are no roads":                     {"<net><edge/></net>"},
		"line 2: this is not OpenStreetMap XML":  {"<osm>\n<node"},
		"line 2: this is not JSON":               {"{\n,"},
		"are they swapped, or metres?":           {`{"type": "LineString", "coordinates": [[2551175, 6671566], [2551111, 6671441]]}`},
		"cannot make one map":                    {wktTee, geoCorner},
		"convert a PBF file":                     {"\x00\x00\x00\x0d\x0a\x09OSMHeader"},
	} {
		_, warnings, err := readMap(texts...)
		if got := Join(warnings, err); got == nil || !strings.Contains(got.Error(), want) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}

func TestRoutesKeepTheirOrder(t *testing.T) {
	got, err := Routes(File{"f", strings.NewReader(wktTee)}, new(geo.Projection))
	if want := [][]plane.Point{{{}, {X: 10}, {X: 20}}, {{X: 10}, {X: 10, Y: -7.5}}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzMap(f *testing.F) {
	for _, text := range []string{wktTee, "<osm>" + osmNodes + osmWays + "</osm>", geoCorner,
		`{"type": "MultiLineString", "coordinates": [[], [[1, 1], [1, 2]]]}`,
		`{"type": "GeometryCollection", "geometries": [null, ` + geoCorner + `]}`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, _, err := readMap(text)
		if err == nil && len(m.Way(0, int32(m.Vertices()-1))) == 0 {
			t.Error("the map is not connected")
		}
	})
}
