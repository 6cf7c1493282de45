// Package traffic decides when the flows of a network make their messages.
package traffic

import (
	"manet/figure"
	"manet/router"
)

// Never is the wait of a source that has no more to do by the clock.
const Never int64 = -1

// Flow is what a source can ask of its flow. Times are in nanoseconds.
type Flow interface {
	router.World
	// Interval is the mean time between messages that the user asked for, and Bytes their size.
	Interval() int64
	Bytes() int64
	// Settings has those of its pattern that are the flow's own, as text by their names.
	Settings() map[string]string
	// Uniform returns the flow's own n-th random draw, from between 0 and 1.
	Uniform(n int64) float64
	// Send makes a message now. It does nothing once the flow has reached its stop or its count.
	Send(bytes int64)
}

// Pattern makes the source of a flow, as a run is set up.
type Pattern func(Flow) Source

// Source makes the messages of one flow.
type Source interface {
	// Wake is called at the flow's start. It returns the wait, of at least a tick, until it is called again, or Never.
	Wake() (wait int64)
}

// Listener is a source that is told of each of its messages that arrives, one tick afterwards.
type Listener interface {
	Arrived(Arrival)
}

// Arrival is a message that has been delivered.
type Arrival struct {
	// Number counts the messages of the flow, from 0.
	Number int64
	Delay  int64
	Hops   int
}

// Transport is a source that sends a message again until it learns of its arrival, as TCP does.
// It is told of each packet one tick after that arrives.
type Transport interface {
	Source
	// Received is told of every copy of a message that reaches the destination, and Acknowledged
	// of every acknowledgement that reaches the source.
	Received(number int64)
	Acknowledged(number int64)
	Statistics() Statistics
}

// Connection is what a [Transport] can ask of its flow beside the rest. Every flow of a run is one.
type Connection interface {
	Flow
	// Open makes the next message, and keeps it at the source. It reports false once the flow has reached its stop
	// or its count, or while an end is absent; the source is then woken when both are back.
	Open(bytes int64) bool
	// Transmit sends a copy of an open message, with a header of so many bytes.
	Transmit(number, header int64)
	// Close lets go of the open messages below a number.
	Close(below int64)
	// Acknowledge sends a packet with a number from the destination to the source. It is no message, and in no figure.
	Acknowledge(number, bytes int64)
}

// Statistics is what a [Transport] has done so far.
type Statistics struct {
	// InOrder is the bytes of the messages that have arrived with all before them.
	InOrder         int64
	Retransmissions int64
	// RoundTrips is the sum of so many Samples of the round-trip time.
	RoundTrips, Samples int64
}

// The metrics of a network with transports. Its descriptor lists them, and the run works them out.
var (
	Goodput = figure.Metric{
		Name: "goodput", Unit: "bit/s", Headline: true, Help: "the data that arrived in order, over each flow's time",
	}
	Retransmissions = figure.Metric{Name: "retransmissions", Unit: figure.Packets, Help: "segments that were sent again"}
	RoundTripTime   = figure.Metric{
		Name: "round_trip_time", Unit: figure.Seconds, Help: "the mean of the senders' measurements",
	}
	Fairness = figure.Metric{Name: "fairness", Unit: "of an even share", Help: "Jain's index of the flows' goodputs"}
)
