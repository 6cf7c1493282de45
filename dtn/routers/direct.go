// Package routers has the store-and-carry routers that manet comes with. docs/store-and-carry.md is their manual.
package routers

import "manet/dtn"

// Direct has a source carry each message until it meets the destination.
func Direct(dtn.Network) dtn.Router { return dtn.Basic{} }
