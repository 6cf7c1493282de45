package page

import (
	"fmt"
	"html"
	"html/template"
	"strings"
)

// rowsShown is how many rows of a table are laid out at first. The rest are sorted and saved with them.
const rowsShown = 500

// rows writes the body of a table. A template would take longer over a large one than the run did.
func rows(t *Table) template.HTML {
	var out strings.Builder
	attribute := func(name, value string, wanted bool) {
		if wanted {
			out.WriteString(" " + name + `="` + html.EscapeString(value) + `"`)
		}
	}
	shows := t.Shows()
	for i, row := range t.Rows {
		out.WriteString("\n<tr")
		attribute("hidden", "", i >= rowsShown)
		out.WriteString(">")
		for _, c := range row.Cells {
			out.WriteString("<td")
			attribute("data-value", c.Value, c.IsNumber && c.Value != c.Text)
			attribute("data-margin", c.Margin, c.Margin != "")
			if c.Bar > 0 {
				fmt.Fprintf(&out, ` class="bar" style="--share: %.1f%%"`, min(c.Bar, 100))
			}
			out.WriteString(">" + html.EscapeString(c.Text))
		}
		if shows {
			out.WriteString(`<td class="tool">`)
		}
		if row.Show != "" {
			out.WriteString(`<button data-show="` + html.EscapeString(row.Show) + `">Show</button>`)
		}
	}
	return template.HTML(out.String())
}
