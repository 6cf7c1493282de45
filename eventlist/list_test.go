package eventlist

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"manet/internal/property"
	"manet/packet"
)

type event struct {
	at   int64
	kind Kind
	p    packet.Packet
}

func byOrder(a, b event) int {
	return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.kind, b.kind), cmp.Compare(a.p, b.p))
}

func TestEventsComeInOrderOfTickAndKind(t *testing.T) {
	gap := rapid.OneOf(rapid.Int64Range(1, 130), rapid.Int64Range(1, 10_000), rapid.Int64Range(1, 1<<52))
	property.Check(t, func(t *rapid.T) {
		var l List
		var want, got []event
		schedule := func(t *rapid.T) {
			p := packet.New(0, uint32(len(want)))
			if rapid.Bool().Draw(t, "hop") {
				sent := gap.Draw(t, "sent")
				timing := Timing{sent, sent + rapid.Int64Range(0, 70).Draw(t, "propagation")}
				l.ScheduleHops([]packet.Packet{p}, []Timing{timing})
				want = append(want, event{l.Now() + sent, TransmissionEnd, p}, event{l.Now() + timing.Arrived, PropagationEnd, p.Forwarded()})
				return
			}
			e := event{l.Now() + gap.Draw(t, "gap"), Kind(rapid.IntRange(0, int(kinds)-1).Draw(t, "kind")), p}
			l.Schedule(e.at, e.kind, e.p)
			want = append(want, e)
		}
		step := func(*rapid.T) {
			if l.Next() == Never {
				return
			}
			l.Advance(l.Next())
			before := len(got)
			for kind := range kinds {
				due := l.Take(kind)
				slices.Sort(due)
				for _, p := range due {
					got = append(got, event{l.Now(), kind, p})
				}
			}
			if len(got) == before {
				t.Fatalf("Next gave tick %d, which has no event", l.Now())
			}
		}
		t.Repeat(map[string]func(*rapid.T){"schedule": schedule, "schedule more": schedule, "step": step})
		for l.Next() != Never {
			step(t)
		}
		if slices.SortFunc(want, byOrder); !slices.Equal(got, want) {
			t.Fatalf("got %v\nwant %v", got, want)
		}
	})
}

// BenchmarkHold keeps 1,000 events pending, and replaces each as it happens.
func BenchmarkHold(b *testing.B) {
	for name, spread := range map[string]uint64{"crowded ticks": 10, "empty ticks": 1e10} {
		b.Run(name, func(b *testing.B) {
			var l List
			random := uint64(1)
			schedule := func() {
				random = random*6364136223846793005 + 1
				l.Schedule(l.Now()+1+int64(random>>20%spread), SenderInit, 0)
			}
			for range 1_000 {
				schedule()
			}
			events := 0
			for b.Loop() {
				l.Advance(l.Next())
				for range l.Take(SenderInit) {
					schedule()
					events++
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(events), "ns/event")
		})
	}
}
