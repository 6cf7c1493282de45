package command

import (
	"bufio"
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"manet/internal/property"
	"manet/models"
)

// Each check draws a movement and a traffic, and runs every routing on them. A hang ends in the test's timeout.
func TestEveryRoutingOnEveryMediumMovementAndTraffic(t *testing.T) {
	dir := t.TempDir()
	ran := map[string]int{}
	property.Check(t, func(t *rapid.T) {
		world := drawWorld(t, dir)
		for _, routing := range slices.Concat(endToEndRoutings, carryingRoutings) {
			c := world.withRouting(routing)
			status, report, messages := runMain(c.args...)
			if reasons := c.reasonsToRefuse(); reasons != nil {
				isGiven := func(reason string) bool { return strings.Contains(messages, reason) }
				if status != exitBadInput || report != "" || !slices.ContainsFunc(reasons, isGiven) {
					t.Fatalf("manet %q: exit status %d and %q, want a refusal for one of %q", c.args, status, messages, reasons)
				}
				continue
			}
			if status != 0 {
				t.Fatalf("manet %q: exit status %d: %s", c.args, status, messages)
			}
			c.checkObserved(report)
			for _, part := range []string{routing, c.medium, c.movement, c.traffic} {
				ran[part]++
			}
		}
	})
	for _, part := range slices.Concat(endToEndRoutings, carryingRoutings, media, movements, traffics) {
		if ran[part] == 0 && !t.Failed() {
			t.Errorf("nothing ran with %s", part)
		}
	}
}

func runMain(args ...string) (status int, out, messages string) {
	var stdout, stderr strings.Builder
	status = Main(args, Streams{In: strings.NewReader(""), Out: &stdout, Err: &stderr}, models.All())
	return status, stdout.String(), stderr.String()
}

// checkObserved runs the combination again with observers, and holds its report against the first and the trace.
func (c *combination) checkObserved(report string) {
	trace := filepath.Join(c.dir, "trace.jsonl")
	args := append(slices.Clone(c.args), "--trace", trace)
	switch c.pick("observer", "none", "none", "none", "series", "series", "html") {
	case "series":
		args = append(args, "--series", filepath.Join(c.dir, "series.csv"))
	case "html":
		args = append(args, "--html", filepath.Join(c.dir, "report.html"))
	}
	if status, observed, messages := runMain(args...); status != 0 || observed != report {
		c.t.Fatalf("manet %q: exit status %d, %q and\n%s\nbut unobserved\n%s", args, status, messages, observed, report)
	}
	var result struct {
		Total accounts
		Flows []accounts
	}
	if err := json.Unmarshal([]byte(report), &result); err != nil {
		c.t.Fatalf("manet %q: %v", c.args, err)
	}
	total, traced := result.Total, c.countTrace(trace)
	maps.DeleteFunc(total.Dropped, func(_ string, count int64) bool { return count == 0 })
	if total.Sent != traced.Sent || total.Delivered != traced.Delivered || total.InFlight != traced.InFlight ||
		!maps.Equal(total.Dropped, traced.Dropped) {
		c.t.Fatalf("manet %q: the report has %+v, and the trace %+v", args, total, traced)
	}
	for _, flow := range result.Flows {
		total.Sent -= flow.Sent
		total.Delivered -= flow.Delivered
	}
	if total.Sent != 0 || total.Delivered != 0 {
		c.t.Fatalf("manet %q: the flows leave out %d sent and %d delivered", c.args, total.Sent, total.Delivered)
	}
}

type accounts struct {
	Sent, Delivered int64
	InFlight        int64 `json:"in_flight"`
	Dropped         map[string]int64
}

// countTrace counts the messages that were made after the warm-up. Each must be made once, and end once at most.
func (c *combination) countTrace(path string) accounts {
	text, err := os.ReadFile(path)
	if err != nil {
		c.t.Fatal(err)
	}
	sum := accounts{Dropped: map[string]int64{}}
	born, last := map[int64]float64{}, 0.0
	for lines := bufio.NewScanner(bytes.NewReader(text)); lines.Scan(); {
		if !strings.Contains(lines.Text(), `"source"`) {
			continue
		}
		var e struct {
			Time        float64
			Kind, Cause string
			Packet      int64
		}
		if err := json.Unmarshal(lines.Bytes(), &e); err != nil || e.Time < last {
			c.t.Fatalf("manet %q: %s is unreadable or out of order: %v", c.args, lines.Text(), err)
		}
		last = e.Time
		made, inFlight := born[e.Packet]
		switch {
		case e.Kind != "create" && e.Kind != "deliver" && e.Kind != "drop":
			continue
		case inFlight == (e.Kind == "create"):
			c.t.Fatalf("manet %q: %s is of a message that was made twice, or is not in flight", c.args, lines.Text())
		case e.Kind == "create":
			made, born[e.Packet] = e.Time, e.Time
		default:
			delete(born, e.Packet)
		}
		if made >= c.warmUp {
			sum.count(e.Kind, e.Cause)
		}
	}
	return sum
}

func (a *accounts) count(kind, cause string) {
	switch kind {
	case "create":
		a.Sent++
		a.InFlight++
	case "deliver":
		a.Delivered++
		a.InFlight--
	default:
		a.Dropped[cause]++
		a.InFlight--
	}
}
