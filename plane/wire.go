package plane

import (
	"encoding/binary"
	"math"
)

// Compact is a [State] less its Extra. It fills one cache line, and has no pointer for the garbage collector to follow.
type Compact struct {
	Leg
	count  int64
	memory float64
}

// Compact returns the state less its Extra.
func (s *State) Compact() Compact { return Compact{s.Leg, s.count, s.Memory} }

// With returns the whole state again.
func (s *Compact) With(extra *Extra) State { return State{s.Leg, s.count, s.memory, extra} }

// StateSize is the bytes in which a state goes to another process.
const StateSize = 64

func (s *Compact) floats() [7]*float64 {
	return [...]*float64{&s.Start, &s.End, &s.From.X, &s.From.Y, &s.Velocity.X, &s.Velocity.Y, &s.memory}
}

// Pack appends the state, exactly.
func (s *Compact) Pack(data []byte) []byte {
	for _, f := range s.floats() {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(*f))
	}
	return binary.LittleEndian.AppendUint64(data, uint64(s.count))
}

// Unpack reads a packed state, and reports whether a node of the movement could be in it at a time.
func (s *Compact) Unpack(data []byte, m Movement, n Node, t float64) bool {
	for i, f := range s.floats() {
		*f = math.Float64frombits(binary.LittleEndian.Uint64(data[8*i:]))
	}
	s.count = int64(binary.LittleEndian.Uint64(data[StateSize-8:]))
	if !(s.Start <= t && t < s.End) || s.count < 0 {
		return false
	}
	if r, recorded := unamended(m).(*Recording); recorded {
		return s.count < int64(len(r.paths[n.Index])) && r.paths[n.Index][s.count] == s.Leg
	}
	speed, _ := m.TopSpeed(t)
	return m.Bounds(t).Grown(1).Holds(s.At(t)) && s.Velocity.Distance(Point{}) <= speed*(1+1e-9)
}
