package dsr

import "slices"

// The RFC leaves the cache open. These are the sizes of ns-2's path cache.
const (
	primaryPaths   = 30
	secondaryPaths = 64
)

// cache is a node's routes, as whole paths from it. Those that it asked for or has
// used are kept apart, so that the many which it overhears do not push them out.
type cache struct{ primary, secondary shelf }

// shelf holds paths, and when full replaces them in turn. A path never changes, so packets share it.
type shelf struct {
	paths [][]int32
	// marks has, for each path, a bit for each of its nodes modulo 64. Most paths are ruled out by it alone.
	marks  []uint64
	victim int
}

func mark(nodes ...int32) (bits uint64) {
	for _, node := range nodes {
		bits |= 1 << (node & 63)
	}
	return bits
}

// add keeps the path from self through onward, and reports whether it may be new.
func (c *cache) add(self int32, onward []int32, primary bool) bool {
	if len(onward) >= maxRoute {
		return false
	} else if primary {
		return c.primary.add(self, onward, primaryPaths)
	}
	return c.secondary.add(self, onward, secondaryPaths)
}

func (s *shelf) add(self int32, onward []int32, size int) bool {
	bits, place := mark(onward...), -1
	for i, has := range s.marks {
		// One path can begin with the other only if it has all of its nodes.
		if common := has & bits; common != bits && common != has {
			continue
		}
		if known := s.paths[i][1:]; len(known) >= len(onward) && slices.Equal(known[:len(onward)], onward) {
			return false
		} else if len(known) < len(onward) && slices.Equal(known, onward[:len(known)]) {
			place = i
		}
	}
	switch {
	case place >= 0:
	case len(s.paths) < size:
		place, s.paths, s.marks = len(s.paths), append(s.paths, nil), append(s.marks, 0)
	default:
		place, s.victim = s.victim, (s.victim+1)%size
	}
	s.paths[place], s.marks[place] = append(append(make([]int32, 0, 1+len(onward)), self), onward...), bits
	return true
}

// find returns the shortest route to a node, or best if none is shorter.
func (s *shelf) find(to int32, best []int32) []int32 {
	for i, bit := 0, mark(to); i < len(s.marks); i++ {
		if s.marks[i]&bit == 0 {
			continue
		}
		if end := slices.Index(s.paths[i], to); end > 0 && (best == nil || end+1 < len(best)) {
			best = s.paths[i][:end+1]
		}
	}
	return best
}

// find returns the shortest known route to a node, or nil.
func (c *cache) find(to int32) []int32 { return c.secondary.find(to, c.primary.find(to, nil)) }

// use is find for a route that the node will send its own packets by.
func (c *cache) use(to int32) []int32 {
	kept := c.primary.find(to, nil)
	route := c.secondary.find(to, kept)
	if len(route) != len(kept) {
		c.add(route[0], route[1:], true)
	}
	return route
}

// cut ends every path before a link.
func (c *cache) cut(self int32, l brokenLink) {
	bits := mark(l.from, l.to)
	for _, s := range [...]*shelf{&c.primary, &c.secondary} {
		for i, has := range s.marks {
			if (has|mark(self))&bits != bits {
				continue
			}
			if path := s.paths[i]; crosses(path, l) {
				path = path[:brokenAt(path, l)]
				s.paths[i], s.marks[i] = path, mark(path[1:]...)
			}
		}
	}
}
