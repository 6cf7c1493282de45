package peer

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"manet/internal/build"
	"manet/internal/bus"
	"manet/internal/life"
	"manet/internal/patch"
	"manet/internal/setting"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, join setting.Address) *Mesh {
	m, err := Open(t.Context(), setting.Connection{Listen: setting.Address{Host: "127.0.0.1"}, Join: join}, bus.Security{})
	must(t, err)
	t.Cleanup(m.Close)
	return m
}

// blinker is three cells across the edge between two tiles.
func blinker(t *testing.T) (Field, Game[life.Cell]) {
	g, err := life.NewGame(life.Pattern{Width: 3, Height: 1, Cells: []life.Cell{{}, {X: 1}, {X: 2}}}, 10, 10, 2, 1, 20)
	must(t, err)
	return Field{Layout: &g.Layout, Steps: g.Generations, Width: 1, Neighbours: g.Neighbours(nil, 0)}, Game[life.Cell]{
		Size: life.CellSize, Pack: (*life.Cell).Pack, Unpack: func(data []byte, _ int) (life.Cell, bool) { return life.Unpack(data), true },
		Start: func(t patch.Tile, report Reporter) (patch.Rule[life.Cell], []life.Cell) {
			return g.NewRule(t, func(_ context.Context, step int, own []life.Cell) error {
				return report(step, []int32{int32(len(own))})
			}), g.Cells(t)
		},
	}
}

// playBeside runs the founder and a newcomer, each with its own game, and returns the founder's outcome.
func playBeside(t *testing.T, founder *Peer, own, other Game[life.Cell]) (Outcome[life.Cell], error) {
	second, err := Join(t.Context(), open(t, founder.mesh.Address), founder.program, patch.Tile{}, func([]byte) (Field, error) { return founder.field, nil })
	must(t, err)
	go func() { _, _ = Play(second, other) }() // the founder's outcome depends on it
	return Play(founder, own)
}

func TestMalformedMessagesAndOtherBuildsHarmNothing(t *testing.T) {
	field, game := blinker(t)
	founder, err := Found(t.Context(), open(t, setting.Address{}), build.Info{Version: "1"}, field, []byte("brief"))
	must(t, err)
	stranger, id := open(t, founder.mesh.Address), founder.mesh.id
	if _, err := Join(t.Context(), stranger, build.Info{Version: "2"}, patch.Tile{}, nil); !errors.Is(err, bus.ErrRefused) || !strings.Contains(err.Error(), "same build") {
		t.Errorf("another version gets the error %v", err)
	}
	messages := []any{
		"text", nil, []int{1}, map[string]any{"paused": 7, "member": "x", "counts": "y", "offset": "z"},
		claim{Run: founder.run, Parcel: parcel{Kind: briefParcel}, Offset: -5}, claim{Run: founder.run, Parcel: parcel{Kind: briefParcel}, Offset: 99},
		application{Program: founder.program, Version: 2, Member: Member{ID: "a.>", Address: "x"}},
		application{Program: founder.program, Version: 2, Member: Member{ID: stranger.id, Address: "x"}, Edge: patch.Tile{Column: 7}},
		status{Run: "another", From: stranger.id, Failure: "stop"}, status{Run: founder.run, From: stranger.id, Failure: "stop", Pause: pause{9, "x", true}},
		status{Run: founder.run, From: stranger.id, Roster: roster{{ID: stranger.id, Address: "x"}, {ID: id, Address: "x", Tile: patch.Tile{Column: 1}}}},
		status{Run: founder.run, From: stranger.id, Roster: roster{founder.Me(), {ID: stranger.id, Address: "x", Tile: patch.Tile{Column: 9}}}},
		status{Run: founder.run, From: stranger.id, CountsFrom: -1, Counts: []int32{1}, Roster: roster{founder.Me(), {ID: stranger.id, Address: "x", Tile: patch.Tile{Column: 1}}}},
	}
	for _, to := range []string{heartbeats, subject(id, "hello"), subject(id, "admit"), subject(id, "parcel"), subject(id, "control")} {
		must(t, stranger.Conn.Publish(to, []byte("\xff{")))
		for _, message := range messages {
			data, err := json.Marshal(message)
			must(t, errors.Join(err, stranger.Conn.PublishRequest(to, "nobody", data)))
		}
	}
	if outlook, err := stranger.Command(t.Context(), nil); err != nil || outlook.Paused || outlook.Vacant != 1 {
		t.Fatalf("outlook %+v, error %v", outlook, err)
	}
	if got, err := playBeside(t, founder, game, game); err != nil || !slices.Equal(got.Counts, slices.Repeat([]int32{3}, 21)) {
		t.Errorf("populations %v, error %v", got.Counts, err)
	}
}

func TestABorderThatCannotBeRightStopsTheRun(t *testing.T) {
	field, game := blinker(t)
	founder, err := Found(t.Context(), open(t, setting.Address{}), build.Info{}, field, nil)
	must(t, err)
	faulty := game
	faulty.Pack = func(_ *life.Cell, data []byte) []byte { return new(life.Cell).Pack(data) } // a cell of the other tile
	if got, err := playBeside(t, founder, game, faulty); err == nil || !strings.Contains(err.Error(), "tile 1,0") || len(got.Counts) > 1 {
		t.Errorf("populations %v, error %v", got.Counts, err)
	}
}

func TestOrdersGivenAtOnceSettleAlikeInEitherOrder(t *testing.T) {
	orders := []pause{{1, "B", true}, {2, "A", true}, {2, "B", false}}
	var forward, backward Peer
	for i := range orders {
		forward.setPause(orders[i])
		backward.setPause(orders[len(orders)-1-i])
	}
	if forward.status.Pause != orders[2] || backward.status.Pause != orders[2] {
		t.Errorf("they settle on %v and %v", forward.status.Pause, backward.status.Pause)
	}
}
