package ns2

import (
	"container/heap"
	"errors"
	"strconv"
	"strings"
)

// event is a command that the script has scheduled.
type event struct {
	time    float64
	id      int
	command string
	place   place
	// wanderer, in place of a command, is a node whose random motion takes its next turn.
	wanderer *node
}

// events is a heap, by time and then by the order in which they were scheduled.
type events []event

func (e events) Len() int      { return len(e) }
func (e events) Swap(i, j int) { e[i], e[j] = e[j], e[i] }
func (e *events) Push(x any)   { *e = append(*e, x.(event)) }

func (e events) Less(i, j int) bool {
	return e[i].time < e[j].time || e[i].time == e[j].time && e[i].id < e[j].id
}

func (e *events) Pop() any {
	last := (*e)[len(*e)-1]
	*e = (*e)[:len(*e)-1]
	return last
}

// scheduler is the state of the script's run.
type scheduler struct {
	events    events
	scheduled int
	// waiting has the IDs of the script's events that are neither past nor cancelled.
	waiting map[int]bool
	event   event // the one in hand
	// now is the time in seconds. The end is infinite until the script has finished.
	now, end           float64
	ran, running, over bool
	// guessed says that the event in hand was given a made-up result, and flushed that it has closed the traces.
	guessed, flushed bool
}

var errSecondRun = errors.New("the script makes a second run, and a scenario holds one")

// tracing is the methods of the simulator that change no result.
const tracing = "trace-all namtrace-all namtrace-all-wireless use-newtrace use-taggedtrace use-scheduler " +
	"nam-end-wireless initial_node_pos trace-annotate set-animation-rate eventtrace-all puts-nam-config " +
	"puts-nam-traceall puts-ns-traceall add-agent-trace monitor-agent-trace energy-color-change terminate-nam " +
	"duplex-link-op simplex-link-op get-ns-traceall get-nam-traceall set-address-format rtproto"

func (s *script) callSimulator(method string, args words) (answer reply, known bool) {
	switch method {
	case "at":
		return s.schedule(s.number(args.at(0)), args.from(1)), true
	case "after":
		return s.schedule(s.now+s.number(args.at(0)), args.from(1)), true
	case "at-now":
		return s.schedule(s.now, args), true
	case "cancel":
		delete(s.waiting, int(whole(args.at(0))))
	case "now":
		return value(decimal(s.now)), true
	case "run":
		if s.ran {
			s.abort(errSecondRun)
		}
		s.ran, s.running = true, true
		return reply{verb: "run"}, true
	case "halt":
		s.over = s.ran
	case "flush-trace":
		s.flushed = true
	case "node-config":
		s.configure(args)
	case "node":
		return value(s.addNode().object.name), true
	case "get-number-of-nodes":
		return value(strconv.Itoa(len(s.nodes))), true
	case "get-node-by-id":
		if id := int(whole(args.at(0))); id >= 0 && id < len(s.nodes) {
			return value(s.nodes[id].object.name), true
		}
		return failure("there is no node %s", args.at(0)), true
	case "duplex-link", "simplex-link", "make-lan", "newLan":
		s.lose("wired links")
	default:
		if !among(method, tracing) {
			return s.callConnection(method, args)
		}
	}
	return done(), true
}

func (s *script) schedule(time float64, command words) reply {
	if len(command) != 1 {
		return failure("at takes a time and one command, in quotes")
	} else if time < s.now {
		return failure("can't schedule command in past")
	}
	s.push(event{time: time, command: command[0], place: s.here})
	s.waiting[s.scheduled] = true
	return value(strconv.Itoa(s.scheduled))
}

func (s *script) push(e event) {
	s.scheduled++
	e.id = s.scheduled
	heap.Push(&s.events, e)
	s.record(e.command, e.place.file)
}

// nextEvent moves the time on to the next event, or else ends the run.
func (s *script) nextEvent() reply {
	for !s.over && s.fatal == nil && len(s.waiting) > 0 {
		e := heap.Pop(&s.events).(event)
		s.recorded -= recordBytes + len(e.command) + len(e.place.file)
		if !s.waiting[e.id] && e.wanderer == nil {
			continue
		}
		delete(s.waiting, e.id)
		s.event, s.now, s.here = e, e.time, e.place
		s.guessed, s.flushed = false, false
		if e.wanderer == nil {
			return reply{"event", e.command}
		}
		s.wander(e.wanderer)
	}
	if !s.over {
		s.noteEnd("the script never halts, so the run ends with this, its last event")
	}
	s.running, s.over = false, true
	return reply{verb: "none"}
}

// noteEnd is note for the event that ends the run, which would otherwise come too late to count.
func (s *script) noteEnd(text string) {
	s.notes = append(s.notes, finding{place: s.here, text: printable(text)})
}

// failed takes an error that the script did not catch.
func (s *script) failed(message string) reply {
	message, _, _ = strings.Cut(message, "\n")
	switch {
	case s.over:
	case !s.running:
		s.abort(errors.New(printable(message)))
	case s.flushed: // it was on its way out
		s.over = true
	case s.guessed:
		s.note("what the script makes of results was passed over, at the error: %s", message)
	default:
		s.find(&s.lost, s.here, "an event fails, so the rest of it is left out: "+message)
	}
	return done()
}

// guess returns a stand-in for a result of the run.
func (s *script) guess(text string) reply {
	s.guessed = s.running
	s.note("the script reads results of its run, and got made-up ones: whatever it decides by them is not imported")
	return value(text)
}

// act is called for each change to movement or traffic.
func (s *script) act() {
	s.record()
	if s.guessed {
		s.lose("movement or traffic that depends on the results so far")
	}
}
