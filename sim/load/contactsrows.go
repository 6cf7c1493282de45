package load

import (
	"bytes"
	"errors"
	"fmt"

	"manet/contact"
	"manet/units"
)

// socioPatternsStep is the ticks that a row of SocioPatterns stands for, up to its time.
const socioPatternsStep = 20 * contact.Second

func socioPatternsColumns() []string { return []string{"t", "i", "j"} }
func haggleColumns() []string        { return []string{"seer", "seen", "start", "end", "nth", "gap"} }

// readRows reads a file with no header, whose first row tells its format by the number of its cells.
func (c *contactReader) readRows(first []byte, firstCells [][]byte) {
	columns := len(firstCells)
	var read func(cells [][]byte) error
	switch {
	case hasDecimalComma(first, firstCells):
		c.stop(errDecimalComma)
	case columns == 5 && units.LooksNumeric(string(firstCells[3])) && units.LooksNumeric(string(firstCells[4])):
		c.stop(errors.New(`five numbers could be Haggle's six with one missing, or SocioPatterns' "t i j" with groups: ` +
			`add the sixth, or keep only the first three`))
	case columns == 3 || columns == 5: // with the groups of both people
		read = c.socioPatterns()
	case columns == 6:
		read = func(cells [][]byte) error { return c.addSpan(cells[2], cells[3], cells[0], cells[1]) }
	case columns == 4 && bytes.ContainsAny(first, ",;"):
		read = func(cells [][]byte) error { return c.addSpan(cells[0], cells[1], cells[2], cells[3]) }
	case columns == 4:
		c.stop(errors.New(`four columns could be "start end a b" or "a b start end": put one of those above them`))
	default:
		c.stop(errors.New("the line is in no known format: the file should have " + contactFormats))
	}
	c.eachRow(func(line []byte, cells [][]byte) error {
		if hasDecimalComma(line, cells) {
			return errDecimalComma
		} else if len(cells) != columns {
			return fmt.Errorf("the line has %d cells, and the first row has %d", len(cells), columns)
		}
		return read(cells)
	})
}

var errDecimalComma = errors.New("the line has both commas and another separator: " +
	"write decimals with a point, and no thousands separator")

func hasDecimalComma(line []byte, cells [][]byte) bool {
	commas := bytes.Count(bytes.Trim(line, ", \t"), []byte{','})
	return commas > 0 && commas < len(cells)-1
}

// socioPatterns returns the reader of a row "t i j". It warns once if the times are not in its steps.
func (c *contactReader) socioPatterns() func(cells [][]byte) error {
	const step = int64(socioPatternsStep)
	phase, warned := int64(-1), false
	return func(cells [][]byte) error {
		end, err := eventTime("the time", cells[0])
		if err != nil {
			return err
		}
		if phase >= 0 && end%step != phase && !warned {
			warned = true
			c.warnings = append(c.warnings, c.here(errors.New(`each row is taken as SocioPatterns' "t i j", `+
				`a contact in the 20 s up to t, but this time is off those steps; `+
				`for other contacts, use a CSV with the header start,end,a,b`)))
		}
		phase = end % step
		return c.add(max(end-step, 0), end, cells[1], cells[2])
	}
}
