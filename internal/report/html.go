package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"manet/internal/build"
	"manet/internal/page"
	"manet/internal/setting"
)

// NewPage starts the page of a command that was given some arguments.
func NewPage(title string, arguments []string, seed uint64) *page.Page {
	repeat := page.Repeat{Arguments: arguments, Seed: strconv.FormatUint(seed, 10), Program: "manet " + build.Version}
	return &page.Page{Title: title, Repeat: repeat}
}

// Facts lists some settings for the head of a page.
func Facts(settings []setting.Given) (list []page.Figure) {
	for _, g := range settings {
		list = append(list, page.Figure{Name: g.Name, Value: Printable(g.Text), Unit: g.Unit})
	}
	return list
}

// Sortable returns a cell of text that stands for a number.
func Sortable(text string, v float64) page.Cell {
	return page.Cell{Text: text, IsNumber: true, Value: string(AppendNumber(nil, v, ""))}
}

// NumberCell returns a cell of a number.
func NumberCell[T int | int64 | float64](v T) page.Cell { return Sortable(Readable(v), float64(v)) }

// ShareCell returns a cell of a share between 0 and 1.
func ShareCell(share float64) page.Cell {
	if math.IsNaN(share) {
		return NumberCell(share)
	}
	return Sortable(Percent(share), share)
}

// cellsOnPage is the most of one table.
const cellsOnPage = 60_000

// TellingRows chooses those of a table's rows that a page has room for, and says what it leaves out.
// They are the least and the greatest of every column, so that sorting finds the true ones, and then the first.
func TellingRows(rows, columns int, value func(row, column int) float64) (chosen []int, note string) {
	most := cellsOnPage / columns
	extremes := max(most/(2*columns), 1)
	taken := map[int]bool{}
	for column := 0; rows > most && column < columns; column++ {
		var order []int
		values := make([]float64, rows)
		for row := range rows {
			if values[row] = value(row, column); !math.IsNaN(values[row]) {
				order = append(order, row)
			}
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(values[a], values[b]), a-b) })
		ends := min(extremes, len(order))
		for _, row := range slices.Concat(order[:ends], order[len(order)-ends:]) {
			taken[row] = true
		}
	}
	for row := 0; row < rows && len(taken) < most; row++ {
		taken[row] = true
	}
	if len(taken) < rows {
		note = fmt.Sprintf("The page has %s of the %s rows: the first, and the %s least and greatest of each column. "+
			"--format csv lists them all.", Readable(len(taken)), Readable(rows), Readable(extremes))
	}
	return slices.Sorted(maps.Keys(taken)), note
}
