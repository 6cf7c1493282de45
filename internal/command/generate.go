package command

import (
	"fmt"

	"manet/internal/setting"
	"manet/sim/load"
)

func runGenerate(config *setting.Config, streams Streams) error {
	flows, err := config.Traffic.Generate(config.Scenario.Shape, config.Scenario.Seed)
	if err != nil {
		return err
	}
	if config.SeedDrawn {
		// Not as a comment in the output, which other programs for the course may read.
		streams.Tell(fmt.Sprint("the seed is ", config.Scenario.Seed))
	}
	return load.WriteInput(streams.Out, flows)
}
