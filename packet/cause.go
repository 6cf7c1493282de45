package packet

// Cause is why a packet was dropped, by its name in reports and traces. A protocol may have causes of its own.
type Cause string

// The causes of the classic run.
const (
	// Loss is a hop that was lost, with all its retries.
	Loss Cause = "loss"
	// QueueFull is an arrival at a router with no room.
	QueueFull Cause = "queue"
	// OutOfRange is a hop to a router too far away.
	OutOfRange Cause = "range"
	// Expired is a packet that outlived its time to live.
	Expired Cause = "ttl"
)

// The causes that a network adds.
const (
	// NoRoute is a packet for which routing found no way.
	NoRoute Cause = "no_route"
	// RetryLimit is a hop that the shared channel gave up on.
	RetryLimit Cause = "retry_limit"
	// Unresolved is a packet that waited for ARP, until a newer took its place or the neighbour was given up.
	Unresolved Cause = "arp"
	// Battery is a packet at a router that has no energy left.
	Battery Cause = "battery"
	// Unheard is a beacon that nobody received.
	Unheard Cause = "unheard"
	// Absent is a packet that a node held as it left the network, or that came to it while it was away.
	Absent Cause = "absent"
)
