package dtn_test

import (
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"manet/contact"
	"manet/dtn"
	"manet/dtn/routers"
	"manet/internal/property"
	"manet/packet"
	"manet/plane"
)

// earliest searches the contacts for when a message could first be at its destination, were transfers instant.
func earliest(nodes int, contacts [][4]int64, m message) int64 {
	reached := slices.Repeat([]int64{dtn.Never}, nodes)
	reached[m.from] = m.tick
	for range nodes {
		for _, c := range contacts {
			if tick := max(min(reached[c[2]], reached[c[3]]), c[0]*second); tick < c[1]*second {
				reached[c[2]], reached[c[3]] = min(reached[c[2]], tick), min(reached[c[3]], tick)
			}
		}
	}
	return reached[m.to]
}

func TestWithNoLimitsFloodingDeliversAtTheEarliestTime(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		nodes, contacts, messages := drawCase(t)
		config := network(nodes, builtIn()[rapid.SampledFrom([]string{"epidemic", "maxprop"}).Draw(t, "router")], contacts...)
		config.Bitrates = slices.Repeat([]float64{math.Inf(1)}, nodes)
		_, fates := run(config, 2000*second, messages...)
		delivered := slices.Repeat([]int64{dtn.Never}, len(messages))
		for _, f := range fates {
			delivered[f.Number] = f.Tick
		}
		for i, m := range messages {
			// Each transfer takes one tick.
			if want := earliest(nodes, contacts, m); delivered[i] < want || delivered[i]-want > int64(nodes*len(messages)) {
				t.Fatalf("message %d came at tick %d, and could at %d", i, delivered[i], want)
			}
		}
	})
}

// ledger follows a run by its trace alone, and checks every step against the rules.
type ledger struct {
	*rapid.T
	config   dtn.Config
	contacts [][4]int64
	messages []message
	// held has, by node, the numbers of its messages in order of arrival.
	held             [][]int64
	busy             []bool
	sending          []int64
	delivered        map[int64]bool
	relayed, aborted int64
	dropped          map[packet.Cause]int64
}

func (l *ledger) inContact(a, b int32, tick int64) bool {
	return slices.ContainsFunc(l.contacts, func(c [4]int64) bool {
		return min(c[2], c[3]) == int64(min(a, b)) && max(c[2], c[3]) == int64(max(a, b)) && c[0]*second <= tick && tick < c[1]*second
	})
}

func (l *ledger) take(e dtn.Event) {
	from, number := e.Copy.Holder, e.Copy.Number
	switch e.Step {
	case dtn.TransferStarted:
		if l.busy[from] || l.busy[e.Peer] || !l.inContact(from, e.Peer, e.Tick) || !slices.Contains(l.held[from], number) || slices.Contains(l.held[e.Peer], number) {
			l.Fatalf("%+v cannot start", e)
		}
		l.busy[from], l.busy[e.Peer], l.sending[from] = true, true, number
	case dtn.TransferAborted:
		l.aborted++
		l.busy[from], l.busy[e.Peer], l.sending[from] = false, false, -1
	case dtn.TransferCompleted:
		l.relayed++
		l.busy[from], l.busy[e.Peer], l.sending[from] = false, false, -1
		rate := min(l.config.Bitrates[from], l.config.Bitrates[e.Peer])
		if e.Tick-e.Started != e.Copy.Bytes*8*second/int64(rate) || !l.inContact(from, e.Peer, e.Tick-1) || e.Peer == e.Copy.To && l.delivered[number] {
			l.Fatalf("%+v cannot be complete", e)
		}
		if e.Peer == e.Copy.To {
			l.delivered[number] = true
		} else {
			l.held[e.Peer] = append(l.held[e.Peer], number)
		}
	case dtn.CopyDropped:
		l.takeDrop(e)
	}
}

func (l *ledger) takeDrop(e dtn.Event) {
	from, number := e.Copy.Holder, e.Copy.Number
	l.dropped[e.Cause]++
	i := slices.Index(l.held[from], number)
	if i < 0 || e.Cause == packet.Expired && e.Tick != e.Copy.Created+l.config.TTL {
		l.Fatalf("%+v cannot be dropped", e)
	}
	if spared := l.held[from][0] == l.sending[from]; e.Cause == dtn.BufferFull && l.config.DropPolicy == dtn.DropOldest && i > 0 && (i > 1 || !spared) {
		l.Fatalf("%+v is not the oldest of %v", e, l.held[from])
	}
	l.held[from] = slices.Delete(l.held[from], i, i+1)
}

// checkBuffers also checks that flooding leaves no two neighbours idle while one has something for the other.
func (l *ledger) checkBuffers(e *dtn.Engine, router string) (copies map[int64]int) {
	copies = map[int64]int{}
	for node, held := range l.held {
		bytes := int64(0)
		for _, number := range held {
			bytes += l.messages[number].bytes
			copies[number]++
		}
		if bytes > l.config.Buffers[node] || e.Load(int32(node)).Copies != int64(len(held)) {
			l.Fatalf("node %d has %d bytes in %v, and the load %+v", node, bytes, held, e.Load(int32(node)))
		}
		for peer := range int32(len(l.held)) {
			wanted := func(number int64) bool {
				m := l.messages[number]
				return m.bytes <= l.config.Buffers[peer] && !slices.Contains(l.held[peer], number) && (m.to != peer || !l.delivered[number])
			}
			if router == "epidemic" && !l.busy[node] && !l.busy[peer] && l.inContact(int32(node), peer, e.Now()) && slices.ContainsFunc(held, wanted) {
				l.Fatalf("at tick %d node %d should be sending to %d", e.Now(), node, peer)
			}
		}
	}
	most := map[string]int{"binary": 5, "source": 5, "direct": 1, "first-contact": 1}[router]
	for number, count := range copies {
		if most > 0 && count > most {
			l.Fatalf("message %d has %d copies", number, count)
		}
	}
	return copies
}

func drawLedger(t *rapid.T, router string) *ledger {
	nodes, contacts, messages := drawCase(t)
	config := network(nodes, builtIn()[router], contacts...)
	config.Bitrates = rapid.SliceOfN(rapid.SampledFrom([]float64{8, 40, 400}), nodes, nodes).Draw(t, "rates")
	config.Buffers = rapid.SliceOfN(rapid.SampledFrom([]int64{15, 60, 900}), nodes, nodes).Draw(t, "buffers")
	config.TTL = rapid.SampledFrom([]int64{0, 40, 300}).Draw(t, "ttl") * second
	config.SendOrder = dtn.SendOrder(rapid.SampledFrom(dtn.SendOrders()).Draw(t, "order"))
	config.DeleteDelivered = rapid.Bool().Draw(t, "deletes")
	if router != "maxprop" {
		config.DropPolicy = dtn.DropPolicy(rapid.SampledFrom(dtn.DropPolicies()).Draw(t, "policy"))
	}
	return &ledger{
		T: t, config: config, contacts: contacts, messages: messages, held: make([][]int64, nodes), busy: make([]bool, nodes),
		sending: slices.Repeat([]int64{-1}, nodes), delivered: map[int64]bool{}, dropped: map[packet.Cause]int64{},
	}
}

func TestEveryMessageAndCopyIsAccountedFor(t *testing.T) {
	for _, router := range slices.Sorted(maps.Keys(builtIn())) {
		t.Run(router, func(t *testing.T) { property.Check(t, func(t *rapid.T) { checkAccounts(t, router) }) })
	}
}

func checkAccounts(t *rapid.T, router string) {
	l, h := drawLedger(t, router), &host{}
	l.config.Trace = l.take
	e := dtn.New(l.config, h)
	for number, m := range l.messages {
		e.Advance(m.tick)
		l.held[m.from] = append(l.held[m.from], int64(number))
		e.Create(0, m.from, m.to, m.bytes)
		if number%8 == 0 {
			l.checkBuffers(e, router)
		}
	}
	e.Advance(1100 * second)
	copies, settled := l.checkBuffers(e, router), map[int64]bool{}
	for _, f := range h.fates {
		if settled[f.Number] || (f.Cause == "") != l.delivered[f.Number] || f.Cause != "" && copies[f.Number] > 0 || f.TransferTicks > f.Tick-l.messages[f.Number].tick {
			t.Fatalf("the fate %+v is wrong", f)
		}
		settled[f.Number] = true
	}
	for number := range int64(len(l.messages)) {
		if !settled[number] && copies[number] == 0 {
			t.Fatalf("message %d is neither delivered, dropped nor in flight", number)
		}
	}
	f := e.Figures()
	maps.DeleteFunc(f.CopiesDropped, func(_ packet.Cause, count int64) bool { return count == 0 })
	if f.Relayed != l.relayed || f.Aborted != l.aborted || f.Delivered != int64(len(l.delivered)) || !maps.Equal(f.CopiesDropped, l.dropped) {
		t.Fatalf("the figures are %+v, and the trace has %d, %d and %v", f, l.relayed, l.aborted, l.dropped)
	}
}

func TestOnlyTheSeedChangesARun(t *testing.T) {
	differ := 0
	property.Check(t, func(t *rapid.T) {
		nodes, contacts, messages := drawCase(t)
		router := builtIn()[rapid.SampledFrom(slices.Sorted(maps.Keys(builtIn()))).Draw(t, "router")]
		fates := func(seed uint64, trace func(dtn.Event)) []fate {
			config := network(nodes, router, contacts...)
			config.Seed, config.Trace, config.Buffers = seed, trace, slices.Repeat([]int64{100}, nodes)
			_, fates := run(config, 1100*second, messages...)
			return fates
		}
		first := fates(1, nil)
		if !slices.Equal(first, fates(1, func(dtn.Event) {})) {
			t.Fatal("a traced run went another way")
		}
		if !slices.Equal(first, fates(2, nil)) {
			differ++
		}
	})
	if differ == 0 {
		t.Error("the seed never mattered")
	}
}

func walkers(nodes int, side, seconds float64, router maker) dtn.Config {
	m := plane.Waypoint{Static: plane.Static{Nodes: nodes, Area: plane.Point{X: side, Y: side}}, Pace: plane.Pace{Slowest: 5, Fastest: 5}}
	return dtn.Config{
		Contacts: contact.FromMovement(m, 1, slices.Repeat([]float64{10}, nodes), seconds),
		Bitrates: slices.Repeat([]float64{1e9}, nodes), Router: router,
	}
}

// Groenevelt, Nain and Koole (2005) give the rate at which two random waypoint nodes meet: 8 ω r v / (π L²).
func TestDirectDeliveryWaitsForTheMeanTimeBetweenMeetings(t *testing.T) {
	const nodes, side, omega = 40, 1500, 1.3683
	want := 1 / (8 * omega * 10 * 5 / (math.Pi * side * side))
	var messages []message
	for i := range int32(nodes * nodes) {
		if from, to := i/nodes, i%nodes; from != to {
			messages = append(messages, message{int64(i) * 40 * second, from, to, 1})
		}
	}
	_, fates := run(walkers(nodes, side, 20*want, routers.Direct), int64(20*want)*second, messages...)
	mean := 0.0
	for _, f := range fates {
		mean += float64(f.Tick-messages[f.Number].tick) / float64(second) / float64(len(fates))
	}
	if len(fates) != len(messages) || math.Abs(mean/want-1) > 0.08 {
		t.Errorf("%d of %d came, after a mean of %.0f s, and 1/λ is %.0f s", len(fates), len(messages), mean, want)
	}
}

func BenchmarkEpidemic(b *testing.B) {
	const nodes = 1000
	var messages []message
	for i := range int32(nodes) {
		messages = append(messages, message{int64(i) * second, i, (i + 1) % nodes, 1000})
	}
	for b.Loop() {
		e, _ := run(walkers(nodes, 2000, 3600, routers.Epidemic), 3600*second, messages...)
		b.ReportMetric(float64(e.Copies()), "copies")
	}
}
