package command

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"manet/geo"
	"manet/internal/setting"
	"manet/plane"
	"manet/road"
	"manet/sim"
	"manet/sim/load"
)

// movementLoader reads the files of one movement, which share a projection.
type movementLoader struct {
	in         *Inputs
	projection geo.Projection
	seconds    float64
}

// LoadMovement gives the scenario its movement, from its files or its models, and checks that.
func LoadMovement(config *setting.Config, in *Inputs) (err error) {
	l := movementLoader{in: in, seconds: sim.Seconds(max(config.Scenario.Duration, config.Report.At))}
	var movement plane.Movement
	switch {
	case config.FromFiles():
		movement, err = l.readMovement(config)
	case config.Files.Contacts != "":
		movement, err = readContacts(config, in)
	default:
		movement, err = l.makeMovement(config)
	}
	if err == nil {
		movement, err = l.addRoadsAndOutages(config, movement)
	}
	config.Scenario.Network.Movement = movement
	return err
}

// project is parseAll for a reader that may use the projection, and may be the one to give that its origin.
func project[T any](
	l *movementLoader, from []source, given any, reader func([]load.File, *geo.Projection) (T, error),
) (T, error) {
	type projected struct {
		value T
		after geo.Projection
	}
	p, err := parseAll(l.in, from, [2]any{given, l.projection}, func(files []load.File) (p projected, err error) {
		p.after = l.projection
		p.value, err = reader(files, &p.after)
		return p, err
	})
	l.projection = p.after
	return p.value, err
}

func (l *movementLoader) readMovement(config *setting.Config) (plane.Movement, error) {
	paths, options := config.Files.Movement, config.MovementOptions
	from := append(sources("movement", paths...), sources("activity", config.Files.Activity)...)
	moved, err := project(l, from, options, func(files []load.File, p *geo.Projection) (load.Moved, error) {
		if len(files) > len(paths) {
			options.Activity = &files[len(paths)]
		}
		options.Projection = p
		return load.Movements(files[:len(paths)], options)
	})
	if err != nil {
		return nil, err
	}
	config.MovementNotes = moved.Notes
	l.in.warn(moved.Warnings)
	l.in.warn(load.RestWarning(moved.Recording, strings.Join(paths, ", "), sim.Seconds(config.Scenario.Duration)))
	return moved.Recording, moved.Check(l.seconds)
}

func (l *movementLoader) makeMovement(config *setting.Config) (plane.Movement, error) {
	var models []plane.Movement
	for _, g := range config.Groups() {
		m, err := g.MakeMovement(func() (road.Ground, error) { return l.readGround(g) })
		if err == nil {
			err = m.Check(l.seconds)
		}
		if err != nil {
			return nil, fmt.Errorf("%s%w", g.Where(), err)
		}
		if err := plane.Verify(m, g.Nodes(), l.seconds); errors.Is(err, plane.ErrFlat) {
			return nil, fmt.Errorf("%s--mobility %s %w", g.Where(), g.Chosen(setting.Mobility).Name, err)
		} else if err != nil {
			return nil, fmt.Errorf("the mobility model %s is faulty: %w", g.Chosen(setting.Mobility).Name, err)
		}
		models = append(models, m)
	}
	if len(models) == 1 {
		return models[0], nil
	}
	return plane.NewGroups(models...), nil
}

func (l *movementLoader) readMap(config *setting.Config) (*road.Map, error) {
	return project(l, sources("map", config.Files.Map...), nil,
		func(files []load.File, p *geo.Projection) (*road.Map, error) {
			m, warnings, err := load.Map(files, p)
			l.in.warn(warnings)
			return m, err
		})
}

func (l *movementLoader) readGround(config *setting.Config) (ground road.Ground, err error) {
	ground.Nodes = config.Nodes()
	if ground.Map, err = l.readMap(config); err != nil || config.Files.Routes == "" {
		return ground, err
	}
	ground.Routes, err = project(l, sources("routes", config.Files.Routes), nil,
		func(files []load.File, p *geo.Projection) ([][]plane.Point, error) { return load.Routes(files[0], p) })
	return ground, err
}

func (l *movementLoader) addRoadsAndOutages(config *setting.Config, m plane.Movement) (plane.Movement, error) {
	traits := plane.TraitsOf(m)
	if config.FromFiles() && len(config.Files.Map) > 0 {
		roads, err := l.readMap(config)
		if err != nil {
			return nil, err
		}
		traits.Roads = roads.Lines()
		m = plane.WithTraits(m, traits)
	}
	if config.Files.Outages == "" {
		return m, nil
	}
	// What a row means depends on the movement's nodes, so no case of a study takes another's reading.
	outages, err := parse(l.in, source{"outages", config.Files.Outages}, config,
		func(r io.Reader, name string) (plane.Absences, error) { return load.Outages(r, name, m) })
	traits.Absences = traits.Absences.With(outages)
	return plane.WithTraits(m, traits), err
}

func saveMovement(config *setting.Config, streams Streams) error {
	sc, path := &config.Scenario, config.Files.SaveMovement
	if path == "" {
		return nil
	}
	write := func(w io.Writer) error {
		shift, err := load.WriteMovement(w, sc.Network.Movement, sc.Seed, sim.Seconds(max(sc.Duration, config.Report.At)))
		if shift != (plane.Point{}) {
			streams.Tell(fmt.Sprintf("the saved movement is shifted by %v m in x and %v m in y, "+
				"as ns-2 takes no negative coordinates", shift.X, shift.Y))
		}
		return err
	}
	return save("--save-movement", path, filesInUse(config, streams), compressedFor(path, write))
}

// compressedFor has what is written gzipped, if the name of its file says so.
func compressedFor(path string, write func(io.Writer) error) func(io.Writer) error {
	if !strings.EqualFold(filepath.Ext(path), ".gz") {
		return write
	}
	return func(w io.Writer) error {
		packed := gzip.NewWriter(w)
		return errors.Join(write(packed), packed.Close())
	}
}
