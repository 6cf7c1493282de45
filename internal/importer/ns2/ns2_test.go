package ns2

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"manet/internal/importer"
	"manet/sim"
	"manet/sim/load"
)

// needTcl skips a test if there is no tclsh, unless MANET_NEEDS_TCL is set.
func needTcl(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("tclsh"); err != nil && os.Getenv("MANET_NEEDS_TCL") != "" {
		t.Fatal(ErrNoTcl)
	} else if err != nil {
		t.Skip("Tcl is not installed, so no ns-2 script is imported")
	}
}

// setUp is one line, so that a test's own lines count from 2.
const setUp = `set ns [new Simulator]; set ground [new Topography]; $ground load_flatgrid 1000 1000; ` +
	`$ns node-config -adhocRouting AODV -llType LL -macType Mac/802_11 -ifqType Queue/DropTail/PriQueue -ifqLen 50 ` +
	`-antType Antenna/OmniAntenna -propType Propagation/TwoRayGround -phyType Phy/WirelessPhy; `

const (
	pair    = "set a [$ns node]; set b [$ns node]; "
	overUDP = "set udp [$ns create-connection UDP $a Null $b 0]; set cbr [$udp attach-app Traffic/CBR]; "
	overTCP = "set tcp [$ns create-connection TCP $a TCPSink $b 0]; set ftp [$tcp attach-app FTP]; "
	runs    = "\n$ns at 10 {$ns halt}\n$ns run\n"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func readIn(t *testing.T, dir, text string, seed uint64) (importer.Import, error) {
	t.Helper()
	needTcl(t)
	path := filepath.Join(dir, "s.tcl")
	write(t, path, text)
	return Read(t.Context(), path, Options{Seed: seed, TimeLimit: time.Minute})
}

// imported returns the import of some lines, which must lose nothing.
func imported(t *testing.T, lines string) importer.Import {
	t.Helper()
	got, err := readIn(t, t.TempDir(), setUp+lines+runs, 1)
	if err != nil || got.Lost != nil {
		t.Fatalf("%s\ngot the error %v and the losses %v", lines, err, got.Lost)
	}
	return got
}

func flowsOf(t *testing.T, text []byte) []sim.NetworkFlow {
	t.Helper()
	flows, err := load.Flows(bytes.NewReader(text), "flows", func(*sim.NetworkFlow) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	return flows
}

func TestTheRangesFollowFromTheThresholds(t *testing.T) {
	for lines, want := range map[string][2]float64{
		"": {250, 550}, // as ns-2's manual has them
		// The thresholds are from ns-2's own tool, threshold.cc. At 40 m the ground's ray does not count yet.
		"Phy/WirelessPhy set RXThresh_ 1.20174e-07; Phy/WirelessPhy set CSThresh_ 1.42681e-08": {40, 100},
		"Phy/WirelessPhy set CSThresh_ 1.42681e-08":                                            {100, 100},
		"Phy/WirelessPhy set Pt_ [expr [Phy/WirelessPhy set Pt_] * 16]":                        {500, 1100},
		"Antenna/OmniAntenna set Z_ 3":                                                         {500, 1100},
		"$ns node-config -propType Propagation/FreeSpace":                                      {725.5, 3512},
	} {
		scenario := imported(t, lines+"\n"+pair).Files[importer.Scenario]
		var got [2]float64
		found := regexp.MustCompile(`range = "(.*)m"\ncarrier-sense = "(.*)m"`).FindSubmatch(scenario)
		for i := range got {
			got[i], _ = leading(string(found[i+1]))
		}
		if math.Abs(got[0]/want[0]-1) > 0.001 || math.Abs(got[1]/want[1]-1) > 0.001 {
			t.Errorf("%s: the ranges are %v, want %v", lines, got, want)
		}
	}
}

func TestCBRIsAsInATrafficFile(t *testing.T) {
	for _, settings := range []string{
		"", "$cbr set rate_ 2KB", "$cbr set interval_ 0.1\n$cbr set packetSize_ 840", "$cbr set random_ 1\n$cbr set maxpkts_ 7",
		"$cbr set packetSize_ 1500\n$cbr set interval_ 250ms", "$udp set packetSize_ 100",
	} {
		file := "set udp [new Agent/UDP]\nset sink [new Agent/Null]\nset cbr [new Application/Traffic/CBR]\n" +
			"$ns attach-agent $node_(1) $udp\n$ns attach-agent $node_(0) $sink\n$ns connect $udp $sink\n$cbr attach-agent $udp\n" +
			settings + "\n$ns at 1.5 \"$cbr start\"\n$ns at 8 \"$cbr stop\"\n"
		got := flowsOf(t, imported(t, "set node_(0) [$ns node]; set node_(1) [$ns node]\n"+file).Files[flowsFile])
		want := flowsOf(t, []byte(file))
		for i := range want {
			want[i].Piece = 0
			if want[i].Pattern == "" {
				want[i].Pattern = sim.CBR
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", settings, got, want)
		}
	}
}

func TestEachStartAndEachChangeIsAFlow(t *testing.T) {
	const second = "$cbr set packetSize_ 100; $cbr set interval_ 1; "
	for lines, want := range map[string]string{
		overUDP + second + "foreach t {1 5} {$ns at $t {$cbr start}; $ns at [expr $t+2] {$cbr stop}}":          "cbr 1..3 1s 100B 0, cbr 5..7 1s 100B 0",
		overUDP + second + "$ns at 1 {$cbr start}; $ns at 2.5 {$cbr set interval_ 2}":                          "cbr 1..2.5 1s 100B 0, cbr 3..0 2s 100B 0",
		overUDP + second + "$cbr set maxpkts_ 5; $cbr start; $ns at 2.5 {$cbr stop}; $ns at 4 {$cbr start}":    "cbr 0..2.5 1s 100B 5, cbr 4..0 1s 100B 2",
		overUDP + second + "$cbr start; $cbr stop; $ns cancel [$ns at 1 {$cbr start}]; $ns at 2 {$udp send 9}": " 2..0 1s 9B 1",
		overUDP + "$cbr set packet_size_ 0100; $cbr set rate_ 512; $cbr start; $ns at 10 {$cbr start}":         "cbr 0..10 1s 64B 0",
		overUDP + "[$udp attach-app Traffic/Exponential] start":                                                "on-off 0..0 0.02625s 210B 0 map[off-time:0.5s on-time:0.5s]",
		overTCP + "$ns at 1 {$ftp start}; $ns at 2 {$ftp start}; $ns at 3 {$ftp stop}":                         "tcp 1..3 0s 1000B 0 map[tcp:tahoe tcp-window:20]",
		overTCP + "set cbr [$tcp attach-app Traffic/CBR]; $cbr start; $ns at 0.01 {$cbr stop}":                 "tcp 0..0 0s 1000B 3 map[tcp:tahoe tcp-window:20]",
		overTCP + "$tcp set window_ 8; $tcp set minrto_ 1; $ftp send 2500":                                     "tcp 0..0 0s 1000B 3 map[tcp:tahoe tcp-min-rto:1s tcp-window:8]",
		"Agent/TCP set packetSize_ 512; set tcp [$ns create-connection TCP/Reno $a TCPSink/DelAck $b 0]; " +
			"[$tcp attach-source FTP] produce 40": "tcp 0..0 0s 512B 40 map[tcp:reno tcp-delayed-ack:0.1s tcp-window:20]",
	} {
		var got []string
		for _, f := range flowsOf(t, imported(t, pair+lines).Files[flowsFile]) {
			text := fmt.Sprintf("%s %v..%v %vs %dB %d", f.Pattern, float64(f.Start)/1e9, float64(f.Stop)/1e9, float64(f.Interval)/1e9, f.Bytes, f.Count)
			if len(f.Settings) > 0 {
				text += fmt.Sprint(" ", f.Settings)
			}
			got = append(got, text)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s:\n got %q\nwant %q", lines, got, want)
		}
	}
}

func TestWhatHasNoCounterpartIsListedWithItsLine(t *testing.T) {
	for lines, want := range map[string]string{
		"\n$ns node-config -adhocRouting TORA\n" + pair:                                                 "-adhocRouting TORA",
		"\n$ns node-config -macType Mac/802_15_4\n" + pair:                                              "Mac/802_15_4",
		"\n$ns node-config -IncomingErrProc Uniform\n" + pair:                                           "IncomingErrProc",
		"\nMac/802_11 set CWMin_ 15\n" + pair:                                                           "CWMin_ 15",
		"\nMac/802_11 set dataRate_ 54Mb\n" + pair:                                                      "above 11 Mb/s",
		"\nAgent/AODV set malicious_ 1\n" + pair:                                                        "patched",
		pair + "\n$ns duplex-link $a $b 1Mb 1ms DropTail":                                               "wired links",
		pair + "\n$ns at 1 {[$a set ragent_] hacker}":                                                   "hacker of Agent/AODV",
		pair + "\n[$a set netif_(0)] set Pt_ 1":                                                         "Pt_ on one node's",
		pair + "Phy/WirelessPhy set Pt_ 1\n$ns node":                                                    "different radios",
		pair + "$ns node-config -channel [new Channel/WirelessChannel]\n$ns node":                       "different channels",
		pair + "\n$b set Z_ 9":                                                                          "different heights",
		pair + "$a setdest 5 5 1\n$ns at 2 {$a set X_ 50}":                                              "drifts",
		pair + "\n$ns at 2 {no-such-proc}":                                                              "no-such-proc",
		pair + "\n$ns attach-agent $a [new Agent/Jammer]":                                               "Agent/Jammer",
		pair + "\n[$a set ifq_(0)] set limit_ 5":                                                        "limit_",
		pair + overUDP + "$cbr start\n$udp set packetSize_ 9":                                           "while an agent is sending",
		pair + overTCP + "$ftp start\n$tcp set window_ 9":                                               "while an agent is sending",
		pair + "\n" + overTCP + "$ns connect [new Agent/TCP] _o6; $ftp start":                           "several sources share",
		pair + overTCP + "\nset cbr [$tcp attach-app Traffic/CBR]; $cbr set rate_ 9k\n$cbr start":       "CBR over TCP",
		pair + "\nAgent/UDP instproc recv {} {}":                                                        "instproc recv",
		pair + overTCP + "\n$tcp set maxrto_ 1\n$ftp start":                                             "maxrto_ 1",
		pair + overTCP + "\nset telnet [$tcp attach-app Telnet]\n$telnet start":                         "Telnet over TCP",
		pair + overUDP + "\nset p [$udp attach-app Traffic/Pareto]\n$p start":                           "Pareto",
		pair + "\n$ns create-connection TCP/Vegas $a TCPSink $b 0; _o5 send 9":                          "Vegas",
		pair + overTCP + "proc steer {} {\nif {[$::tcp set cwnd_] > 0} {$::ftp start}}; $ns at 1 steer": "depends on the results",
	} {
		got, err := readIn(t, t.TempDir(), setUp+lines+runs, 1)
		if err != nil || len(got.Lost) != 1 || got.Lost[0].Line != 2 || !strings.Contains(got.Lost.Error(), want) {
			t.Errorf("%s:\ngot %v and the losses %v, want one on line 2 with %q", lines, err, got.Lost, want)
		}
	}
}

func TestTheRunEndsWhereTheScriptDoes(t *testing.T) {
	const forever = "proc tick {} {$::ns after 0.5 tick}; tick; "
	for lines, want := range map[string]string{
		forever + "$ns at 3 {catch exit}":                           "3s",
		forever + "$ns at 4 {$ns halt}; $ns run; open out.tr; spin": "4s",
		forever + "$ns at 5 {$ns flush-trace; expr 1/0; exit}":      "5s",
		"$ns at 6 {$a label last}":                                  "6s",
	} {
		got, err := readIn(t, t.TempDir(), setUp+pair+lines+"\n$ns run", 1)
		if err != nil || got.Lost != nil || !bytes.Contains(got.Files[importer.Scenario], []byte(`duration = "`+want)) {
			t.Errorf("%s: got %v, %v and\n%s\nwant a duration of %s", lines, err, got.Lost, got.Files[importer.Scenario], want)
		}
	}
}

func TestAScriptSeesWhereAMovingNodeIs(t *testing.T) {
	got := imported(t, pair+"$a set X_ 10; $a set Y_ 10; $a setdest 110 10 5; $ns at 4 {$b setdest [$a set X_] 7 1}")
	if want := `$ns_ at 4 "$node_(1) setdest 30 7 1"`; !bytes.Contains(got.Files[movementFile], []byte(want)) {
		t.Errorf("got\n%s\nwant %s", got.Files[movementFile], want)
	}
}

func TestOnlyOffTakesANodeOut(t *testing.T) {
	got := imported(t, pair+"$ns at 1 {$a shutdown}; $ns at 2 {$b off}; $ns at 3 {$b on}")
	if want := "set Y_ 0\n$ns_ at 2 \"$node_(1) off\"\n$ns_ at 3 \"$node_(1) on\"\n"; !bytes.HasSuffix(got.Files[movementFile], []byte(want)) ||
		bytes.Contains(got.Files[movementFile], []byte("at 1")) || len(got.Notes) != 2 {
		t.Errorf("got %q and\n%s", got.Notes, got.Files[movementFile])
	}
}

func TestRandomMotionTurnsEveryHalfMinute(t *testing.T) {
	got, err := readIn(t, t.TempDir(), setUp+pair+"$a random-motion 1; $a start; $b start; $ns at 70 exit; $ns run", 1)
	turns := regexp.MustCompile(`at (\d+) "\$node_\((\d)\) setdest \S+ \S+ [0-4]\.`).FindAllStringSubmatch(string(got.Files[movementFile]), -1)
	if err != nil || got.Lost != nil || len(turns) != 3 || turns[2][1] != "60" || turns[2][2] != "0" {
		t.Errorf("got %v, %v and\n%s", err, got.Lost, got.Files[movementFile])
	}
}

func TestEveryKindOfDrawFollowsTheSeed(t *testing.T) {
	for _, draw := range []string{
		"[expr rand()]", "[expr srand([clock clicks]) + rand()]", "[expr [ns-random] % 9999]", "[[new RNG] uniform 1 9]",
		"[$defaultRNG seed 5; $defaultRNG integer 9999]", "[[new RandomVariable/Exponential] value]",
	} {
		movement := func(seed uint64) string {
			got, err := readIn(t, t.TempDir(), setUp+pair+"$a set X_ "+draw+runs, seed)
			if err != nil {
				t.Fatal(err)
			}
			return string(got.Files[movementFile])
		}
		if first := movement(1); first != movement(1) || first == movement(2) {
			t.Errorf("%s: one seed must give one place, and another seed another", draw)
		}
	}
}

func TestDrawsHaveTheirMeans(t *testing.T) {
	for distribution, want := range map[string]float64{"uniform": 3.5, "exponential": 3, "normal": 3, "pareto": 3} {
		draws, sum := new(script).draws("RNG", distribution), 0.0
		const n = 100_000
		for range n {
			x, _ := draw(&draws, distribution, 3, 4)
			sum += x
		}
		if math.Abs(sum/n-want) > 0.05 {
			t.Errorf("%s: the mean is %v, want %v", distribution, sum/n, want)
		}
	}
}

// FuzzCommands gives the stand-ins any commands, a line for each, with no Tcl between.
func FuzzCommands(f *testing.F) {
	f.Add("new Simulator\n_o1 node-config -adhocRouting DSDV\n_o1 node\n_o1 node\n_o2 set X_ 5\n_o2 setdest 1 2 3\n" +
		"_o1 create-connection UDP _o2 Null _o3\n_o4 attach-app Traffic/CBR\n_o6 start\n_o1 create-connection TCP _o2 TCPSink _o3\n" +
		"_o7 send 5\n_o1 at 2 x\n_o1 at 3 x\n_o1 run\n\n_o6 set rate_ 1k\n_o2 set Y_ 1\n_o2 set mac_(0)\n_o0 uniform 1 2\n\n_o1 halt")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		root, err := os.OpenRoot(dir)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = root.Close() }()
		s := newScript(&folder{root: root, real: dir, written: map[string]bool{}}, Options{})
		for line := range strings.Lines(text) {
			r := request{kind: "call", words: strings.Fields(line)}
			if len(r.words) == 0 {
				r.kind = "next"
			}
			if s.answer(r) == (reply{}) {
				break
			}
		}
		if got, err := s.conclude(); err == nil {
			if _, _, err := load.Movement(bytes.NewReader(got.Files[movementFile]), ""); err != nil {
				t.Errorf("the movement does not load: %v\n%s", err, got.Files[movementFile])
			}
		}
	})
}
