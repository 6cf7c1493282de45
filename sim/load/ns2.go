package load

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"manet/plane"
	"manet/units"
)

// ns2Reader reads the lines of an ns-2 movement file into the nodes that all such files share.
type ns2Reader struct {
	*movementReader
	file   *ns2File
	script scriptWatch
	// before is the node whose place the line before gave, if it did.
	before *ns2Node
	latest float64
}

// readNS2 reads the lines of an ns-2 movement file, starting with the given one.
func (m *movementReader) readNS2(line []byte) {
	if m.set.ns2.cast == nil {
		m.set.ns2 = ns2Nodes{cast: m.set.newCast(m.name), byVariable: map[string]*ns2Node{}}
	}
	r := ns2Reader{movementReader: m, file: &ns2File{name: m.name, saysMetres: m.saysMetres}, latest: math.Inf(-1)}
	m.set.ns2.files = append(m.set.ns2.files, r.file)
	words := make([][]byte, 0, maxWords+1)
	for ok := true; ok; line, ok = m.next() {
		if words = statement(line, words[:0]); len(words) > 0 {
			m.hasData()
			r.readStatement(line, words)
		} else if remark, ok := bytes.CutPrefix(line, []byte(ownRemark)); ok {
			r.readOwnRemark(string(remark))
		}
	}
	r.script.finish(m.lines)
	if len(m.faults) == 0 && !r.file.hasNodes {
		m.fileFault(errNoNodes)
	}
}

// timed cuts "$ns_ at T" off a statement. Any variable may stand for the simulator.
func timed(words [][]byte) (when []byte, rest [][]byte) {
	if len(words) > 3 && words[0][0] == '$' && string(words[1]) == "at" {
		return words[2], words[3:]
	}
	return nil, words
}

func (r *ns2Reader) readStatement(line []byte, words [][]byte) {
	when, words := timed(words)
	o, known, ok := r.readOrder(words[1:])
	if !known || !r.isNode(words[0]) {
		if !meansNothing(words) {
			r.unreadable(line, words)
		}
		return
	}
	if ok && when != nil {
		o.time, ok = r.time(when)
	}
	if !ok {
		return
	}
	node := r.node(words[0])
	if when == nil && o.verb <= setZ {
		r.place(node, o)
		r.before, node.name = node, cmp.Or(sumoID(line), node.name)
		return
	}
	// ns-2 carries an untimed move out at time 0.
	if r.admit(1, 0) {
		r.noteOrder(node, o.order)
		node.keep(o)
	}
}

func (r *ns2Reader) isNode(word []byte) bool {
	return r.set.ns2.byVariable[string(word)] != nil || isVariable(word)
}

// node returns the node that a variable names. $node_(7) and $node(7) are one.
func (r *ns2Reader) node(variable []byte) *ns2Node {
	nodes := &r.set.ns2
	r.file.hasNodes = true
	if node := nodes.byVariable[string(variable)]; node != nil {
		return node
	}
	family, number := nodeVariable(string(variable))
	key := fmt.Sprint(family, " ", number)
	if nodes.byVariable[key] == nil {
		unset := math.NaN()
		node := &ns2Node{
			variable: string(variable), number: number, file: r.file, line: r.number,
			start: plane.Position{Point: plane.Point{X: unset, Y: unset}, Z: unset},
		}
		nodes.byVariable[key] = node
		nodes.all = append(nodes.all, node)
		r.admit(0, 1)
	}
	nodes.byVariable[string(variable)] = nodes.byVariable[key]
	return nodes.byVariable[key]
}

// place sets a coordinate of where a node starts. A second file that does so is likely to mean another node.
func (r *ns2Reader) place(node *ns2Node, o orderRead) {
	old, value := o.verb.coordinate(&node.start), *o.verb.coordinate(&o.target)
	if node.placedBy != r.file && !math.IsNaN(*old) {
		if *old != value {
			r.stop(fmt.Errorf("%s starts somewhere else in %s: ns-2 files share their nodes, "+
				"so give each node its place in one file, or give this one another number", node, node.placedBy.name))
		}
		return
	}
	*old, node.placedBy = value, r.file
}

// noteOrder keeps what the checks of a whole file need to know.
func (r *ns2Reader) noteOrder(node *ns2Node, o order) {
	if o.speed > 0 {
		node.hasSpeed = true
	} else if o.verb >= setdest && node.stop.Line == 0 {
		node.stop = r.here(nil)
	}
	if o.verb >= setdest {
		node.movedBy = cmp.Or(node.movedBy, r.file)
		if node.movedBy != r.file && !r.file.sharesMoves {
			r.file.sharesMoves = true
			r.set.warn(r.name, "%s has moves in %s too, and makes both", node, node.movedBy.name)
		}
		r.file.unlikeSUMO = r.file.unlikeSUMO || o.time < r.latest || len(node.orders) == 0 && r.before != node
		r.latest = o.time
	}
	r.before = nil
}

// readOrder reads what follows a node's name. ok is false if it is known, but has a fault.
func (r *ns2Reader) readOrder(words [][]byte) (o orderRead, known, ok bool) {
	switch {
	case len(words) == 4 && is(words[0], "setdest"), len(words) == 5 && bytes.EqualFold(words[0], []byte("setdest3d")):
		last := len(words) - 1
		o.verb = setdest + verb(len(words)-4)
		if o.target, ok = r.position(words[1:last]...); ok {
			o.speed, ok = r.bounded("the speed", words[last], 0, plane.MaxSpeed)
		}
		return o, true, ok
	case len(words) == 3 && is(words[0], "set"):
		for v, name := range []string{setX: "X", setY: "Y", setZ: "Z"} {
			if is(words[1], name) {
				o.verb = verb(v)
				*o.verb.coordinate(&o.target), ok = r.coordinate(name+"_", words[2])
				return o, true, ok
			}
		}
	case len(words) <= 2:
		switch strings.ToLower(string(bytes.Join(words, []byte{' '}))) {
		case "off", "switch off", "shutdown":
			return orderRead{order: order{verb: switchOff}}, true, true
		case "on", "switch on", "startup":
			return orderRead{order: order{verb: switchOn}}, true, true
		}
	}
	return o, false, false
}

// meansNothing reports whether a statement only serves ns-2's statistics, or its animator.
func meansNothing(words [][]byte) bool {
	if len(words) <= 5 && (is(words[0], "$god") || len(words) > 1 && is(words[0], "set") && is(words[1], "god")) {
		return true
	}
	if len(words) < 2 || words[0][0] != '$' {
		return false
	}
	switch rest := words[2:]; string(words[1]) {
	case "initial_node_pos":
		return len(rest) <= 2
	case "random-motion":
		return len(rest) == 1 && string(rest[0]) == "0"
	case "label", "label-color", "label-at", "color", "shape", "add-mark", "delete-mark", "trace-annotate", "reset":
		// A variable may start a second statement.
		return !slices.ContainsFunc(rest, func(word []byte) bool { return word[0] == '$' })
	}
	return false
}

func (r *ns2Reader) unreadable(line []byte, words [][]byte) {
	r.script.see(line)
	switch {
	case len(words) == 6 && is(words[1], "setdest") && !bytes.ContainsRune(line, '['):
		r.stop(errors.New(`setdest has four numbers, which BonnMotion writes both for "x y z speed" and with another ` +
			`meaning: read its .movements file or, if they are "x y z speed", change setdest to setdest3d`))
	case bytes.HasPrefix(words[0], []byte("$g(")):
		r.stop(errors.New("this is SUMO's activity file: give it to --activity, and its mobility file to --movement"))
	case slices.Contains([]string{"for", "foreach", "while", "if", "proc"}, string(words[0])) ||
		bytes.Contains(line, []byte("[expr")):
		r.stop(fmt.Errorf("%s is Tcl that has to be run: give the whole ns-2 script to manet import FILE --out DIR",
			units.Quote(bytes.TrimSpace(line))))
	default:
		r.faultf(`%s is no movement: ns-2 has lines like $node_(0) set X_ 5 and $ns_ at 1 "$node_(0) setdest 10 20 3"`,
			units.Quote(line))
	}
}

// ownRemark starts a comment that says what ns-2 has no line for, such as a node's name.
const ownRemark = "# manet: "

// readOwnRemark reads `$node_(7) name "bus"` or `$node_(7) absent 0 12.5`.
func (r *ns2Reader) readOwnRemark(text string) {
	variable, rest, _ := strings.Cut(text, " ")
	if !isVariable([]byte(variable)) {
		return
	}
	var span plane.Span
	if quoted, ok := strings.CutPrefix(rest, "name "); ok {
		if name, err := strconv.Unquote(strings.TrimSpace(quoted)); err == nil {
			r.node([]byte(variable)).name = name
			return
		}
	} else if _, err := fmt.Sscanf(rest, "absent %g %g", &span.From, &span.To); err == nil && span.From < span.To {
		if node := r.node([]byte(variable)); r.admit(1, 0) {
			node.absent = append(node.absent, span)
		}
		return
	}
	r.faultf(`%s must end in name "NAME", or in absent FROM TO`, units.Quote(text))
}
