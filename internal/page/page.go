// Package page writes a report as one HTML file that needs nothing else. It lays
// out what it is given, and knows nothing of what that means.
package page

import (
	"bufio"
	"cmp"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"path"
	"slices"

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
	// Replay may be nil.
	Replay   *Replay
	Sections []Section
	Repeat   Repeat
}

// Add adds a section, unless it has nothing to show.
func (p *Page) Add(s Section) {
	if s.Cards != nil || s.Note != "" {
		p.Sections = append(p.Sections, s)
	}
}

// Figure is a named value.
type Figure struct{ Name, Value, Unit string }

// Replay is a recording, and what is said of it.
type Replay struct {
	*replay.Recording
	// Flows are those whose route it offers, and Peaks the longest queues, the longest first.
	Flows []Flow
	Peaks []Peak
	// Router is what one is called.
	Router string
	// Groups, if set, names that of each router that is shown.
	Groups []string
	// Sampling says what it leaves out.
	Sampling []string
}

// Flow is a flow of the replay.
type Flow struct {
	Name  string  `json:"name"`
	To    int32   `json:"to"`
	Route []int32 `json:"route"`
}

// Peak is the longest queue of a router. When is empty if the time is not known.
type Peak struct {
	ID     int32  `json:"id"`
	Length int64  `json:"length"`
	When   string `json:"when"`
}

// Section is a heading over some findings, a note and some cards.
type Section struct {
	Title, Note string
	Findings    []string
	Cards       []Card
}

// Card holds a chart or a table, or only its note.
type Card struct {
	Title, Note string
	// File is the name that it is saved under, if that is not its title.
	File  string
	Wide  bool
	Chart *chart.Chart
	Table *Table
}

// Table can be sorted by any column, and saved.
type Table struct {
	Header []string
	// Naming is how many of the first columns say what a row is. They stay in view.
	Naming int
	Rows   []Row
}

// Row is a row of a table. Show, if set, gives it a button that puts this in the replay's address.
type Row struct {
	Cells []Cell
	Show  string
}

// Add adds a row.
func (t *Table) Add(show string, cells ...Cell) { t.Rows = append(t.Rows, Row{cells, show}) }

// Shows reports whether any row has a button.
func (t *Table) Shows() bool {
	return slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Show != "" })
}

// Cell is text, which may stand for a number.
type Cell struct {
	Text     string
	IsNumber bool
	// Value is the plain number, to sort by and to save, and Margin the half-width of its interval. Either may be empty.
	Value, Margin string
	// Bar is the per cent of the cell that is shaded.
	Bar float64
}

// Repeat is how to repeat the run.
type Repeat struct {
	// Command is made of the Arguments, with which the run was made with Seed by Program.
	Arguments              []string
	Command, Seed, Program string
	Inputs                 []Input
}

// Input is a file that the run read.
type Input struct {
	Name, SHA256 string
	// Content is nil if the page does not hold it.
	Content []byte
	Remark  string
}

// drawn is a chart as a page holds it.
type drawn struct {
	SVG   template.HTML
	Spots template.JS
}

func draw(c *chart.Chart) (drawn, error) {
	svg, spots, err := c.Drawn() // which escapes its text
	rows := make([][5]any, len(spots))
	for i, s := range spots {
		rows[i] = [5]any{s.Left, s.Top, s.Series, s.X, s.Y}
	}
	text, jsonErr := json.Marshal(rows) // which escapes whatever could end a script
	return drawn{template.HTML(svg), template.JS(text)}, cmp.Or(err, jsonErr)
}

func embedded[T ~string](name string) (T, error) {
	text, err := files.ReadFile(name)
	return T(text), err
}

// Write writes the page.
func (p *Page) Write(w io.Writer) error {
	t, err := template.New("page.html").Funcs(template.FuncMap{
		"style":  embedded[template.CSS],
		"script": embedded[template.JS],
		"draw":   draw,
		"rows":   rows,
		"data":   replayData,
		"base":   path.Base,
		"download": func(content []byte) template.URL {
			return template.URL("data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(content))
		},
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
