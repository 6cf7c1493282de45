package load

import (
	"bytes"

	"manet/plane"
)

// readBonnMotion reads a line of waypoints for each node, starting with the given line.
func (m *movementReader) readBonnMotion(line []byte, threeD bool) map[int32]*plane.Path {
	paths, group := map[int32]*plane.Path{}, 3
	if threeD {
		group = 4
	}
	var words [][]byte
	for ok := true; ok; line, ok = m.next() {
		line, _, _ = bytes.Cut(line, []byte{'#'})
		if words = fields(line, words[:0]); len(words) == 0 {
			continue
		}
		m.hasData()
		if len(words)%group != 0 {
			m.faultf(`there are %d numbers: a BonnMotion line has groups of "t x y", or of "t x y z" after a line "#3D"`, len(words))
		} else if m.admit(len(words)/group, len(paths)+1) {
			paths[int32(len(paths))] = m.readWaypoints(words, group)
		}
	}
	return paths
}

// fields is bytes.Fields into a slice that is used again.
func fields(line []byte, words [][]byte) [][]byte {
	for start, i := 0, 0; i <= len(line); i++ {
		if i == len(line) || line[i] <= ' ' {
			if i > start {
				words = append(words, line[start:i])
			}
			start = i + 1
		}
	}
	return words
}

func (m *movementReader) readWaypoints(words [][]byte, group int) (path *plane.Path) {
	for last := 0.0; len(words) > 0; words = words[group:] {
		t, ok := m.time(words[0])
		if !ok {
			return nil
		}
		to, ok := m.point(words[1], words[2])
		switch {
		case !ok || group == 4 && !m.height(words[3]):
			return nil
		case path == nil:
			path = plane.NewPath(to, len(words)/group)
		case t < last:
			m.faultf("the time %v comes after %v: a node's waypoints go forward in time", t, last)
			return nil
		case t-last < instant:
			path.Jump(t, to)
		default:
			path.Reach(last, t, to)
		}
		last = t
	}
	return path
}

// instant is the seconds below which a move is a jump. It keeps speeds finite.
const instant = 1e-9
