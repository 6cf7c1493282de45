package ns2

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"manet/chance"
	"manet/sim/load"
)

// maxRecords bounds the bytes that are kept for a script. A record takes its text and recordBytes.
const maxRecords, recordBytes = 256 << 20, 64

// script is all that a script has set up so far.
type script struct {
	options Options
	folder  *folder
	input   *bufio.Scanner
	// argumentsTaken is how many sandbox.tcl has asked for.
	argumentsTaken int
	// here is the place of the command in hand.
	here     place
	recorded int
	findings
	scheduler

	classes        map[string]variables // their defaults, as the script has left them
	stock          map[string]variables // and as ns-2 has them
	objects        []*object
	simulator, god *object
	config         variables // of node-config
	nodes          []*node
	radio          *radio // that of the first wireless node
	width, height  float64
	periods        []*period

	rand  chance.Draws
	drew  bool
	ticks int // of the clock
}

func newScript(f *folder, options Options) *script {
	s := &script{options: options, folder: f, here: f.start(), config: variables{}}
	s.classes, s.stock = readDefaults(), readDefaults()
	s.waiting, s.end = map[int]bool{}, math.Inf(1)
	s.rand = s.draws("rand", "")
	s.create("RNG") // _o0, which sandbox.tcl calls defaultRNG
	if options.Input != nil {
		s.input = bufio.NewScanner(options.Input)
	}
	return s
}

// answer carries out a request of sandbox.tcl.
func (s *script) answer(r request) (answer reply) {
	if r.place.file != "" {
		s.here = r.place
	} else if s.running {
		s.here = s.event.place
	}
	switch r.kind {
	case "path":
		answer = value(s.folder.start().file)
	case "argument":
		answer = s.nextArgument()
	case "call":
		answer = s.call(r.words)
	case "next":
		answer = s.nextEvent()
	case "error":
		answer = s.failed(strings.Join(r.words, " "))
	case "printed":
		s.abort(fmt.Errorf("%s, and it last printed: %s", s.stopped, printable(strings.Join(r.words, " / "))))
		if len(r.words) == 0 {
			s.fatal.Err = errors.New(s.stopped)
		}
	}
	if s.fatal != nil {
		return reply{}
	}
	return answer
}

func (s *script) nextArgument() reply {
	if s.argumentsTaken == len(s.options.Arguments) {
		return reply{verb: "none"}
	}
	s.argumentsTaken++
	return value(s.options.Arguments[s.argumentsTaken-1])
}

// abort ends the import with a fault at the command in hand.
func (s *script) abort(err error) {
	if s.fatal == nil {
		s.fatal = &load.Fault{File: s.folder.name(s.here.file), Line: s.here.line, Err: err}
	}
}

// explain aborts with what the script last printed, which is often its usage or a question.
func (s *script) explain(why string) reply {
	s.stopped = why
	return reply{verb: "explain"}
}

// record counts something that is kept, with its texts, against the limit.
func (s *script) record(texts ...string) {
	for _, text := range texts {
		s.recorded += len(text)
	}
	s.recorded += recordBytes
	if s.recorded > maxRecords {
		s.abort(fmt.Errorf("the script's objects, events and moves pass the limit of %d MiB", maxRecords>>20))
	}
}

// words are a command's arguments. One that is missing is empty.
type words []string

func (w words) at(i int) string {
	if i < len(w) {
		return w[i]
	}
	return ""
}

func (w words) from(i int) words { return w[min(i, len(w)):] }

// failure raises an error in the script.
func failure(format string, args ...any) reply { return reply{"error", fmt.Sprintf(format, args...)} }

// done is the reply of a command with no result.
func done() reply { return value("") }

// among reports whether a word is in a list with spaces between its words.
func among(word, list string) bool {
	return !strings.Contains(word, " ") && strings.Contains(" "+list+" ", " "+word+" ")
}

// call carries out a command that Tcl does not know.
func (s *script) call(w words) reply {
	name, args := w.at(0), w.from(1)
	if o := s.object(name); o != nil {
		return s.callObject(o, args.at(0), args.from(1))
	}
	switch name {
	case "new":
		return s.callNew(args)
	case "create-god":
		return value(s.theGod().name)
	case "exit":
		if !s.ran {
			return s.explain("the script exits before $ns run")
		}
		return reply{}
	case "source", "open", "file", "exec", "socket", "read-line", "pwd", "cd", "glob":
		return s.callSystem(name, args)
	case "rand", "srand", "ns-random", "uniform", "exponential", "integer":
		return s.callRandom(name, args)
	case "clock", "pid": // they seed generators, so the real ones would make each import different
		s.ticks++
		return value(strconv.Itoa(s.ticks))
	case "Class":
		s.lose("the class %s, which the script defines", args.at(0))
		s.classes[args.at(0)] = variables{}
		s.record(args.at(0))
		return done()
	}
	if among(name, "delete fconfigure after update add-packet-header add-all-packet-headers remove-packet-header "+
		"remove-all-packet-headers") {
		return done()
	}
	if s.isClass(name, args.at(0)) {
		return s.callClass(name, args.at(0), args.from(1))
	}
	return failure("invalid command name %q", name)
}

func (s *script) theGod() *object {
	if s.god == nil {
		s.god = s.create("God")
	}
	return s.god
}
