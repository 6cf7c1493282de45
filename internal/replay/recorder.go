package replay

import (
	"slices"

	"manet/internal/chart"
	"manet/packet"
)

// The budgets of a recording, which keep its page to about 10 MB at most.
const (
	maxMarks    = 400_000
	maxFrames   = 2048
	maxReadings = 6200
	maxHops     = 40_000
)

// Recording is a run as a page replays it.
type Recording struct {
	Scene
	// Frames and Readings both run from time 0 to the end. Readings take less room, so there are more.
	Frames   []Frame
	Readings []Reading
	Flights  []Flight
	// OneIn has, by sight, how many packets there were for each of those in Flights.
	OneIn [packet.Sights]float64
	// Causes has those of the drops. After the scene's gauges, a reading has the drops so far of each.
	Causes []packet.Cause
	// Drops has those at each router that dropped any, by cause. Like the readings, it counts all.
	Drops map[int32][]int64
	// PeakTime returns when a router's queue was at its longest, or NaN if that is not known.
	PeakTime func(id int32) float64
}

// FramesFor returns the most frames that a recording of so many routers may have.
func FramesFor(routers int) int { return min(maxMarks/max(routers, 1), maxFrames) }

// roundInterval returns a round number of ticks that cuts a run of about so many into at most so many parts.
func roundInterval(ticks int64, parts int) int64 {
	return int64(chart.RoundUp(max(float64(ticks)/float64(parts), 1)))
}

// timeline is evenly spaced looks at a run whose length may be unknown. Whenever it has
// too many, it drops every other one and takes them half as often.
type timeline[T any] struct {
	looks    []T
	most     int
	interval int64
}

func newTimeline[T any](ticks int64, most int) timeline[T] {
	return timeline[T]{most: most, interval: roundInterval(ticks, most-2)}
}

func (t *timeline[T]) next() int64 { return int64(len(t.looks)) * t.interval }

func (t *timeline[T]) add(look T) {
	t.looks = append(t.looks, look)
	if len(t.looks) >= t.most {
		kept := (len(t.looks) + 1) / 2
		for i := range kept {
			t.looks[i] = t.looks[2*i]
		}
		t.looks = t.looks[:kept]
		t.interval *= 2
	}
}

// endWith returns the looks before a tick, and then the last.
func (t *timeline[T]) endWith(tick int64, last T) []T {
	before := (tick + t.interval - 1) / t.interval
	return append(t.looks[:min(before, int64(len(t.looks)))], last)
}

// Recorder records a run of packets.
type Recorder struct {
	*Sampler
	frames   timeline[Frame]
	readings timeline[Reading]
	causes   []packet.Cause
	dropped  []float64 // by cause
	drops    map[int32][]int64
}

// NewRecorder starts to record a run that has not begun.
func NewRecorder(c *Camera) *Recorder {
	return &Recorder{
		Sampler:  NewSampler(c, maxHops),
		frames:   newTimeline[Frame](c.run.Horizon(), FramesFor(len(c.IDs))),
		readings: newTimeline[Reading](c.run.Horizon(), maxReadings),
		drops:    map[int32][]int64{},
	}
}

// Next returns the tick at which Look is due.
func (r *Recorder) Next() int64 { return min(r.frames.next(), r.readings.next()) }

// Look takes a frame or a reading, or both.
func (r *Recorder) Look() error {
	now := r.Next()
	if r.frames.next() == now {
		r.frames.add(r.camera.Frame())
	}
	if r.readings.next() == now {
		r.readings.add(r.reading())
	}
	return nil
}

func (r *Recorder) reading() Reading {
	reading := r.camera.Reading()
	reading.Gauges = append(reading.Gauges, r.dropped...)
	return reading
}

// Sight is an observer for the camera's run.
func (r *Recorder) Sight(sightings []packet.Sighting) {
	r.Sampler.Sight(sightings)
	if drop := &sightings[0]; drop.Counted { // a drop comes alone
		r.count(drop.From, drop.Cause)
	}
}

func (r *Recorder) count(at int32, cause packet.Cause) {
	i := slices.Index(r.causes, cause)
	if i < 0 {
		i = len(r.causes)
		r.causes = append(r.causes, cause)
		r.dropped = append(r.dropped, 0)
	}
	r.dropped[i]++
	counts := padded(r.drops[at], i+1)
	counts[i]++
	r.drops[at] = counts
}

// padded gives a list at least a length, with zeros for the causes that came later.
func padded[T any](list []T, length int) []T {
	return append(list, make([]T, max(length-len(list), 0))...)
}

// Finish returns the recording, which ends with the run as it is now.
func (r *Recorder) Finish() *Recording {
	c := r.camera
	recording := &Recording{
		Scene: c.Scene, Flights: r.Flights(), Causes: r.causes, Drops: r.drops, PeakTime: c.peakTime,
		Frames:   r.frames.endWith(c.run.Now(), c.Frame()),
		Readings: r.readings.endWith(c.run.Now(), r.reading()),
	}
	for i, reading := range recording.Readings {
		recording.Readings[i].Gauges = padded(reading.Gauges, len(c.Gauges)+len(r.causes))
	}
	for id, counts := range r.drops {
		r.drops[id] = padded(counts, len(r.causes))
	}
	for sight := range recording.OneIn {
		recording.OneIn[sight] = r.OneIn(packet.Sight(sight))
	}
	return recording
}
