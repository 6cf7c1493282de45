package load

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"manet/plane"
	"manet/units"
)

// Outages reads a CSV of node,from,to: the times at which nodes of a movement are absent. A node goes
// by its number or its name, and an empty to is for ever. name is for messages. The error is [Faults].
func Outages(r io.Reader, name string, m plane.Movement) (plane.Absences, error) {
	columns := Columns{Required: []string{"node", "from"}, Optional: []string{"to"}, Text: []string{"node"}}
	names, ids := NamesOf(m), m.IDs()
	time := units.Time()
	absences := make(plane.Absences, len(ids))
	err := Table(r, name, columns, func(row Row) error {
		node, nodeErr := outageNode(row, names, ids)
		from, fromErr := outageTime(row, "from", time)
		to, toErr := outageTime(row, "to", time)
		if err := errors.Join(nodeErr, fromErr, toErr); err != nil {
			return err
		}
		if to <= from {
			return fmt.Errorf("to is %v s: it must be after from, which is %v s, or empty for ever", to, from)
		}
		absences[node] = append(absences[node], plane.Span{From: from, To: to})
		return nil
	})
	if err != nil {
		return nil, err
	}
	for node, spans := range absences {
		absences[node] = plane.Union(spans)
	}
	return absences, nil
}

// outageTime reads a cell as seconds. An empty one is never.
func outageTime(row Row, column string, time units.Quantity) (float64, error) {
	if row.Text(column) == "" {
		return math.Inf(1), nil
	}
	text, err := row.Number(column)
	var ticks int64
	if err == nil {
		ticks, err = time.Ticks(text, 0)
	}
	if err != nil {
		return 0, fmt.Errorf("%s %w", column, err)
	}
	return float64(ticks) / units.Second, nil
}

// outageNode returns the index of a row's node.
func outageNode(row Row, names Names, ids []int32) (int, error) {
	id, isName, err := names.find("node", row.Text("node"))
	number := int64(id)
	if !isName {
		number, err = row.Whole("node")
	}
	index, found := slices.BinarySearchFunc(ids, number, func(id int32, n int64) int { return cmp.Compare(int64(id), n) })
	if err == nil && !found {
		err = fmt.Errorf("node is %d, and the movement has no node of that number", number)
	}
	return index, err
}
