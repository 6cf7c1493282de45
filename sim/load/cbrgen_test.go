package load

import (
	"slices"
	"strings"
	"testing"

	"manet/sim"

	"github.com/google/go-cmp/cmp"
)

// traffic is a file with one generator, which is given some settings with ; between them.
func traffic(settings string) string {
	return `set udp [new Agent/UDP]
set null [new Agent/Null]
set cbr [new Application/Traffic/CBR]
$ns_ attach-agent $node_(1) $udp
$ns_ attach-agent $node_(2) $null
$ns_ connect $udp $null
$cbr attach-agent $udp
$ns_ at 1 "$cbr start"
` + strings.ReplaceAll(settings, ";", "\n")
}

// olderTraffic has an Agent/CBR for its generator.
func olderTraffic(settings string) string {
	return strings.NewReplacer("set udp [new Agent/UDP]", "", "Application/Traffic", "Agent",
		"$cbr attach-agent $udp", "", "$udp", "$cbr").Replace(traffic(settings))
}

// The values are those of ns-2.35.
func TestTrafficIsAsInNS2(t *testing.T) {
	const ms, size = 1e6, "$cbr set packetSize_ 500;"
	for text, want := range map[string]struct {
		interval int64
		pieces   []int64
	}{
		traffic(""): {3.75 * ms, []int64{210}},
		traffic("$cbr set packet_size_ 600;$cbr set rate_ 48kb"):       {100 * ms, []int64{600}},
		traffic("$cbr set random_ null"):                               {3.75 * ms, []int64{210}},
		traffic(size + "$cbr set rate_ 2KB"):                           {250 * ms, []int64{500}},
		traffic(size + "$cbr set rate_ 2Kb"):                           {2000 * ms, []int64{500}},
		traffic(size + "$cbr set rate_ 2k"):                            {2000 * ms, []int64{500}},
		traffic(size + "$cbr set rate_ 0.1mb"):                         {40 * ms, []int64{500}},
		traffic(size + "$cbr set rate_ 0.1MBPS"):                       {5 * ms, []int64{500}},
		traffic(size + "$cbr set rate_ 2000B"):                         {2000 * ms, []int64{500}},
		traffic("$cbr set rate_ 16kb;" + size):                         {250 * ms, []int64{500}},
		traffic(size + "$cbr set interval_ 100ms"):                     {100 * ms, []int64{500}},
		traffic("$cbr set interval_ 0.21;" + size):                     {500 * ms, []int64{500}},
		olderTraffic("$cbr set interval_ 0.21;" + size):                {210 * ms, []int64{500}},
		olderTraffic("$cbr set packetSize_ 1500"):                      {3.75 * ms, []int64{1500}},
		traffic("$cbr set packetSize_ 2240"):                           {40 * ms, []int64{1000, 1000, 240}},
		traffic("$udp set packetSize_ 105"):                            {3.75 * ms, []int64{105, 105}},
		traffic("$cbr set packetSize_ 1120;$udp set packetSize_ 1500"): {20 * ms, []int64{1120}},
		traffic("set UDP [new Agent/UDP];$UDP set packetSize_ 105"):    {3.75 * ms, []int64{210}},
	} {
		flows, err := readFlows(text)
		var pieces []int64
		for i, f := range flows {
			pieces = append(pieces, f.Bytes)
			if f.Interval != want.interval || f.Piece != uint32(i) {
				t.Errorf("%s\ngives %+v, want piece %d every %d ns", text, f, i, want.interval)
			}
		}
		if err != nil || !slices.Equal(pieces, want.pieces) {
			t.Errorf("%s\ngives packets of %v bytes and error %v, want %v", text, pieces, err, want.pieces)
		}
	}
}

func TestTrafficThatNS2ReadsOtherwiseThanItLooksIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		traffic("$cbr set packetsize_ 512"):  "has no effect in ns-2, which spells it packetSize_",
		traffic("$udp set packet_size_ 512"): "has no effect in ns-2",
		traffic("$cbr set interval 1"):       "which spells it interval_",
		traffic("$cbr set maxpkts_ 1e4"):     "write 10000",
		traffic("$cbr set packetSize_ 0512"): "write 512",
		traffic("$cbr set random_ true"):     "which ns-2 reads as 0",
		traffic("$cbr set rate_ 2KiB"):       "it must be a rate above 0",
		traffic("$cbr set rate_ 0"):          "it must be a rate above 0",
		traffic(`$ns_ at 2min "$cbr stop"`):  "whose unit ns-2 ignores",
		olderTraffic("$cbr set rate_ 16kb"):  "has no effect in ns-2 on an Agent/CBR",
	} {
		_, err := readFlows(text)
		wantError(t, text, err, want)
	}
}

const tcpTraffic = `set tcp_(0) [$ns_ create-connection  TCP $node_(1) TCPSink $node_(2) 0]
$tcp_(0) set window_ 32
$tcp_(0) set packetSize_ 512
set ftp_(0) [$tcp_(0) attach-source FTP]
$ns_ at 2.5 "$ftp_(0) start"
`

func TestOtherFormsOfTraffic(t *testing.T) {
	const second = 1e9
	tcp := func(bytes, start, stop, count int64, kind, window, delay string) sim.NetworkFlow {
		return sim.NetworkFlow{
			From: 1, To: 2, Pattern: "tcp", Bytes: bytes, Start: start, Stop: stop, Count: count,
			Settings: map[string]string{"tcp": kind, "tcp-window": window, "tcp-delayed-ack": delay},
		}
	}
	byHand := strings.NewReplacer("Agent/UDP", "Agent/TCP/Reno", "Agent/Null", "Agent/TCPSink/DelAck", "Traffic/CBR", "FTP")
	plain := sim.NetworkFlow{From: 1, To: 2, Start: second, Interval: 3.75e6, Bytes: 210}
	for text, want := range map[string][]sim.NetworkFlow{
		tcpTraffic:                              {tcp(512, 2.5*second, 0, 0, "tahoe", "32", "off")},
		tcpTraffic + "$ftp_(0) set maxpkts_ 70": {tcp(512, 2.5*second, 0, 70, "tahoe", "32", "off")},
		byHand.Replace(traffic(`$ns_ at 7 "$cbr start";$ns_ at 4 "$cbr stop"`)): {
			tcp(1000, second, 4*second, 0, "reno", "20", "100ms"), tcp(1000, 7*second, 0, 0, "reno", "20", "100ms"),
		},
		traffic(""): {plain},
		strings.NewReplacer("$node_(1)", "$n1", "$node_(2)", "$n2", "$ns_", "$sim").Replace(traffic("")): {plain},
		"set c [$ns_ create-connection CBR $node_(1) CBR $node_(2) 0]\n$ns_ at 1 \"$c start\"":           {plain},
	} {
		var got []sim.NetworkFlow
		l := newLines(strings.NewReader(text), "")
		readCBR(l, func(f sim.NetworkFlow) error {
			got = append(got, f)
			return nil
		})
		if diff := cmp.Diff(want, got); l.faults != nil || diff != "" {
			t.Errorf("%s\ngives error %v, -want +got:\n%s", text, l.faults, diff)
		}
	}
	for text, want := range map[string]string{
		"set tcp [new Agent/TCP/Vegas]":                          "a kind of TCP that is not modelled",
		tcpTraffic + "$tcp_(0) set maxcwnd_ 4":                   "is not modelled",
		byHand.Replace(traffic("$cbr set maxpkts_ 9")):           "has no effect in ns-2",
		strings.Replace(traffic(""), "Traffic/CBR", "FTP", 1):    "must send through a TCP agent",
		strings.Replace(traffic(""), "$node_(2)", "$base(2)", 1): "does not say which node",
		traffic(`$ns_ at 0.5 "$cbr stop"`):                       "started and stopped in turn",
	} {
		_, err := readFlows(text)
		wantError(t, text, err, want)
	}
}
