package packet

// Sight is what a [Sighting] is of.
type Sight uint8

// The sights.
const (
	// DataHop and ControlHop are transmissions that get through.
	DataHop Sight = iota
	ControlHop
	Broadcast
	Dropped

	// Sights is how many there are.
	Sights = iota
)

// Sighting is a packet seen on its way. It says less than the events of a trace,
// and costs a run far less.
type Sighting struct {
	Sight Sight
	// Counted marks the drop by which a message is counted as dropped.
	Counted bool
	// Flow is the index of its flow, or Control. Number tells it from the others of that.
	Flow   int32
	Number uint32
	// It leaves From at the tick Start, and is at To at End. A broadcast and a drop stay at From.
	From, To   int32
	Start, End int64
	// Born is the tick at which it was made. A classic run with perfect links leaves it out.
	Born int64
	// Cause is that of a drop.
	Cause Cause
}

// Sighted returns a sighting of the journey on a hop or, to Nobody or to itself, in a broadcast.
func (j *Journey) Sighted(from, to int32, start, end int64) Sighting {
	sight := DataHop
	if to == Nobody || to == from {
		sight, to = Broadcast, from
	} else if j.IsControl() {
		sight = ControlHop
	}
	return Sighting{
		Sight: sight, Flow: j.Flow, Number: j.Serial, From: from, To: to, Start: start, End: end, Born: j.Born,
	}
}
