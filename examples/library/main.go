// Command library uses manet's engine from a module of its own. It lengthens a
// chain of nodes, and prints how long a packet takes to cross it.
package main

import (
	"context"
	"fmt"
	"log"
	"time"

	"manet/plane"
	"manet/sim"
)

func main() {
	for hops := range int32(3) {
		result, err := sim.Run(context.Background(), chain(hops+1))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d of %d packets made %v hops in %v\n", result.Total.Delivered, result.Total.Sent, result.Total.MeanHops, time.Duration(result.Total.Delay.Mean))
	}
}

// chain has nodes 200 m apart, and a flow from one end to the other. Its ticks are nanoseconds.
func chain(hops int32) sim.Scenario {
	paths := map[int32]*plane.Path{}
	for id := range hops + 1 {
		paths[id] = plane.NewPath(plane.Point{X: 200 * float64(id)}, 0)
	}
	return sim.Scenario{
		Range: 250, Duration: int64(10 * time.Second),
		Network: &sim.Network{
			Movement: plane.NewRecording(paths), Bitrate: 1e6, Routing: sim.Shortest,
			Flows: []sim.NetworkFlow{{From: 0, To: hops, Interval: int64(time.Second), Bytes: 500}},
		},
	}
}
