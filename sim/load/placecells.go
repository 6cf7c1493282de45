package load

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"manet/plane"
	"manet/units"
)

// waypoint reads a row. Degrees are kept as x and y, until all are projected.
func (t *placeTable) waypoint(text *[roles]string) (w waypoint, err error) {
	values := [roles]*float64{xRole: &w.at.X, yRole: &w.at.Y, zRole: &w.at.Z, latRole: &w.at.Y, lonRole: &w.at.X}
	for r := xRole; r <= lonRole; r++ {
		if !t.columns.has(r) || r == zRole && text[r] == "" {
			continue
		}
		name := [roles]string{xRole: "x", yRole: "y", zRole: "z", latRole: "lat", lonRole: "lon"}[r]
		if *values[r], err = t.number(name, r, text[r], plane.MaxCoordinate); err != nil {
			return w, err
		}
	}
	if t.columns.has(timeRole) {
		w.time, err = t.seconds(text[dateRole], text[timeRole])
	}
	w.time -= t.origin.time
	w.at.X -= t.origin.at.X
	w.at.Y -= t.origin.at.Y
	return w, err
}

// number reads a cell in seconds, metres or degrees.
func (t *placeTable) number(name string, r role, cell string, most float64) (float64, error) {
	if t.separator == ';' || strings.Contains(cell, ",") {
		t.marks.note(name, cell, t.here(nil))
	}
	text, err := withPoint(cell, t.separator != ';')
	if err != nil {
		return 0, fmt.Errorf("%s %w", name, err)
	}
	scale := t.columns[r].scale
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		if digits, unit := units.Split(text); unit != "" && r.scale(unit) != 0 {
			scale = r.scale(unit)
			n, err = strconv.ParseFloat(digits, 64)
		}
	}
	if n *= scale; err != nil || !(math.Abs(n) <= most) {
		return 0, fmt.Errorf("%s is %s: it must be a number from %.0g to %.0g", name, units.Quote(cell), -most, most)
	}
	return n, nil
}

// seconds reads a time: a number, a time of day, or a date.
func (t *placeTable) seconds(date, cell string) (float64, error) {
	if !strings.Contains(cell, ":") {
		const latestEpoch = 1e19 // nanoseconds
		n, err := t.number("the time", timeRole, cell, latestEpoch)
		if n >= earliestEpoch {
			t.dates++
			return epochSeconds(n), err
		} else if n > -maxSeconds {
			return n, err
		}
	}
	n, ok := clockSeconds(cell)
	if ok && date != "" {
		cell = date + " " + cell
	}
	if !ok || date != "" {
		n, ok = dateSeconds(cell)
	}
	if !ok {
		return 0, fmt.Errorf("the time is %s: it must be seconds, or as in 14:05:09 or 2024-03-31 14:05:09",
			units.Quote(cell))
	}
	t.dates++
	return n, nil
}

// passesMidnight reports whether a time of day, with no date, is far before that of the node's last row.
func (t *placeTable) passesMidnight(text *[roles]string, time float64) bool {
	if time >= secondsPerDay || !strings.Contains(text[timeRole], ":") {
		return false
	}
	track := t.tracks.byID[text[nodeRole]]
	return track != nil && track.waypoints[len(track.waypoints)-1].time-time > secondsPerDay/2
}
