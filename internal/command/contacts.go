package command

import (
	"fmt"
	"io"

	"manet/contact"
	"manet/internal/setting"
	"manet/plane"
	"manet/sim"
	"manet/sim/load"
)

// readContacts gives the scenario its trace, and returns the movement that stands in for that.
func readContacts(config *setting.Config, in *Inputs) (plane.Movement, error) {
	sc, path := &config.Scenario, config.Files.Contacts
	trace, err := parse(in, source{"contacts", path}, nil, func(r io.Reader, name string) (*contact.Trace, error) {
		trace, warnings, err := load.Contacts(r, name)
		in.warn(warnings)
		return trace, err
	})
	if err != nil {
		return nil, err
	}
	if nodes := config.AllNodes(); nodes > 0 {
		if ids := trace.IDs(); int(ids[len(ids)-1]) >= nodes {
			return nil, load.Fault{File: path, Err: fmt.Errorf("it has the node %d, and the %d nodes that were asked for "+
				"are numbered from 0", ids[len(ids)-1], nodes)}
		}
		if trace, err = trace.WithNodes(plane.Static{Nodes: nodes}.IDs()); err != nil {
			return nil, err
		}
	}
	if sc.Duration == 0 {
		sc.Duration = min(max(trace.End(), 1), sim.MaxNetworkTicks)
	}
	sc.Network.UseContacts(trace)
	return sc.Network.Movement, nil
}

func saveContacts(config *setting.Config, streams Streams) error {
	sc, files := &config.Scenario, &config.Files
	if files.SaveContacts == "" {
		return nil
	}
	write := func(w io.Writer) error {
		return load.WriteContacts(w, sc.ContactSource(sc.Duration), sc.Network.Movement.IDs())
	}
	inUse := filesInUse(config, streams, files.SaveMovement)
	return save("--save-contacts", files.SaveContacts, inUse, compressedFor(files.SaveContacts, write))
}
