package dsr

import (
	"bytes"
	"slices"
)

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
	// marks has, for each path, the bits of its nodes after the first. Most paths are ruled out by it alone.
	marks []uint64
	// firsts has the low bits of each path's first hop, or noHop.
	firsts []byte
	victim int
}

const noHop = 0x80

func (s *shelf) set(i int, path []int32) {
	if s.paths[i], s.marks[i], s.firsts[i] = path, mark(path[1:]...), noHop; len(path) > 1 {
		s.firsts[i] = byte(path[1]) &^ noHop
	}
}

func mark(nodes ...int32) (bits uint64) {
	for _, node := range nodes {
		bits |= 1 << (node & 63)
		if node >= 64 { // in a large network a second bit tells more nodes apart
			bits |= 1 << (uint32(node) * 0x9e3779b9 >> 26)
		}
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
	// One path can begin with the other only if it has its first hop, and all of its nodes.
	for i := 0; ; i++ {
		skip := bytes.IndexByte(s.firsts[i:], byte(onward[0])&^noHop)
		if skip < 0 {
			break
		}
		if i += skip; s.marks[i]&bits != bits && s.marks[i]&bits != s.marks[i] {
			continue
		}
		if known := s.paths[i][1:]; len(known) >= len(onward) && slices.Equal(known[:len(onward)], onward) {
			return false
		} else if len(known) < len(onward) && slices.Equal(known, onward[:len(known)]) {
			place = i
		}
	}
	if place < 0 {
		place = bytes.IndexByte(s.firsts, noHop)
	}
	switch {
	case place >= 0:
	case len(s.paths) < size:
		place, s.paths, s.marks, s.firsts = len(s.paths), append(s.paths, nil), append(s.marks, 0), append(s.firsts, 0)
	default:
		place, s.victim = s.victim, (s.victim+1)%size
	}
	s.set(place, append(append(make([]int32, 0, 1+len(onward)), self), onward...))
	return true
}

// next returns the first path from the i-th on that has all of some marks, or else len(s.paths).
func (s *shelf) next(i int, bits uint64) int {
	marks := s.marks
	for ; i+4 <= len(marks); i += 4 {
		if m := marks[i : i+4 : i+4]; min(bits&^m[0], bits&^m[1], bits&^m[2], bits&^m[3]) == 0 {
			break
		}
	}
	for i < len(marks) && bits&^marks[i] != 0 {
		i++
	}
	return i
}

// find returns the shortest route to a node, or best if none is shorter.
func (s *shelf) find(to int32, best []int32) []int32 {
	bit := mark(to)
	for i := s.next(0, bit); i < len(s.paths); i = s.next(i+1, bit) {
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
	bits := mark(l.to)
	if l.from != self {
		bits |= mark(l.from)
	}
	for _, s := range [...]*shelf{&c.primary, &c.secondary} {
		for i := s.next(0, bits); i < len(s.paths); i = s.next(i+1, bits) {
			if end := brokenAt(s.paths[i], l); end < len(s.paths[i]) {
				s.set(i, s.paths[i][:end])
			}
		}
	}
}
