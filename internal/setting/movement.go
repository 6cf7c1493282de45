package setting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"manet/model"
	"manet/plane"
	"manet/sim/load"
	"manet/units"
)

const movementGroup = "Movement"

// filesTopic is the page of help with the settings of movement files.
const filesTopic = "movement-files"

// FromFiles reports whether files say how the nodes move.
func (c *Config) FromFiles() bool { return len(c.Files.Movement) > 0 }

func withMovement(c *Config) string {
	return cmp.Or(withMovementFiles(c), withContacts(c))
}

func withMovementFiles(c *Config) string {
	return because(c.FromFiles(), "with --movement, whose file says choose how nodes move")
}

// withMap is the noEffect of what the nodes of a map have no need of.
func withMap(c *Config) string {
	return because(c.onMap(), "with --mobility "+c.Chosen(Mobility).Name+", whose map says where nodes can be")
}

func (c *Config) onMap() bool {
	_, isMap := c.Chosen(Mobility).New.(newMapMobility)
	return isMap && withMovement(c) == ""
}

func notOnMap(c *Config) string {
	return cmp.Or(withMovement(c), because(!c.onMap(), "without --mobility map"))
}

func (c *Catalogue) movementDeclarations() []Setting {
	mobility := c.choice(Mobility, "choose how nodes move", withMovement)
	mobility.perGroup = true
	return group(movementGroup, realUnits, slices.Concat([]Setting{
		{
			Name: "movement", Placeholder: "FILE", reads: true, Repeats: true, separator: "\n",
			Help:  "move the nodes as FILE says: ns-2, BonnMotion, SUMO's FCD or a table of places",
			apply: to(func(c *Config) *[]string { return &c.Files.Movement }, paths),
		},
		{
			Name: "contacts", Placeholder: "FILE", reads: true, in: Run | Topology,
			Help: "take the contacts from FILE, in place of a movement; " +
				"it may be from The ONE, SocioPatterns or Haggle, or a CSV",
			apply:    to(func(c *Config) *string { return &c.Files.Contacts }, path),
			noEffect: withMovementFiles,
		},
		{
			Name: "nodes", Placeholder: "N",
			Help:  "move N nodes, numbered from 0, by a mobility model",
			apply: to(func(c *Config) *int { return &c.ground.Nodes }, model.Whole(1, plane.MaxNodes)),
			noEffect: func(c *Config) string {
				return cmp.Or(withMovementFiles(c), because(c.groups != nil, "with groups, which each have their count"))
			},
		},
		{
			Name: "area", Placeholder: "WxH", separator: "x", perGroup: true,
			Help:     "keep the nodes in an area of WxH metres, as in 1500x300, or with a height, as in 1500x300x100",
			apply:    applyArea,
			noEffect: func(c *Config) string { return cmp.Or(withMovement(c), withMap(c)) },
		},
		mobility,
		{
			Name: "map", Placeholder: "FILE", reads: true, Repeats: true, separator: "\n", perGroup: true, Topic: "map",
			Help:     "take the roads of FILE, which is WKT, OpenStreetMap XML or GeoJSON; beside --movement, only draw them",
			apply:    to(func(c *Config) *[]string { return &c.Files.Map }, paths),
			noEffect: func(c *Config) string { return because(!c.FromFiles(), notOnMap(c)) },
		},
		{
			Name: "routes", Placeholder: "FILE", reads: true, perGroup: true, Topic: "map", noEffect: notOnMap,
			Help:  "take the stops of fixed routes from the lines of FILE",
			apply: to(func(c *Config) *string { return &c.Files.Routes }, path),
		},
		groupDeclaration(),
		{
			Name: "outages", Placeholder: "FILE", reads: true,
			Help:  "take nodes out of the network as FILE says: a CSV with node,from,to",
			apply: to(func(c *Config) *string { return &c.Files.Outages }, path),
		},
		{
			Name: "save-movement", Placeholder: "FILE", in: Run | Spread | Topology, Topic: outputTopic, common: Topology,
			flagOnly: true, role: oneRun, noEffect: func(c *Config) string { return cmp.Or(notRun(c), withContacts(c)) },
			Help:  "write the movement to FILE, for ns-2; a name that ends in .gz is compressed",
			apply: to(func(c *Config) *string { return &c.Files.SaveMovement }, path),
		},
		{
			Name: "save-contacts", Placeholder: "FILE", in: Run | Topology, Topic: outputTopic, common: Topology,
			flagOnly: true, role: oneRun, noEffect: notRun,
			Help:  "write the contacts to FILE, as events of The ONE",
			apply: to(func(c *Config) *string { return &c.Files.SaveContacts }, outputPath),
		},
	}, movementFileDeclarations()))
}

func movementFileDeclarations() []Setting {
	return topic(filesTopic, []Setting{
		{
			Name: "movement-format", Placeholder: "FORMAT", separator: ",", noEffect: without("movement"),
			Help: "name the columns of a file with no header, as in id,t,x,y, or its tool: cooja, one or bonnmotion-3d",
			apply: func(c *Config, text string) error {
				c.MovementOptions.Format = text
				return load.CheckMovementFormat(text)
			},
		},
		{
			Name: "presence", Placeholder: "WHEN", Default: "file", noEffect: without("movement"),
			Help: "with file nodes come and go as their file says, and with always they never leave, as in ns-2",
			apply: func(c *Config, text string) error {
				when, err := model.OneOf("file", "always")(text)
				c.MovementOptions.AlwaysPresent = when == "always"
				return err
			},
		},
		{
			Name: "activity", Placeholder: "FILE", reads: true,
			Help:  "have vehicles come and go as FILE says, which SUMO writes beside its ns-2 movement",
			apply: to(func(c *Config) *string { return &c.Files.Activity }, path),
			noEffect: func(c *Config) string {
				return cmp.Or(without("movement")(c), because(c.MovementOptions.AlwaysPresent, "with --presence always"))
			},
		},
	})
}

func applyArea(c *Config, text string) error {
	width, rest := sides(text)
	depth, height := sides(rest)
	given := []string{width, depth}
	if depth != rest {
		given = append(given, height)
	}
	last := units.Of(given[len(given)-1])
	lastMetres, _ := units.Length().Parse("1" + last)
	for i, side := range given {
		metres, err := units.Length().Parse(side)
		if err != nil {
			return fmt.Errorf("is %q: it must be a width and a height, such as 1500x300 or 2kmx1km, "+
				"or three sides, such as 1500x300x100", text)
		}
		if units.Of(side) == "" && lastMetres != 1 && lastMetres != 0 {
			return fmt.Errorf("is %q, whose width could be in m or in %s: give each side its unit", text, last)
		}
		*[...]*float64{&c.ground.Area.X, &c.ground.Area.Y, &c.ground.Ceiling}[i] = metres
	}
	return nil
}

// paths reads a line for each time that a setting was given.
func paths(text string) (list []string, err error) {
	for line := range strings.SplitSeq(text, "\n") {
		if _, err := path(line); err != nil {
			return nil, err
		}
		if slices.Contains(list, line) {
			return nil, fmt.Errorf("has %s twice", line)
		}
		list = append(list, line)
	}
	return list, nil
}

func (c *Config) completeMovement(refuse refuser) {
	if c.FromFiles() {
		return
	}
	for _, g := range c.Groups() {
		switch {
		case c.Files.Contacts != "":
			refuse(c.command == Topology && c.Files.Outages != "", "topology takes no --outages beside --contacts")
		case g.onMap():
			refuse(g.ground.Nodes == 0, "no movement: give --nodes N")
			refuse(len(g.Files.Map) == 0, "%s--mobility %s needs --map FILE", g.Where(), g.Chosen(Mobility).Name)
		case g.given.Has("place") && g.whyUnused(Mobility, []string{"static"}) == "": // which needs no area
			refuse(g.ground.Nodes == 0, "no movement: give --nodes N")
		case g == c:
			refuse(c.ground.Nodes == 0 || !c.given.Has("area"), "no movement: give --movement FILE, or --nodes N and --area WxH")
		default:
			refuse(!g.given.Has("area"), "%sthere is no area: give one to the group, or to all", g.Where())
		}
	}
	c.completeGroups(refuse)
}

// Nodes returns how many a mobility model is to move.
func (c *Config) Nodes() int { return c.ground.Nodes }
