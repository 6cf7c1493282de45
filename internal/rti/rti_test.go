package rti

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"manet/hla"
)

const testFOM = `<?xml version="1.0" encoding="ISO-8859-1"?>
<objectModel xmlns="http://standards.ieee.org/IEEE1516-2010"><objects><objectClass><name>HLAobjectRoot</name>
  <objectClass><name>Vehicle</name><attribute><name>Place</name></attribute><attribute><name>Fuel</name></attribute>
    <objectClass><name>Bus</name><attribute><name>Seats</name></attribute></objectClass></objectClass></objectClass></objects>
<interactions><interactionClass name="HLAinteractionRoot"><interactionClass name="Say"><parameter name="Text"/>
  <interactionClass name="Shout"><parameter name="Volume"/></interactionClass></interactionClass></interactionClass></interactions></objectModel>`

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// harness has an RTI with the federation "f".
type harness struct {
	*RTI
	t         failer
	now       time.Time
	callbacks map[string][]hla.Callback // by key
}

func newHarness(t failer) *harness {
	fom, err := ReadFOM(strings.NewReader(testFOM))
	if err != nil {
		t.Fatalf("%v", err)
	}
	h := &harness{RTI: New(fom), t: t, callbacks: map[string][]hla.Callback{}}
	h.ok("", hla.Create, `"federation": "f"`)
	return h
}

// ask lets the time for holding a reply pass, if need be.
func (h *harness) ask(key, service, fields string) (reply hla.Reply) {
	answered := false
	h.Handle(h.now, service, fmt.Appendf(nil, `{"key": %q%s}`, key, strings.TrimSuffix(", "+fields, ", ")), func(data []byte) {
		answered = json.Unmarshal(data, &reply) == nil
	})
	if !answered {
		h.Tick(h.now.Add(holdFor))
	}
	if h.callbacks[key] = append(h.callbacks[key], reply.Callbacks...); !answered {
		h.t.Fatalf("%s %s gets no answer", service, fields)
	}
	return reply
}

func (h *harness) ok(key, service, fields string) hla.Reply {
	h.t.Helper()
	reply := h.ask(key, service, fields)
	if reply.Error != nil {
		h.t.Fatalf("%s %s: %v", service, fields, reply.Error)
	}
	return reply
}

func (h *harness) refused(key, service, fields, code, cause string) {
	h.t.Helper()
	if err := h.ask(key, service, fields).Error; err == nil || err.Code != code || !strings.Contains(err.Message, cause) {
		h.t.Fatalf("%s %s: error %#v, want %s: %s", service, fields, err, code, cause)
	}
}

func (h *harness) join(name, fields string) string {
	h.t.Helper()
	return h.ok("", hla.Join, strings.TrimSuffix(fmt.Sprintf(`"federation": "f", "federate": %q, %s`, name, fields), ", ")).Key
}

// want polls, and compares a federate's callbacks since the last time, but for who joined.
func (h *harness) want(key string, want ...string) {
	h.t.Helper()
	h.ok(key, hla.Poll, "")
	var got []string
	for _, c := range h.callbacks[key] {
		words := slices.Concat([]string{c.Kind, c.Object, c.Class, c.Interaction, c.Label, c.Reason}, c.Attributes, slices.Sorted(maps.Keys(c.Values)))
		if c.Time != nil {
			words = append(words, fmt.Sprint(*c.Time))
		}
		if c.Kind != hla.Joined {
			got = append(got, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		}
	}
	if h.callbacks[key] = nil; !slices.Equal(got, want) {
		h.t.Fatalf("the callbacks are %q, want %q", got, want)
	}
}

func TestAFederateGetsOnlyWhatItSubscribesTo(t *testing.T) {
	h := newHarness(t)
	owner, general, deaf := h.join("owner", ""), h.join("general", ""), h.join("deaf", "")
	h.ok(general, hla.Subscribe, `"class": "HLAobjectRoot.Vehicle", "attributes": ["Place"]`)
	h.ok(general, hla.Subscribe, `"interaction": "Say"`)
	h.ok(owner, hla.Publish, `"class": "Vehicle.Bus"`)
	h.ok(owner, hla.Publish, `"interaction": "Say.Shout"`)
	h.ok(owner, hla.Register, `"class": "Vehicle.Bus", "object": "b"`)
	h.ok(owner, hla.Update, `"object": "b", "values": {"Place": 1, "Fuel": 2, "Seats": 3}`)
	h.ok(owner, hla.Update, `"object": "b", "values": {"Fuel": 1}`)
	h.ok(owner, hla.Send, `"interaction": "Say.Shout", "values": {"Text": "hi", "Volume": 9}`)
	h.want(general, "discovered b Vehicle", "reflected b Place", "received Say Text")
	h.want(deaf)
	h.ok(deaf, hla.Subscribe, `"class": "Vehicle.Bus"`)
	h.ok(general, hla.Unsubscribe, `"class": "Vehicle"`)
	h.ok(owner, hla.Update, `"object": "b", "values": {"Place": 1, "Seats": 3}`)
	h.ok(owner, hla.Delete, `"object": "b"`)
	h.want(deaf, "discovered b Vehicle.Bus", "reflected b Place Seats", "removed b")
	h.want(general, "removed b")
	h.want(owner)
}

func TestARegionFiltersByPlace(t *testing.T) {
	h := newHarness(t)
	owner, near := h.join("owner", ""), h.join("near", "")
	h.ok(near, hla.Subscribe, `"class": "Vehicle", "region": {"x": 0, "y": 0, "width": 10, "height": 10}`)
	h.ok(near, hla.Subscribe, `"interaction": "Say", "region": {"x": 0, "y": 0, "width": 10, "height": 10}`)
	h.ok(owner, hla.Publish, `"class": "Vehicle"`)
	h.ok(owner, hla.Publish, `"interaction": "Say"`)
	h.ok(owner, hla.Register, `"class": "Vehicle", "object": "v"`)
	for x, want := range [][]string{nil, {"discovered v Vehicle", "reflected v Place", "received Say"}, {"reflected v Place", "received Say"}, {"left v"}, nil} {
		place := fmt.Sprintf(`"place": {"x": %d, "y": 5}`, 10*x-10)
		h.ok(owner, hla.Update, `"object": "v", "values": {"Place": 0}, `+place)
		h.ok(owner, hla.Send, `"interaction": "Say", `+place)
		h.want(near, want...)
	}
}

func TestOwnershipIsHandedOver(t *testing.T) {
	const place, update = `"object": "v", "attributes": ["Place"]`, `"object": "v", "values": {"Place": 1}`
	h := newHarness(t)
	a, b, c := h.join("a", ""), h.join("b", ""), h.join("c", "")
	h.ok(a, hla.Publish, `"class": "Vehicle"`)
	h.ok(a, hla.Register, `"class": "Vehicle", "object": "v"`)
	h.refused(b, hla.Acquire, place, hla.NotPublished, "Place")
	h.ok(b, hla.Publish, `"class": "Vehicle", "attributes": ["Place"]`)
	h.ok(c, hla.Publish, `"class": "Vehicle", "attributes": ["Place"]`)
	h.ok(b, hla.Acquire, place)
	h.ok(a, hla.Deny, place)
	h.want(b, "denied v Place")
	h.ok(b, hla.Acquire, place)
	h.ok(c, hla.Acquire, place)
	h.refused(b, hla.Update, update, hla.NotOwner, `"a" does`)
	h.ok(a, hla.Divest, place)
	h.want(b, "acquired v Place", "wanted v Place")
	h.refused(a, hla.Update, update, hla.NotOwner, `"b" does`)
	h.refused(b, hla.Delete, `"object": "v"`, hla.NotOwner, `only "a"`)
	h.ok(b, hla.Update, update)
	h.ok(b, hla.Resign, "")
	if owners := h.ok(c, hla.Owner, `"object": "v", "attributes": ["Place", "Fuel"]`).Owners; owners["Place"] != "c" || owners["Fuel"] != "a" {
		t.Errorf("the owners are %v", owners)
	}
	h.callbacks[a] = nil
	h.ok(c, hla.Unpublish, `"class": "Vehicle"`)
	h.want(a, "resigned it resigned", "unowned v Place")
}

func TestPointsPausesAndLatecomers(t *testing.T) {
	h := newHarness(t)
	a, b := h.join("a", `"lookahead": 0.1`), h.join("b", "")
	h.ok(a, hla.RegisterPoint, `"label": "go"`)
	h.ok(a, hla.Achieve, `"label": "go"`)
	h.want(a, "announced go")
	h.ok(b, hla.Pause, "")
	h.ok(b, hla.Achieve, `"label": "go"`)
	h.ok(a, hla.Advance, `"time": 0.2`)
	h.want(a, "paused", "synchronised go")
	h.ok(b, hla.Resume, "")
	h.want(a, "resumed", "granted 0.2")
	h.ok(a, hla.Publish, `"interaction": "Say"`)
	h.ok(a, hla.Send, `"interaction": "Say", "time": 0.3`) // though 0.2 + 0.1 is more, to a float
	if at := *h.ok("", hla.Join, `"federation": "f", "federate": "late", "lookahead": 5`).Time; at != 0.2 {
		t.Errorf("a latecomer starts at %v", at)
	}
	h.refused("", hla.Destroy, `"federation": "f"`, hla.WrongState, "still joined")
}

func TestASilentFederateIsResignedWithItsGuesses(t *testing.T) {
	h := newHarness(t)
	dead, alive := h.join("dead", `"lookahead": 1`), h.join("alive", `"lookahead": 1`)
	h.ok(alive, hla.Subscribe, `"class": "Vehicle"`)
	h.ok(dead, hla.Publish, `"class": "Vehicle"`)
	h.ok(dead, hla.Register, `"class": "Vehicle", "object": "v"`)
	h.ok(dead, hla.Update, `"object": "v", "values": {"Place": 1}, "time": 1`)
	h.ok(dead, hla.Flush, `"time": 0.5`)
	h.ok(dead, hla.Update, `"object": "v", "values": {"Fuel": 1}, "time": 7`)
	h.ok(alive, hla.Advance, `"time": 9`)
	h.now = h.now.Add(silence)
	h.want(alive, "discovered v Vehicle", "reflected v Place 1", "removed v", "resigned it made no request for 7s", "granted 9")
	h.refused(dead, hla.Poll, "", hla.NotJoined, "was resigned")
}

func TestASlowFederateHoldsSendersBackAndLosesNothing(t *testing.T) {
	h := newHarness(t)
	h.federations["f"].full = 3
	sender, slow := h.join("sender", `"lookahead": 1`), h.join("slow", `"lookahead": 1`)
	h.ok(sender, hla.Publish, `"interaction": "Say"`)
	h.ok(slow, hla.Subscribe, `"interaction": "Say"`)
	const say = `{"service": "send", "interaction": "Say"}`
	if reply := h.ask(sender, hla.Batch, `"calls": [`+strings.Repeat(say+",", 4)+say+"]"); len(reply.Results) != 3 || !hla.Is(reply.Error, hla.Busy) {
		t.Errorf("%d were sent, then %v", len(reply.Results), reply.Error)
	}
	h.want(slow, "received Say", "received Say", "received Say")
	// Messages that the receiver may not have yet hold nobody back. Once it may, they do.
	for range 4 {
		h.ok(sender, hla.Send, `"interaction": "Say", "time": 1`)
	}
	h.ok(sender, hla.Advance, `"time": 0.5`)
	h.refused(sender, hla.Send, `"interaction": "Say", "time": 2`, hla.Busy, `"slow"`)
	h.ok(slow, hla.Advance, `"time": 1`)
	h.ok(sender, hla.Send, `"interaction": "Say", "time": 2`)
	h.want(slow, append(slices.Repeat([]string{"received Say 1"}, 4), "granted 1")...)
}

func TestASenderWithABacklogOfItsOwnIsHeldBackForAnEarlierOne(t *testing.T) {
	h := newHarness(t)
	h.federations["f"].full = 2
	early, late := h.join("early", `"lookahead": 1`), h.join("late", `"lookahead": 1`)
	for _, key := range []string{early, late} {
		h.ok(key, hla.Publish, `"interaction": "Say"`)
		h.ok(key, hla.Subscribe, `"interaction": "Say"`)
	}
	for range 2 {
		h.ok(early, hla.Send, `"interaction": "Say", "time": 900`)
		h.ok(late, hla.Send, `"interaction": "Say", "time": 1`)
	}
	h.ok(late, hla.Advance, `"time": 0.5`)
	h.refused(late, hla.Send, `"interaction": "Say", "time": 2`, hla.Busy, `"early"`)
}

func TestAJoinMayBeRepeatedAndANameIsKeptUntilItsRemovalIsSeen(t *testing.T) {
	const key, register = "a key of its own making", `"class": "Vehicle", "object": "v"`
	h := newHarness(t)
	watcher := h.join("watcher", `"lookahead": 1`)
	for range 2 {
		h.ok(key, hla.Join, `"federation": "f", "federate": "owner", "lookahead": 1`)
	}
	h.ok(watcher, hla.Subscribe, `"class": "Vehicle", "region": {"x": 0, "y": 0, "width": 1, "height": 1}`)
	h.ok(key, hla.Publish, `"class": "Vehicle"`)
	h.ok(key, hla.Register, register)
	for i, x := range []int{0, 5, 6} {
		reply := h.ok(key, hla.Update, fmt.Sprintf(`"object": "v", "values": {"Place": 0}, "time": %d, "place": {"x": %d, "y": 0}`, i+1, x))
		if x == 5 {
			h.ok(key, hla.Retract, fmt.Sprint(`"message": `, reply.Message))
		}
	}
	h.ok(key, hla.Delete, `"object": "v"`)
	h.refused(key, hla.Register, register, hla.Exists, "yet to get to")
	h.ok(key, hla.Next, `"time": 9`)
	h.ok(watcher, hla.Advance, `"time": 5`)
	h.want(watcher, "discovered v Vehicle", "reflected v Place 1", "left v 3", "removed v 3", "granted 5")
	h.ok(key, hla.Register, register)
}

func TestRefusalsNameTheirCause(t *testing.T) {
	h := newHarness(t)
	a, untimed := h.join("a", `"lookahead": 2`), h.join("untimed", "")
	for _, key := range []string{a, untimed} {
		h.ok(key, hla.Publish, `"interaction": "Say"`)
	}
	h.ok(a, hla.Send, `"interaction": "Say", "time": 2`)
	h.ok(a, hla.Advance, `"time": 1`)
	for _, c := range []struct{ key, service, fields, code, cause string }{
		{a, hla.Send, `"interaction": "Say", "time": 2.9`, hla.BadTime, "inside the lookahead"},
		{untimed, hla.Send, `"interaction": "Say", "time": 9`, hla.BadTime, `no "lookahead"`},
		{a, hla.Retract, `"message": 1`, hla.BadTime, "cannot be retracted"},
		{a, hla.Advance, `"time": 0`, hla.BadTime, "from the federate's own"},
		{a, hla.Advance, "", hla.Malformed, `"time"`},
		{a, hla.Send, `"interaction": "Sya"`, hla.NotInFOM, `no interaction class "Sya"`},
		{a, hla.Send, `"interaction": "Say", "values": {"Volume": 1}`, hla.NotInFOM, `no parameter "Volume"`},
		{a, hla.Subscribe, `"class": "Vehicle", "attributes": ["fuel"]`, hla.NotInFOM, "did you mean Fuel?"},
		{a, hla.Send, `"interaction": "Say.Shout"`, hla.NotPublished, "Say.Shout"},
		{a, hla.Send, `"interaction": "Say", "values": {"Text": "` + strings.Repeat("x", valueBytes) + `"}`, hla.OverLimit, "the limit is"},
		{a, hla.Send, `"interaction": "Say", "values": {"Text": ` + strings.Repeat("[", 200) + strings.Repeat("]", 200) + `}`, hla.OverLimit, "nested"},
		{a, hla.Update, `"object": "nothing"`, hla.Unknown, "no object"},
		{a, hla.Send, `"tiem": 3`, hla.Malformed, `unknown field "tiem"`},
		{a, hla.Send, `"time": "soon"`, hla.Malformed, "time"},
		{a, "dance", "", hla.Malformed, "no service"},
		{"", hla.Poll, "", hla.NotJoined, `"key"`},
		{"", hla.Join, `"federation": "f", "federate": "a"`, hla.Exists, "already joined"},
		{"", hla.Join, `"federation": "f", "federate": "z", "lookahead": 0`, hla.BadTime, "above 0"},
		{"", hla.Join, `"federation": "g", "federate": "z"`, hla.Unknown, "create it first"},
		{"", hla.Create, `"federation": "g", "fom": "<html/>"`, hla.Malformed, "not an IEEE 1516.2"},
	} {
		h.refused(c.key, c.service, c.fields, c.code, c.cause)
	}
}

func FuzzFOM(f *testing.F) {
	f.Add(testFOM)
	f.Fuzz(func(t *testing.T, text string) {
		if fom, err := ReadFOM(strings.NewReader(text)); err == nil && len(fom.objects.classes)+len(fom.interactions.classes) == 0 {
			t.Error("it has no classes")
		}
	})
}

func FuzzRequests(f *testing.F) {
	f.Add(`"calls": [{"service": "update", "object": "v", "time": 5, "values": {"Place": 1}, "place": {"x": 1, "y": 1}}, {"service": "retract", "message": 1},
		{"service": "delete", "object": "v"}, {"service": "subscribe", "class": "Vehicle", "region": {"width": 1, "height": 1}}, {"service": "flush", "time": 9}]`)
	f.Fuzz(func(t *testing.T, fields string) {
		h := newHarness(t)
		keys := []string{h.join("a", `"lookahead": 1`), h.join("b", `"lookahead": 1`)}
		for _, key := range keys {
			h.ok(key, hla.Publish, `"class": "Vehicle"`)
			h.ok(key, hla.Subscribe, `"class": "Vehicle"`)
		}
		h.ok(keys[0], hla.Register, `"class": "Vehicle", "object": "v"`)
		for _, key := range slices.Repeat(keys, 2) {
			h.ask(key, hla.Batch, fields) // which fails the test if there is no answer
		}
		h.ok(keys[0], hla.Resign, "")
	})
}
