package dtn

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"manet/chance"
	"manet/contact"
	"manet/packet"
)

// Never is later than any event.
const Never int64 = math.MaxInt64

// Engine is a delay-tolerant network under way. Within a tick, transfers are completed, messages expire,
// contacts start and end, and only then do idle nodes start transfers.
type Engine struct {
	config Config
	host   Host
	now    int64
	random chance.Draws

	router     Router
	sendRanker SendRanker
	dropRanker DropRanker
	watcher    BufferWatcher
	// call is the kind of the router's method that is running.
	call callKind
	// fresh is the copy that the router is being shown for the first time, which is not yet on offer.
	fresh struct{ node, slot int32 }

	nodes []node
	// messages and destinations are by slot.
	messages     []message
	destinations []int32
	freeSlots    []int32
	// expiries has the messages in order of creation, and so of expiry.
	expiries  []expiry
	histories histories
	created   int64
	copies    int64
	// offerRoom is the bytes that the offers of all links take.
	offerRoom int64

	coming    contact.Event // its tick is Never once there are no more
	freeLinks []*link
	// transfers has those under way by when they are due, among some that were aborted.
	transfers heap
	// The nodes that may be able to start a transfer. Those that have just sent go first.
	senders, woken []int32

	// ranked and open are scratch space.
	ranked heap
	open   []*link

	tally tally
}

type node struct {
	buffer
	// links go to its neighbours, the oldest first.
	links []*link
	// busy is the link on which it sends or receives, if any.
	busy     *link
	transfer transfer // the latest that it sent
	// victims has the copies that it would drop first. No other comes before worstVictim.
	victims      heap
	worstVictim  entry
	absent, woke bool
	usage        usage
}

type message struct {
	Message
	copies    int32
	delivered bool
}

type expiry struct {
	number, tick int64
	slot         int32
}

// New starts a network at tick 0, before the contacts of that tick. It fails by the host if [Config.Check] does.
func New(config Config, host Host) *Engine {
	if err := config.Check(); err != nil {
		host.Fail(err)
	}
	config.MaxCopies = cmp.Or(config.MaxCopies, DefaultMaxCopies)
	e := &Engine{
		config: config, host: host, nodes: make([]node, len(config.Bitrates)),
		random:    chance.NewKey(config.Seed, chance.Named("store and carry"), 0).Draws(),
		histories: histories{all: []history{{}}, latest: []int32{0}, numbers: map[history]int32{}},
	}
	e.fresh.node = packet.Nobody
	for i := range e.nodes {
		e.nodes[i].capacity = math.MaxInt64
		if config.Buffers != nil && config.Buffers[i] > 0 {
			e.nodes[i].capacity = config.Buffers[i]
		}
	}
	e.makeRouter()
	e.readContact()
	return e
}

// Now returns the tick that the engine has been advanced to.
func (e *Engine) Now() int64 { return e.now }

// Next returns the tick of the next event, or [Never].
func (e *Engine) Next() int64 { return min(e.coming.Tick, e.nextTransferEnd(), e.nextExpiry()) }

// Advance makes all the events happen up to a tick, and those of that tick too. Time cannot go back.
func (e *Engine) Advance(tick int64) {
	if tick < e.now || tick == Never {
		e.host.Fail(fmt.Errorf("the engine cannot advance from tick %d to %d", e.now, tick))
	}
	for next := e.Next(); next <= tick; next = e.Next() {
		e.now = next
		for e.nextTransferEnd() == e.now {
			e.complete(e.transfers[0].subject)
		}
		for e.nextExpiry() == e.now {
			e.expire(e.expiries[0].slot)
		}
		for e.coming.Tick == e.now {
			e.changeContact(e.coming)
			e.readContact()
		}
		e.startTransfers()
	}
	e.now = tick
}

// Create makes a message now, so advance first. The host may be told of its fate before this returns.
func (e *Engine) Create(tag uint64, from, to int32, bytes int64) {
	if !e.isNode(from) || !e.isNode(to) || from == to || bytes < 1 {
		e.host.Fail(fmt.Errorf("a message of %d bytes cannot go from node %d to %d", bytes, from, to))
	}
	m := e.newMessage(Message{Tag: tag, Number: e.created, Created: e.now, Bytes: bytes, From: from, To: to})
	source := &e.nodes[from]
	switch {
	case source.absent:
		e.countDrop(Copy{Message: m.Message, Holder: from}, packet.Absent)
	case bytes > source.capacity:
		e.countDrop(Copy{Message: m.Message, Holder: from}, TooLarge)
	default:
		if e.config.TTL > 0 && e.config.TTL < Never-e.now {
			e.expiries = append(e.expiries, expiry{m.Number, e.now + e.config.TTL, m.Slot})
		}
		first := e.store(from, m, 0, 0)
		e.introduce(first, func() { e.router.Created(first) })
	}
	e.startTransfers()
}

func (e *Engine) newMessage(m Message) *message {
	e.created++
	if last := len(e.freeSlots) - 1; last >= 0 {
		m.Slot, e.freeSlots = e.freeSlots[last], e.freeSlots[:last]
	} else {
		m.Slot = int32(len(e.messages))
		e.messages, e.destinations = append(e.messages, message{}), append(e.destinations, 0)
		e.checkPlaces()
	}
	e.messages[m.Slot], e.destinations[m.Slot] = message{Message: m}, m.To
	return &e.messages[m.Slot]
}

const lessAdvice = "use smaller buffers, a shorter time to live or fewer messages"

func (e *Engine) checkPlaces() {
	if int64(len(e.messages))*int64(len(e.nodes)) > MaxPlaces {
		e.host.Fail(fmt.Errorf("%w: %d messages are about among %d nodes, and the limit on their product is %d; %s",
			ErrTooManyCopies, len(e.messages), len(e.nodes), MaxPlaces, lessAdvice))
	}
}

func (e *Engine) isNode(node int32) bool { return node >= 0 && int(node) < len(e.nodes) }

// Leave drops the copies of a node that leaves the network now. Until it joins again it can take none.
func (e *Engine) Leave(node int32) {
	n := &e.nodes[node]
	n.absent = true
	if n.busy != nil {
		e.abort(n.busy)
	}
	for slot := range n.slots {
		e.drop(node, slot, packet.Absent)
	}
	e.startTransfers()
}

// Join brings back a node that has left.
func (e *Engine) Join(node int32) {
	e.nodes[node].absent = false
	e.wakeAround(node)
	e.startTransfers()
}

func (e *Engine) nextExpiry() int64 {
	for ; len(e.expiries) > 0; e.expiries = e.expiries[1:] {
		first := &e.expiries[0]
		if m := &e.messages[first.slot]; m.Number == first.number && m.copies > 0 {
			return first.tick
		}
	}
	return Never
}

func (e *Engine) expire(slot int32) {
	for node := int32(0); e.messages[slot].copies > 0; node++ {
		if e.nodes[node].holds(slot) {
			e.drop(node, slot, packet.Expired)
		}
	}
}

func (e *Engine) readContact() {
	event, more := e.config.Contacts.Next()
	switch {
	case !more:
		event.Tick = Never
		if err := contact.Err(e.config.Contacts); err != nil {
			e.host.Fail(err)
		}
	case event.Tick < e.now || !e.isNode(event.A) || !e.isNode(event.B) || event.A == event.B:
		e.host.Fail(fmt.Errorf("the contact event %+v is out of order, or not between two nodes", event))
	}
	e.coming = event
}

// changeContact does nothing for a start of a contact that is up, or an end of one that is not.
func (e *Engine) changeContact(event contact.Event) {
	a, b := event.A, event.B
	i := slices.IndexFunc(e.nodes[a].links, func(l *link) bool { return l.to == b })
	switch {
	case event.Up && i < 0:
		e.connect(a, b)
		e.tell(func() { e.router.Met(a, b) })
	case !event.Up && i >= 0:
		bytes := e.disconnect(e.nodes[a].links[i])
		e.tell(func() { e.router.Parted(a, b, bytes) })
	default:
		return
	}
	e.reconsider(a)
	e.reconsider(b)
}
