package load

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"manet/sim"
	"manet/units"
)

type cbrReader struct {
	*lines
	objects    map[string]*tclObject
	generators []*tclObject
	time       units.Quantity
	// family is that of the variables of nodes, such as node in $node_(7).
	family *string
}

// readCBR reads what ns-2's cbrgen.tcl writes, and passes each flow to add.
func readCBR(l *lines, add func(sim.NetworkFlow) error) {
	r := cbrReader{lines: l, objects: map[string]*tclObject{}, time: units.Time()}
	var script scriptWatch
	for line, ok := r.next(); ok; line, ok = r.next() {
		var words []string
		for _, word := range statement(line, nil) {
			if word := strings.Trim(string(word), "[]"); word != "" {
				words = append(words, word)
			}
		}
		if len(words) == 0 {
			continue
		}
		r.hasData()
		if len(r.objects) > 3*sim.MaxFlows {
			r.stop(fmt.Errorf("there are more than the limit of %d flows", sim.MaxFlows))
		} else if err := r.read(words); err != nil {
			script.see(line)
			r.faultf("%s %w", units.Quote(bytes.TrimSpace(line)), err)
		}
	}
	if script.finish(l); len(r.faults) > 0 {
		return
	} else if len(r.generators) == 0 {
		r.fileFault(errors.New("there is no CBR or FTP traffic: is this a traffic file?"))
	}
	for _, g := range r.generators {
		if !r.readWhole() {
			return
		}
		if err := g.addFlows(add); err != nil {
			r.faults = append(r.faults, Fault{r.name, g.line, err})
		}
	}
}

var errNotTraffic = errors.New("is not a line that cbrgen.tcl writes for CBR or TCP traffic")

// read carries out a statement. Names and values keep their case, which counts in ns-2.
func (r *cbrReader) read(w []string) error {
	if len(w) >= 4 && keyword(w[0]) == "set" {
		o, err := r.build(w[2:])
		if err != nil {
			return err
		}
		o.name = w[1]
		r.objects["$"+o.name] = o
		if o.generates() {
			r.generators = append(r.generators, o)
		}
		return nil
	}
	switch o := r.objects[w[0]]; {
	case o == nil && w[0][0] == '$':
		return r.readSimulator(w[1:])
	case o != nil && len(w) == 4 && keyword(w[1]) == "set":
		return o.set(w[2], w[3], r.time)
	case o != nil && len(w) == 3 && keyword(w[1]) == "attach-agent" && r.objects[w[2]] != nil:
		o.agent = r.objects[w[2]]
		return nil
	}
	return errNotTraffic
}

func keyword(word string) string { return strings.TrimSuffix(strings.ToLower(word), "_") }

// build carries out a command that makes an object.
func (r *cbrReader) build(w []string) (o *tclObject, err error) {
	switch verb := keyword(w[1]); {
	case len(w) == 2 && keyword(w[0]) == "new":
		return newTclObject(w[1], r.number)
	case len(w) == 7 && verb == "create-connection":
		if o, err = r.newAgent(w[2], w[3]); err == nil {
			o.peer, err = r.newAgent(w[4], w[5])
		}
		return o, err
	case len(w) == 3 && r.objects[w[0]] != nil && (verb == "attach-source" || verb == "attach-app"):
		parent := map[string]string{"attach-source": "Source/", "attach-app": "Application/"}[verb]
		if o, err = newTclObject(parent+w[2], r.number); err == nil {
			o.agent = r.objects[w[0]]
		}
		return o, err
	}
	return nil, errNotTraffic
}

func (r *cbrReader) newAgent(class, node string) (*tclObject, error) {
	o, err := newTclObject("Agent/"+class, r.number)
	if err == nil {
		o.node, err = r.node(node)
	}
	return o, err
}

// node returns the number that a node's variable ends in.
func (r *cbrReader) node(variable string) (*int32, error) {
	family, number := nodeVariable(variable)
	r.family = cmp.Or(r.family, &family)
	if number == noNumber || !isVariable([]byte(variable)) || !strings.EqualFold(family, *r.family) {
		return nil, fmt.Errorf("does not say which node %s is: name all alike, with their numbers, as in $node_(7)",
			units.Quote(variable))
	}
	return &number, nil
}

// readSimulator reads what follows the simulator's variable, whatever that is called.
func (r *cbrReader) readSimulator(w []string) (err error) {
	if len(w) < 3 || r.objects[w[2]] == nil {
		return errNotTraffic
	}
	o := r.objects[w[2]]
	verb := keyword(strings.Join(append(w[:1:1], w[3:]...), " "))
	count, produces := strings.CutPrefix(verb, "at produce ")
	switch {
	case verb == "attach-agent":
		o.node, err = r.node(w[1])
		return err
	case verb == "connect" && r.objects[w[1]] != nil:
		r.objects[w[1]].peer = o
		return nil
	case produces && o.isFTP():
		if o.flow.Count, err = ns2Count(count); err != nil {
			return wrongValue("count", err)
		}
	case verb != "at start" && verb != "at stop" || !o.generates():
		return errNotTraffic
	}
	tick, err := r.eventTime(w[1])
	o.switches = append(o.switches, switching{tick, verb != "at stop"})
	return wrongValue("time", err)
}

func (r *cbrReader) eventTime(text string) (int64, error) {
	ticks, err := r.time.Ticks(text, 0)
	if err != nil {
		return 0, err
	}
	number, _ := units.Split(text)
	if bare, _ := r.time.Ticks(number, 0); bare != ticks {
		return 0, fmt.Errorf("is %s, whose unit ns-2 ignores: write it in seconds", units.Quote(text))
	}
	return ticks, nil
}

func wrongValue(name string, err error) error {
	if err != nil {
		return fmt.Errorf("is wrong: its %s %w", name, err)
	}
	return nil
}
