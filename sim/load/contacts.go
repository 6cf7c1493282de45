package load

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"manet/contact"
	"manet/plane"
	"manet/units"
)

// MaxContacts bounds the rows of a file of contacts.
const MaxContacts = 20_000_000

const contactFormats = `The ONE's CONN events, SocioPatterns' "t i j", Haggle's rows or a CSV of start,end,a,b`

// contactReader is what the readers of all the formats share.
type contactReader struct {
	*lines
	contacts []contact.Contact
	// names has what nodes are called, by their numbers, if that is more than the number.
	names    map[int32]string
	warnings Faults
}

// Contacts reads a trace, gzipped or not: The ONE's CONN events, SocioPatterns' "t i j", Haggle's rows, or a CSV of
// start,end,a,b. name is for messages. The warnings are about what was read all the same; the error is [Faults].
func Contacts(r io.Reader, name string) (trace *contact.Trace, warnings Faults, err error) {
	if r, err = gunzipped(r); err != nil {
		return nil, nil, Faults{{File: name, Err: err}}
	}
	c := &contactReader{lines: newLines(r, name), names: map[int32]string{}}
	c.readAnyFormat()
	if len(c.contacts) == 0 && len(c.faults) == 0 {
		c.fileFault(errors.New("there are no contacts: it should have " + contactFormats))
	}
	if len(c.faults) == 0 {
		c.startAtZero()
	}
	if len(c.faults) > 0 {
		return nil, nil, c.faults
	}
	trace, err = contact.NewTrace(c.contacts, c.names)
	if err == nil && len(trace.IDs()) > plane.MaxNodes {
		err = fmt.Errorf("there are more than the limit of %d nodes", plane.MaxNodes)
	}
	if err != nil {
		return nil, nil, Faults{{File: name, Err: err}}
	}
	c.warnOfInstants(trace)
	return trace, c.warnings, nil
}

// readAnyFormat passes over a title, and tells the format from the header or the first row.
func (c *contactReader) readAnyFormat() {
	heading := rows{lines: c.lines}
	for line, ok := c.next(); ok; line, ok = c.next() {
		cells := splitCells(stripComment(line))
		switch {
		case isContactHeader(line):
			c.held = bytes.TrimLeft(line, "# ")
			c.readTable()
		case len(cells) == 0:
		case isEvent(cells):
			c.held = line
			c.readEvents()
		case isHeading(cells):
			for _, heading.columns = range [][]string{socioPatternsColumns(), haggleColumns()} {
				heading.skipHeading(cells)
			}
		default:
			c.held = line
			c.readRows(line, cells)
		}
	}
}

// isContactHeader reports whether a line names the columns of a CSV, or tries to.
func isContactHeader(line []byte) bool {
	names := splitCells(bytes.ReplaceAll(line, []byte{'|'}, []byte{','}))
	has := func(name string) bool {
		return slices.ContainsFunc(names, func(cell []byte) bool { return fold(string(cell)) == name })
	}
	if bytes.HasPrefix(line, []byte{'#'}) {
		return len(names) <= 5 && has("start") && has("end") && has("a") && has("b")
	}
	return has("start") && has("end") && len(names) != len(haggleColumns()) || has("start") && has("a") && has("b")
}

func (c *contactReader) readTable() {
	_ = readTable(c.lines, Columns{Required: []string{"start", "end", "a", "b"}}, func(row Row) error { // kept in c.faults
		var cells [4][]byte
		for i, column := range [...]string{"start", "end", "a", "b"} {
			text, err := row.Number(column)
			if err != nil {
				return fmt.Errorf("%s %w", column, err)
			}
			cells[i] = []byte(text)
		}
		return c.addSpan(cells[0], cells[1], cells[2], cells[3])
	})
}

func (c *contactReader) addSpan(start, end, a, b []byte) error {
	from, err := eventTime("the start", start)
	if err != nil {
		return err
	}
	to, err := eventTime("the end", end)
	if err != nil {
		return err
	} else if to < from {
		return fmt.Errorf("the contact ends at %s, before it starts at %s", end, start)
	}
	return c.add(from, to, a, b)
}

func (c *contactReader) add(start, end int64, a, b []byte) error {
	first, second, err := c.pair(a, b)
	if err == nil {
		c.contacts = append(c.contacts, contact.Contact{Start: start, End: end, A: first, B: second})
		c.checkCount(len(c.contacts))
	}
	return err
}

func (c *contactReader) checkCount(contacts int) {
	if contacts > MaxContacts {
		c.stop(fmt.Errorf("there are more than the limit of %d contacts", MaxContacts))
	}
}

// pair reads the two nodes of a contact, and keeps their names.
func (c *contactReader) pair(a, b []byte) (first, second int32, err error) {
	var ids [2]int32
	for i, word := range [...][]byte{a, b} {
		id, named, err := hostAddress(word)
		if err != nil {
			return 0, 0, err
		}
		if name := c.names[id]; named && name == "" {
			c.names[id] = string(word)
		} else if named && name != string(word) {
			return 0, 0, fmt.Errorf("%s and %s would both be node %d: give every node a number of its own",
				units.Quote(name), units.Quote(word), id)
		}
		ids[i] = id
	}
	if ids[0] == ids[1] {
		return 0, 0, fmt.Errorf("node %d cannot be in contact with itself", ids[0])
	}
	return ids[0], ids[1], nil
}

// startAtZero moves a trace whose times are dates, so that its first contact starts at time 0.
func (c *contactReader) startAtZero() {
	first, last := contact.Forever, int64(0)
	for _, each := range c.contacts {
		first, last = min(first, each.Start), max(last, each.Start)
		if each.End != contact.Forever {
			last = max(last, each.End)
		}
	}
	switch {
	case last <= units.MaxTicks:
		return
	case last-first > units.MaxTicks:
		c.fileFault(fmt.Errorf("the contacts go from %s to %s s, and the limit is 10^8 s: times must be in seconds",
			appendSeconds(nil, first), appendSeconds(nil, last)))
		return
	}
	for i := range c.contacts {
		each := &c.contacts[i]
		each.Start -= first
		if each.End != contact.Forever {
			each.End -= first
		}
	}
	c.warnf("the times look like dates, so time 0 is the start of the first contact, at %s", appendSeconds(nil, first))
}

func (c *contactReader) warnOfInstants(trace *contact.Trace) {
	instants := 0
	for _, each := range trace.Contacts() {
		if each.Start == each.End {
			instants++
		}
	}
	if instants > 0 {
		c.warnf("%d of the %d contacts end as they start, so they count as meetings but carry nothing",
			instants, len(trace.Contacts()))
	}
}

func (c *contactReader) warnf(format string, args ...any) {
	c.warnings = append(c.warnings, Fault{File: c.name, Err: fmt.Errorf(format, args...)})
}
