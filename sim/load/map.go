package load

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"manet/geo"
	"manet/plane"
	"manet/road"
)

// MaxMapBytes bounds a map or a routes file, once it is uncompressed. Reading one takes twice that.
const MaxMapBytes = 512 << 20

// Map reads the roads of some files, each WKT, OpenStreetMap XML or GeoJSON, gzipped or not, and returns their union.
// WKT is in metres, and the others are projected. The warnings are about what was left out; the error is [Faults].
func Map(files []File, p *geo.Projection) (m *road.Map, warnings Faults, err error) {
	var lines [][]plane.Point
	var names []string
	formats := map[bool]bool{}
	for _, f := range files {
		d := drawing{name: f.Name, projection: p}
		if err := d.read(f); err != nil {
			return nil, nil, err
		}
		lines, names, warnings = append(lines, d.lines...), append(names, f.Name), append(warnings, d.warnings...)
		formats[d.projected] = true
	}
	all := strings.Join(names, ", ")
	if len(formats) > 1 {
		mixed := errors.New("WKT is in metres and the other formats are in degrees, so they cannot make one map")
		return nil, nil, Faults{{File: all, Err: mixed}}
	}
	m, leftOut, err := road.New(lines)
	if err != nil {
		return nil, nil, Faults{{File: all, Err: err}}
	}
	if leftOut > 0 {
		apart := fmt.Errorf("the roads are not all connected: the largest part is kept, with %d of the %d vertices "+
			"(roads join only where they have the very same point)", m.Vertices(), m.Vertices()+leftOut)
		warnings = append(warnings, Fault{File: all, Err: apart})
	}
	return m, warnings, nil
}

// Routes reads a file in any format of [Map]. Each of its lines is the stops of a route. The error is [Faults].
func Routes(f File, p *geo.Projection) ([][]plane.Point, error) {
	d := drawing{name: f.Name, projection: p}
	if err := d.read(f); err != nil {
		return nil, err
	}
	return d.lines, nil
}

// drawing is the lines of one file, in metres.
type drawing struct {
	name       string
	projection *geo.Projection
	projected  bool
	lines      [][]plane.Point
	warnings   Faults
}

func (d *drawing) fault(line int, err error) error {
	return Faults{{File: d.name, Line: line, Err: err}}
}

func (d *drawing) warnf(format string, args ...any) {
	d.warnings = append(d.warnings, Fault{File: d.name, Err: fmt.Errorf(format, args...)})
}

func (d *drawing) read(f File) error {
	unpacked, err := unpack(f)
	if err != nil {
		return err
	}
	text, err := io.ReadAll(io.LimitReader(unpacked, MaxMapBytes+1))
	switch start := bytes.TrimSpace(text); {
	case err != nil:
		return d.fault(0, err)
	case len(text) > MaxMapBytes:
		return d.fault(0, errors.New("the file is larger than the limit of 512 MiB: keep only the roads of a smaller area"))
	case slices.Contains(text, 0):
		return d.fault(0, errors.New("this is not WKT, OpenStreetMap XML or GeoJSON: convert a PBF file with "+
			"\"osmium cat map.osm.pbf -o map.osm\", or a shapefile with \"ogr2ogr -t_srs EPSG:4326 map.geojson map.shp\""))
	case bytes.HasPrefix(start, []byte("<")):
		return d.readOSM(text)
	case bytes.HasPrefix(start, []byte("{")):
		return d.readGeoJSON(text)
	default:
		return d.readWKT(text)
	}
}

// lineAt returns the number of the line that a byte of a text is on.
func lineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
}
