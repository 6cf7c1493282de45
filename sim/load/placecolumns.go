package load

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"manet/units"
)

// role is what a column of a table of places holds.
type role uint8

const (
	timeRole role = iota
	nodeRole
	xRole
	yRole
	zRole
	latRole
	lonRole
	dateRole
	roles
)

// headings returns what a role's column may be called, folded. Of two in one table, the earlier here is read.
func (r role) headings() []string {
	coordinate := func(axis string) string {
		return strings.ReplaceAll("? pos? ?pos position? ?position ?coord coord? ?coordinate coordinate? "+
			"loc? ?loc location? ?location node? vehicle? ", "?", axis)
	}
	return strings.Fields([roles]string{
		timeRole: "time t timesteptime simtime simulationtime seconds sec timestamp datetime basedatetime " +
			"unixtime epochtime epoch ts timestep",
		nodeRole: "node nodeid vehicleid vehid vehicle veh deviceid device uavid uav droneid drone ueid ue " +
			"moteid mote hostid host sensorid sensor carid car taxiid taxi busid userid user personid person " +
			"agentid agent trackid mmsi nodeno nodenumber nodename id name",
		xRole:    coordinate("x") + "easting",
		yRole:    coordinate("y") + "northing",
		zRole:    coordinate("z") + "height altitude alt elevation ele",
		latRole:  "lat latitude",
		lonRole:  "lon longitude lng long",
		dateRole: "date",
	}[r])
}

// scale returns the seconds, metres or degrees in a unit of a role's column, or 0 if it has no such unit.
func (r role) scale(unit string) float64 {
	switch {
	case unit == "":
		return 1
	case r == timeRole:
		return map[string]float64{
			"s": 1, "sec": 1, "secs": 1, "seconds": 1, "utc": 1, "ms": 1e-3, "us": 1e-6, "µs": 1e-6, "ns": 1e-9,
			"min": 60, "minutes": 60, "h": 3600, "hours": 3600,
		}[unit]
	case r == latRole || r == lonRole:
		return map[string]float64{"deg": 1, "degrees": 1}[unit]
	case r == xRole || r == yRole || r == zRole:
		return map[string]float64{"m": 1, "metres": 1, "meters": 1, "km": 1e3, "cm": 1e-2, "mm": 1e-3, "ft": 0.3048}[unit]
	}
	return 0
}

// placeColumn says where a role's column is. Its scale is 0 if there is none.
type placeColumn struct {
	index int
	scale float64
	rank  int // of its heading, among those of its role
}

// placeColumns has the column of each role.
type placeColumns [roles]placeColumn

func (c *placeColumns) has(r role) bool { return c[r].scale != 0 }

// last returns the index of the last column that has a role.
func (c *placeColumns) last() int {
	return slices.MaxFunc(c[:], func(a, b placeColumn) int { return a.index - b.index }).index
}

// findColumn returns the role of a heading, which may end in a unit as in "Time (ms)" or x_km.
func findColumn(heading string) (r role, column placeColumn) {
	words := strings.FieldsFunc(strings.ToLower(heading), func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c)
	})
	for unitWords := range min(len(words), 2) {
		name, unit := strings.Join(words[:len(words)-unitWords], ""), strings.Join(words[len(words)-unitWords:], "")
		for r := range roles {
			if rank := slices.Index(r.headings(), name); rank >= 0 && r.scale(unit) != 0 {
				return r, placeColumn{scale: r.scale(unit), rank: rank}
			}
		}
	}
	return 0, placeColumn{}
}

// findColumns gives each role the best of some headings, and reports whether they have a place.
func findColumns(headings []string) (c placeColumns, ok bool) {
	for i, heading := range headings {
		if r, column := findColumn(heading); column.scale != 0 && (!c.has(r) || column.rank < c[r].rank) {
			column.index = i
			c[r] = column
		}
	}
	if !c.has(timeRole) {
		c[timeRole], c[dateRole] = c[dateRole], placeColumn{}
	}
	if c.has(xRole) && c.has(yRole) {
		c[latRole], c[lonRole] = placeColumn{}, placeColumn{}
		return c, true
	}
	c[xRole], c[yRole] = placeColumn{}, placeColumn{}
	return c, c.has(latRole) && c.has(lonRole)
}

// unread returns the headings that have no role.
func (c *placeColumns) unread(headings []string) (unread []string) {
	for i, heading := range headings {
		isRead := slices.ContainsFunc(c[:], func(column placeColumn) bool { return column.scale != 0 && column.index == i })
		if heading = strings.TrimSpace(heading); !isRead && heading != "" {
			unread = append(unread, heading)
		}
	}
	return unread
}

// header is the line that names the columns of a table of places.
type header struct {
	columns   placeColumns
	headings  []string
	separator rune
}

// findPlaceHeader returns nil for a line that is no header.
func findPlaceHeader(line string) *header {
	const longest = 64 << 10                                         // bytes
	if len(line) > longest || !strings.ContainsAny(line, "yYaAnN") { // which spares a line of numbers the search
		return nil
	}
	for _, separator := range ",;\t| " {
		headings, _ := splitRow([]byte(line), separator)
		columns, ok := findColumns(headings)
		// A title may have the words x and y, among others.
		if ok && (separator != ' ' || 2*len(columns.unread(headings)) <= len(headings)) {
			return &header{columns, headings, separator}
		}
	}
	return nil
}

// fits reports whether a row has a cell under each heading. If not, a comment that was taken for a header is none.
func (h *header) fits(row []byte) bool {
	cells, _ := splitRow(row, h.separator)
	return len(cells) == len(h.headings)
}

// movementFormat is what --movement-format says: a tool, or columns.
type movementFormat struct {
	tool string
	// names has a name for each column, and is nil for a tool.
	names   []string
	columns placeColumns
}

// The tools whose files have no header.
const (
	cooja        = "cooja"
	theONE       = "one"
	bonnMotion   = "bonnmotion"
	bonnMotion3D = "bonnmotion-3d"
)

// CheckMovementFormat checks a value for [MovementOptions.Format]: cooja, one, bonnmotion, bonnmotion-3d, or
// the names of columns, as in id,t,x,y, with - for one to skip. Its error is worded to follow the flag's name.
func CheckMovementFormat(text string) error {
	_, err := parseMovementFormat(text)
	return err
}

func parseMovementFormat(text string) (f movementFormat, err error) {
	tools := []string{cooja, theONE, bonnMotion, bonnMotion3D}
	if i := slices.IndexFunc(tools, func(tool string) bool { return fold(tool) == fold(text) }); i >= 0 {
		return movementFormat{tool: tools[i]}, nil
	} else if text == "" {
		return f, nil
	}
	if f.names = strings.Split(text, ","); len(f.names) == 1 {
		f.names = strings.Fields(text)
	}
	var ok bool
	if f.columns, ok = findColumns(f.names); !ok {
		return f, fmt.Errorf("is %s: it must be %s, or name the columns, with x and y or lat and lon, as in id,t,x,y",
			units.Quote(text), units.Either(tools))
	}
	for _, name := range f.columns.unread(f.names) {
		if fold(name) != "" {
			return f, fmt.Errorf("has %s: the columns are t, id, x and y or lat and lon, and z, once each, "+
				"and - skips one", units.Quote(name))
		}
	}
	return f, nil
}
