package load

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"manet/sim"
)

// tclObject is an agent or a traffic generator of an ns-2 traffic file.
type tclObject struct {
	name      string
	line      int
	generates bool
	node      *int32     // that an agent is attached to
	agent     *tclObject // that a generator is attached to
	peer      *tclObject // that an agent is connected to
	started   bool
	flow      sim.NetworkFlow
	rate      float64
}

type cbrReader struct {
	*lines
	objects    map[string]*tclObject
	generators []*tclObject
	time, rate Quantity
}

// readCBR reads what ns-2's cbrgen.tcl writes, and passes each flow to add.
func readCBR(l *lines, add func(sim.NetworkFlow) error) {
	r := cbrReader{lines: l, objects: map[string]*tclObject{}, time: Time(), rate: Bitrate()}
	for line, ok := r.next(); ok; line, ok = r.next() {
		var words []string
		for _, word := range statement(bytes.ToLower(line), nil) {
			words = append(words, strings.TrimSuffix(strings.Trim(string(word), "[]"), "_"))
		}
		if len(words) == 0 {
			continue
		}
		if r.hasData(); len(r.objects) > 3*sim.MaxFlows {
			r.stop(fmt.Errorf("there are more than the limit of %d flows", sim.MaxFlows))
		} else if err := r.read(words); errors.Is(err, errTCP) {
			r.stop(err)
		} else if err != nil {
			r.faultf("%s %w", quote(bytes.TrimSpace(line)), err)
		}
	}
	if len(r.faults) > 0 {
		return
	} else if len(r.generators) == 0 {
		r.fileFault(errors.New("there is no CBR traffic: is this a traffic file?"))
	}
	for _, g := range r.generators {
		f, err := g.complete()
		if err == nil {
			err = add(f)
		}
		if err != nil && !r.faults.full() {
			r.faults = append(r.faults, Fault{r.name, g.line, err})
		}
	}
}

var (
	errTCP        = errors.New("TCP traffic is not modelled: make the file with cbrgen.tcl -type cbr")
	errNotTraffic = errors.New("is not a line that cbrgen.tcl writes for CBR traffic")
)

func (r *cbrReader) read(w []string) error {
	if len(w) > 4 && w[3] == "create-connection" && strings.Contains(w[4], "tcp") {
		return errTCP
	}
	if len(w) == 4 && w[0] == "set" && w[2] == "new" {
		return r.create(w[1], w[3])
	}
	if w[0] == "$ns" {
		return r.readSimulator(w[1:])
	}
	switch o := r.objects[w[0]]; {
	case o != nil && len(w) == 4 && w[1] == "set":
		return r.set(o, w[2], w[3])
	case o != nil && len(w) == 3 && w[1] == "attach-agent" && r.objects[w[2]] != nil:
		o.agent = r.objects[w[2]]
		return nil
	}
	return errNotTraffic
}

func (r *cbrReader) create(name, class string) error {
	o := &tclObject{name: name, line: r.number}
	switch class {
	case "application/traffic/cbr", "agent/cbr":
		// These are ns-2's defaults.
		o.generates, o.flow.Bytes, o.rate = true, 210, 448e3
		r.generators = append(r.generators, o)
	case "agent/udp", "agent/null", "agent/lossmonitor":
	default:
		if strings.Contains(class, "tcp") {
			return errTCP
		}
		return errNotTraffic
	}
	r.objects["$"+name] = o
	return nil
}

func (r *cbrReader) readSimulator(w []string) (err error) {
	if len(w) < 3 || r.objects[w[2]] == nil {
		return errNotTraffic
	}
	o := r.objects[w[2]]
	node, isNode := nodeNumber([]byte(w[1]))
	switch verb := strings.Join(append(w[:1:1], w[3:]...), " "); {
	case verb == "attach-agent" && isNode:
		o.node = &node
	case verb == "connect" && r.objects[w[1]] != nil:
		r.objects[w[1]].peer = o
	case verb == "at start" && o.generates && !o.started:
		o.flow.Start, err = r.time.Ticks(w[1], 0)
		o.started = true
	case verb == "at stop" && o.generates && o.flow.Stop == 0:
		o.flow.Stop, err = r.time.Ticks(w[1], 1)
	default:
		return errNotTraffic
	}
	return wrongValue("time", err)
}

func wrongValue(name string, err error) error {
	if err != nil {
		return fmt.Errorf("is wrong: its %s %w", name, err)
	}
	return nil
}

func (r *cbrReader) set(o *tclObject, name, value string) (err error) {
	switch name {
	case "packetsize":
		o.flow.Bytes, err = Whole(value)
	case "interval":
		o.flow.Interval, err = r.time.Ticks(value, 1)
	case "rate":
		o.flow.Interval = 0
		o.rate, err = r.rate.Parse(value)
	case "maxpkts":
		if o.flow.Count, err = Whole(value); err == nil && o.flow.Count < 1 {
			err = errors.New("must be 1 or more")
		}
	case "random":
		if o.flow.Pattern = sim.CBR; value == "1" || value == "true" {
			o.flow.Pattern = sim.Jittered
		} else if value != "0" && value != "false" {
			err = errors.New("must be 0 or 1")
		}
	case "fid", "class", "type": // labels for ns-2's traces
	default:
		return errNotTraffic
	}
	return wrongValue(name+"_", err)
}

// complete returns a generator's flow, once the whole file has been read.
func (g *tclObject) complete() (sim.NetworkFlow, error) {
	f, agent := g.flow, cmp.Or(g.agent, g)
	switch {
	case agent.node == nil || agent.peer == nil || agent.peer.node == nil:
		return f, fmt.Errorf("%s is not attached to one node and connected to another", quote(g.name))
	case !g.started:
		return f, fmt.Errorf("%s is never started", quote(g.name))
	case f.Interval == 0:
		f.Interval = int64(min(math.Round(8*float64(f.Bytes)/g.rate*sim.TicksPerSecond), sim.MaxNetworkTicks))
	}
	f.From, f.To = *agent.node, *agent.peer.node
	return f, nil
}
