package report

import (
	"slices"
	"strconv"

	"manet/internal/chart"
	"manet/internal/life"
	"manet/internal/patch"
	"manet/internal/setting"
)

// LifeResult is a game of Life on all its tiles.
type LifeResult struct {
	Generations int
	// Population has the live cells of each generation from 0, up to the last that is complete.
	Population []int32
	// Cells has those of the last generation, unless the game was stopped before it.
	Cells []life.Cell
	Tiles []JoinedTile
}

// JoinedTile is a tile, and the generation from which it was part of the field.
type JoinedTile struct {
	patch.Tile
	From int `json:"from"`
}

// Life prints the result of a game.
func (r *Report) Life(result *LifeResult) error {
	last, partial := len(result.Population)-1, len(result.Population) <= result.Generations
	figures := []figure[int]{
		{"generation", func(g *int) float64 { return float64(*g) }},
		{"population", func(g *int) float64 { return float64(result.Population[*g]) }},
	}
	generations := everyAndLast(len(result.Population), 1)
	if r.options.Summary {
		generations = generations[max(last, 0):]
	}
	switch r.options.Format {
	case setting.CSV:
		writeRows(r, partial, figures, generations)
	case setting.JSON:
		r.printf("{\n  \"schema\": %d,\n  \"partial\": %t,\n  \"tiles\": ", schema, partial)
		r.writeValue(result.Tiles)
		if writeList(r, "series", figures, generations); !r.options.Summary {
			slices.SortFunc(result.Cells, life.Cell.Compare)
			writeList(r, "cells", []figure[life.Cell]{
				{"x", func(c *life.Cell) float64 { return float64(c.X) }}, {"y", func(c *life.Cell) float64 { return float64(c.Y) }},
			}, result.Cells)
		}
		r.printf("\n}\n")
	default:
		r.printf("Life on %d tiles\n", len(result.Tiles))
		if !r.options.Summary {
			writeRecords(r, "Live cells", []string{"Generation", "Cells"}, everyAndLast(last+1, int(chart.RoundUp(max(float64(last)/seriesRows, 1)))),
				func(g *int) []string { return []string{strconv.Itoa(*g), count(int64(result.Population[*g]))} })
		}
		if partial {
			r.printf("PARTIAL RESULT: the game was stopped before generation %d.\n", result.Generations)
		}
		if last >= 0 {
			r.printf("Generation %d has %d cells.\n", last, result.Population[last])
		}
	}
	return r.flush()
}
