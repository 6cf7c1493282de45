package geo

import (
	"math"
	"strings"
	"testing"
)

// The lengths of a degree are those of the usual table for WGS 84.
func TestAHundredthOfADegreeHasItsKnownLength(t *testing.T) {
	for _, c := range []struct{ latitude, longitude, north, east float64 }{
		{0, 10, 1105.74, 1113.20}, {45, -70, 1111.32, 788.47}, {-60, 179.995, 1114.12, 558.00},
	} {
		var p Projection
		origin, _ := p.Project(c.latitude, c.longitude)
		up, _ := p.Project(c.latitude+0.01, c.longitude)
		right, err := p.Project(c.latitude, math.Remainder(c.longitude+0.01, 360))
		if err != nil || origin.X != 0 || origin.Y != 0 || math.Abs(up.Y-c.north) > 0.02 || math.Abs(right.X-c.east) > 0.02 {
			t.Errorf("%+v: the origin is at %v, north at %v and east at %v: %v", c, origin, up, right, err)
		}
	}
}

func TestFarAndImpossiblePlacesAreRefused(t *testing.T) {
	var p Projection
	_, impossible := p.Project(116.4, 39.9)
	_, _ = p.Project(39.9, 116.4)
	_, far := p.Project(0, 0)
	if impossible == nil || far == nil || !strings.Contains(far.Error(), "400 km") {
		t.Errorf("got %v and %v", impossible, far)
	}
}
