package setting

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"manet/internal/study"
	"manet/sim/load"
)

// caseTable is a cases file.
type caseTable struct {
	path    string
	columns []study.Column
	rows    []caseRow
}

type caseRow struct {
	line  int
	cells []string // by column
}

// ReadCases reads the cases file of a study. Paths in it are relative to its own.
func (c *Config) ReadCases(r io.Reader, name string) error {
	settings := c.resolver.settings
	columns := load.Columns{Open: true}
	for _, s := range slices.Concat(settings, c.groupVariables()) {
		columns.Optional = append(columns.Optional, s.Name)
		if s.reads {
			columns.Text = append(columns.Text, s.Name)
		}
	}
	t := caseTable{path: name}
	var rows []load.Row
	err := load.Table(r, name, columns, func(row load.Row) error {
		if len(rows) == study.MaxCases {
			return fmt.Errorf("there are more than the limit of %d cases", study.MaxCases)
		}
		rows = append(rows, row)
		return nil
	})
	if err != nil {
		return err
	}
	if err := t.readHeader(rows, c, settings); err != nil {
		return load.Fault{File: name, Err: err}
	}
	var faults load.Faults
	lines := map[string]int{}
	spellings := map[[2]string]string{}
	for _, row := range rows {
		cells, err := t.readRow(row)
		if err == nil {
			err = t.checkSpelling(cells, spellings)
		}
		key := t.key(cells, func(study.Column) bool { return true })
		if first := lines[key]; err == nil && first != 0 {
			err = fmt.Errorf("the row is the same as line %d: ask for more replications with --runs", first)
		}
		if err != nil {
			faults = append(faults, load.Fault{File: name, Line: row.Line, Err: err})
		}
		lines[key] = row.Line
		t.rows = append(t.rows, caseRow{row.Line, cells})
	}
	c.Study.cases = t
	return load.Join(faults)
}

const maxCaseColumns = 100

func (t *caseTable) readHeader(rows []load.Row, c *Config, settings []Setting) error {
	names := rows[0].Columns()
	if len(names) > maxCaseColumns {
		return fmt.Errorf("it has more than the limit of %d columns", maxCaseColumns)
	}
	described := map[string]bool{}
	labels := labelChecker{config: c, rows: rows, described: described}
	var known []string
	for _, s := range settings {
		if s.role == deciding {
			known = append(known, s.Name)
			labels.settings = append(labels.settings, s)
		}
	}
	// Beside a movement file "pause" sets nothing: it says how the file was made.
	described[movementGroup] = everyRowHas(rows, "movement")
	described[trafficGroup] = everyRowHas(rows, "flows")
	for _, name := range names {
		column := study.Column{Name: name, Label: true}
		_, key, ofGroup := cutGroup(name)
		isSetting := slices.ContainsFunc(settings, func(s Setting) bool { return s.Name == name })
		if isSetting || ofGroup && c.members != nil && settingOfKey(key, settings) != nil {
			s, err := variable(name, settings)
			if err != nil {
				return fmt.Errorf("there can be no column %w", err)
			}
			column = s.column()
			column.Label = described[s.Group] && !s.reads
		} else if err := labels.check(name); err != nil {
			return err
		}
		t.columns = append(t.columns, column)
	}
	if !slices.ContainsFunc(t.columns, func(c study.Column) bool { return !c.Label }) {
		return errors.New("it has only labels: it needs a column for a setting, such as " + strings.Join(known[:3], ", "))
	}
	return nil
}

func everyRowHas(rows []load.Row, column string) bool {
	return !slices.ContainsFunc(rows, func(row load.Row) bool { return row.Text(column) == "" })
}

func (t *caseTable) readRow(row load.Row) ([]string, error) {
	cells := make([]string, len(t.columns))
	for i, column := range t.columns {
		cells[i] = row.Text(column.Name)
		if cells[i] == "" && column.Label {
			return cells, fmt.Errorf("%s is empty: every row needs its labels", column.Name)
		}
		// Only what would be a number but for its comma has a decimal comma.
		if _, numeric := column.Number(strings.Replace(cells[i], ",", ".", 1)); numeric {
			text, err := row.Number(column.Name)
			if err != nil {
				return cells, fmt.Errorf("%s %w", column.Name, err)
			}
			cells[i] = text
		}
	}
	return cells, nil
}

// key is equal for rows that agree in some columns.
func (t *caseTable) key(cells []string, in func(study.Column) bool) string {
	var key strings.Builder
	for i, column := range t.columns {
		if in(column) {
			key.WriteString(column.Canonical(cells[i]) + "\n")
		}
	}
	return key.String()
}

// isAxis reports whether a column tells points apart: a label or, in a table with none, any.
func (t *caseTable) isAxis(c study.Column) bool {
	return c.Label || !slices.ContainsFunc(t.columns, func(c study.Column) bool { return c.Label })
}

// pools groups the rows by point, in order of appearance. With no table there is one point, of one empty row.
func (t *caseTable) pools() (pools [][]caseRow) {
	if t.rows == nil {
		return [][]caseRow{{{}}}
	}
	places := map[string]int{}
	for _, row := range t.rows {
		key := t.key(row.cells, t.isAxis)
		i, known := places[key]
		if !known {
			i = len(pools)
			places[key] = len(pools)
			pools = append(pools, nil)
		}
		pools[i] = append(pools[i], row)
	}
	return pools
}

// split parts what is by column into that of the axes and that of the details.
func split[T any](t *caseTable, byColumn []T) (axes, details []T) {
	for i, column := range t.columns {
		if t.isAxis(column) {
			axes = append(axes, byColumn[i])
		} else {
			details = append(details, byColumn[i])
		}
	}
	return axes, details
}

// beside returns a path that a file gives, as seen from the working folder.
func beside(dir, path string) string {
	if first, rest, isList := strings.Cut(path, "\n"); isList {
		return beside(dir, first) + "\n" + beside(dir, rest)
	}
	if dir == "" || path == "" || filepath.IsAbs(path) || startsAtHome(path) {
		return ExpandHome(path)
	}
	joined := filepath.Join(dir, path)
	if startsAtHome(joined) {
		return "./" + joined // Join dropped what marks it as a plain name
	}
	return joined
}
