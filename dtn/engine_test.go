package dtn_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"manet/dtn"
	"manet/dtn/routers"
	"manet/packet"
)

func expect(t *testing.T, got []fate, want ...fate) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestATransferTakesItsBytesAtTheSlowerRate(t *testing.T) {
	config := network(3, routers.Epidemic, [4]int64{10, 30, 0, 1}, [4]int64{50, 90, 1, 2})
	config.Bitrates = []float64{16, 80, 8}
	e, fates := run(config, 100*second, message{0, 0, 2, 10})
	expect(t, fates, fate{Tick: 60 * second, Hops: 2, TransferTicks: 15 * second})
	// The source holds it for 100 s, and the relay for 85 s.
	if f := e.Figures(); f.Relayed != 2 || f.OverheadRatio() != 1 || f.PeakBuffer != 10 || math.Abs(f.MeanBuffer-18.5/3) > 1e-9 {
		t.Errorf("got %+v", f)
	}
	if got, want := e.Load(1), (dtn.Load{Transfers: 1, Copies: 1, MostCopies: 1}); got != want {
		t.Errorf("the relay has %+v, and should have %+v", got, want)
	}
}

func TestABrokenTransferStartsAfresh(t *testing.T) {
	e, fates := run(network(2, routers.Direct, [4]int64{0, 9, 0, 1}, [4]int64{20, 30, 0, 1}), 99*second, message{0, 0, 1, 10})
	expect(t, fates, fate{Tick: 30 * second, Hops: 1, TransferTicks: 10 * second})
	if f := e.Figures(); f.Aborted != 1 || f.Relayed != 1 {
		t.Errorf("got %+v", f)
	}
}

func TestTheTimeToLiveIsExactEvenInATransfer(t *testing.T) {
	for ttl, want := range map[int64]fate{
		15 * second:   {Tick: 15 * second, Hops: 1, TransferTicks: 10 * second},
		15*second - 1: {Tick: 15*second - 1, Cause: packet.Expired},
	} {
		config := network(2, routers.Direct, [4]int64{5, 50, 0, 1})
		config.TTL = ttl
		_, fates := run(config, 99*second, message{0, 0, 1, 10})
		expect(t, fates, want)
	}
}

func TestEachDropPolicyTakesItsOwnVictim(t *testing.T) {
	// Node 0 gets the messages in the order 1, 0, 2, 3, and the next needs the room of one.
	for policy, want := range map[dtn.DropPolicy]int64{dtn.DropOldest: 1, dtn.DropExpiring: 0, dtn.DropLargest: 2, dtn.DropYoungest: 3} {
		config := network(3, routers.FirstContact, [4]int64{1, 3, 0, 1})
		config.Buffers, config.DropPolicy = []int64{9, 2, 0}, policy
		config.Bitrates[0], config.Bitrates[1] = 16, 16
		_, fates := run(config, 99*second, message{0, 1, 2, 1}, message{0, 0, 2, 3}, message{5 * second, 0, 2, 4}, message{6 * second, 0, 2, 1}, message{7 * second, 0, 2, 1})
		expect(t, fates, fate{Number: want, Tick: 7 * second, Cause: dtn.BufferFull})
	}
}

func TestAMessageLargerThanABuffer(t *testing.T) {
	config := network(2, routers.Epidemic, [4]int64{0, 99, 0, 1})
	config.Buffers = []int64{10, 5}
	e, fates := run(config, 99*second, message{0, 0, 1, 11}, message{0, 0, 1, 6})
	expect(t, fates, fate{Cause: dtn.TooLarge})
	if e.Copies() != 1 || e.Load(0).Transfers != 0 {
		t.Errorf("the second should wait at its source, which has %+v", e.Load(0))
	}
}

func TestMessagesForANeighbourGoFirstAndThenInOrder(t *testing.T) {
	config := network(3, routers.Epidemic, [4]int64{1, 99, 0, 1})
	config.SendOrder = dtn.SendFIFO
	var order []int64
	config.Trace = func(e dtn.Event) {
		if e.Step == dtn.TransferCompleted {
			order = append(order, e.Copy.Number)
		}
	}
	run(config, 99*second, message{0, 0, 2, 1}, message{0, 0, 2, 1}, message{0, 0, 1, 1}, message{0, 0, 2, 1})
	if want := []int64{2, 0, 1, 3}; !slices.Equal(order, want) {
		t.Errorf("they went in the order %v, and not %v", order, want)
	}
}

func TestDeleteDeliveredClearsThoseWhoMeetTheDestination(t *testing.T) {
	for deletes, want := range map[bool]int64{false: 3, true: 1} {
		config := network(4, routers.Epidemic, [4]int64{0, 5, 0, 1}, [4]int64{0, 5, 0, 2}, [4]int64{10, 15, 1, 3}, [4]int64{20, 25, 0, 3})
		config.DeleteDelivered = deletes
		if e, fates := run(config, 99*second, message{0, 0, 3, 1}); e.Copies() != want || len(fates) != 1 {
			t.Errorf("deleting is %v: %d copies are left, with the fates %v", deletes, e.Copies(), fates)
		}
	}
}

func TestAnAbsentNodeLosesItsCopiesAndTakesNone(t *testing.T) {
	h := &host{}
	e := dtn.New(network(2, routers.Epidemic, [4]int64{0, 99, 0, 1}), h)
	e.Advance(0)
	e.Create(0, 0, 1, 10)
	e.Advance(second)
	e.Leave(0)
	e.Create(0, 0, 1, 1)
	e.Create(0, 1, 0, 1)
	e.Advance(50 * second)
	e.Join(0)
	e.Advance(99 * second)
	expect(t, h.fates, fate{Tick: second, Cause: packet.Absent}, fate{Number: 1, Tick: second, Cause: packet.Absent},
		fate{Number: 2, Tick: 51 * second, Hops: 1, TransferTicks: second})
}

func TestAWarmUpLeavesOutTheTransfersOfItsMessages(t *testing.T) {
	e, _ := run(network(2, routers.Direct, [4]int64{20, 99, 0, 1}), 10*second, message{0, 0, 1, 5})
	e.ResetFigures()
	e.Create(0, 0, 1, 3)
	e.Advance(50 * second)
	if f := e.Figures(); f.Relayed != 1 || f.Delivered != 1 || f.MeanBuffer != 4 || e.Load(0).Transfers != 2 {
		t.Errorf("got %+v and %+v", f, e.Load(0))
	}
}

func failure(config dtn.Config) (err error) {
	defer func() { err, _ = recover().(error) }()
	run(config, 99*second, message{0, 0, 2, 1}, message{0, 0, 2, 1})
	return nil
}

func TestTooManyCopiesStopTheRun(t *testing.T) {
	for limit, stops := range map[int64]bool{3: true, 4: false} {
		config := network(3, routers.Epidemic, [4]int64{0, 99, 0, 1})
		config.MaxCopies = limit
		if err := failure(config); errors.Is(err, dtn.ErrTooManyCopies) != stops {
			t.Errorf("with a limit of %d the error is %v", limit, err)
		}
	}
}

// faulty makes its calls in Forwards and Transferred.
type faulty struct {
	dtn.Basic
	asked, told func(dtn.Copy)
}

func (f faulty) Forwards(c dtn.Copy, _ int32) bool {
	f.asked(c)
	return true
}

func (f faulty) Transferred(sent, _ dtn.Copy) { f.told(sent) }

type notANumber struct{ faulty }

func (notANumber) SendRank(dtn.Copy, int32) float64 { return math.NaN() }

type mistyped struct{ dtn.Basic }

func (mistyped) DropRank(dtn.Copy) int { return 0 }

func TestMisuseIsAnErrorThatNamesTheCall(t *testing.T) {
	nothing := func(dtn.Copy) {}
	for want, router := range map[string]maker{
		"Remove: it can be called only": func(n dtn.Network) dtn.Router { return faulty{asked: n.Remove, told: nothing} },
		"Reconsider: it cannot":         func(n dtn.Network) dtn.Router { return faulty{asked: func(dtn.Copy) { n.Reconsider(0) }} },
		"Buffer: there is no node 3":    func(n dtn.Network) dtn.Router { return faulty{asked: func(dtn.Copy) { n.Buffer(3) }} },
		"SetNote: node 0 holds no copy": func(n dtn.Network) dtn.Router {
			return faulty{asked: nothing, told: func(c dtn.Copy) { n.Remove(c); n.SetNote(c, 1) }}
		},
		"SendRank: the rank is not": func(dtn.Network) dtn.Router { return notANumber{faulty{asked: nothing}} },
		"DropRank: its signature":   func(dtn.Network) dtn.Router { return mistyped{} },
		"at least 1 copy":           routers.Spray{}.Router,
		"returned nil":              func(dtn.Network) dtn.Router { return nil },
	} {
		if err := failure(network(3, router, [4]int64{0, 99, 0, 1})); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, and want %q", err, want)
		}
	}
}
