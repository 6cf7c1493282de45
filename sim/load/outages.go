package load

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"manet/plane"
	"manet/units"
)

// Outages reads a CSV of node,from,to: the times at which nodes of a movement are absent. A node goes
// by its number or its name, and an empty to is for ever. name is for messages. The error is [Faults].
func Outages(r io.Reader, name string, m plane.Movement) (plane.Absences, error) {
	columns := Columns{Required: []string{"node", "from"}, Optional: []string{"to"}, Text: []string{"node"}}
	find := nodeFinder(m)
	time := units.Time()
	absences := make(plane.Absences, len(m.IDs()))
	err := Table(r, name, columns, func(row Row) error {
		node, nodeErr := find(row.Text("node"))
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

// nodeFinder returns a function that gives the index of a node, from its name or its number.
func nodeFinder(m plane.Movement) func(text string) (int, error) {
	ids := m.IDs()
	named := map[string]int{}
	for node, name := range plane.TraitsOf(m).Names {
		if name != "" {
			named[name] = node
		}
	}
	return func(text string) (int, error) {
		byName, isName := named[text]
		id, err := strconv.ParseInt(text, 10, 32)
		byNumber, isNumber := slices.BinarySearch(ids, int32(id))
		isNumber = isNumber && err == nil
		switch {
		case isName && isNumber && byName != byNumber:
			return 0, fmt.Errorf("node is %s, which is one node's number and the name of node %d", text, ids[byName])
		case isName:
			return byName, nil
		case isNumber:
			return byNumber, nil
		}
		return 0, fmt.Errorf("node is %s: the movement has no node with that number or name", units.Quote(text))
	}
}
