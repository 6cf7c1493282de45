package load

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"manet/plane"
)

// WriteMovement writes the first seconds of a movement as an ns-2 file. ns-2
// refuses places on or outside its walls, so if any coordinate is below 0 all are
// shifted, by the amount returned. A move that climbs is a setdest3d, which ns-2
// itself lacks. Names and absences are comments, which it passes over.
func WriteMovement(w io.Writer, m plane.Movement, seed uint64, seconds float64) (shift plane.Point, err error) {
	ids := m.IDs()
	eachLeg := func(node int, do func(l *plane.State, to plane.Position)) {
		n := plane.Node{Index: node, Seed: seed}
		for s := m.First(n); ; s = m.Next(n, s) {
			// A leg too slow ever to end is cut off.
			do(&s, s.Position(min(s.End, max(seconds, s.Start)+1e9)))
			if s.End >= seconds {
				return
			}
		}
	}
	var low, high plane.Point
	for node := range ids {
		eachLeg(node, func(l *plane.State, to plane.Position) {
			low = plane.Point{X: min(low.X, l.From.X, to.X), Y: min(low.Y, l.From.Y, to.Y)}
			high = plane.Point{X: max(high.X, l.From.X, to.X), Y: max(high.Y, l.From.Y, to.Y)}
		})
	}
	const rounding = 1e-6
	shift = plane.Point{X: math.Abs(math.Floor(low.X + rounding)), Y: math.Abs(math.Floor(low.Y + rounding))}
	out := bufio.NewWriter(w)
	printf := func(format string, args ...any) { _, _ = fmt.Fprintf(out, format, args...) } // Flush returns the error
	digits := func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
	x := func(p plane.Position) string { return digits(max(p.X+shift.X, 1e-9)) }
	y := func(p plane.Position) string { return digits(max(p.Y+shift.Y, 1e-9)) }
	// The header is setdest's, which scripts read for the nodes to make and the area.
	printf("#\n# nodes: %d, max time: %s, max x: %.2f, max y: %.2f\n#\n",
		ids[len(ids)-1]+1, digits(seconds), math.Floor(high.X+shift.X)+1, math.Floor(high.Y+shift.Y)+1)
	traits := plane.TraitsOf(m)
	for node, id := range ids {
		first := m.First(plane.Node{Index: node, Seed: seed})
		at := first.Position(first.Start)
		printf("$node_(%d) set X_ %s\n$node_(%[1]d) set Y_ %[3]s\n$node_(%[1]d) set Z_ %[4]s\n",
			id, x(at), y(at), digits(at.Z))
		if traits.Names != nil && traits.Names[node] != "" {
			printf("%s$node_(%d) name %+q\n", ownRemark, id, traits.Names[node])
		}
		if traits.Absences != nil {
			for _, span := range traits.Absences[node] {
				printf("%s$node_(%d) absent %s %s\n", ownRemark, id, digits(span.From), digits(span.To))
			}
		}
		eachLeg(node, func(l *plane.State, to plane.Position) {
			order := func(words ...string) {
				printf("$ns_ at %s \"$node_(%d) %s\"\n", digits(l.Start), id, strings.Join(words, " "))
			}
			from := l.Position(l.Start)
			if from.Distance(at) > rounding {
				order("set X_", x(from))
				order("set Y_", y(from))
			}
			if math.Abs(from.Z-at.Z) > rounding {
				order("set Z_", digits(from.Z))
			}
			at = to
			if l.Climb() != 0 {
				order("setdest3d", x(to), y(to), digits(to.Z), digits(l.Speed()))
			} else if l.Moving() {
				order("setdest", x(to), y(to), digits(l.Speed()))
			}
		})
	}
	return shift, out.Flush()
}
