//go:build unix

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"manet/chance"
	"manet/contact"
	"manet/plane"
	"manet/sim/load"
)

// carryCase is a folder with contacts.txt and messages.txt, and what its one.json says.
type carryCase struct {
	folder string
	Nodes  int `json:"nodes"`
	// Flags has --bitrate, --buffer in bytes, --ttl in minutes and --duration in seconds, and may have more.
	Flags string `json:"flags"`
	// Results has The ONE's, by routing.
	Results map[string]carryAnswer `json:"results"`
}

func (c *carryCase) contacts() string { return filepath.Join(c.folder, "contacts.txt") }
func (c *carryCase) messages() string { return filepath.Join(c.folder, "messages.txt") }
func (c *carryCase) stored() string   { return filepath.Join(c.folder, "one.json") }

// carryKind is random waypoints in a square, and a message of bytes to twice that about every so many seconds.
type carryKind struct {
	name                  string
	nodes                 int
	side, reach, speed    float64
	seconds, every, bytes int64
	flags                 string
}

func carryKinds() []carryKind {
	return []carryKind{
		{"ample", 60, 1500, 20, 4, 14_400, 80, 4_000, "--bitrate 800000000 --buffer 1000000000 --ttl 1439min"},
		{"usual", 70, 1000, 10, 3, 21_600, 30, 500_000, "--bitrate 2000000 --buffer 5000000 --ttl 299min"},
		{"short-lived", 80, 1500, 30, 8, 7_200, 15, 50_000, "--bitrate 800000 --buffer 2000000 --ttl 14min"},
		{"crowded", 40, 500, 50, 2, 7_200, 20, 200_000, "--bitrate 1000000 --buffer 3000000 --ttl 59min"},
		{"tiny buffers", 50, 800, 25, 3, 10_800, 40, 250_000, "--bitrate 1000000 --buffer 1000000 --ttl 119min"},
		{"fifo", 50, 1000, 20, 5, 10_800, 25, 100_000,
			"--bitrate 1000000 --buffer 4000000 --ttl 89min --send-order fifo --delete-delivered on"},
	}
}

// carryCases makes a case of each kind, or finds those of -workloads.
func (b *bench) carryCases() (cases []carryCase, err error) {
	pattern := filepath.Join(b.workloads, "*", "one.json")
	if b.workloads == "" {
		seed, err := strconv.ParseUint(b.seed, 10, 64)
		if err != nil {
			return nil, err
		}
		folder := filepath.Join(cmp.Or(b.keep, b.dir), "one-"+b.seed)
		for i, kind := range carryKinds() {
			if err := kind.write(filepath.Join(folder, kind.name), chance.Scramble(seed)+uint64(i)); err != nil {
				return nil, err
			}
		}
		pattern = filepath.Join(folder, "*", "one.json")
	}
	files, err := filepath.Glob(pattern)
	for _, file := range files {
		c := carryCase{folder: filepath.Dir(file), Results: map[string]carryAnswer{}}
		err = errors.Join(err, readJSON(file, &c))
		cases = append(cases, c)
	}
	return cases, err
}

// write makes the files of a case, unless they have been kept.
func (k carryKind) write(folder string, seed uint64) error {
	c := carryCase{folder, k.nodes, fmt.Sprintf("%s --duration %ds", k.flags, k.seconds), map[string]carryAnswer{}}
	if _, err := os.Stat(c.stored()); err == nil {
		return nil
	}
	movement := plane.Waypoint{
		Static: plane.Static{Nodes: k.nodes, Area: plane.Point{X: k.side, Y: k.side}},
		Pace:   plane.Pace{Slowest: k.speed / 4, Fastest: k.speed, MorePause: 120},
	}
	source := contact.FromMovement(movement, seed, slices.Repeat([]float64{k.reach}, k.nodes), float64(k.seconds))
	var contacts, messages bytes.Buffer
	random, nodes := chance.New(seed, chance.RandomFlow, 0), int64(k.nodes)
	for id, second := 1, k.every; second < k.seconds; id++ {
		from := random.Below(nodes)
		to := (from + 1 + random.Below(nodes-1)) % nodes
		fmt.Fprintf(&messages, "%d C M%d %d %d %d\n", second, id, from, to, k.bytes+random.Below(k.bytes))
		second += k.every/2 + random.Below(k.every)
	}
	return errors.Join(
		os.MkdirAll(folder, 0o777),
		load.WriteContacts(&contacts, source, movement.IDs()),
		os.WriteFile(c.contacts(), contacts.Bytes(), 0o666),
		os.WriteFile(c.messages(), messages.Bytes(), 0o666),
		writeJSON(c.stored(), c),
	)
}
