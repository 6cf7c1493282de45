package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"manet/internal/chart"
	"manet/internal/study"
)

// maxPanels is the most charts of one metric.
const maxPanels = 12

// layout puts a study's points on charts: one axis goes across, the next tells
// lines apart, and any others tell panels apart.
type layout struct {
	*study.Summary
	across, byLine int // byLine may be -1
	// categories is nil if the axis across is numeric.
	categories []string
	panels     []panel
	// beyond has the titles of the panels that there is no room for.
	beyond []string
	// places has that of each point among the values of the axis across, which are its names.
	places []int
	names  []string
	logX   bool
}

type panel struct {
	title string
	lines []plotLine
}

// plotLine has one style in all panels: the place of its name among the values of its axis.
type plotLine struct {
	name   string
	style  int
	points []int
}

func numeric(s *study.Summary, axis int) bool {
	return !slices.ContainsFunc(s.Points, func(p study.Point) bool {
		n, ok := s.Axes[axis].Number(p.Values[axis])
		return !ok || math.Abs(n) > 1e100
	})
}

// newLayout returns nil for a study in which nothing changes.
func newLayout(s *study.Summary) *layout {
	var axes []int
	names := make([][]string, len(s.Axes))
	places := make([][]int, len(s.Axes))
	for axis := range s.Axes {
		names[axis], places[axis] = s.ValuesOn(axis)
		for i, name := range names[axis] {
			names[axis][i] = cmp.Or(chart.Shorten(Printable(name)), "(as given)")
		}
		if len(names[axis]) > 1 {
			axes = append(axes, axis)
		}
	}
	if axes == nil {
		return nil
	}
	l := &layout{Summary: s, byLine: -1}
	l.across = axes[max(slices.IndexFunc(axes, func(axis int) bool { return numeric(s, axis) }), 0)]
	if asked, err := s.Axis(s.PlotX); err == nil && s.PlotX != "" {
		l.across = asked
	}
	l.names, l.places = names[l.across], places[l.across]
	if !numeric(s, l.across) {
		l.categories = names[l.across]
	}
	// An axis that changes with another, as in a cases file, would only split its lines.
	without := func(chosen int) {
		axes = slices.DeleteFunc(axes, func(axis int) bool { return follows(places[axis], places[chosen]) })
	}
	without(l.across)
	if len(axes) > 0 {
		l.byLine = axes[0]
		without(l.byLine)
	}
	l.group(axes, names, places)
	l.logX = l.crowded()
	return l
}

// x returns a point's place on the axis across.
func (l *layout) x(point int) float64 {
	if l.categories != nil {
		return float64(l.places[point])
	}
	x, _ := l.Axes[l.across].Number(l.Points[point].Values[l.across])
	return x
}

// crowded reports whether the values across, such as 1, 10 and 100, would crowd at the left.
func (l *layout) crowded() bool {
	var xs []float64
	for point := range l.Points {
		xs = append(xs, l.x(point))
	}
	slices.Sort(xs)
	xs = slices.Compact(xs)
	middle, last := xs[(len(xs)-1)/2], xs[len(xs)-1]
	return len(xs) > 2 && xs[0] > 0 && last >= 30*xs[0] && middle < last/4
}

// follows reports whether points that agree in leader agree in follower too.
func follows(follower, leader []int) bool {
	of := map[int]int{}
	for p, value := range follower {
		if was, known := of[leader[p]]; known && was != value {
			return false
		}
		of[leader[p]] = value
	}
	return true
}

func (l *layout) group(byPanel []int, names [][]string, places [][]int) {
	panels := map[string]int{} // by title
	for p := range l.Points {
		var pairs []string
		for _, axis := range byPanel {
			pairs = append(pairs, Printable(l.Axes[axis].Name)+" "+names[axis][places[axis][p]])
		}
		var line plotLine
		if l.byLine >= 0 {
			all := names[l.byLine]
			line.style = places[l.byLine][p]
			line.name = all[line.style]
			if len(all) > chart.MaxSeries { // too many for one panel
				part := all[line.style-line.style%chart.MaxSeries:]
				ends := slices.Compact([]string{part[0], part[min(len(part), chart.MaxSeries)-1]})
				pairs = append(pairs, Printable(l.Axes[l.byLine].Name)+" "+strings.Join(ends, " to "))
			}
		}
		title := strings.Join(pairs, ", ")
		i, known := panels[title]
		if !known {
			i = len(panels)
			panels[title] = i
			if i < maxPanels {
				l.panels = append(l.panels, panel{title: title})
			} else {
				l.beyond = append(l.beyond, title)
			}
		}
		if i < maxPanels {
			l.panels[i].add(line, p)
		}
	}
}

func (p *panel) add(line plotLine, point int) {
	i, found := slices.BinarySearchFunc(p.lines, line, func(a, b plotLine) int { return a.style - b.style })
	if !found {
		p.lines = slices.Insert(p.lines, i, line)
	}
	p.lines[i].points = append(p.lines[i].points, point)
}

// axisLabel returns the name of a column with its unit.
func axisLabel(c study.Column) string {
	name := Printable(c.Name)
	if !c.Label || c.Unit != "" { // a label with a unit is named after a setting
		name = Title(name)
	}
	if unit := cmp.Or(c.Unit, map[string]string{"loss": "probability"}[c.Name]); unit != "" {
		return name + " (" + unit + ")"
	}
	return name
}
