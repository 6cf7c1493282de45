package packet

// Step is something that happens in a run, as a trace shows it.
type Step uint8

// The steps. The first four are the kinds of event of the classic model.
const (
	TransmissionEnd Step = iota
	SenderInit
	PropagationEnd
	MuleMovement
	Create
	TransmissionStart
	// Lose is the end of a transmission that nobody heard. It may be retried.
	Lose
	// Carry is a router setting a packet aside until the next router is in range.
	Carry
	Deliver
	Drop
	// DropCopy is a node's letting go of a copy that it carried. Drop follows it if that was the last.
	DropCopy

	// Steps is how many there are.
	Steps = iota
)

// String returns the step's name in traces.
func (s Step) String() string {
	return [Steps]string{
		"transmission_end", "sender_init", "propagation_end", "mule_movement",
		"create", "transmission_start", "lose", "carry", "deliver", "drop", "drop_copy",
	}[s]
}

// Event is one line of a trace.
type Event struct {
	Tick int64
	Step Step
	// Cause is set for Drop and DropCopy.
	Cause Cause
	// Router is where it happens, and Peer the other end of the hop. Either may be Nobody.
	Router, Peer int32
	// Source is the router that created the packet, or Nobody for a control packet.
	Source int32
	// Control is the kind of a control packet, if its protocol named one.
	Control string
	// Acknowledgement says that the packet is a transport's, on its way back, and no message.
	Acknowledgement bool
	// Journey is the packet, or nil for a MuleMovement. It is valid only during the call.
	Journey *Journey
}

// Nobody stands for no router.
const Nobody int32 = -1
