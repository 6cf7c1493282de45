package setting

import (
	"math"
	"slices"
	"strconv"
	"time"

	"manet/internal/patch"
	"manet/model"
	"manet/units"
)

// Limits on a game of Life.
const (
	MaxGenerations = 20_000_000
	MaxLifeSide    = 1_000_000
)

// PeerSettings is those of manetd peer.
type PeerSettings struct {
	// Joins is set if it takes its scenario from another peer.
	Joins bool
	// Edge is the way from that peer's tile to the one that it wants, or zero for any.
	Edge patch.Tile
	// Pace is the least wall time of a step.
	Pace time.Duration

	Life bool
	// The rest is for Life. A field that grows has no tiles, and Cells is the size of one.
	Pattern       string
	Generations   int
	Cells         [2]int
	Columns, Rows int
}

const peerGroup = "Peer"

func peerDeclarations() []Setting {
	notLife := func(c *Config) string { return because(!c.Peer.Life, "without --rule life") }
	return group(peerGroup, Peer, []Setting{
		{
			Name: "tiles", Placeholder: "CxR",
			Help: "cut the field into CxR tiles, one for each peer; without it a game of Life grows as peers join",
			apply: func(c *Config, text string) (err error) {
				c.Peer.Columns, c.Peer.Rows, err = tiles(text)
				c.spread.Split.Columns, c.spread.Split.Rows = c.Peer.Columns, c.Peer.Rows
				return err
			},
		},
		{
			Name: "edge", Placeholder: "EDGE", role: shaping,
			Help: "take the first free tile past that EDGE of the peer that is joined: left, right, up or down; by default any",
			apply: func(c *Config, text string) error {
				edge, err := model.OneOf("left", "right", "up", "down")(text)
				edges := map[string]patch.Tile{"left": {Column: -1}, "right": {Column: 1}, "up": {Row: -1}, "down": {Row: 1}}
				c.Peer.Edge = edges[edge]
				return err
			},
			noEffect: without("join"),
		},
		{
			Name: "pace", Placeholder: "T", role: shaping,
			Help: "let no step of this peer take less wall time than T{time}",
			apply: func(c *Config, text string) error {
				ticks, err := units.Time().Ticks(text, 0)
				c.Peer.Pace = time.Duration(ticks)
				return err
			},
		},
		{
			Name: "rule", Placeholder: "RULE", Default: "spread",
			Help: "run a spread, or with life Conway's game of Life",
			apply: func(c *Config, text string) error {
				rule, err := model.OneOf("spread", "life")(text)
				c.Peer.Life = rule == "life"
				return err
			},
		},
		{
			Name: "pattern", Placeholder: "FILE", reads: true, noEffect: notLife,
			Help:  "start Life with the RLE pattern in FILE, at the centre of --area, which is in cells",
			apply: to(func(c *Config) *string { return &c.Peer.Pattern }, path),
		},
		{
			Name: "generations", Placeholder: "N", Default: "1000", noEffect: notLife,
			Help:  "end Life at generation N",
			apply: to(func(c *Config) *int { return &c.Peer.Generations }, model.Whole(1, MaxGenerations)),
		},
	})
}

// shared reports whether a setting must be the same in all peers.
func (s *Setting) shared() bool { return s.role == deciding || s.Name == "seed" || s.Name == "padding" }

// overrides says why a peer would make no use of a setting.
func (p *PeerSettings) overrides(s *Setting) string {
	switch {
	case !s.shared():
		return ""
	case p.Joins:
		return "with --join: a newcomer gets the scenario from the other peers"
	case p.Life && s.Name == "duration":
		return "with --rule life, which counts --generations"
	case p.Life && s.Group != peerGroup && s.Name != "area":
		return "with --rule life"
	}
	return ""
}

func (c *Config) completePeer(refuse refuser) {
	p := &c.Peer
	size := c.ground.Area
	switch {
	case p.Joins:
		refuse(c.Files.Scenario != "",
			"%s has no effect with --join: a newcomer gets the scenario from the other peers", c.Files.Scenario)
	case p.Life:
		refuse(p.Pattern == "", "--rule life needs --pattern FILE")
		fractional := size.X != math.Trunc(size.X) || size.Y != math.Trunc(size.Y)
		refuse(fractional || min(size.X, size.Y) < 2 || max(size.X, size.Y) > MaxLifeSide,
			"--rule life needs --area WxH in whole cells, from 2 to %d a side", MaxLifeSide)
		p.Cells = [2]int{int(size.X), int(size.Y)}
	default:
		refuse(p.Columns == 0, "--tiles CxR is required for the first peer of a spread; any other needs --join")
		c.completeNetwork(refuse)
	}
}

// Shared returns what the first peer tells the others.
func (c *Config) Shared() (values Values) {
	values = Values{}
	for _, s := range c.Catalogue.Of(Peer) {
		if !s.shared() || s.whyNoEffect(c) != "" {
			continue
		}
		if s.Name == "seed" {
			values[s.Name] = strconv.FormatUint(c.Scenario.Seed, 10)
		} else if c.given.Has(s.Name) {
			values[s.Name] = c.given[s.Name]
		}
	}
	return values
}

// Adopt returns a newcomer's configuration with the settings that the first peer shared. It takes no
// others, so another machine cannot make this one write anything.
func (c *Config) Adopt(shared Values) (*Config, error) {
	values := Values{}
	for _, s := range c.Catalogue.Of(Peer) {
		from := c.given
		if s.shared() {
			from = shared
		}
		if from.Has(s.Name) && !slices.Contains([]string{"join", "edge"}, s.Name) {
			values[s.Name] = from[s.Name]
		}
	}
	return c.Catalogue.Resolve(Peer, values, ScenarioFile{})
}
