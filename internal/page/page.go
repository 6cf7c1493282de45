// Package page writes a report as one HTML file that needs nothing else. It lays
// out what it is given, and knows nothing of what that means.
package page

import (
	"bufio"
	"bytes"
	"embed"
	"html/template"
	"io"

	"manet/internal/chart"
	"manet/internal/replay"
)

//go:embed page.html page.css *.js
var files embed.FS

// Page is a report. All its text is shown as text.
type Page struct {
	Title string
	// Facts say what was run, and Alerts what a reader must know before the figures.
	Facts    []Figure
	Alerts   []string
	Headline []Figure
	// Replay may be nil. Flows are those whose route it offers, and Sampling says what it leaves out.
	Replay   *replay.Recording
	Flows    []Flow
	Sampling []string
	Sections []Section
	// Command repeats the run, with Seed, by Program. Input is a remark on what it reads.
	Command, Input, Seed, Program string
}

// Figure is a named value.
type Figure struct{ Name, Value, Unit string }

// Flow is a flow of the replay.
type Flow struct {
	From  int32   `json:"from"`
	To    int32   `json:"to"`
	Route []int32 `json:"route"`
}

// Section is a heading over some cards.
type Section struct {
	Title string
	Cards []Card
}

// Card holds a chart, shares or a table, or only its note.
type Card struct {
	Title, Note string
	Wide        bool
	Chart       *chart.Chart
	Shares      []Share
	Table       *Table
}

// Share is a part of a whole, drawn as a bar.
type Share struct {
	Name, Value string
	Percent     float64
}

// Table can be sorted by any column.
type Table struct {
	Header []string
	Rows   [][]Cell
	// OfFlows gives each row a button that shows the replay's flow of that place.
	OfFlows bool
}

// Cell is text and, if that stands for a number, the number to sort by.
type Cell struct{ Text, Sort string }

// Write writes the page.
func (p *Page) Write(w io.Writer) error {
	embedded := func(name string) (string, error) {
		text, err := files.ReadFile(name)
		return string(text), err
	}
	t, err := template.New("page.html").Funcs(template.FuncMap{
		"style": func(name string) (template.CSS, error) {
			text, err := embedded(name)
			return template.CSS(text), err
		},
		"script": func(name string) (template.JS, error) {
			text, err := embedded(name)
			return template.JS(text), err
		},
		"svg": func(c *chart.Chart) (template.HTML, error) {
			var svg bytes.Buffer
			err := c.SVG(&svg) // which escapes its text
			return template.HTML(svg.String()), err
		},
		"data": p.replayData,
	}).ParseFS(files, "page.html")
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	if err := t.Execute(out, p); err != nil {
		return err
	}
	return out.Flush()
}
