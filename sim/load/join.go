package load

import (
	"fmt"
	"path/filepath"
	"strconv"

	"manet/plane"
	"manet/units"
)

const (
	// noNumber is that of a node which its file only names or lists.
	noNumber = -1
	// maxNodeNumber leaves room above it for such nodes. A longer ID is a name.
	maxNodeNumber = 999_999_999
)

// cast is the nodes of one file, or of all the ns-2 files.
type cast struct {
	file    string
	members []member
	// tracks has the waypoints of a table or an FCD file, until they are made into members.
	tracks *tracks
}

type member struct {
	number int32
	path   *plane.Path
}

func (s *movementSet) newCast(file string) *cast {
	c := &cast{file: file}
	s.casts = append(s.casts, c)
	return c
}

// join numbers the nodes of all files. Those that have numbers keep them, and the rest follow in order.
func (s *movementSet) join() (map[int32]*plane.Path, error) {
	if err := s.checkClashes(); err != nil {
		return nil, err
	}
	next := int32(0)
	for _, c := range s.casts {
		for _, node := range c.members {
			next = max(next, node.number+1)
		}
	}
	paths := make(map[int32]*plane.Path, s.nodes)
	for _, c := range s.casts {
		first, named := next, false
		for _, node := range c.members {
			if node.number == noNumber {
				node.number = next
				named = named || node.path.Name != ""
				next++
			}
			if s.AlwaysPresent {
				node.path.Absent = nil
			}
			paths[node.number] = node.path
		}
		switch {
		case next == first || !named && len(s.casts) == 1:
		case next == first+1:
			s.note("The node that %s does not number is %d.", filepath.Base(c.file), first)
		default:
			s.note("Nodes that %s does not number are %d to %d, in the order that it has them.",
				filepath.Base(c.file), first, next-1)
		}
	}
	return paths, nil
}

// checkClashes refuses a number or a name that two files both have: nothing says whether it is one node or two.
func (s *movementSet) checkClashes() error {
	if len(s.casts) == 1 {
		return nil
	}
	owners := map[string]*cast{}
	for _, c := range s.casts {
		for _, node := range c.members {
			id := strconv.Itoa(int(node.number))
			if node.number == noNumber && node.path.Name == "" {
				continue
			} else if node.number == noNumber {
				id = units.Quote(node.path.Name)
			}
			if other := owners[id]; other != nil && other != c {
				return Fault{File: c.file, Err: fmt.Errorf("node %s is in %s too: if they are two nodes, "+
					"give one another number or name, and if they are one, put all its places in one file", id, other.file)}
			}
			owners[id] = c
		}
	}
	return nil
}
