package replay

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"manet/field"
	"manet/link"
	"manet/mac"
	"manet/packet"
	"manet/plane"
	"manet/router/dsr"
	"manet/sim"
)

func classic(t *testing.T, mules int, packets int64) sim.Scenario {
	shape := field.Shape{Senders: 50, Receivers: 10, Mules: mules, Dimension: 100}
	flows, err := sim.Traffic{
		Packets: sim.Between{Low: packets, High: packets}, Size: sim.Between{Low: 1, High: 3}, RouteLength: sim.Between{Low: 4, High: 6},
	}.Generate(shape, 1)
	if err != nil {
		t.Fatal(err)
	}
	return sim.Scenario{Shape: shape, Flows: flows}
}

func record(t *testing.T, sc sim.Scenario) (*Recording, sim.Result) {
	var recorder *Recorder
	sc.Observe.Sight = func(seen []packet.Sighting) { recorder.Sight(seen) }
	run, err := sim.New(sc)
	if err != nil {
		t.Fatal(err)
	}
	recorder = NewRecorder(NewCamera(run, &sc))
	for err == nil && !run.Done() {
		if err = run.Advance(t.Context(), recorder.Next()); !run.Done() {
			err = recorder.Look()
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return recorder.Finish(), run.Result()
}

func TestRecordingChangesNothingAndMissesNothingOfASmallRun(t *testing.T) {
	lossy := classic(t, 40, 20)
	lossy.Link, lossy.Queue, lossy.Range, lossy.Carry, lossy.TTL = link.Settings{Loss: 0.1}, 9, 70, true, 200
	network := func(mac mac.Model) sim.Scenario {
		return sim.Scenario{Range: 250, Duration: 40e9, Queue: 5, Network: &sim.Network{
			Movement: plane.Waypoint{Static: plane.Static{Nodes: 20, Area: plane.Point{X: 1200, Y: 300}}, Pace: plane.Pace{Slowest: 10, Fastest: 40}},
			Bitrate:  1e6, Protocol: dsr.Options{}.Protocol, MAC: mac, RandomFlows: sim.RandomFlows{Flows: 8, Interval: 1e8, Bytes: 500},
		}}
	}
	for name, sc := range map[string]sim.Scenario{"perfect": classic(t, 40, 20), "lossy": lossy, "csma": network(sim.CSMA), "ideal": network(sim.Ideal)} {
		var hops, drops int
		traced := sc
		traced.Observe.Trace = func(e packet.Event) {
			if e.Step == packet.PropagationEnd && !e.Journey.IsControl() {
				hops++
			} else if e.Step == packet.Drop {
				drops++
			}
		}
		want, err := sim.Run(t.Context(), traced)
		recording, got := record(t, sc)
		if diff := cmp.Diff(want, got, cmpopts.EquateNaNs()); err != nil || diff != "" {
			t.Errorf("%s: error %v, %s", name, err, diff)
		}
		var seen [packet.Sights]int
		for _, f := range recording.Flights {
			seen[f.Sight]++
		}
		// A packet may expire in the air, or be there when the run ends.
		if extra := seen[packet.DataHop] - hops; extra < 0 || extra > int(want.Total.Dropped[packet.Expired]+want.Total.InFlight) || seen[packet.Dropped] != drops {
			t.Errorf("%s: sightings %v, but the trace has %d hops and %d drops", name, seen, hops, drops)
		}
		for _, node := range want.Nodes {
			if node.MaxQueue > 0 {
				wantQueueAt(t, sc, int32(node.ID), recording.PeakTime(int32(node.ID)), node.MaxQueue)
			}
		}
		if last := recording.Frames[len(recording.Frames)-1].Gauges; last[Delivered] != float64(want.Total.Delivered) || last[InFlight] != float64(want.Total.InFlight) {
			t.Errorf("%s: the last frame reads %v, and the result is %+v", name, last, want.Total.Counts)
		}
	}
}

// wantQueueAt runs a network again up to a second, and looks at a queue.
func wantQueueAt(t *testing.T, sc sim.Scenario, id int32, second float64, want int64) {
	run, err := sim.New(sc)
	if err == nil {
		err = run.Advance(t.Context(), int64(math.Round(second*sim.TicksPerSecond)))
	}
	if got := run.Router(id).Waiting; err != nil || got != want {
		t.Errorf("node %d has %d waiting at its peak, %v s, not %d: error %v", id, got, second, want, err)
	}
}

func TestTheFollowerMarksWhoHoldsAMessage(t *testing.T) {
	f := NewFollower(&Camera{Scene: Scene{IDs: []int32{0, 1, 2, 3}, Names: []string{"a", "b", "c", "d"}}, Paths: []sim.Path{{Source: 0, Destination: 3}}})
	for _, step := range []struct {
		seen packet.Sighting
		want []Kind
	}{
		{packet.Sighting{From: 0, To: 1}, []Kind{Carrying, Carrying, Node, Receiver}},
		{packet.Sighting{From: 0, To: 2, Number: 1}, []Kind{Carrying, Carrying, Node, Receiver}},
		{packet.Sighting{Sight: packet.Dropped}, []Kind{Node, Carrying, Node, Receiver}},
		{packet.Sighting{From: 1, To: 3}, []Kind{Node, Node, Node, Node}},
		{packet.Sighting{From: 2, To: 1, Number: 1}, []Kind{Node, Node, Node, Node}}, // its start was missed
		{packet.Sighting{From: 0, To: 2, Number: 2}, []Kind{Carrying, Node, Carrying, Receiver}},
	} {
		f.Sight([]packet.Sighting{step.seen})
		frame := Frame{Marks: slices.Repeat([]Mark{{Kind: Node}}, 4)}
		note := f.Mark(&frame)
		if !slices.EqualFunc(frame.Marks, step.want, func(m Mark, k Kind) bool { return m.Kind == k }) {
			t.Errorf("after %+v the marks are %v (%s), want %v", step.seen, frame.Marks, note, step.want)
		}
	}
}

func TestALargeRunIsSampledEvenlyAndInWholePackets(t *testing.T) {
	sc := classic(t, 6000, 3000)
	recording, result := record(t, sc)
	if marks := len(recording.Frames) * len(recording.IDs); marks > maxMarks || marks < maxMarks/3 || len(recording.Flights) > maxHops {
		t.Errorf("%d marks and %d flights", marks, len(recording.Flights))
	}
	frames := recording.Frames
	for i, f := range frames[:len(frames)-1] {
		if f.Time != float64(i)*frames[1].Time || f.Time >= float64(result.EndTime) {
			t.Fatalf("frame %d is at %v", i, f.Time)
		}
	}
	routes := map[[2]uint32][]int32{}
	for _, f := range recording.Flights {
		key := [2]uint32{uint32(f.Flow), f.Number}
		routes[key] = append(routes[key], f.To)
	}
	for key, route := range routes {
		if !slices.Equal(route, sc.Flows[key[0]].Route[1:]) {
			t.Fatalf("packet %v went by %v", key, route)
		}
	}
	if estimate := float64(len(routes)) * recording.OneIn[packet.DataHop]; math.Abs(estimate/float64(result.Total.Sent)-1) > 0.06 {
		t.Errorf("the sample stands for %v packets of %d", estimate, result.Total.Sent)
	}
}
