package load

import (
	"errors"
	"fmt"

	"manet/sim"
	"manet/units"
)

const createForm = "TIME C ID FROM TO BYTES"

// isMessageEvent reports whether the first line of a file of flows is one of The ONE's events.
func isMessageEvent(firstLine string) bool { return isEvent(splitCells([]byte(firstLine))) }

// readMessages reads The ONE's events, and makes a flow of one message for each C. It passes over CONN,
// so that one file can be both the contacts and the flows.
func readMessages(l *lines, add func(sim.NetworkFlow) error) {
	found := false
	l.eachRow(func(line []byte, cells [][]byte) error {
		switch actionOf(cells) {
		case connectAction:
			return nil
		case createAction:
			found = true
			f, err := parseMessage(line, cells)
			if err != nil {
				return err
			}
			return add(f)
		}
		return otherAction(line, cells, createForm)
	})
	if !found && len(l.faults) == 0 {
		l.fileFault(fmt.Errorf("there are contacts, but no message of the form %q", createForm))
	}
}

func parseMessage(line []byte, cells [][]byte) (f sim.NetworkFlow, err error) {
	switch {
	case hasDecimalComma(line, cells):
		return f, errDecimalComma
	case len(cells) == 7 && string(cells[6]) != "0":
		return f, errors.New("the message asks for a response, which is not simulated: take out its last number")
	case len(cells) != 6 && len(cells) != 7:
		return f, fmt.Errorf("the line must be %q", createForm)
	}
	f.Count, f.Interval = 1, 1
	if f.Start, err = eventTime("the time", cells[0]); err != nil {
		return f, err
	} else if f.Start > units.MaxTicks {
		return f, fmt.Errorf("the time is %s, and the limit is 10^8 s: count from the start of the first contact", cells[0])
	}
	if f.From, _, err = hostAddress(cells[3]); err != nil {
		return f, err
	}
	if f.To, _, err = hostAddress(cells[4]); err != nil {
		return f, err
	}
	f.Bytes, err = messageBytes(string(cells[5]))
	return f, err
}

func messageBytes(text string) (int64, error) {
	bytes, err := units.Bytes(text)
	if err != nil || bytes > sim.MaxBytes {
		return 0, fmt.Errorf("the size is %s: it must be from 1 to 2^40 whole bytes, as in 500000 or 500k", units.Quote(text))
	}
	return bytes, nil
}
