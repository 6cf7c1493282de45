package load

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"

	"manet/plane"
)

// osmElement is a node or a way of OpenStreetMap, or a way's reference to a node.
type osmElement struct {
	ID     int64        `xml:"id,attr"`
	Ref    int64        `xml:"ref,attr"`
	Lat    *float64     `xml:"lat,attr"`
	Lon    *float64     `xml:"lon,attr"`
	Action string       `xml:"action,attr"` // of an editor
	Nodes  []osmElement `xml:"nd"`
	Tags   []osmTag     `xml:"tag"`
}

type osmTag struct {
	Key string `xml:"k,attr"`
}

// readOSM takes the ways that have a highway tag. Their nodes may come before them, after them or in them.
func (d *drawing) readOSM(text []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	degrees := map[int64]plane.Point{}
	var ways [][]osmElement
	for {
		e, kind, err := nextOSM(decoder)
		switch {
		case errors.Is(err, io.EOF):
			return d.joinWays(ways, degrees)
		case err != nil:
			line, _ := decoder.InputPos()
			return d.fault(line, fmt.Errorf("this is not OpenStreetMap XML: %w", err))
		case e.Action == "delete":
		case kind == "node" && e.Lat != nil && e.Lon != nil:
			degrees[e.ID] = plane.Point{X: *e.Lon, Y: *e.Lat}
		case kind == "way" && slices.Contains(e.Tags, osmTag{"highway"}):
			ways = append(ways, e.Nodes)
		}
	}
}

func nextOSM(decoder *xml.Decoder) (e osmElement, kind string, err error) {
	for {
		token, err := decoder.Token()
		if err != nil {
			return e, "", err
		}
		if start, ok := token.(xml.StartElement); ok && (start.Name.Local == "node" || start.Name.Local == "way") {
			err = decoder.DecodeElement(&e, &start)
			return e, start.Name.Local, err
		}
	}
}

// joinWays makes lines of the ways. One is broken where the file lacks a node, as at the edge of an extract.
func (d *drawing) joinWays(ways [][]osmElement, degrees map[int64]plane.Point) error {
	missing := 0
	for _, way := range ways {
		begun := false
		for _, node := range way {
			at, known := degrees[node.Ref]
			if node.Lat != nil && node.Lon != nil {
				at, known = plane.Point{X: *node.Lon, Y: *node.Lat}, true
			}
			switch last := len(d.lines) - 1; {
			case !known:
				missing++
			case begun:
				d.lines[last] = append(d.lines[last], at)
			default:
				d.lines = append(d.lines, []plane.Point{at})
			}
			begun = known
		}
	}
	if len(d.lines) == 0 {
		return d.fault(0, errors.New("there are no roads: it should be OpenStreetMap XML "+
			"with ways that have a highway tag, and their nodes"))
	}
	if missing > 0 {
		d.warnf("roads stop short at nodes that are not in the file (%d of them)", missing)
	}
	return d.project()
}
