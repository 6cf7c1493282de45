// Package geo projects latitude and longitude to metres.
package geo

import (
	"fmt"
	"math"

	"manet/plane"
)

// MaxDistance is how far from its origin a projection goes, in metres. Lengths are at most 0.2% short there.
const MaxDistance = 400_000

// The WGS 84 ellipsoid.
const (
	equatorRadius = 6_378_137
	flattening    = 1 / 298.257223563
)

// Projection lays places on the plane that touches the Earth at an origin, with x east and y north.
// The origin is the first place that it is given, so the files of one run share one. The zero value is ready for use.
type Projection struct {
	begun               bool
	origin, east, north vector
}

// vector is from the centre of the Earth.
type vector [3]float64

func (a vector) dot(b vector) float64 {
	return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2])
}

// Project takes degrees, and returns metres to the millimetre.
func (p *Projection) Project(latitude, longitude float64) (plane.Point, error) {
	if !(math.Abs(latitude) <= 90 && math.Abs(longitude) <= 360) {
		return plane.Point{}, fmt.Errorf("there is no place at latitude %v and longitude %v: are they swapped, or metres?",
			latitude, longitude)
	}
	sinLat, cosLat := math.Sincos(latitude * math.Pi / 180)
	sinLon, cosLon := math.Sincos(longitude * math.Pi / 180)
	const eccentricity = flattening * (2 - flattening) // squared
	radius := equatorRadius / math.Sqrt(1-float64(eccentricity*sinLat*sinLat))
	at := vector{radius * cosLat * cosLon, radius * cosLat * sinLon, radius * (1 - eccentricity) * sinLat}
	if !p.begun {
		*p = Projection{true, at, vector{-sinLon, cosLon, 0}, vector{-sinLat * cosLon, -sinLat * sinLon, cosLat}}
	}
	way := vector{at[0] - p.origin[0], at[1] - p.origin[1], at[2] - p.origin[2]}
	if distance := math.Sqrt(way.dot(way)); distance > MaxDistance {
		return plane.Point{}, fmt.Errorf("latitude %v and longitude %v is %.0f km from the first place, "+
			"and the limit is %d km", latitude, longitude, distance/1e3, MaxDistance/1000)
	}
	// Rounding hides the last digits, in which processors may differ.
	rounded := func(metres float64) float64 { return math.Round(metres*1e3) / 1e3 }
	return plane.Point{X: rounded(way.dot(p.east)), Y: rounded(way.dot(p.north))}, nil
}
