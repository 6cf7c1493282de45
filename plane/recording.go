package plane

import (
	"errors"
	"maps"
	"math"
	"slices"
)

// Recording is a movement whose every leg is known, as from a file.
type Recording struct {
	ids   []int32
	paths [][]Leg
	// heights goes with paths. It is nil if all nodes keep to one height, and so is that of a node on the ground.
	heights [][]Extra
	traits  Traits
}

// NewRecording takes each node's path, by its number.
func NewRecording(paths map[int32]*Path) *Recording {
	r := &Recording{ids: slices.Sorted(maps.Keys(paths))}
	for node, id := range r.ids {
		p := paths[id]
		p.finish()
		r.paths = append(r.paths, p.legs)
		if p.heights != nil {
			r.heights = withRoom(r.heights, len(r.ids))
			r.heights[node] = p.heights
		}
		if p.Name != "" {
			r.traits.Names = withRoom(r.traits.Names, len(r.ids))
			r.traits.Names[node] = p.Name
		}
		if p.Absent = Union(p.Absent); len(p.Absent) > 0 {
			r.traits.Absences = withRoom(r.traits.Absences, len(r.ids))
			r.traits.Absences[node] = p.Absent
		}
	}
	if r.isLevel() {
		r.heights = nil
	}
	r.traits.Heights = r.heights != nil
	return r
}

// withRoom makes a list by node when it is first needed.
func withRoom[S ~[]T, T any](list S, nodes int) S { return append(list, make(S, nodes-len(list))...) }

// isLevel reports whether all nodes keep to one height, which then changes no distance.
func (r *Recording) isLevel() bool {
	differs := func(e Extra) bool { return e.Climb != 0 || e.Height != r.heights[0][0].Height }
	isUneven := func(own []Extra) bool { return own == nil || slices.ContainsFunc(own, differs) }
	return !slices.ContainsFunc(r.heights, isUneven)
}

// Traits returns what the recording has beyond flat paths.
func (r *Recording) Traits() Traits { return r.traits }

// IDs implements [Movement].
func (r *Recording) IDs() []int32 { return r.ids }

// Check implements [Movement].
func (r *Recording) Check(float64) error {
	if len(r.ids) == 0 {
		return errors.New("the movement has no nodes")
	}
	return nil
}

// Bounds implements [Movement].
func (r *Recording) Bounds(seconds float64) Rect {
	bounds := Nowhere()
	for _, path := range r.paths {
		for i := 0; i < len(path) && path[i].Start <= seconds; i++ {
			bounds = bounds.Including(path[i].From).Including(path[i].At(min(path[i].End, seconds)))
		}
	}
	return bounds
}

// TopSpeed implements [Movement].
func (r *Recording) TopSpeed(seconds float64) (speed float64, jumps bool) {
	for node, path := range r.paths {
		for i := 0; i < len(path) && path[i].Start <= seconds; i++ {
			s := r.state(node, int64(i))
			speed = max(speed, s.Speed())
			if from := path[i].From; i > 0 {
				rounding := 1e-10 * max(math.Abs(from.X), math.Abs(from.Y), 100)
				before := r.state(node, int64(i-1))
				jumps = jumps || before.Position(s.Start).Distance(s.Position(s.Start)) > rounding
			}
		}
	}
	return speed, jumps
}

// EndsEarly reports whether the recording seems to have been made for a shorter run, and when its last move starts.
// It does if nodes set off often until then, and never in a far longer spell after.
func (r *Recording) EndsEarly(seconds float64) (last float64, early bool) {
	first := math.Inf(1)
	moves := 0.0
	for _, path := range r.paths {
		for i := range path {
			if start := path[i].Start; path[i].Moving() && start > 0 {
				first = min(first, start)
				last = max(last, start)
				moves++
			}
		}
	}
	return last, moves >= 10 && seconds-last > max(1.01*first, 20*last/moves, seconds/10)
}

// First implements [Movement].
func (r *Recording) First(n Node) State { return r.state(n.Index, 0) }

// Next implements [Movement].
func (r *Recording) Next(n Node, s State) State { return r.state(n.Index, s.count+1) }

func (r *Recording) state(node int, leg int64) State {
	s := State{Leg: r.paths[node][leg], count: leg}
	if r.heights != nil && r.heights[node] != nil {
		s.Extra = &r.heights[node][leg]
	}
	return s
}
