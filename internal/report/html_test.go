package report

import (
	"slices"
	"testing"
)

func TestTheRowsOfALargeTableIncludeTheExtremesOfEveryColumn(t *testing.T) {
	const rows, columns = 50_000, 10
	extreme := func(column, sign int) int { return 30_000 + 1000*column + sign }
	chosen, note := TellingRows(rows, columns, func(row, column int) float64 {
		return map[int]float64{extreme(column, 1): 1, extreme(column, -1): -1}[row]
	})
	for column := range columns {
		if !slices.Contains(chosen, extreme(column, 1)) || !slices.Contains(chosen, extreme(column, -1)) {
			t.Errorf("column %d lacks its least or its greatest", column)
		}
	}
	if len(chosen) != cellsOnPage/columns || note == "" {
		t.Errorf("%d rows, with the note %q", len(chosen), note)
	}
}
