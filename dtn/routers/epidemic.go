package routers

import "manet/dtn"

// Epidemic gives every message to every neighbour that lacks it (Vahdat and Becker, 2000).
func Epidemic(dtn.Network) dtn.Router { return epidemic{} }

type epidemic struct{ dtn.Basic }

func (epidemic) Forwards(dtn.Copy, int32) bool { return true }
