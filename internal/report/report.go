// Package report lays out figures as tables, JSON, CSV, plots and pages. Figures bring their own names and
// units, so it never asks what was simulated. Package results says what each kind of run has to show.
package report

import (
	"bufio"
	"fmt"
	"io"

	"manet/figure"
	"manet/internal/setting"
)

// Report writes to one output. After a failed write it skips the rest.
type Report struct {
	out    *bufio.Writer
	format string
	err    error
}

// New returns a report in one of the formats.
func New(w io.Writer, format string) *Report {
	return &Report{out: bufio.NewWriterSize(w, 64<<10), format: format}
}

// Document is a result in all its formats.
type Document struct {
	Seed    uint64
	Partial bool
	JSON    Object
	CSV     Records
	// Text prints the table format.
	Text func()
}

// Records is many records with the same metrics, made one at a time so that millions need no memory.
type Records struct {
	Len int
	// Append adds the figures of the i-th. With -1 it adds those of a blank one, for their names.
	Append func(figures []figure.Figure, i int) []figure.Figure
	// Texts come after the figures.
	Texts []Text
}

// Text is a column of records that holds users' words.
type Text struct {
	Name string
	Of   func(record int) string
}

// RecordsOf returns a record for each item of a list.
func RecordsOf[T any](list []T, appendFigures func([]figure.Figure, *T) []figure.Figure) Records {
	return Records{Len: len(list), Append: func(figures []figure.Figure, i int) []figure.Figure {
		if i < 0 {
			return appendFigures(figures, new(T))
		}
		return appendFigures(figures, &list[i])
	}}
}

// OneRecord returns just one.
func OneRecord(record []figure.Figure) Records {
	return Records{Len: 1, Append: func(figures []figure.Figure, _ int) []figure.Figure {
		return append(figures, record...)
	}}
}

// Print writes a document in the report's format.
func (r *Report) Print(d Document) error {
	switch r.format {
	case setting.JSON:
		r.writeJSON(d.JSON)
	case setting.CSV:
		r.writeCSV(d)
	default:
		d.Text()
	}
	return r.Flush()
}

// Write implements io.Writer.
func (r *Report) Write(text []byte) (int, error) {
	n, err := r.out.Write(text)
	r.keep(err)
	return n, r.err
}

// Printf writes text. Flush tells of a failure.
func (r *Report) Printf(format string, args ...any) { _, _ = fmt.Fprintf(r, format, args...) }

// Err returns the first failure so far.
func (r *Report) Err() error { return r.err }

// Flush writes what is buffered, and returns the first failure.
func (r *Report) Flush() error {
	r.keep(r.out.Flush())
	return r.err
}

func (r *Report) keep(err error) {
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("the report is incomplete: %w", err)
	}
}
