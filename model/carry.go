package model

import "manet/dtn"

// Carrier is a routing that stores, carries and forwards: it decides which copies of messages a node gives to
// those that it meets. It is chosen with --routing.
type Carrier = Descriptor[func(dtn.Network, Values) dtn.Router]
