package dtn_test

import (
	"slices"
	"testing"

	"manet/dtn"
	"manet/dtn/routers"
)

// transfers runs a network, and returns {sender, receiver, message} for each transfer that is completed.
func transfers(config dtn.Config, messages ...message) (all [][3]int64) {
	config.Trace = func(e dtn.Event) {
		if e.Step == dtn.TransferCompleted {
			all = append(all, [3]int64{int64(e.Copy.Holder), int64(e.Peer), e.Copy.Number})
		}
	}
	run(config, 100_000*second, messages...)
	return all
}

// inTurn has each pair meet for 5 s, the first at 10 s, the next at 20 s and so on.
func inTurn(pairs ...[2]int64) (contacts [][4]int64) {
	for i, pair := range pairs {
		contacts = append(contacts, [4]int64{int64(10*i + 10), int64(10*i + 15), pair[0], pair[1]})
	}
	return contacts
}

func TestEachRouterOnACaseWorkedOutByHand(t *testing.T) {
	chain := inTurn([2]int64{0, 1}, [2]int64{1, 2}, [2]int64{0, 2}, [2]int64{0, 3}, [2]int64{0, 4}, [2]int64{2, 5}, [2]int64{0, 5})
	for name, c := range map[string]struct {
		router   maker
		contacts [][4]int64
		want     [][3]int64
	}{
		"direct":        {routers.Direct, chain, [][3]int64{{0, 5}}},
		"epidemic":      {routers.Epidemic, chain, [][3]int64{{0, 1}, {1, 2}, {0, 3}, {0, 4}, {2, 5}}},
		"first contact": {routers.FirstContact, chain, [][3]int64{{0, 1}, {1, 2}, {2, 5}}},
		"binary spray":  {routers.Spray{Copies: 4, Binary: true}.Router, chain, [][3]int64{{0, 1}, {1, 2}, {0, 3}, {2, 5}}},
		"source spray":  {routers.Spray{Copies: 4}.Router, chain, [][3]int64{{0, 1}, {0, 2}, {0, 3}, {2, 5}}},
		// Node 1 has met the destination, 2 has met only 1, and 3 nobody.
		"prophet": {builtIn()["prophet"], inTurn([2]int64{1, 5}, [2]int64{1, 2}, [2]int64{0, 3}, [2]int64{0, 2}, [2]int64{2, 3}, [2]int64{0, 1}), [][3]int64{{0, 2}, {0, 1}}},
		// The source learns of the delivery from node 2, who learnt of it from the destination, so 3 gets no copy.
		"maxprop": {routers.MaxProp, inTurn([2]int64{0, 1}, [2]int64{1, 5}, [2]int64{2, 5}, [2]int64{0, 2}, [2]int64{0, 3}), [][3]int64{{0, 1}, {1, 5}}},
	} {
		if got := transfers(network(6, c.router, c.contacts...), message{0, 0, 5, 1}); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, and want %v", name, got, c.want)
		}
	}
}

func TestProphetForgetsOldMeetings(t *testing.T) {
	// Node 0 meets the destination twice, for 0.94, and node 1 once, for 0.75. The first falls to that in 11 units.
	for later, want := range map[int64]int{9 * 30: 0, 13 * 30: 1} {
		contacts := [][4]int64{{0, 0, 0, 2}, {1, 1, 0, 2}, {later, later, 1, 2}, {999, 1010, 0, 1}}
		router := routers.Prophet{TimeUnit: 30 * second, Gamma: 0.98}.Router
		if got := transfers(network(3, router, contacts...), message{990 * second, 0, 2, 1}); len(got) != want {
			t.Errorf("after %d s: got %v", later, got)
		}
	}
}

func TestRankingRoutersSendFirstWhatThePeerIsLikeliestToDeliver(t *testing.T) {
	contacts := inTurn([2]int64{1, 3}, [2]int64{1, 2}, [2]int64{1, 2}, [2]int64{0, 1})
	for _, name := range []string{"prophet", "maxprop"} {
		config := network(5, builtIn()[name], contacts...)
		config.SendOrder = dtn.SendFIFO
		got := transfers(config, message{0, 0, 4, 2}, message{0, 0, 3, 2}, message{0, 0, 2, 2})
		if want := [][3]int64{{0, 1, 2}, {0, 1, 1}}; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, and want %v", name, got, want)
		}
	}
}

func TestMaxPropDropsTheLeastLikelyFirst(t *testing.T) {
	config := network(4, routers.MaxProp, inTurn([2]int64{0, 1}, [2]int64{0, 2}, [2]int64{0, 2})...)
	config.Buffers = []int64{2, 0, 0, 0}
	_, fates := run(config, 99*second, message{50 * second, 0, 2, 1}, message{50 * second, 0, 1, 1}, message{50 * second, 0, 3, 1})
	expect(t, fates, fate{Number: 1, Tick: 50 * second, Cause: dtn.BufferFull})
}
