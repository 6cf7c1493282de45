package replay

import (
	"slices"

	"manet/internal/patch"
	"manet/internal/spread"
)

// SpreadCamera looks at a spread.
type SpreadCamera struct {
	Scene
	// Mules has the indexes of those that are shown.
	Mules []int
	plan  *spread.Plan
}

// NewSpreadCamera chooses what to show of a spread: an even sample of its mules.
func NewSpreadCamera(p *spread.Plan) *SpreadCamera {
	c := &SpreadCamera{plan: p, Mules: Sample(len(p.IDs), MaxRouters)}
	c.Scene = Scene{
		Bounds: p.Field, Range: p.Range, TimeUnit: "s", Routers: len(p.IDs), Regions: obstacles(p.Movement),
		Roads: p.Roads, Heights: p.Heights,
		Kinds:  []Kind{Unreached, Receiving, Carrying, Expired},
		Gauges: []string{"unreached", "receiving", "carrying", "expired", "coverage (%)"},
	}
	// A sample might miss a lone first carrier, and the start would show nothing.
	if !slices.Contains(c.Mules, 0) {
		c.Mules[len(c.Mules)-1] = 0
	}
	slices.Sort(c.Mules)
	for _, index := range c.Mules {
		c.IDs = append(c.IDs, p.IDs[index])
	}
	c.Names = namesAt(p.Movement, c.Mules)
	for _, a := range p.Areas {
		c.Regions = append(c.Regions, Region{a.Name, a.Intersect(p.Field)})
	}
	return c
}

// Frame returns the frame of a step.
func (c *SpreadCamera) Frame(step int, marks []spread.Mark, counts spread.Counts) Frame {
	f := Frame{Time: c.plan.Time(step), Marks: make([]Mark, len(marks)), Gauges: spreadGauges(counts)}
	for i, m := range marks {
		f.Marks[i] = Mark{Point: m.Point, Height: float32(m.Z), Kind: Unreached + Kind(m.State)}
		if m.State == spread.Absent {
			f.Marks[i].Kind = Absent
		}
	}
	return f
}

func spreadGauges(counts spread.Counts) (gauges []float64) {
	for _, n := range counts {
		gauges = append(gauges, float64(n))
	}
	return append(gauges, 100*counts.Coverage())
}

// Tile narrows the camera to a peer's tile, and returns a function that takes frames of that.
func (c *SpreadCamera) Tile(t patch.Tile) func(step int, counts spread.Counts, own *spread.Census) Frame {
	c.Bounds = c.plan.Extent(t)
	c.IDs, c.Names = nil, nil
	c.Routers = 0
	c.OneIn = (len(c.plan.IDs)-1)/(MaxRouters*c.plan.Columns*c.plan.Rows) + 1
	return func(step int, counts spread.Counts, own *spread.Census) Frame {
		var marks []spread.Mark
		own.Each(func(index int32, m spread.Mark) {
			if int(index)%c.OneIn == 0 {
				marks = append(marks, m)
			}
		})
		return c.Frame(step, marks, counts)
	}
}
