package load

import (
	"fmt"
	"slices"

	"manet/plane"
	"manet/units"
)

// Names finds the nodes of a movement by what its file calls them. The zero value knows none.
type Names struct {
	ids    []int32
	byName map[string]int32
}

// NamesOf returns those of a movement.
func NamesOf(m plane.Movement) (n Names) {
	if names := plane.TraitsOf(m).Names; names != nil {
		n = Names{m.IDs(), make(map[string]int32, len(names))}
		for index, name := range names {
			n.byName[name] = n.ids[index]
		}
	}
	return n
}

// find reports whether a cell is meant as a name, and if so returns its node.
func (n Names) find(column, cell string) (id int32, isName bool, err error) {
	id, known := n.byName[cell]
	number, notNumber := units.Whole(cell)
	_, isNode := slices.BinarySearch(n.ids, int32(number))
	switch {
	case n.byName == nil || !known && notNumber == nil:
		return 0, false, nil
	case !known:
		err = fmt.Errorf("%s is %s, and the movement has no node of that name", column, units.Quote(cell))
	case notNumber == nil && isNode && number != int64(id):
		err = fmt.Errorf("%s is %s, which is both the name of node %d and the number of another: "+
			"write %[2]s.0 for that number, or %[3]d.0 for the node of that name", column, cell, id)
	}
	return id, true, err
}
