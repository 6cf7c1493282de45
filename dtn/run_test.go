package dtn_test

import (
	"cmp"
	"slices"

	"pgregory.net/rapid"

	"manet/chance"
	"manet/contact"
	"manet/dtn"
	"manet/dtn/routers"
	"manet/figure"
	"manet/packet"
	"manet/plane"
)

const second = int64(contact.Second)

type maker = func(dtn.Network) dtn.Router

func builtIn() map[string]maker {
	return map[string]maker{
		"epidemic": routers.Epidemic, "direct": routers.Direct, "first-contact": routers.FirstContact, "maxprop": routers.MaxProp,
		"binary":  routers.Spray{Copies: 5, Binary: true}.Router,
		"source":  routers.Spray{Copies: 5}.Router,
		"prophet": routers.Prophet{TimeUnit: 30 * second, Beta: 0.25, Gamma: 0.98}.Router,
	}
}

// fate is a delivery if it has no cause.
type fate struct {
	Number, Tick  int64
	Hops          int32
	TransferTicks int64
	Cause         packet.Cause
}

type host struct {
	fates    []fate
	counters figure.Counters
}

func (h *host) Delivered(m dtn.Message, tick int64, hops int32, transferTicks int64) {
	h.fates = append(h.fates, fate{Number: m.Number, Tick: tick, Hops: hops, TransferTicks: transferTicks})
}

func (h *host) Dropped(m dtn.Message, tick int64, _ int32, cause packet.Cause) {
	h.fates = append(h.fates, fate{Number: m.Number, Tick: tick, Cause: cause})
}

func (h *host) Counter(m figure.Metric) *figure.Counter { return h.counters.Of(m) }
func (*host) Fail(err error)                            { panic(err) }

type message struct {
	tick     int64
	from, to int32
	bytes    int64
}

// network has so many nodes, which send a byte a second. Its contacts are {start, end, a, b} in seconds.
func network(nodes int, router maker, contacts ...[4]int64) dtn.Config {
	var list []contact.Contact
	for _, c := range contacts {
		list = append(list, contact.Contact{Start: c[0] * second, End: c[1] * second, A: int32(c[2]), B: int32(c[3])})
	}
	trace, err := contact.NewTrace(list, nil)
	if err == nil {
		trace, err = trace.WithNodes(plane.Static{Nodes: nodes}.IDs())
	}
	if err != nil {
		panic(err)
	}
	return dtn.Config{Contacts: trace.Source(), Bitrates: slices.Repeat([]float64{8}, nodes), Router: router}
}

func run(config dtn.Config, end int64, messages ...message) (*dtn.Engine, []fate) {
	h := &host{}
	e := dtn.New(config, h)
	for _, m := range messages {
		e.Advance(m.tick)
		e.Create(0, m.from, m.to, m.bytes)
	}
	e.Advance(end)
	return e, h.fates
}

// drawCase returns 1000 s of contacts, and messages of up to 20 bytes.
func drawCase(t *rapid.T) (nodes int, contacts [][4]int64, messages []message) {
	random := chance.NewKey(rapid.Uint64().Draw(t, "case"), 0, 0).Draws()
	n := rapid.Int64Range(2, 12).Draw(t, "nodes")
	pair := func() (a, b int64) {
		a = random.Below(n)
		return a, (a + 1 + random.Below(n-1)) % n
	}
	for range random.Below(150) {
		start := random.Below(1000)
		a, b := pair()
		contacts = append(contacts, [4]int64{start, start + random.Below(60), a, b})
	}
	for range random.Below(300) {
		from, to := pair()
		messages = append(messages, message{random.Below(1000)*second + second/2, int32(from), int32(to), 1 + random.Below(20)})
	}
	slices.SortStableFunc(messages, func(a, b message) int { return cmp.Compare(a.tick, b.tick) })
	return int(n), contacts, messages
}
