package load

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"manet/contact"
	"manet/units"
)

// The actions of The ONE's events that can be read.
const (
	connectAction = "CONN"
	createAction  = "C"
)

// isEvent reports whether some cells are a time and one of The ONE's actions, and more.
func isEvent(cells [][]byte) bool {
	return len(cells) > 3 && units.LooksNumeric(string(cells[0])) && actionOf(cells) != ""
}

// actionOf returns that of an event in capitals, or nothing if it has none.
func actionOf(cells [][]byte) string {
	for _, action := range [...]string{connectAction, createAction, "S", "DE", "A", "DR", "R"} {
		if len(cells) > 1 && bytes.EqualFold(cells[1], []byte(action)) {
			return action
		}
	}
	return ""
}

// otherAction returns the error of a line that is neither a contact nor a new message. form is what is wanted.
func otherAction(line []byte, cells [][]byte, form string) error {
	switch action := actionOf(cells); {
	case action != "":
		return fmt.Errorf("the action %s scripts what a router does, which is not simulated: take the line out", action)
	case hasDecimalComma(line, cells):
		return errDecimalComma
	}
	return fmt.Errorf("the line is not an event of the form %q", form)
}

// connection is a CONN event. It is on one of the nodes' interfaces, which are numbered as they come.
type connection struct {
	tick int64
	link interfaceLink
	line int32
	up   bool
}

type interfaceLink struct{ a, b, radio int32 }

const connectForm = "TIME CONN A B up|down"

// readEvents reads The ONE's events, of which only CONN are contacts.
func (c *contactReader) readEvents() {
	var connections []connection
	radios := map[string]int32{}
	messages := 0
	c.eachRow(func(line []byte, cells [][]byte) error {
		switch actionOf(cells) {
		case connectAction:
			event, err := c.parseConnection(cells, radios)
			connections = append(connections, event)
			c.checkCount(len(connections) / 2)
			return err
		case createAction:
			messages++
			return nil
		}
		return otherAction(line, cells, connectForm)
	})
	c.joinConnections(connections)
	if messages > 0 {
		c.warnf("its %d C events are no contacts: to make those messages, give the file as the flows too", messages)
	}
}

func (c *contactReader) parseConnection(cells [][]byte, radios map[string]int32) (event connection, err error) {
	if len(cells) < 5 || len(cells) > 6 {
		return event, fmt.Errorf("the line must be %q, and may end with an interface", connectForm)
	}
	event.line = int32(c.number)
	event.up = bytes.EqualFold(cells[4], []byte("up"))
	if !event.up && !bytes.EqualFold(cells[4], []byte("down")) {
		return event, fmt.Errorf("the contact goes %s: it must go up or down", units.Quote(cells[4]))
	}
	if event.tick, err = eventTime("the time", cells[0]); err != nil {
		return event, err
	}
	if len(cells) == 6 {
		if radios[string(cells[5])] == 0 {
			radios[string(cells[5])] = int32(len(radios) + 1)
		}
		event.link.radio = radios[string(cells[5])]
	}
	a, b, err := c.pair(cells[2], cells[3])
	event.link.a, event.link.b = min(a, b), max(a, b)
	return event, err
}

// joinConnections makes a contact of each up and the next down. As in The ONE, any other does nothing.
func (c *contactReader) joinConnections(connections []connection) {
	slices.SortFunc(connections, func(a, b connection) int {
		return cmp.Or(cmp.Compare(a.tick, b.tick), cmp.Compare(a.line, b.line))
	})
	c.contacts = make([]contact.Contact, 0, len(connections)/2+1)
	open := map[interfaceLink]int{}
	var idle []int32
	for _, event := range connections {
		switch i, isUp := open[event.link]; {
		case event.up == isUp:
			idle = append(idle, event.line)
		case event.up:
			open[event.link] = len(c.contacts)
			c.contacts = append(c.contacts,
				contact.Contact{Start: event.tick, End: contact.Forever, A: event.link.a, B: event.link.b})
		default:
			c.contacts[i].End = event.tick
			delete(open, event.link)
		}
	}
	if len(idle) > 0 {
		c.warnings = append(c.warnings, Fault{File: c.name, Line: int(slices.Min(idle)), Err: fmt.Errorf(
			"the contact is already up or down then, so the event does nothing (%d in all are like it)", len(idle))})
	}
}

// WriteContacts writes the events of a source as The ONE's. ids has the nodes' numbers by index.
// The error may be that of the source.
func WriteContacts(w io.Writer, source contact.Source, ids []int32) error {
	out := bufio.NewWriter(w)
	for event, more := source.Next(); more; event, more = source.Next() {
		line := append(appendSeconds(out.AvailableBuffer(), event.Tick), " CONN "...)
		line = append(strconv.AppendInt(line, int64(ids[event.A]), 10), ' ')
		line = strconv.AppendInt(line, int64(ids[event.B]), 10)
		if event.Up {
			line = append(line, " up\n"...)
		} else {
			line = append(line, " down\n"...)
		}
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return errors.Join(out.Flush(), contact.Err(source))
}

// appendSeconds writes ticks exactly, with no zeros at the end of the fraction.
func appendSeconds(text []byte, ticks int64) []byte {
	text = strconv.AppendInt(text, ticks/units.Second, 10)
	if rest := ticks % units.Second; rest > 0 {
		point := len(text)
		text = bytes.TrimRight(strconv.AppendInt(text, units.Second+rest, 10), "0")
		text[point] = '.' // in place of the 1 that kept the zeros at its start
	}
	return text
}
