package load

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"manet/sim"
	"manet/units"
)

// tclClass is the class of an object of an ns-2 traffic file.
type tclClass uint8

const (
	agentClass        tclClass = iota // Agent/UDP, or one that only receives
	cbrClass                          // Application/Traffic/CBR, which sends through an agent
	cbrAgentClass                     // Agent/CBR, the older generator, which is its own agent
	tcpClass                          // Agent/TCP and its kinds
	sinkClass                         // Agent/TCPSink
	delayingSinkClass                 // Agent/TCPSink/DelAck
	ftpClass                          // Application/FTP, which sends through a TCP agent
	ftpSourceClass                    // Source/FTP, the older one, which has a maxpkts_
)

// ns-2's defaults.
const (
	defaultAgentBytes = 1000 // of UDP and of TCP
	defaultCBRBytes   = 210
	defaultWindow     = "20" // segments
	defaultAckDelay   = "100ms"
	defaultCBRRate    = 448e3 // bits a second
)

// tclObject is an agent or a traffic generator of an ns-2 traffic file.
type tclObject struct {
	name     string
	line     int
	class    tclClass
	node     *int32     // that an agent is attached to
	agent    *tclObject // that a generator is attached to
	peer     *tclObject // that an agent is connected to
	switches []switching
	// flow has a generator's settings. An agent's has its largest packet, and the settings of TCP.
	flow sim.NetworkFlow
	// ticksPerByte is a generator's rate.
	ticksPerByte float64
}

// switching is a generator's start or stop.
type switching struct {
	tick   int64
	starts bool
}

func newTclObject(className string, line int) (*tclObject, error) {
	o := &tclObject{line: line}
	o.flow.Bytes = defaultAgentBytes
	switch name := strings.ToLower(className); name {
	case "agent/udp", "agent/null", "agent/lossmonitor":
	case "application/traffic/cbr":
		o.class = cbrClass
	case "agent/cbr":
		o.class = cbrAgentClass
	case "agent/tcp", "agent/tcp/reno", "agent/tcp/newreno":
		o.class = tcpClass
		_, kind, _ := strings.Cut(name, "tcp/")
		o.flow.Settings = map[string]string{"tcp": cmp.Or(kind, "tahoe"), "tcp-window": defaultWindow}
	case "agent/tcpsink":
		o.class = sinkClass
		o.flow.Settings = map[string]string{"tcp-delayed-ack": "off"}
	case "agent/tcpsink/delack":
		o.class = delayingSinkClass
		o.flow.Settings = map[string]string{"tcp-delayed-ack": defaultAckDelay}
	case "application/ftp":
		o.class = ftpClass
	case "source/ftp":
		o.class = ftpSourceClass
	default:
		if strings.Contains(name, "tcp") {
			return nil, errors.New("is a kind of TCP that is not modelled: there are TCP, TCP/Reno and TCP/Newreno, " +
				"with TCPSink or TCPSink/DelAck")
		}
		return nil, errNotTraffic
	}
	if o.isCBR() {
		o.flow.Bytes = defaultCBRBytes
		o.setRate(defaultCBRRate)
	}
	return o, nil
}

func (o *tclObject) isCBR() bool     { return o.class == cbrClass || o.class == cbrAgentClass }
func (o *tclObject) isFTP() bool     { return o.class == ftpClass || o.class == ftpSourceClass }
func (o *tclObject) isTCPSink() bool { return o.class == sinkClass || o.class == delayingSinkClass }
func (o *tclObject) generates() bool { return o.isCBR() || o.isFTP() }

func (o *tclObject) setRate(bitsPerSecond float64) {
	o.ticksPerByte = 8 * sim.TicksPerSecond / bitsPerSecond
}

// set gives a variable its value, as ns-2 does.
func (o *tclObject) set(name, value string, time units.Quantity) error {
	if name == "packet_size_" && o.class == cbrClass { // which, unlike an agent, has both spellings
		name = "packetSize_"
	}
	variables := []string{"packetSize_", "interval_", "rate_", "maxpkts_", "random_", "window_"}
	i := slices.IndexFunc(variables, func(v string) bool { return fold(v) == fold(name) })
	if i >= 0 && name != variables[i] {
		return fmt.Errorf("has no effect in ns-2, which spells it %s", variables[i])
	}
	if slices.Contains([]string{"fid", "class", "type"}, fold(name)) { // labels for ns-2's traces
		return nil
	}
	if o.class >= tcpClass {
		return o.setForTCP(name, value, time)
	}
	var err error
	switch name {
	case "packetSize_":
		err = o.setSize(value)
	case "interval_":
		// ns-2 keeps only the rate, at the size then in force, so a later size changes the interval.
		var ticks int64
		ticks, err = time.Ticks(value, 1)
		o.ticksPerByte = float64(ticks) / float64(o.flow.Bytes)
	case "rate_":
		if o.class == cbrAgentClass {
			return errors.New("has no effect in ns-2 on an Agent/CBR: set interval_")
		}
		var rate float64
		rate, err = ns2Rate(value)
		o.setRate(rate)
	case "maxpkts_":
		o.flow.Count, err = ns2Count(value)
	case "random_":
		o.flow.Pattern, err = ns2Pattern(value)
	default:
		return errNotTraffic
	}
	return wrongValue(name, err)
}

func (o *tclObject) setSize(value string) error {
	size, err := ns2Count(value)
	if err != nil {
		return err
	}
	if o.class == cbrAgentClass { // which keeps its interval, not its rate
		o.ticksPerByte *= float64(o.flow.Bytes) / float64(size)
	}
	o.flow.Bytes = size
	return nil
}

// ns2Count reads a whole number of 1 or more, in a form that ns-2 reads as it looks.
func ns2Count(text string) (int64, error) {
	n, err := units.Whole(text)
	switch {
	case err != nil:
		return 0, err
	case n < 1:
		return 0, errors.New("must be 1 or more")
	case text[0] == '0' || strings.ContainsAny(text, "eE"):
		return 0, fmt.Errorf("is %s, which ns-2 would cut at an exponent, or read as octal: write %d", units.Quote(text), n)
	}
	return n, nil
}

// ns2Rate reads bits a second as ns-2 does: a prefix has either case, and only a B right after one is bytes.
func ns2Rate(text string) (float64, error) {
	number, unit := units.Split(text)
	rate, ok := units.Decimal(number)
	if unit != "" {
		if factor := map[string]float64{"k": 1e3, "m": 1e6, "g": 1e9}[strings.ToLower(unit[:1])]; factor != 0 {
			rate *= factor
			unit = unit[1:]
			if strings.HasPrefix(unit, "B") {
				rate *= 8
			}
		}
	}
	known := slices.Contains([]string{"", "b", "bps", "b/s", "bit", "bit/s"}, strings.ToLower(unit))
	if !ok || !known || rate <= 0 {
		return 0, fmt.Errorf("is %s: it must be a rate above 0, such as 64kb in bits or 8kB in bytes", units.Quote(text))
	}
	return rate, nil
}

func ns2Pattern(text string) (sim.Pattern, error) {
	switch strings.ToLower(text) {
	case "0", "false", "null":
		return sim.CBR, nil
	case "1":
		return sim.Jittered, nil
	case "true":
		return "", errors.New("is true, which ns-2 reads as 0: write 1 for random gaps, or 0 for none")
	}
	return "", errors.New("must be 0 or 1")
}
