package ns2

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"manet/internal/importer"
	"manet/sim"
	"manet/sim/load"
)

const movementFile, flowsFile = "movement.ns2", "flows.csv"

// toml is a scenario in the making. The script's own words come only in its first comment.
type toml struct{ lines bytes.Buffer }

func (t *toml) comment(text string) { fmt.Fprintf(&t.lines, "\n# %s\n", text) }

func (t *toml) text(key, text string) { fmt.Fprintf(&t.lines, "%s = %q\n", key, text) }

func (t *toml) number(key string, x float64) { fmt.Fprintf(&t.lines, "%s = %s\n", key, rounded(x)) }

// files returns those of the import, by their names.
func (s *script) files() (map[string][]byte, error) {
	if s.radio == nil {
		s.here = s.nodes[0].object.place
		s.abort(errors.New("the script has only wired nodes, and manet simulates wireless networks"))
		return nil, load.Faults{*s.fatal}
	}
	files := map[string][]byte{movementFile: s.movement()}
	var t toml
	command := strings.Join(append([]string{s.folder.script}, s.options.Arguments...), " ")
	fmt.Fprintf(&t.lines, "# Imported from the ns-2 script %s\n", printable(command))
	if s.drew {
		fmt.Fprintf(&t.lines, "# Its random draws were made with --seed %d.\n", s.options.Seed)
	}
	t.text("duration", decimal(float64(ticks(s.end))/sim.TicksPerSecond)+"s")
	t.comment(fmt.Sprintf("The places and moves of %d nodes, numbered in the order that they were made.", len(s.nodes)))
	t.text("movement", movementFile)
	flows := s.flows()
	if len(flows) > 0 {
		var csv bytes.Buffer
		if err := load.WriteFlows(&csv, flows); err != nil {
			return nil, err
		}
		files[flowsFile] = csv.Bytes()
		t.comment("A row for each time that a source starts.")
		t.text("flows", flowsFile)
	}
	s.describeRadio(&t, s.radio)
	files[importer.Scenario] = t.lines.Bytes()
	return files, nil
}

func (s *script) describeRadio(t *toml, r *radio) {
	received, sensed := s.ranges(r.link)
	t.comment("From node-config.")
	t.text("routing", s.routing(r, received))
	t.number("queue", r.queue)
	usual := s.stock["Agent/DSDV"]
	if r.routing == "DSDV" && (r.dsdvPeriod != usual.number("perup_") || r.dsdvSettling != usual.number("wst0_") ||
		r.dsdvMissed != usual.number("min_update_periods_")) {
		t.number("dsdv-period", r.dsdvPeriod)
		t.number("dsdv-missed-updates", r.dsdvMissed)
		t.number("dsdv-settling-time", r.dsdvSettling)
	}
	t.comment("From Mac/802_11, whose rates are 1 Mb/s unless a script sets them.")
	t.text("bitrate", rounded(r.dataRate/1e6)+"Mbps")
	if r.basicRate != r.dataRate {
		t.text("basic-rate", rounded(r.basicRate/1e6)+"Mbps")
	}
	t.number("rts-threshold", r.rtsThreshold)
	t.comment("Where the power falls to RXThresh_ and to CSThresh_, under " + r.link.propagation + ".")
	t.text("range", rounded(received)+"m")
	t.text("carrier-sense", rounded(sensed)+"m")
	if r.battery > 0 {
		t.comment("From the energy model, in joules and watts.")
		t.number("battery", r.battery)
		t.number("tx-watts", r.txWatts)
		t.number("rx-watts", r.rxWatts)
		t.number("idle-watts", r.idleWatts)
	}
}

// routing returns manet's name for the protocol.
func (s *script) routing(r *radio, reach float64) string {
	at := s.config["adhocRouting"].place
	switch r.routing {
	case "OLSR":
		s.noteAt(at, "OLSR is a patch to ns-2, and manet's own takes its place")
	case "DumbAgent": // which sends straight to the destination, as the shortest route does while that is in range
		for _, p := range s.periods {
			from, to := s.nodes[p.From], s.nodes[p.To]
			if from.moves.Len()+to.moves.Len() > 0 || from.start.Distance(to.start) > reach {
				s.loseAt(at, "DumbAgent between nodes that move or are out of range: shortest routes take its place")
			}
		}
		return "shortest"
	}
	return strings.ToLower(r.routing)
}
