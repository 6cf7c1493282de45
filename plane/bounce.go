package plane

import "math"

// Heading draws a velocity of 1 m/s in a uniform direction, which is level unless the area has a height.
func (m *Static) Heading(d Dice) Position {
	sin, cos := math.Sincos(2 * math.Pi * d.Uniform())
	if m.Ceiling == 0 {
		return Position{Point: Point{cos, sin}}
	}
	up := d.Between(-1, 1)
	return Position{Point{cos, sin}.times(math.Sqrt(1 - float64(up*up))), up}
}

// Roam puts a node on a leg that lasts until the time of a turn, which it keeps in the state's Memory,
// or until the node meets a wall or an obstacle if that is sooner.
func (m *Static) Roam(s *State, from, velocity Position, start, turn float64) {
	// Rounding may have put it a hair outside.
	from = Position{Point{min(max(from.X, 0), m.Area.X), min(max(from.Y, 0), m.Area.Y)}, min(max(from.Z, 0), m.Ceiling)}
	s.Memory = turn
	s.Glide(from, velocity, start, turn)
	s.End = min(start+m.nextBounce(s).after, turn)
}

// Bounce takes a node on, as a ball would go, from a leg of Roam that has ended before its turn.
func (m *Static) Bounce(s *State) {
	at, v, b := s.Position(s.End), Position{s.Velocity, s.Climb()}, m.nextBounce(s)
	place, velocity := [...]*float64{&at.X, &at.Y, &at.Z}[b.axis], [...]*float64{&v.X, &v.Y, &v.Z}[b.axis]
	*velocity = -*velocity
	if !math.IsNaN(b.face) {
		*place = b.face
	}
	m.Roam(s, at, v, s.End, s.Memory)
}

// bounce is a node meeting a wall or an obstacle.
type bounce struct {
	after float64 // seconds into its leg
	axis  int     // along which its velocity turns
	face  float64 // of an obstacle, on that axis; NaN for a wall
}

const xAxis, yAxis, zAxis = 0, 1, 2

func (m *Static) nextBounce(s *State) bounce {
	first := bounce{toWall(s.From.X, s.Velocity.X, m.Area.X), xAxis, math.NaN()}
	if y := toWall(s.From.Y, s.Velocity.Y, m.Area.Y); y < first.after {
		first.after, first.axis = y, yAxis
	}
	if s.Extra != nil {
		if z := toWall(s.Extra.Height, s.Extra.Climb, m.Ceiling); z < first.after {
			first.after, first.axis = z, zAxis
		}
	}
	return m.strike(&s.Leg, first, s.Memory)
}

// toWall returns the seconds until a coordinate is 0 or side.
func toWall(at, velocity, side float64) float64 {
	switch {
	case velocity > 0:
		return (side - at) / velocity
	case velocity < 0:
		return -at / velocity
	default:
		return math.Inf(1)
	}
}

// strike returns the first obstacle that a leg meets, before another bounce and the time of a turn,
// or else that bounce.
func (m *Static) strike(l *Leg, first bounce, turn float64) bounce {
	if m.Obstacles.filing == nil {
		return first
	}
	m.near(Rect{l.From, l.From}.Including(l.At(min(l.Start+first.after, turn))), func(o Rect) {
		enterX, leaveX, faceX := crossing(l.From.X, l.Velocity.X, o.Low.X, o.High.X)
		enterY, leaveY, faceY := crossing(l.From.Y, l.Velocity.Y, o.Low.Y, o.High.Y)
		b, speed := bounce{enterX, xAxis, faceX}, l.Velocity.X
		if enterY > enterX {
			b, speed = bounce{enterY, yAxis, faceY}, l.Velocity.Y
		}
		// In a corner, rounding may have put the node a hair inside.
		leave := min(leaveX, leaveY)
		if b.after < min(leave, first.after) && leave > 0 && b.after*math.Abs(speed) > -m.skin()/4 {
			first = b
			first.after = max(b.after, 0)
		}
	})
	return first
}

// crossing returns when a coordinate comes between two bounds and when it leaves, and the bound that it comes in by.
func crossing(at, velocity, low, high float64) (enter, leave, face float64) {
	switch {
	case velocity > 0:
		return (low - at) / velocity, (high - at) / velocity, low
	case velocity < 0:
		return (high - at) / velocity, (low - at) / velocity, high
	case at > low && at < high:
		return math.Inf(-1), math.Inf(1), low
	default:
		return math.Inf(1), math.Inf(-1), low
	}
}
