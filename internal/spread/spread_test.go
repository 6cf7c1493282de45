package spread

import (
	"context"
	"math"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"manet/chance"
	"manet/internal/patch"
	"manet/internal/property"
	"manet/plane"
)

const second = int64(1e9)

// outcome is all that a run shows.
type outcome struct {
	Series []Series
	Trace  [][]Mark
}

// allPairs follows docs/spread.md word for word, with a countdown for each mule and no grid.
func allPairs(s Scenario) (o outcome) {
	steps := func(t int64) int { return int(max(math.Ceil(float64(t)/float64(s.Step)), 1)) }
	field := plane.New(s.Movement, s.Seed)
	marks, timer := make([]Mark, field.Len()), make([]int, field.Len())
	for i := range s.Carriers {
		marks[i].State = Carrying
	}
	o.Series = make([]Series, 1+len(s.Areas))
	for step := 0; int64(step)*s.Step <= s.Duration; step++ {
		for i := range marks {
			m := &marks[i]
			if m.Position = field.Position(int32(i), float64(int64(step)*s.Step)/1e9); step == 0 || m.State == Unreached {
				continue
			}
			timer[i]++
			if m.State == Receiving && timer[i] == steps(s.ReceiveTime) || m.State == Carrying && s.CarryTime > 0 && timer[i] == steps(s.CarryTime) {
				m.State, timer[i] = m.State+1, 0
			}
		}
		for i := range marks {
			if step == 0 || marks[i].State != Unreached {
				continue
			}
			if timer[i]++; !inContact(s, marks, i, step) {
				timer[i] = 0
			} else if timer[i] == steps(s.ContactTime) {
				marks[i].State, timer[i] = Receiving, 0
			}
		}
		o.add(s.Areas, marks)
	}
	return o
}

func inContact(s Scenario, marks []Mark, i, step int) bool {
	for j, other := range marks {
		failed := chance.NewKey(s.Seed, chance.ContactLoss, uint64(step)).Of(uint64(i)).Hits(int64(j), chance.OddsOf(s.Loss))
		if other.State == Carrying && other.SquaredDistance(marks[i].Position) <= plane.Squared(s.Range) && !failed {
			return true
		}
	}
	return false
}

func (o *outcome) add(areas []Area, marks []Mark) {
	o.Trace = append(o.Trace, slices.Clone(marks))
	for a := range o.Series {
		var counts Counts
		for _, m := range marks {
			if a == 0 || areas[a-1].Meets(plane.Rect{Low: m.Point, High: m.Point}) {
				counts[m.State]++
			}
		}
		o.Series[a] = append(o.Series[a], counts)
	}
}

type fataler interface{ Fatal(...any) }

func plan(t fataler, s Scenario) *Plan {
	p, err := s.Plan(1)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func run(t fataler, p *Plan, traced bool, pace func(patch.Tile, int)) (o outcome) {
	observe := Observers{Pace: pace}
	if traced {
		observe.Watchers = []Watcher{{Every: 1, See: func(_ int, marks []Mark, _ Counts) error {
			o.Trace = append(o.Trace, slices.Clone(marks))
			return nil
		}}}
	}
	result, err := p.Run(context.Background(), observe)
	if err != nil {
		t.Fatal(err)
	}
	o.Series = result.Series
	return o
}

func rect(x, y, width, height float64) plane.Rect {
	return plane.Rect{Low: plane.Point{X: x, Y: y}, High: plane.Point{X: x + width, Y: y + height}}
}

func drawScenario(t *rapid.T) Scenario {
	number := func(name string, low, high int) float64 { return float64(rapid.IntRange(low, high).Draw(t, name)) }
	times := func(name string, values ...int64) int64 { return rapid.SampledFrom(values).Draw(t, name) * second / 2 }
	static := plane.Static{Nodes: int(number("nodes", 20, 150)), Area: plane.Point{X: 120, Y: number("height", 30, 120)}}
	pace := plane.Pace{Slowest: 0.5, Fastest: number("speed", 1, 6), Pause: number("pause", 0, 3)}
	walled := static
	for range int(number("obstacles", 1, 3)) {
		// Some seal patches off, some are too thin to, and some have a gap.
		wall := rect(number("wall", 1, 3)*30-number("offset", 0, 6), number("gap", 0, 1)*10, number("thickness", 1, 14), 200)
		walled.Obstacles = plane.NewObstacles(append(walled.Obstacles.All(), wall)...)
	}
	return Scenario{
		Seed: rapid.Uint64Range(0, 1e6).Draw(t, "seed"), Duration: 40 * second, Step: times("step", 1, 2),
		Movement: rapid.SampledFrom([]plane.Movement{
			plane.Waypoint{Static: static, Pace: pace}, plane.Walk{Static: static, Pace: pace, Time: 7}, plane.Walk{Static: walled, Pace: pace, Time: 7}, walled,
		}).Draw(t, "movement"),
		ContactTime: times("contact", 0, 0, 3, 6), ReceiveTime: times("receive", 0, 0, 3, 10), CarryTime: times("carry", 0, 0, 2, 15),
		Range: number("range", 3, 12), Carriers: int(number("carriers", 1, 4)), Loss: number("loss", 0, 2) / 4,
		Areas: []Area{{"a", rect(20, 10, 50, 40)}, {"b", rect(60, 0, 60, 20)}},
	}
}

func TestEveryPatchGridGivesTheAllPairsAnswer(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	property.Check(t, func(t *rapid.T) {
		s := drawScenario(t)
		want := allPairs(s)
		s.Split = Split{Columns: rapid.IntRange(1, 4).Draw(t, "columns"), Rows: rapid.IntRange(1, 3).Draw(t, "rows")}
		s.Split.Padding = plan(t, s).Reach.Over(rapid.SampledFrom([]int{1, 2, 3, 7}).Draw(t, "cycle"))
		runtime.GOMAXPROCS(rapid.IntRange(1, 4).Draw(t, "threads"))
		slow, traced := rapid.IntRange(0, s.Split.Columns*s.Split.Rows-1).Draw(t, "slow"), rapid.Bool().Draw(t, "traced")
		p := plan(t, s)
		got := run(t, p, traced, func(tile patch.Tile, step int) {
			if p.Number(tile) == slow && step%10 == 3 {
				time.Sleep(time.Millisecond)
			}
		})
		if !traced { // a trace keeps the patches in step, which would hide a race between them
			want.Trace = nil
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	})
}

// convoy is mules in a row, a range apart, that all head for the edge between two patches at top speed.
// The message starts with the last, and the first crosses the edge just as it is reached.
func convoy(steps, incubation int) Scenario {
	const edge, reach, speed = 1000.0, 10.0, 1.0
	hops, paths := (steps+incubation-1)/incubation, map[int32]*plane.Path{}
	for i := range hops + 1 {
		start := plane.Point{X: edge + speed*float64(steps) + reach*float64(hops-i) - 0.01}
		paths[int32(i)] = plane.NewPath(start, 1)
		paths[int32(i)].Head(0, plane.Point{}, speed)
	}
	paths[100], paths[101] = plane.NewPath(plane.Point{}, 0), plane.NewPath(plane.Point{X: 2 * edge}, 0)
	return Scenario{
		Movement: plane.NewRecording(paths), Duration: int64(steps) * second, Step: second, ReceiveTime: int64(incubation) * second,
		Range: reach, Carriers: 1, Split: Split{Columns: 2, Rows: 1},
	}
}

func TestACycleOneStepPastTheBoundGoesWrong(t *testing.T) {
	for _, c := range []struct{ cycle, incubation int }{{1, 1}, {4, 1}, {3, 3}, {4, 3}, {6, 4}} {
		s := convoy(c.cycle+1, c.incubation)
		s.Split.Padding = plan(t, s).Reach.Over(c.cycle+1) - 0.1
		p, want := plan(t, s), allPairs(s).Series
		if p.Cycle != c.cycle || !cmp.Equal(run(t, p, false, nil).Series, want) {
			t.Errorf("%+v: the cycle is %d, or it gives a wrong answer", c, p.Cycle)
		}
		if p.Cycle++; cmp.Equal(run(t, p, false, nil).Series, want) {
			t.Errorf("%+v: a longer cycle gives the right answer too", c)
		}
	}
}

func TestPatchesWaitOnlyForNeighboursThatAreNotSealedOff(t *testing.T) {
	const steps = 60
	for name, c := range map[string]struct {
		wall []plane.Rect
		// cycles is how far each tile gets while the first is held at step 0.
		cycles []int
	}{
		"open":         {nil, []int{0, 0, 1, 2}},
		"thin wall":    {[]plane.Rect{rect(198, 0, 4, 100)}, []int{0, 0, 1, 2}},
		"wall and gap": {[]plane.Rect{rect(195, 0, 10, 99)}, []int{0, 0, 1, 2}},
		"sealed":       {[]plane.Rect{rect(200, 0, 6, 50), rect(197, 50, 9, 50)}, []int{0, 0, steps / 2, steps / 2}},
	} {
		p := plan(t, Scenario{
			Movement: plane.Walk{Static: plane.Static{Nodes: 200, Area: plane.Point{X: 400, Y: 100}, Obstacles: plane.NewObstacles(c.wall...)}, Pace: plane.Pace{Slowest: 1, Fastest: 1}, Time: 9},
			Duration: steps * second, Range: 5, Carriers: 1, Split: Split{4, 1, 12},
		})
		var mu sync.Mutex
		reached, want := make([]int, 4), make([]int, 4)
		for i, cycles := range c.cycles {
			want[i] = cycles * p.Cycle
		}
		now := func() []int {
			mu.Lock()
			defer mu.Unlock()
			return slices.Clone(reached)
		}
		run(t, p, false, func(tile patch.Tile, step int) {
			if tile.Column == 0 && step == 0 {
				for deadline := time.Now().Add(20 * time.Second); !slices.Equal(now(), want) && time.Now().Before(deadline); {
					time.Sleep(time.Millisecond)
				}
				if time.Sleep(20 * time.Millisecond); !slices.Equal(now(), want) {
					t.Errorf("%s: the tiles got to steps %v, want %v", name, now(), want)
				}
			}
			mu.Lock()
			defer mu.Unlock()
			reached[tile.Column] = step
		})
	}
}

// meetingRate counts how often a pair of mules comes within range, as the steps see it.
func meetingRate(s Scenario, seconds int) float64 {
	field, meetings := plane.New(s.Movement, s.Seed), 0
	n := field.Len()
	near, places := make([]bool, n*n), make([]plane.Point, n)
	for t := range seconds + 1 {
		for i := range n {
			places[i] = field.At(int32(i), float64(t))
			for j := range i {
				within := places[i].SquaredDistance(places[j]) <= s.Range*s.Range
				if within && !near[i*n+j] && t > 0 {
					meetings++
				}
				near[i*n+j] = within
			}
		}
	}
	return float64(meetings) / float64(seconds*n*(n-1)/2)
}

// With k carriers the next of N mules is reached at a rate of λk(N+1-k), which makes the mean time H(N)/(λN).
func TestASparseFieldFollowsTheEpidemicFormula(t *testing.T) {
	const others, runs = 20, 500
	s := Scenario{
		Movement: plane.Waypoint{Static: plane.Static{Nodes: others + 1, Area: plane.Point{X: 1000, Y: 1000}}, Pace: plane.Pace{Slowest: 5, Fastest: 5}},
		Duration: 6000 * second, Range: 10, Carriers: 1,
	}
	rate, harmonic, mean := meetingRate(s, 200_000), 0.0, 0.0
	for k := range others {
		harmonic += 1 / float64(k+1)
	}
	for s.Seed = range uint64(runs) {
		mean += run(t, plan(t, s), false, nil).Series[0].MeanStepsToReach() / runs
	}
	want := harmonic / (rate * others)
	if t.Logf("mean time %.1f s, formula %.1f s", mean, want); !(math.Abs(mean/want-1) <= 0.1) {
		t.Errorf("the mean time to reach a mule is %v s, and the formula gives %v s", mean, want)
	}
}

func TestLossThinsContacts(t *testing.T) {
	const mules, loss = 4000, 0.7
	s := Scenario{Movement: plane.Static{Nodes: mules + 2, Area: plane.Point{X: 1, Y: 1}}, Duration: second, Range: 2, Carriers: 2, Loss: loss}
	got := float64(run(t, plan(t, s), false, nil).Series[0][1][Unreached]) / mules
	if want := loss * loss; math.Abs(got-want) > 3.5*math.Sqrt(want*(1-want)/mules) {
		t.Errorf("%v of the mules missed both carriers, want %v", got, want)
	}
}

func TestASpreadThroughTheAirEqualsAllPairs(t *testing.T) {
	ground := plane.Static{Nodes: 60, Area: plane.Point{X: 60, Y: 60}, Ceiling: 200}
	s := Scenario{Seed: 4, Duration: 100 * second, Step: second, Range: 12, Carriers: 2}
	s.Movement = plane.Waypoint{Static: ground, Pace: plane.Pace{Slowest: 1, Fastest: 4}}
	got, want := run(t, plan(t, s), true, nil), allPairs(s)
	if last := want.Series[0][100].Coverage(); !reflect.DeepEqual(got, want) || last < 0.2 {
		t.Errorf("got %v, want %v", got.Series, want.Series)
	}
}
