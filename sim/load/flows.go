package load

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode"

	"manet/sim"
	"manet/units"
)

// FlowColumns returns the columns of a flows file.
func FlowColumns() Columns {
	return Columns{
		Required: []string{"from", "to", "start", "bytes"},
		Optional: append([]string{"interval", "stop", "count", "pattern", "route"}, patternColumns()...),
		Text:     []string{"route", "from", "to"},
		Aliases:  map[string][]string{"bytes": {"size", "packet_size"}},
	}
}

// patternColumns returns the settings of patterns that a flow may have of its own.
func patternColumns() []string {
	return []string{"tcp", "tcp-window", "tcp-delayed-ack", "tcp-min-rto", "on-time", "off-time"}
}

// Flows reads a CSV of flows, a traffic file of ns-2's cbrgen.tcl, or The ONE's messages. check is
// called with each flow, and what it finds is reported on that flow's line. name is
// for messages. The error is [Faults].
func Flows(r io.Reader, name string, check func(*sim.NetworkFlow) error) ([]sim.NetworkFlow, error) {
	return NamedFlows(r, name, Names{}, check)
}

// NamedFlows is [Flows] for a movement whose nodes may also be given by their names.
func NamedFlows(
	r io.Reader, name string, names Names, check func(*sim.NetworkFlow) error,
) (flows []sim.NetworkFlow, err error) {
	l := newLines(r, name)
	add := func(f sim.NetworkFlow) error {
		flows = append(flows, f)
		if len(flows) > sim.MaxFlows {
			l.broken = true
			return fmt.Errorf("there are more than the limit of %d flows", sim.MaxFlows)
		}
		return check(&f)
	}
	first := ""
	l.startsWith(func(line string) bool {
		first = line
		return true
	})
	switch {
	case isTcl(first):
		readCBR(l, add)
		err = l.faults.err()
	case isMessageEvent(first):
		readMessages(l, add)
		err = l.faults.err()
	default:
		parse := NewFlowParser(names)
		err = readTable(l, FlowColumns(), func(row Row) error {
			f, err := parse(row)
			if err != nil {
				return err
			}
			return add(f)
		})
	}
	if err != nil {
		return nil, err
	}
	return flows, nil
}

// NewFlowParser returns a function that reads a row with [FlowColumns].
func NewFlowParser(names Names) func(Row) (sim.NetworkFlow, error) {
	time := units.Time()
	return func(row Row) (f sim.NetworkFlow, err error) {
		var faults []error
		ticks := func(column string, least int64) int64 {
			text, err := row.Number(column)
			if text == "" && err == nil {
				return 0
			}
			n := int64(0)
			if err == nil {
				n, err = time.Ticks(text, least)
			}
			if err != nil {
				faults = append(faults, fmt.Errorf("%s %w", column, err))
			}
			return n
		}
		whole := func(column string, least, most int64) int64 {
			if row.Text(column) == "" {
				return 0
			}
			n, err := row.Whole(column)
			if err == nil && (n < least || n > most) {
				err = fmt.Errorf("%s is %d: it must be from %d to %d", column, n, least, most)
			}
			faults = append(faults, err)
			return n
		}
		node := func(column string) int32 {
			if strings.EqualFold(row.Text(column), "all") {
				return sim.All
			}
			id, isName, err := names.find(column, row.Text(column))
			if !isName {
				return int32(whole(column, 0, math.MaxInt32))
			}
			faults = append(faults, err)
			return id
		}
		f.From, f.To = node("from"), node("to")
		f.Start = ticks("start", 0)
		f.Interval = ticks("interval", 1)
		f.Bytes = whole("bytes", 1, sim.MaxBytes)
		f.Stop = ticks("stop", 1)
		f.Count = whole("count", 1, sim.MaxPackets)
		f.Pattern = sim.Pattern(strings.ToLower(row.Text("pattern"))) // the network knows which there are
		if row.Text("interval") == "" && f.Count == 1 {
			f.Interval = 1
		} else if row.Text("interval") == "" && f.Pattern != sim.TCP {
			faults = append(faults, errors.New("there is no interval, which only tcp and a count of 1 can do without"))
		}
		f.Settings, err = parseSettings(row)
		faults = append(faults, err)
		f.Route, err = parseRoute(row.Text("route"))
		return f, errors.Join(append(faults, err)...)
	}
}

func parseSettings(row Row) (settings map[string]string, err error) {
	for _, column := range patternColumns() {
		text, err := row.Number(column)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s %w", column, err)
		case text != "" && settings == nil:
			settings = map[string]string{column: text}
		case text != "":
			settings[column] = text
		}
	}
	return settings, nil
}

// parseRoute reads nodes with spaces, or such marks as - and >, between them.
func parseRoute(text string) (route []int32, err error) {
	isSeparator := func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune("->,;|[]→", c) }
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		id, err := units.Whole(word)
		if err != nil || id < 0 || id > math.MaxInt32 || text[0] == '-' {
			return nil, fmt.Errorf(`route is %s: it must list nodes, as in "0 4 7"`, units.Quote(text))
		}
		route = append(route, int32(id))
	}
	return route, nil
}
