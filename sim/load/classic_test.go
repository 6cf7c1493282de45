package load

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"manet/field"
	"manet/sim"
)

// course has senders 1 to 20, mules 21 to 36 and receivers 37 to 48.
func course() *sim.Scenario {
	return &sim.Scenario{Shape: field.Shape{Senders: 20, Receivers: 12, Mules: 16, Dimension: 36}}
}

// savedForms returns a clean file of numbers as people and their programs save it.
func savedForms(clean, header string) map[string]string {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(swap("\n", "\r\n"))
		return text
	}
	return map[string]string{
		"clean":                 clean,
		"CRLF":                  swap("\n", "\r\n"),
		"CR":                    swap("\n", "\r"),
		"byte-order mark":       "\ufeff" + clean,
		"UTF-16 little-endian":  utf16(unicode.LittleEndian),
		"UTF-16 big-endian":     utf16(unicode.BigEndian),
		"tabs":                  swap(" ", "\t"),
		"aligned":               " " + swap(" ", " \t\t ", "\n", " \n  "),
		"no-break spaces":       swap(" ", "\u00a0"),
		"commas":                swap(" ", ", "),
		"semicolons":            swap(" ", ";"),
		"trailing separators":   swap(" ", ",", "\n", ",,,\n,,,,,\n"),
		"an empty first column": ";" + swap(" ", ";", "\n", "\n;"),
		"quoted cells":          `"` + swap(" ", `","`, "\n", "\",\"\"\n\"") + `"`,
		"floats":                swap(" ", ".0 ", "\n", "e+00\n"),
		"blank lines":           "\n\n" + swap("\n", "\n \n\n"),
		"comments":              "# 1 2 3\n" + swap("\n", " # 4 5\n#\n"),
		"title and header":      "Program 5\n\n" + header + "\n" + clean,
		"dated title":           "CS2303, run of 2014-10-09 at 10:30:15\n" + clean,
		"numbered header":       "from,at,count,1,2,3,4,5\n" + clean,
		"no final newline":      strings.TrimSuffix(clean, "\n"),
	}
}

const cleanInput = "2 500 33 3 5 2 30 31 30 39\n1 0 12 1 2 1 37\n"

func TestInputReadsAlikeHoweverItWasSaved(t *testing.T) {
	want := []sim.Flow{
		{Start: 500, Packets: 33, Size: 3, Route: []int32{2, 30, 31, 30, 39}},
		{Start: 0, Packets: 12, Size: 1, Route: []int32{1, 37}},
	}
	for name, text := range savedForms(cleanInput, "SourceID,Arrival_Time,Packets,Pkt_Size,SR_Size,SR") {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			got, warnings, err := Input(r, "", course())
			if diff := cmp.Diff(want, got); err != nil || warnings != nil || diff != "" {
				t.Errorf("%s: error %v, warnings %v, -want +got:\n%s", name, err, warnings, diff)
			}
		}
	}
}

func TestALongRouteOnOneLine(t *testing.T) {
	flows, _, err := Input(strings.NewReader("1 0 1 1 100002 1"+strings.Repeat(" 21 22", 50_000)+" 37"), "", course())
	if err != nil || len(flows[0].Route) != 100_002 {
		t.Fatal(err)
	}
}

func TestARouteEndsAtItsFirstReceiver(t *testing.T) {
	flows, warnings, err := Input(strings.NewReader("\r\n1 0 1 1 5 1 21 41 22 44\r\n"), "in", course())
	if err != nil || !slices.Equal(flows[0].Route, []int32{1, 21, 41}) || !strings.HasPrefix(warnings.Error(), "in: line 2: SR goes on past receiver 41") {
		t.Errorf("flows %v, warnings %v, error %v", flows, warnings, err)
	}
}

func TestInputFaultsNameTheLineFieldAndValue(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "the input has no data lines",
		"Program 5\n# nothing\n":             "the input has no data lines",
		"\n\n3 0 1 1 3 3 99 37":              "line 3: there is no router 99: mules are 21 to 36, receivers 37 to 48",
		"1 0 1 1 3 1 4294967317 37":          "there is no router 4294967317",
		"1 0 1 1 4 1 21 37":                  "line 1: SR_size is 4, but 3 IDs follow it",
		"1 0 1 1 1 1":                        "SR_size is 1: a route has at least",
		",0,1,1,3,1,21,37":                   "SR_size is 1, but 2 IDs follow it: it counts the sender, the mules and the receiver (the line's first cell is empty)",
		"2 0 1 1 2 2 37\n#REF!,0,1,1,2,1,37": `line 2: sourceID is "#REF!"`,
		"1 0 1":                              "pkt_size is missing",
		"1 0 1 1 2 1 37\n1 5 1 1 2 1 38":     "line 2: sourceID is 1, as on line 1",
		"21 0 1 1 2 21 37":                   "sourceID is 21, which is not a sender: senders are 1 to 20",
		"1 0 1 1 2 2 37":                     "SR starts with 2: it must start with its own sender, 1",
		"1 0 1 1 2 1 21":                     "SR ends at mule 21, not at a receiver: receivers are 37 to 48",
		"1 0 1 1 3 1 2 37":                   "SR passes through sender 2",
		"1 0 1 1 4 1 21 21 37":               "SR has mule 21 twice in a row",
		"1 -1 1 1 2 1 37":                    "arrival_time is -1: it must be 0 or more",
		"1 0 -1 1 2 1 37":                    "packets is -1",
		"1 0 1 0 2 1 37":                     "pkt_size is 0: it must be 1 or more",
		"1 0 1.5 1 2 1 37":                   `packets is "1.5": it must be a whole number`,
		"1 0 1.000 1 2 1 37":                 "could be 1 or 1000",
		"1 0 1e-999999999 1 2 1 37":          "it must be a whole number",
		"1 99999999999999999999 1 1 2 1 37":  `arrival_time is "99999999999999999999": that is too large`,
		"1 1000000000000000 1 1 2 1 37":      "the limit of 10^12 moves",
		"1 0 1 1000000000000000 2 1 37":      "pkt_size 1000000000000000 make the run last",
		"1,0,,1,2,1,37":                      "line 1: packets is empty",
		"2 0 1 1 2 2 37\n1;0;1;1;2;1; ;37":   "line 2: SR entry 2 is empty",
		"l 0 1 1 2 1 37\n2 0 1 1 2 2 37":     `line 1: sourceID is "l"`,
		"1|0|1|1|2|1|37\n2 0 1 1 2 2 37":     `line 1: sourceID is "1|0|1|1|2|1|37"`,
		"2 0 1 1 2 2 37\nthe end":            `line 2: sourceID is "the"`,
		"2 0 1 1 2 2 \x1b[2J":                `SR entry 2 is "\x1b[2J"`,
		"PK\x03\x04\x00":                     "not plain text",
		"sourceID packets arrival_time\n1 0": "line 1: the header has its columns in another order",
	} {
		flows, _, err := Input(strings.NewReader(text), "", course())
		if err == nil || flows != nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q: got error %v, want only %q", text, err, want)
		}
	}
}

// endless repeats its text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), max(len(p)/len(e), 1))), nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	for text, want := range map[endless]string{
		"\n":    "hold no data",
		"y\n":   "is this the right file?",
		"1111":  "longer than the limit",
		"1 2\n": "line 20: packets is missing: a line is " + InputLine + "\nthere are more; these are the first 20",
	} {
		if _, _, err := Input(text, "", course()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q for ever: got error %v, want %q", text, err, want)
		}
	}
}

func TestAFailedReadIsNotTheEndOfTheFile(t *testing.T) {
	failure := errors.New("cable cut")
	_, _, err := Input(io.MultiReader(strings.NewReader(cleanInput), iotest.ErrReader(failure)), "", course())
	if !strings.Contains(fmt.Sprint(err), failure.Error()) {
		t.Errorf("got error %v", err)
	}
}

// FuzzInput checks that whatever is accepted can run, and reads the same once written.
func FuzzInput(f *testing.F) {
	for _, text := range savedForms(cleanInput, InputLine) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		flows, _, err := Input(strings.NewReader(text), "", course())
		if err != nil {
			return
		}
		for i := range flows {
			if err := (&sim.Scenario{Shape: course().Shape, Flows: flows[i : i+1], Radios: sim.UnlimitedRadios}).Check(); err != nil {
				t.Fatal(err)
			}
		}
		var plain bytes.Buffer
		if err := WriteInput(&plain, flows); err != nil {
			t.Fatal(err)
		}
		again, _, err := Input(&plain, "", course())
		if diff := cmp.Diff(flows, again); err != nil || diff != "" {
			t.Fatalf("error %v, -first +again:\n%s", err, diff)
		}
	})
}
