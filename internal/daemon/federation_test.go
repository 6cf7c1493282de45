//go:build unix

package daemon

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"manet/hla"
	"manet/internal/bus"
)

const network = "--nodes 25 --area 900x300 --duration 30 --seed 5 "

// outsider joins the federation "manet" as another simulator would.
func outsider(t *testing.T, address, name string, calls ...hla.Request) *hla.Client {
	conn, err := nats.Connect(address)
	must(t, err)
	t.Cleanup(conn.Close)
	if _, err := hla.Ask(t.Context(), conn, hla.Create, hla.Request{Federation: "manet"}); !hla.Is(err, hla.Exists) {
		must(t, err)
	}
	c, err := hla.Connect(t.Context(), conn, hla.Request{Federation: "manet", Federate: name, Lookahead: new(0.001), Time: new(-1.0)})
	must(t, err)
	do(t, c, "", calls...)
	return c
}

// do makes calls and, unless kind is empty, returns the callbacks up to one of that kind.
func do(t *testing.T, c *hla.Client, kind string, calls ...hla.Request) (callbacks []hla.Callback) {
	t.Helper()
	_, err := c.Do(t.Context(), calls...)
	if must(t, err); kind != "" {
		callbacks, err = c.Until(t.Context(), kind)
		must(t, err)
	}
	return callbacks
}

func begin(t *testing.T, c *hla.Client) {
	do(t, c, hla.Announced)
	do(t, c, hla.Synchronised, hla.Request{Service: hla.Achieve, Label: "start"})
}

func valuesOf(t *testing.T, format string, args ...any) (v hla.Values) {
	must(t, json.Unmarshal(fmt.Appendf(nil, format, args...), &v))
	return v
}

func valueOf[T any](t *testing.T, c hla.Callback, name string) (value T) {
	must(t, json.Unmarshal(c.Values[name], &value))
	return value
}

// outcomesInTrace lists when each packet was created, by which node, and when it ended and how.
func outcomesInTrace(t *testing.T, path string) (outcomes []string) {
	text, err := os.ReadFile(path)
	must(t, err)
	born := map[int]float64{}
	for line := range strings.Lines(string(text)) {
		var e struct {
			Time           float64
			Kind, Cause    string
			Packet, Source int
		}
		if must(t, json.Unmarshal([]byte(line), &e)); e.Kind == "create" {
			born[e.Packet] = e.Time
		} else if e.Kind == "deliver" || e.Kind == "drop" {
			outcomes = append(outcomes, fmt.Sprint(born[e.Packet], e.Source, e.Time, e.Cause))
		}
	}
	return outcomes
}

func TestAnOutsideFederateGetsTheDeliveryTimesOfRun(t *testing.T) {
	t.Parallel()
	// Two start together, two share a source, and the last row is the first to send.
	flows := []struct{ from, to, start, interval, bytes int }{{3, 17, 1000, 100, 512}, {3, 8, 1000, 250, 64}, {20, 1, 500, 50, 1000}, {9, 17, 0, 100, 200}}
	file, sends := "from,to,start,interval,bytes\n", map[int][]hla.Request{}
	for i, f := range flows {
		file += fmt.Sprintf("%d,%d,%dms,%dms,%d\n", f.from, f.to, f.start, f.interval, f.bytes)
		for ms := f.start; ms < 30_000; ms += f.interval {
			values := valuesOf(t, `{"From": %d, "To": %d, "Bytes": %d, "Flow": %d, "Payload": %d}`, f.from, f.to, f.bytes, i, ms)
			sends[ms] = append(sends[ms], hla.Request{Service: hla.Send, Interaction: "Send", Time: new(float64(ms) / 1e3), Values: values})
		}
	}
	address := start(t, "manetd rti --listen :0").address()
	for _, flags := range []string{"--loss 0.05", "--routing shortest --mac ideal --bitrate 200kbps --queue 3 --jitter 2ms"} {
		trace := filepath.Join(t.TempDir(), "trace")
		report := start(t, "manet run --summary --flows "+write(t, file)+" --trace "+trace+" "+network+flags).ends(0)
		manet := start(t, "manetd federate --summary --rti "+address+" "+network+flags)
		c := outsider(t, address, "application", hla.Request{Service: hla.Publish, Interaction: "Send"},
			hla.Request{Service: hla.Subscribe, Interaction: "Outcome.Delivered"}, hla.Request{Service: hla.Subscribe, Interaction: "Outcome.Dropped"})
		begin(t, c)
		// It sends each packet only just in time, as an application would.
		var got []string
		for _, ms := range append(slices.Sorted(maps.Keys(sends)), 31_000) {
			for until := float64(ms-1) / 1e3; c.Time < until; {
				for _, o := range do(t, c, hla.Granted, hla.Request{Service: hla.Next, Time: &until}) {
					if o.Kind != hla.Received {
						continue
					}
					sent, cause := valueOf[float64](t, o, "Sent"), strings.Trim(string(o.Values["Cause"]), `"`)
					if got = append(got, fmt.Sprint(sent, valueOf[int](t, o, "From"), valueOf[float64](t, o, "Time"), cause)); valueOf[float64](t, o, "Payload")/1e3 != sent {
						t.Fatalf("the payload of %s is another's", o.Values)
					}
				}
			}
			do(t, c, "", sends[ms]...)
		}
		must(t, c.Close(t.Context()))
		if want := outcomesInTrace(t, trace); !slices.Equal(got, want) || len(want) < 1000 {
			t.Errorf("%s: %d outcomes differ from the %d of manet run", flags, len(got), len(want))
		}
		if got := manet.ends(0); got != report {
			t.Errorf("the federate reports\n%s\nand manet run\n%s", got, report)
		}
	}
}

func TestPositionsArePublishedHandedOverAndTakenBack(t *testing.T) {
	t.Parallel()
	address := start(t, "manetd rti --listen :0").address()
	manet := start(t, "manetd federate --format json --positions-every 10 --rti "+address+" "+network)
	position := hla.Request{Object: "node3", Attributes: []string{"Position"}}
	c := outsider(t, address, "driver", hla.Request{Service: hla.Publish, Class: "Node"}, hla.Request{Service: hla.Subscribe, Class: "Node"},
		hla.Request{Service: hla.Publish, Interaction: "Send"}, hla.Request{Service: hla.Subscribe, Interaction: "Outcome.Dropped"})
	begin(t, c)
	position.Service = hla.Acquire
	do(t, c, hla.Acquired, position)
	callbacks := do(t, c, hla.Granted,
		hla.Request{Service: hla.Update, Object: "node3", Time: new(1.0), Values: valuesOf(t, `{"Position": "nonsense"}`)},
		hla.Request{Service: hla.Update, Object: "node3", Time: new(2.0), Values: valuesOf(t, `{"Position": {"x": 10, "y": 20, "vx": 2}}`)},
		hla.Request{Service: hla.Send, Interaction: "Send", Time: new(3.0), Values: valuesOf(t, `{"From": 1, "To": 99, "Bytes": 1}`)},
		hla.Request{Service: hla.Advance, Time: new(15.0)})
	position.Service = hla.Divest
	do(t, c, "", position)
	position.Service = hla.Owner
	eventually(t, "manet took it back", func() bool {
		results, err := c.Do(t.Context(), position)
		return err == nil && results[0].Owners["Position"] == "manet"
	})
	last, refusals := map[string]hla.Point{}, ""
	for _, o := range append(callbacks, do(t, c, hla.Granted, hla.Request{Service: hla.Advance, Time: new(31.0)})...) {
		if refusals += string(o.Values["Cause"]); o.Kind == hla.Reflected {
			if last[o.Object] = valueOf[hla.Point](t, o, "Position"); o.Object == "node3" && *o.Time < 15 {
				t.Errorf("manet published a position that it does not own, at %v", *o.Time)
			}
		}
	}
	var result struct{ Nodes []hla.Point }
	must(t, json.Unmarshal([]byte(manet.ends(0, "is passed over")), &result))
	for id, want := range result.Nodes {
		if got := last[fmt.Sprint("node", id)]; got != want {
			t.Errorf("node %d was last published at %v, and ends at %v", id, got, want)
		}
	}
	if result.Nodes[3] != (hla.Point{X: 66, Y: 20}) || !strings.Contains(refusals, "refused: to: there is no node 99") {
		t.Errorf("the steered node ends at %v, and the refusals are %s", result.Nodes[3], refusals)
	}
}

func TestAFederateThatDiesIsResigned(t *testing.T) {
	t.Parallel()
	rti := start(t, "manetd rti --listen :0")
	manet := start(t, "manetd federate --pace real --rti "+rti.address()+" "+network)
	c := outsider(t, rti.address(), "survivor")
	begin(t, c)
	began := time.Now()
	if do(t, c, hla.Granted, hla.Request{Service: hla.Advance, Time: new(1.0)}); time.Since(began) < 900*time.Millisecond {
		t.Errorf("a second in real time took %v", time.Since(began))
	}
	must(t, manet.Process.Kill())
	killed := time.Now()
	callbacks := do(t, c, hla.Granted, hla.Request{Service: hla.Advance, Time: new(29.0)})
	if took := time.Since(killed); took > 10*time.Second || callbacks[0].Kind != hla.Resigned || callbacks[0].Federate != "manet" {
		t.Errorf("after %v it is told %+v", took, callbacks)
	}
	must(t, rti.Process.Signal(syscall.SIGTERM))
	rti.ends(0, `"manet" of the federation "manet" left: it made no request`)
}

func TestAFederateEndsIfItsRTIDoes(t *testing.T) {
	t.Parallel()
	rti := start(t, "manetd rti --listen :0")
	manet := start(t, "manetd federate --pace 1x --federates 1 --summary --rti "+rti.address()+" "+network)
	rti.says("joined")
	time.Sleep(500 * time.Millisecond)
	must(t, rti.Process.Kill())
	manet.ends(1, "the RTI does not answer")
}

func TestAFederateNeedsTheSecretAndTrustsOnlyTheCertificate(t *testing.T) {
	t.Parallel()
	cert, key := certificate(t)
	other, _ := certificate(t)
	const scenario = network + "--random-flows 3 --summary"
	federate := "manetd federate --federates 1 " + scenario + " --rti " + start(t, "MANET_SECRET=right manetd rti --listen :0 --tls-cert "+cert+" --tls-key "+key).address()
	start(t, "MANET_SECRET=wrong "+federate+" --tls-cert "+cert).ends(2, "Authorization Violation")
	start(t, "MANET_SECRET=right "+federate+" --tls-cert "+other).ends(2, "another certificate")
	start(t, "MANET_SECRET=right "+federate).ends(2, "certificate")
	want := start(t, "manet run "+scenario).ends(0)
	for _, trust := range []string{" --tls-cert ", " --tls-ca "} {
		if got := start(t, "MANET_SECRET=right "+federate+trust+cert).ends(0); got != want {
			t.Errorf("alone, the federate reports\n%s\nand manet run\n%s", got, want)
		}
	}
	start(t, "manetd rti --listen 0.0.0.0:0").ends(2, "needs TLS")
	start(t, "manetd rti --listen :0 --fom "+write(t, "<objectModel/>")).ends(2, "no classes")
}

func TestTheRTIRunsOnAnotherNATSServer(t *testing.T) {
	t.Parallel()
	own, err := bus.Embed(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT})
	must(t, err)
	defer own.Close()
	fom := write(t, start(t, "manetd fom").ends(0))
	address := start(t, "manetd rti --fom "+fom+" --nats nats://"+own.Addr().String()).address()
	start(t, "manetd rti --nats "+address).ends(1, "another RTI")
	start(t, "manetd federate --federates 1 --rti "+address+" "+network).ends(0)
}
