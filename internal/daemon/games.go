package daemon

import (
	"bytes"
	"context"
	"errors"

	"manet/internal/command"
	"manet/internal/life"
	"manet/internal/patch"
	"manet/internal/peer"
	"manet/internal/replay"
	"manet/internal/report"
	"manet/internal/results"
	"manet/internal/setting"
	"manet/internal/spread"
	"manet/plane"
)

// game is a scenario of either rule, ready for peers.
type game struct {
	config *setting.Config
	field  peer.Field
	// play returns, with any error, a function that writes the result so far.
	play func(*peer.Peer, *view) (write printer, err error)
}

// newGame takes the contents of the files that the configuration names,
// so a newcomer never opens a path that it was sent.
func newGame(config *setting.Config, files map[setting.NamedFile][]byte, streams command.Streams) (game, error) {
	if config.Peer.Life {
		return newLife(config, files[setting.NamedFile{Setting: "pattern", Path: config.Peer.Pattern}])
	}
	if err := command.LoadMovement(config, command.NewSupplied(streams, files)); err != nil {
		return game{}, err
	}
	plan, err := config.SpreadScenario().Plan(1)
	if err != nil {
		return game{}, err
	} else if plan.OnePatch != "" && config.Peer.Columns*config.Peer.Rows > 1 {
		return game{}, errors.New(plan.OnePatch + ", so the field cannot be cut up: give --tiles 1x1, or run manet spread")
	}
	field := peer.Field{Layout: &plan.Layout, Steps: plan.Steps, Width: plan.Width(), Neighbours: plan.Neighbours()}
	return game{config, field, func(p *peer.Peer, v *view) (printer, error) { return playSpread(plan, p, v) }}, nil
}

func playSpread(plan *spread.Plan, p *peer.Peer, v *view) (printer, error) {
	outcome, err := peer.Play(p, peer.Game[spread.Mule]{
		Size: spread.MuleSize, Pack: (*spread.Mule).Pack, Unpack: plan.Unpack,
		Start: func(t patch.Tile, report peer.Reporter) (patch.Rule[spread.Mule], []spread.Mule) {
			camera := replay.NewSpreadCamera(plan)
			frame := camera.Tile(t)
			return plan.NewRule(t, func(ctx context.Context, step int, counts []int32, own *spread.Census) error {
				v.step(ctx, &camera.Scene, func() replay.Frame { return frame(step, spread.Counts(counts), own) })
				return report(step, counts)
			}), plan.Place(1).Mules(t)
		},
	})
	return func(out *report.Report, config *setting.Config) error {
		return results.Spread(out, new(plan.Result(outcome.Counts)), config.Report.Summary)
	}, err
}

func newLife(config *setting.Config, content []byte) (game, error) {
	s := &config.Peer
	pattern, err := life.ReadRLE(bytes.NewReader(content), s.Pattern)
	if err != nil {
		return game{}, err
	}
	g, err := life.NewGame(pattern, s.Cells[0], s.Cells[1], s.Columns, s.Rows, s.Generations)
	if err != nil {
		return game{}, err
	}
	field := peer.Field{Layout: &g.Layout, Steps: g.Generations, Width: 1}
	if !g.Open {
		field.Neighbours = g.Neighbours(nil, 0)
	}
	return game{config, field, func(p *peer.Peer, v *view) (printer, error) { return playLife(g, p, v) }}, nil
}

func playLife(g *life.Game, p *peer.Peer, v *view) (printer, error) {
	outcome, err := peer.Play(p, peer.Game[life.Cell]{
		Size: life.CellSize, Pack: (*life.Cell).Pack, KeepsItems: true,
		Unpack: func(data []byte, _ int) (life.Cell, bool) { return life.Unpack(data), true },
		Start: func(t patch.Tile, report peer.Reporter) (patch.Rule[life.Cell], []life.Cell) {
			scene := lifeScene(g.Extent(t))
			return g.NewRule(t, func(ctx context.Context, generation int, own []life.Cell) error {
				v.step(ctx, scene, func() replay.Frame { return lifeFrame(generation, own) })
				return report(generation, []int32{int32(len(own))})
			}), g.Cells(t)
		},
	})
	result := &results.LifeResult{Generations: g.Generations, Population: outcome.Counts, Cells: outcome.Items}
	for _, m := range outcome.Members {
		result.Tiles = append(result.Tiles, results.JoinedTile{Tile: m.Tile, From: m.Start})
	}
	return func(out *report.Report, config *setting.Config) error { return results.Life(out, config, result) }, err
}

// lifeScene shows the cells of a tile, whose rows count downward.
func lifeScene(tile plane.Rect) *replay.Scene {
	return &replay.Scene{
		Cells: true, TimeUnit: "generations", Kinds: []replay.Kind{replay.Alive}, Gauges: []string{"cells"},
		Bounds: plane.Rect{
			Low:  plane.Point{X: tile.Low.X, Y: -tile.High.Y},
			High: plane.Point{X: tile.High.X - 1, Y: -tile.Low.Y - 1},
		},
	}
}

func lifeFrame(generation int, cells []life.Cell) replay.Frame {
	f := replay.Frame{Time: float64(generation), Gauges: []float64{float64(len(cells))}}
	for _, c := range cells {
		f.Marks = append(f.Marks, replay.Mark{Point: plane.Point{X: float64(c.X), Y: float64(c.Y)}, Kind: replay.Alive})
	}
	return f
}

// printer prints the result of a game.
type printer func(out *report.Report, config *setting.Config) error
