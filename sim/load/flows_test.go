package load

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"manet/plane"
	"manet/sim"
)

const cbrgen = `#
# 1 connecting to 2 at time 2.5
#
set udp_(0) [new Agent/UDP]
$ns_ attach-agent $node_(1) $udp_(0)
set null_(0) [new Agent/Null]
$ns_ attach-agent $node_(2) $null_(0)
set cbr_(0) [new Application/Traffic/CBR]
$cbr_(0) set packetSize_ 512
$cbr_(0) set interval_ 0.25
$cbr_(0) set random_ 1
$cbr_(0) set maxpkts_ 10000
$cbr_(0) attach-agent $udp_(0)
$ns_ connect $udp_(0) $null_(0)
$ns_ at 2.5 "$cbr_(0) start"
`

func tenNodes() *sim.Network {
	return &sim.Network{Movement: plane.Static{Nodes: 10, Area: plane.Point{X: 9, Y: 9}}, Routing: sim.Shortest, Bitrate: 1e6}
}

func readFlows(text string) ([]sim.NetworkFlow, error) {
	return Flows(strings.NewReader(text), "F", tenNodes().FlowChecker())
}

func flowForms() map[string]string {
	return map[string]string{
		"cbrgen":      cbrgen,
		"a rate":      strings.Replace(cbrgen, "interval_ 0.25", "rate_ 16.384kb", 1),
		"clean":       "from,to,start,interval,bytes,count,pattern\n1,2,2.5,0.25,512,10000,jittered\n",
		"units":       "from,to,start,interval,bytes,count,pattern,stop,route\n1,2,2.5 s,250ms,512,1e4,Jittered,,\n",
		"spreadsheet": "\ufeffMy flows;;\r\n;;\r\nPattern;COUNT;Bytes;Interval;Start;To;From\r\n;;;;;;\r\njittered;10000;512;0,25;2,5;2;1\r\n",
	}
}

func TestFlowsReadAlikeInEveryForm(t *testing.T) {
	want := []sim.NetworkFlow{{From: 1, To: 2, Start: 2.5e9, Interval: 0.25e9, Bytes: 512, Count: 10_000, Pattern: sim.Jittered}}
	for name, text := range flowForms() {
		got, err := readFlows(text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: error %v, -want +got:\n%s", name, err, diff)
		}
	}
}

func TestFlowFaults(t *testing.T) {
	const header = "from,to,start,interval,bytes,stop,route\n"
	for text, want := range map[string]string{
		header + "1,10,0,1,64":                                "F: line 2: to: there is no node 10: nodes are 0 to 9",
		header + "1,1,0,1,64":                                 "from and to are both 1",
		header + "1,2,0,0,64":                                 `interval is "0": it must be more than 0`,
		header + "1,2,NaN,1,64":                               `start is "NaN"`,
		header + "1,2,5,1,64,5":                               "stop is 5 s: it must be after start",
		header + "1,2,0,1,64.5":                               `bytes is "64.5"`,
		header + "1,2,0,1,64,,1>3>4":                          "route goes from 1 to 4",
		header + "1,2,0,1,64,,1 3 3 2":                        "twice in a row",
		header + "1,2,0,1,64,,1 x 2":                          `route is "1 x 2"`,
		strings.Replace(cbrgen, "$node_(2)", "$node_(50)", 1): "line 8: to: there is no node 50",
		strings.Replace(cbrgen, "$ns_ at 2", "#", 1):          "is never started",
		cbrgen + "$cbr_(0) set burst_ 3":                      "line 16:",
	} {
		if _, err := readFlows(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q: got error %v, want only %q", text, err, want)
		}
	}
}

// FuzzFlows checks that whatever is accepted has the parts of a flow.
func FuzzFlows(f *testing.F) {
	for _, text := range flowForms() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		flows, err := readFlows(text)
		if err == nil && len(flows) == 0 {
			t.Error("no flows and no error")
		}
		for _, flow := range flows {
			if flow.Interval < 1 || flow.Bytes < 1 || flow.From == flow.To || flow.Start < 0 {
				t.Errorf("accepted %+v", flow)
			}
		}
	})
}
