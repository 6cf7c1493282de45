package load

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"manet/contact"
	"manet/sim"
)

// sameContacts has one trace in many forms. Nodes 3 and 7 meet from 20 s to 60 s, and 7 and 12 from 100 s to 120 s.
const plainContacts = "20 CONN 3 7 up\n60 CONN 3 7 down\n100 CONN 7 12 up\n120 CONN 7 12 down\n"

func sameContacts() map[string]string {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, _ = w.Write([]byte(plainContacts))
	_ = w.Close()
	return map[string]string{
		"events":          plainContacts,
		"gzipped":         zipped.String(),
		"unsorted events": "\ufeff# a note\r\n120.0\tconn\tp12\tc7\tDOWN\r\n\r\n1e2 CONN 7 12 up\r\n60 CONN 7 3 down\r\n20 CONN 3 7 up",
		"two interfaces":  "20 CONN 3 7 up a\n30 CONN 3 7 up b\n40 CONN 3 7 down a\n60 CONN 3 7 down b\n100 CONN 7 12 up\n120 CONN 7 12 down\n",
		"sociopatterns":   "40 3 7\n60 7 3\n120 7 12\n",
		"with classes":    "Contacts of a school\nt\ti\tj\tCi\tCj\n120\t7\t12\t1A\t2B\n40\t3\t7\tTeachers\t1A\n60\t3\t7\tTeachers\t1A\n",
		"haggle":          "3 7 20 50 1 0\n7 3 30 60 1 0\n7 12 100 120 1 0\n",
		"haggle's header": "seer,seen,start,end,nth,gap\n3,7,20,60,1,0\n7,12,100,120,1,0\n",
		"csv":             "start,end,a,b\n20,60,3,7\n100,2min,7,12\n",
		"no header":       "20, 60, 3, 7\n100, 120, 7, 12\n",
		"another order":   "My trace\nA;B;Start;End\n3;7;20,0;60\n12;7;100;120\n",
		"spaces":          "# a b start end\n3 7 20 60\n7 12 100 120\n",
	}
}

func written(t *testing.T, trace *contact.Trace) string {
	t.Helper()
	var out strings.Builder
	if err := WriteContacts(&out, trace.Source(), trace.IDs()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryFormGivesTheSameContacts(t *testing.T) {
	for name, text := range sameContacts() {
		trace, warnings, err := Contacts(strings.NewReader(text), "")
		if err != nil || warnings != nil {
			t.Errorf("%s: %v, with the warnings %v", name, err, warnings)
		} else if got := written(t, trace); got != plainContacts {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestContactsThatAreReadWithAWarning(t *testing.T) {
	for _, c := range []struct{ text, want, warning string }{
		{"1385982020.25,1385982021.000000001,1,2\n", "0 CONN 1 2 up\n0.750000001 CONN 1 2 down\n", "the first contact, at 1385982020.25"},
		{"1 2 5 5 1 0\n", "5 CONN 1 2 up\n5 CONN 1 2 down\n", "1 of the 1 contacts end as they start"},
		{"1 CONN 1 2 down\n2.05 CONN 1 2 up\n3 CONN 2 1 up\n", "2.05 CONN 1 2 up\n", "line 1: the contact is already up or down then, so the event does nothing (2 in"},
		{"1 C M1 1 2 100\n2 CONN 1 2 up\n", "2 CONN 1 2 up\n", "its 1 C events"},
		{"10 1 2\n25 1 2\n", "0 CONN 1 2 up\n25 CONN 1 2 down\n", "line 2: each row is taken as SocioPatterns'"},
	} {
		trace, warnings, err := Contacts(strings.NewReader(c.text), "")
		if err != nil || written(t, trace) != c.want || !strings.Contains(warnings.Error(), c.warning) {
			t.Errorf("%q: got %v, the warnings %v and the error %v", c.text, trace, warnings, err)
		}
	}
}

func TestBadContactsAreRefusedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "there are no contacts",
		"start,end,a,b\n1,2,1,2\n9,8,1,2\n":    "line 3: the contact ends at 8, before it starts at 9",
		"1 2 9 8 1 0\n":                        "line 1: the contact ends at 8",
		"start,end,from,to\n1,2,1,2\n":         `line 1: there is no column "from"`,
		"1 CONN 1 2 up\nrubbish\n":             "line 2: the line is not an event",
		"1 CONN 1 2 sideways\n":                "line 1: the contact goes",
		"1 CONN 1 2\n":                         "line 1: the line must be",
		"1 CONN 1 1 up\n":                      "line 1: node 1 cannot be in contact with itself",
		"1 CONN p1 2 up\n2 CONN c1 3 up\n":     `line 2: "p1" and "c1" would both be node 1`,
		"-1 CONN 1 2 up\n":                     "line 1: the time",
		"1 CONN 1 2 up\n2 DE M1 1 2\n":         "line 2: the action DE",
		"1,5 CONN 1 2 up\n":                    "line 1: the line has both commas",
		"1,5;2,5;3;4\n":                        "line 1: the line has both commas",
		"1 2 3 4 5\n":                          "line 1: five numbers could be",
		"1 2 3 4\n":                            "line 1: four columns could be",
		"20 1 2\n40 1\n":                       "line 2: the line has 2 cells",
		"20 1 2\n40 1 -2\n":                    "line 2: the node",
		"i j t\n1 2 20\n":                      "line 1: the header has its columns in another order",
		"1385982020000 1 2\n":                  "times must be in seconds",
		"20 1 2\n1385982020 1 2\n":             "the limit is 10^8 s",
		"start,end,a,b\n1,2,alice,bob\n":       `line 2: the node "alice"`,
		"start;end;a;b\n1.200;1.300;1;2\n":     "which could be 1.2 or 1200",
		"a,b,start,end,nth,gap,x\n1,2,3,4,1,0": "line 1: there is no column",
	} {
		if _, _, err := Contacts(strings.NewReader(text), ""); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, and want %q", text, err, want)
		}
	}
}

func TestHostsKeepTheirNames(t *testing.T) {
	trace, _, err := Contacts(strings.NewReader("1 CONN p12 3 up\n"), "")
	if err != nil || !slices.Equal(trace.IDs(), []int32{3, 12}) || !slices.Equal(trace.Names(), []string{"", "p12"}) {
		t.Errorf("got %v and %v", trace, err)
	}
}

func FuzzContacts(f *testing.F) {
	for _, text := range sameContacts() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		trace, _, err := Contacts(strings.NewReader(text), "")
		if err != nil {
			return
		}
		again, _, err := Contacts(strings.NewReader(written(t, trace)), "")
		if err != nil || !slices.Equal(trace.Contacts(), again.Contacts()) {
			t.Fatalf("%v is read back as %v, with the error %v", trace, again, err)
		}
	})
}

func messagesOf(text string) (flows []sim.NetworkFlow, err error) {
	l := newLines(strings.NewReader(text), "")
	if l.startsWith(isMessageEvent) {
		readMessages(l, func(f sim.NetworkFlow) error {
			flows = append(flows, f)
			return nil
		})
	}
	return flows, l.faults.err()
}

const someMessages = "# events\n0.1 CONN 1 2 up\n117.5 C M1 p12 34 6876\r\n\n3\tc\tM2\t3\t0\t0.5k 0\n4 C M3 1 2 2MiB\n"

func TestEachCEventIsAFlowOfOneMessage(t *testing.T) {
	got, err := messagesOf(someMessages)
	want := []sim.NetworkFlow{
		{From: 12, To: 34, Start: 117_500_000_000, Bytes: 6876, Count: 1, Interval: 1},
		{From: 3, To: 0, Start: 3_000_000_000, Bytes: 500, Count: 1, Interval: 1},
		{From: 1, To: 2, Start: 4_000_000_000, Bytes: 2 << 20, Count: 1, Interval: 1},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
	if isMessageEvent("from,to,start,interval,bytes") || isMessageEvent("1 2 0 1 512") {
		t.Error("a table was taken for events")
	}
}

func TestBadMessagesAreRefusedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"1 CONN 1 2 up\n":              "no message",
		"1 C M1 1 2\n":                 "line 1: the line must be",
		"1 C M1 1 2 0\n":               "line 1: the size",
		"1 C M1 1 2 1.5\n":             "line 1: the size",
		"1 C M1 1 2 500,000\n":         "line 1: the line has both commas",
		"1 C M1 1 x 10\n":              "line 1: the node",
		"1 C M1 1 2 10 5\n":            "line 1: the message asks for a response",
		"1385982020 C M1 1 2 10\n":     "line 1: the time is",
		"1 C M1 1 2 10\n2 DR M1 1\n":   "line 2: the action DR",
		"1 C M1 1 2 10\n2,5 C M 1 2 1": "line 2: the line has both commas",
	} {
		if _, err := messagesOf(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, and want %q", text, err, want)
		}
	}
}

func FuzzMessages(f *testing.F) {
	f.Add(someMessages)
	f.Fuzz(func(t *testing.T, text string) {
		flows, _ := messagesOf(text)
		for _, flow := range flows {
			if flow.Start < 0 || flow.Start > sim.MaxNetworkTicks || flow.Bytes < 1 || flow.Bytes > sim.MaxBytes || min(flow.From, flow.To) < 0 {
				t.Fatalf("got %+v", flow)
			}
		}
	})
}
