package packet

// Journey is the record of a packet, or of one copy of it, in a run where packets can be lost or held
// up. A protocol may change its Size, and only reads the rest.
// It fills one cache line; a part of the simulator that needs more keeps a [Column].
type Journey struct {
	// Born is the tick of its creation.
	Born int64
	// The ticks that it has spent in transmission and propagation, and that links have added.
	Transmission, Propagation, LinkDelay int64
	// Size is in the unit that the medium takes: ticks in the classic run.
	Size int64
	// Flow is the index of its flow, or Control.
	Flow int32
	// Serial numbers the messages of a run in order of creation, from 0, and is the same in
	// all copies of one. Control packets are numbered apart.
	Serial uint32
	// Hops counts its transmissions that got through, or will.
	Hops int32

	// Hop, Retries and Stage belong to the medium.
	Hop uint32
	tag uint32
	// Retries counts the transmissions of this hop that were lost.
	Retries uint16
	Stage   uint8
	// Expired says that the packet has been counted as dropped. Whoever holds it
	// lets it go on next coming across it.
	Expired bool
}

// Control is the flow of a routing protocol's own packets.
const Control = -1

// IsControl reports whether the packet is a routing protocol's own.
func (j *Journey) IsControl() bool { return j.Flow == Control }

// Packet returns what stands for the journey in queues and events.
func (j *Journey) Packet() Packet { return New(j.Hop, j.tag) }

// Rank orders packets that reach a router together: by flow, then by age.
func (j *Journey) Rank() uint64 { return uint64(j.Flow)<<32 | uint64(j.Serial) }

// Pages are slices: the nil check of a pointer to an array would fetch its first line.
const pageSize = 1 << 10

// Journeys is a pool of journeys, which never move. The zero value is empty.
type Journeys struct {
	pages   [][]Journey
	free    []uint32
	made    uint32
	fetched int32 // only keeps the compiler from dropping Fetch
}

// New returns a blank journey.
func (js *Journeys) New() *Journey {
	tag := js.made
	if last := len(js.free) - 1; last >= 0 {
		tag, js.free = js.free[last], js.free[:last]
	} else {
		js.made++
		if tag%pageSize == 0 {
			js.pages = append(js.pages, make([]Journey, pageSize))
		}
	}
	j := js.Of(New(0, tag))
	*j = Journey{tag: tag}
	return j
}

// Of returns the journey that a packet stands for.
func (js *Journeys) Of(p Packet) *Journey { return &js.pages[p.Tag()/pageSize][p.Tag()%pageSize] }

// Fetch brings the journeys of some packets into the cache. The processor waits
// for them together here, where it would wait for each in turn in a longer loop.
func (js *Journeys) Fetch(packets []Packet) {
	sum := js.fetched
	for _, p := range packets {
		sum += js.Of(p).Hops
	}
	js.fetched = sum
}

// Free returns a journey to the pool.
func (js *Journeys) Free(j *Journey) { js.free = append(js.free, j.tag) }

// Copy returns a new journey with the past of another, at a router and with no medium.
func (js *Journeys) Copy(of *Journey, at int32) *Journey {
	j := js.New()
	tag := j.tag
	*j = *of
	j.tag, j.Hop, j.Retries, j.Stage = tag, uint32(at), 0, 0
	return j
}

// Holds reports whether a journey is of this pool.
func (js *Journeys) Holds(j *Journey) bool {
	return j != nil && j.tag < js.made && js.Of(j.Packet()) == j
}

// All yields the journeys that are in use. None may be made or freed meanwhile.
func (js *Journeys) All(yield func(*Journey) bool) {
	isFree := make([]bool, js.made)
	for _, tag := range js.free {
		isFree[tag] = true
	}
	for tag := range js.made {
		if !isFree[tag] && !yield(js.Of(New(0, tag))) {
			return
		}
	}
}

// Len returns how many journeys are in use.
func (js *Journeys) Len() int64 { return int64(js.made) - int64(len(js.free)) }

// Column holds a T for each journey. A new journey finds what the last in its
// place left there. The zero value is ready for use.
type Column[T any] struct{ pages [][]T }

// Of returns the journey's T.
func (c *Column[T]) Of(j *Journey) *T {
	for int(j.tag/pageSize) >= len(c.pages) {
		c.pages = append(c.pages, make([]T, pageSize))
	}
	return &c.pages[j.tag/pageSize][j.tag%pageSize]
}
