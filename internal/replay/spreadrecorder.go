package replay

import (
	"math"
	"slices"

	"manet/internal/spread"
)

const (
	// A spread has a reading of each step if it has no more than this, and is looked at no more often.
	maxSpreadReadings = 20_000
	// A look costs as much as a step, for every mule. Looks times mules are kept to this, which takes under a second.
	maxMuleLooks = 100_000_000
)

// SpreadRecorder takes frames of a spread, and spends them where its counts change.
type SpreadRecorder struct {
	camera *SpreadCamera
	frames []Frame
	steps  []int // by frame
	// moved has, by frame, how far the counts had moved by then.
	moved []float64
	last  spread.Counts
}

// NewSpreadRecorder starts to record a spread.
func NewSpreadRecorder(p *spread.Plan) *SpreadRecorder {
	return &SpreadRecorder{camera: NewSpreadCamera(p)}
}

// Watcher returns what the run must be given.
func (r *SpreadRecorder) Watcher() spread.Watcher {
	steps, most := r.camera.plan.Steps, FramesFor(len(r.camera.Mules))
	looks := min(max(maxMuleLooks/r.camera.Routers, 2*most), maxSpreadReadings)
	every := int(roundInterval(int64(steps), looks))
	quietGap := steps / (2 * most)
	see := func(step int, marks []spread.Mark, counts spread.Counts) error {
		moved := 0.0
		if n := len(r.frames); n > 0 {
			if counts == r.last && step-r.steps[n-1] < quietGap && step < steps {
				return nil
			}
			moved = r.moved[n-1] + distance(counts, r.last)
		}
		r.last = counts
		r.frames = append(r.frames, r.camera.Frame(step, marks, counts))
		r.steps = append(r.steps, step)
		r.moved = append(r.moved, moved)
		if len(r.frames) > 3*most {
			r.thin(2 * most)
		}
		return nil
	}
	return spread.Watcher{Mules: r.camera.Mules, Every: every, See: see}
}

func (r *SpreadRecorder) thin(most int) {
	kept := spaced(r.steps, r.moved, most)
	r.frames, r.steps, r.moved = pick(r.frames, kept), pick(r.steps, kept), pick(r.moved, kept)
}

// Finish returns the recording of a spread whose field had a series. It is nil if not even the start was seen.
func (r *SpreadRecorder) Finish(field spread.Series) *Recording {
	if len(r.frames) == 0 {
		return nil
	}
	r.thin(FramesFor(len(r.camera.Mules)))
	recording := &Recording{Scene: r.camera.Scene, Frames: r.frames}
	for _, step := range TellingSteps(field[:r.steps[len(r.steps)-1]+1], maxSpreadReadings+1) {
		recording.Readings = append(recording.Readings, Reading{r.camera.plan.Time(step), spreadGauges(field[step])})
	}
	return recording
}

// Moved returns, for each step of a series, how far its counts have moved since the start.
func Moved(s spread.Series) []float64 {
	moved := make([]float64, len(s))
	for step := 1; step < len(s); step++ {
		moved[step] = moved[step-1] + distance(s[step], s[step-1])
	}
	return moved
}

func distance(a, b spread.Counts) (mules float64) {
	for state := range a {
		mules += math.Abs(float64(a[state] - b[state]))
	}
	return mules
}

// TellingSteps returns at most so many steps of a series, which are closest where it changes most.
func TellingSteps(s spread.Series, most int) []int {
	steps := make([]int, len(s))
	for step := range steps {
		steps[step] = step
	}
	return spaced(steps, Moved(s), most)
}

// spaced returns the places of at most so many of some steps, with the first and the last.
// Half are spent evenly on time, and half on how far the counts have moved.
func spaced(steps []int, moved []float64, most int) (kept []int) {
	last := len(steps) - 1
	slot := func(i int) int {
		share := float64(steps[i])/float64(steps[last]) + moved[i]/max(moved[last], 1)
		return int(share / 2 * float64(most-2))
	}
	for i := range steps {
		if len(steps) <= most || i == 0 || i == last || slot(i) > slot(i-1) {
			kept = append(kept, i)
		}
	}
	return kept
}

func pick[T any](all []T, places []int) []T {
	for i, place := range places {
		all[i] = all[place]
	}
	return slices.Delete(all, len(places), len(all))
}
