// Package tables bounds the memory of protocols in which each node has an entry for every other.
package tables

import (
	"fmt"
	"math"

	"manet/router"
)

// Check refuses a network whose nodes in play would have more entries than so many that are always there.
// It also refuses one whose nodes cannot be numbered in 16 bits. The error goes after the protocol's name.
func Check(network router.Network, limit int) error {
	all, inPlay := network.Routers(), network.MostInPlay()
	allowed := min(limit*limit/max(inPlay, 1), math.MaxUint16)
	switch {
	case all <= allowed:
		return nil
	case inPlay >= limit:
		return fmt.Errorf("takes at most %d nodes, not %d: each keeps a table of all the others", limit, all)
	}
	return fmt.Errorf("takes at most %d nodes, not %d, if %d are there at once: each keeps a table of all the others",
		allowed, all, inPlay)
}
