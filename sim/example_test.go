package sim_test

import (
	"context"
	"fmt"
	"log"

	"manet/field"
	"manet/sim"
)

// One packet goes from sender 1 through mule 2 to receiver 6. Each transmission
// takes 2 ticks, and the distances 5 and 6 take ceil(log2) = 3 ticks each.
func ExampleRun() {
	shape := field.Shape{Senders: 1, Receivers: 1, Mules: 4, Dimension: 8}
	builder := field.NewLayoutBuilder(shape)
	for i, at := range [][2]int64{{0, 0}, {3, 4}, {1, 0}, {1, 1}, {8, 7}, {9, 4}} {
		if err := builder.Put(int64(i+1), at[0], at[1]); err != nil {
			log.Fatal(err)
		}
	}
	layout, err := builder.Layout()
	if err != nil {
		log.Fatal(err)
	}
	result, err := sim.Run(context.Background(), sim.Scenario{
		Shape:  shape,
		Layout: layout, // leave it out to have the places drawn from Seed
		Flows:  []sim.Flow{{Route: []int32{1, 2, 6}, Packets: 1, Size: 2}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("delay:", result.Total.Delay.Mean)
	fmt.Println("mule 2 ends at", result.Mules[0].Place)
	// Output:
	// delay: 10
	// mule 2 ends at {3 3}
}
