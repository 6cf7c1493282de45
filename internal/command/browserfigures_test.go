package command

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

// These tests work out from a run's trace what its page should say.

// event is a line of a trace, of packets or of a spread.
type event struct {
	Time, Delay, X, Y  float64
	Kind, Cause, State string
	Router, Node, From int
	Packet             *int
}

func (p tab) trace() (events []event) {
	for line := range strings.Lines(p.read("trace")) {
		var e event
		must(p.T, json.Unmarshal([]byte(line), &e))
		events = append(events, e)
	}
	return events
}

// moment is what the page says at an address.
type moment struct {
	Asked             float64
	Clock, Tip, Route string
	Counters          map[string]string
}

// moments opens 50 at random, each with a router and any flow.
func (p tab) moments() []moment {
	random := rand.New(rand.NewPCG(22, 0))
	var draws [50][3]float64
	for i := range draws {
		draws[i] = [3]float64{random.Float64(), random.Float64(), random.Float64()}
	}
	list, _ := json.Marshal(draws)
	return evaluate[[]moment](p, `(async () => {
		const { end, data: { ids, flows } } = player.recording, all = [];
		for (const [time, router, flow] of %s) {
			await go(new URLSearchParams({ t: time * end, router: ids[Math.floor(router * ids.length)], flow: Math.ceil(flow * flows.length) }));
			const counters = Object.fromEntries($$("#gauges dt").map((name) => [name.textContent, name.nextSibling.textContent]));
			all.push({ asked: time * end, clock: $("#clock").textContent, tip: $("#tip").textContent, route: $("#route").textContent, counters });
		}
		return all;
	})()`, list)
}

// numbers returns those in some text, with NaN for a dash.
func numbers(text string) (list []float64) {
	for _, word := range regexp.MustCompile(`-?\d+(,\d{3})*(\.\d+)?|–`).FindAllString(text, -1) {
		n, err := strconv.ParseFloat(strings.ReplaceAll(word, ",", ""), 64)
		if err != nil {
			n = math.NaN()
		}
		list = append(list, n)
	}
	return list
}

// wantNumber wants a whole number exactly, and any other to the four digits that are shown.
func (p tab) wantNumber(what, shown string, want float64) {
	p.Helper()
	got, slack := numbers(shown)[0], 5.001e-4*math.Abs(want)
	if want == math.Trunc(want) {
		slack = 0
	}
	if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > slack {
		p.Errorf("%s is %s, and the trace gives %v", what, shown, want)
	}
}

// statedTime returns the clock's time, which must be no further than a step behind that which was asked for.
func (p tab) statedTime(m moment, step float64) float64 {
	stated := numbers(m.Clock)[0]
	if stated > m.Asked || stated < m.Asked-step {
		p.Errorf("the clock says %s at %v", m.Clock, m.Asked)
	}
	return stated
}

// tally is what a trace of packets comes to at a time.
type tally struct {
	counters map[string]float64
	delays   []float64
	// The queues are right only where every packet at a router is in its queue, and is transmitted once.
	queues, transmissions map[int]float64
	drops                 map[string]float64 // by router and cause
}

func tallyUpTo(events []event, time, delayUnit float64) tally {
	t := tally{map[string]float64{}, nil, map[int]float64{}, map[int]float64{}, map[string]float64{}}
	sum := 0.0
	for _, e := range events {
		if e.Time > time {
			break
		}
		t.queues[e.Router] += map[string]float64{"create": 1, "propagation_end": 1, "transmission_start": -1, "deliver": -1, "drop": -1}[e.Kind]
		switch cause := strings.ReplaceAll(e.Cause, "_", " "); e.Kind {
		case "create":
			t.counters["sent"]++
		case "transmission_start":
			t.transmissions[e.Router]++
		case "deliver":
			t.counters["delivered"]++
			t.delays = append(t.delays, e.Delay*delayUnit)
			sum += e.Delay * delayUnit
		case "drop":
			t.counters["dropped"]++
			t.counters[cause]++
			t.drops[fmt.Sprint(e.Router, cause)]++
		}
	}
	t.counters["in flight"] = t.counters["sent"] - t.counters["delivered"] - t.counters["dropped"]
	t.counters["mean delay"] = sum / t.counters["delivered"]
	return t
}

// wantCounters checks those of each moment, the headline, and the chart and the table of drops.
func (p tab) wantCounters(events []event, moments []moment, step, delayUnit float64) {
	for _, m := range moments {
		want := tallyUpTo(events, p.statedTime(m, step), delayUnit)
		for name, shown := range m.Counters {
			p.wantNumber(name+" at "+m.Clock, shown, want.counters[strings.Split(name, " (")[0]])
		}
		if len(m.Counters) < 5 {
			p.Fatalf("the counters are %v", m.Counters)
		}
	}
	end := tallyUpTo(events, math.Inf(1), delayUnit)
	headline := evaluate[[]string](p, `$$(".headline dd").map((dd) => dd.textContent)`)
	if got := numbers(headline[0]); got[1] != end.counters["delivered"] || got[2] != end.counters["sent"] {
		p.Errorf("the headline is %q, and the trace gives %v", headline, end.counters)
	}
	p.wantNumber("the mean delay", headline[1], end.counters["mean delay"])
	bars := evaluate[string](p, `String(spots(card("Delay distribution")).reduce((sum, [, , n]) => sum + Number(n.replace(",", "")), 0))`)
	p.wantNumber("the sum of the bars", bars, end.counters["delivered"])
	if end.counters["dropped"] == 0 {
		return
	}
	for i, spot := range evaluate[[][3]string](p, `spots(card("Drops over time"))`) {
		if i%10 == 0 {
			p.wantNumber(fmt.Sprint("the chart at ", spot), spot[2], tallyUpTo(events, numbers(spot[1])[0], 1).counters[spot[0]])
		}
	}
	causes := evaluate[[]string](p, `$$("th", card("Where they were dropped")).slice(2).map((th) => th.textContent)`)
	sum := 0.0
	for _, row := range evaluate[[][]string](p, `rows(card("Where they were dropped"))`) {
		sum += numbers(row[1])[0]
		for i, cause := range causes {
			p.wantNumber("the drops at "+row[0], row[2+i], end.drops[row[0]+cause])
		}
	}
	p.wantNumber("the sum of the drops", fmt.Sprint(sum), end.counters["dropped"])
}

// wantQueues checks the tip of each moment, and the tables of the busiest routers and the longest queues.
func (p tab) wantQueues(events []event, moments []moment, routers string) {
	waited := false
	for _, m := range moments {
		if got := numbers(m.Tip); !strings.HasSuffix(m.Tip, "absent") { // ID, time, x, y and the queue
			p.wantNumber(m.Tip, fmt.Sprint(got[4]), tallyUpTo(events, got[1], 1).queues[int(got[0])])
			waited = waited || got[4] > 0
		}
	}
	end := tallyUpTo(events, math.Inf(1), 1)
	peaks := evaluate[[][]string](p, `rows(card("Longest queues"))`)
	for _, row := range peaks {
		p.wantNumber(fmt.Sprint("the peak ", row), row[1], tallyUpTo(events, numbers(row[2])[0], 1).queues[int(numbers(row[0])[0])])
	}
	for _, row := range evaluate[[][]string](p, `rows(card("Busiest %s"))`, routers) {
		p.wantNumber("the transmissions of "+row[0], row[1], end.transmissions[int(numbers(row[0])[0])])
	}
	if !waited || len(peaks) == 0 {
		p.Fatal("the run has too few queues to test")
	}
	p.wantText(`$("#legend").textContent`, `\(longest: `+peaks[0][1]+`\)`)
	p.click(`[data-file="Longest queues"] [data-show]`)
	p.wantText(`$("#tip").textContent`, `(?s)^\w+ `+peaks[0][0]+`,.*Its longest queue was `+peaks[0][1]+`, at`)
}

const classroom = "20 12 16 36 --input ../../inputs/classroom.txt"

func countersOfAClassicRunAreItsTraces(p tab) {
	for _, command := range []string{classroom, classroom + " --queue 20"} {
		p.run(command+" --trace DIR/trace", nil) // apart, as a trace would put a perfect run on another engine
		p.open(command)
		events, moments := p.trace(), p.moments()
		p.wantCounters(events, moments, 1, 1)
		p.wantQueues(events, moments, "mules")
	}
}

func countersOfANetworkAreItsTraces(p tab) {
	p.open("run --nodes 12 --area 600x200 --random-flows 12 --duration 20s --mobility static --routing shortest --mac ideal --bitrate 12kbps --queue 9 --flow-start 0..2 --trace DIR/trace")
	events, moments := p.trace(), p.moments()
	p.wantCounters(events, moments, 0.01, 1000)
	p.wantQueues(events, moments, "nodes")
}

func routesOfDSRAreItsTraces(p tab) {
	report := p.open("run --nodes 16 --area 1400x300 --speed 20 --random-flows 5 --duration 50s --trace DIR/trace --format json")
	events, moments := p.trace(), p.moments()
	p.wantCounters(events, moments, 0.01, 1000)
	longestWait := 0.0
	for _, m := range moments {
		way, times, _ := strings.Cut(m.Route, ", for the packet made at")
		route, made := numbers(way), numbers(times)[0]
		first := slices.IndexFunc(events, func(e event) bool {
			return e.Kind == "create" && float64(e.Router) == route[0] && math.Abs(e.Time-made) <= 0.00051
		})
		if first < 0 {
			p.Fatalf("no packet was made as in %q", m.Route)
		}
		want := route[:1:1]
		for _, e := range events[first:] {
			if e.Kind == "propagation_end" && e.Packet != nil && *e.Packet == *events[first].Packet {
				want = append(want, float64(e.Router))
			}
		}
		if !slices.Equal(route, want) {
			p.Errorf("the page says %q, and the trace %v", m.Route, want)
		}
		if len(route) > 1 {
			longestWait = max(longestWait, numbers(times)[1]-made)
		}
	}
	if longestWait < 1 {
		p.Error("no packet waited for a route, so its making is not told from its first hop")
	}
	var result struct {
		Nodes []struct {
			MaxQueue int `json:"max_queue"`
		}
	}
	must(p.T, json.Unmarshal([]byte(report), &result))
	longest := 0
	for _, n := range result.Nodes {
		longest = max(longest, n.MaxQueue)
	}
	p.wantText(`rows(card("Longest queues"))[0][1]`, fmt.Sprint("^", longest, "$"))
}

func copiesAndContactsAreTheTraces(p tab) {
	p.run("topology --nodes 12 --area 600x600 --range 60 --speed 5 --duration 2000 --save-contacts DIR/contacts", nil)
	p.open("run --contacts DIR/contacts --duration 2000 --routing epidemic --random-messages 20..40 --bytes 500000 --buffer 6MB --trace DIR/trace")
	events, moments := p.trace(), p.moments()
	p.wantCounters(events, moments, 1, 1)
	followed := 0
	for _, m := range moments {
		if !strings.Contains(m.Route, "Copies held") {
			continue
		}
		followed++
		got, counts, packet := numbers(m.Route), map[string]float64{}, -1 // made, held, transfers and dropped
		for _, e := range events {
			if e.Kind == "create" && math.Abs(e.Time-got[0]) < 0.001 {
				packet = *e.Packet
			}
			if *e.Packet == packet && e.Time <= numbers(m.Clock)[0] {
				counts[e.Kind]++
			}
		}
		held := 1 + counts["propagation_end"] - counts["deliver"] - counts["drop_copy"]
		if want := []float64{held, counts["propagation_end"], counts["drop_copy"]}; !slices.Equal(got[1:4], want) {
			p.Errorf("at %s the page says %q, and the trace gives %v", m.Clock, m.Route, want)
		}
	}
	if followed < 10 {
		p.Errorf("only %d messages were followed", followed)
	}
	open := 0.0
	for line := range strings.Lines(p.read("contacts")) {
		if numbers(line)[0] <= 1000 {
			open += map[bool]float64{true: 1, false: -1}[strings.Contains(line, "up")]
		}
	}
	p.wantText(`await go("t=1000").then(() => player.recording.links(player.now).length / 2)`, fmt.Sprint("^", max(open, 1), "$"))
	p.wantText(`spots(card("Delivery against delay")).at(-1)[2].slice(0, 3)`, evaluate[string](p, `$(".headline dd").textContent.slice(0, 2)`))
}

func countersOfASpreadAreItsTraces(p tab) {
	const mules = 60
	p.open(fmt.Sprint("spread ../../inputs/festival.toml --range 40 --step 1 --patches 2x2 --trace DIR/trace --duration 900 --nodes ", mules))
	events := p.trace()
	countsAt := func(time float64) map[string]float64 {
		counts := map[string]float64{}
		for _, e := range events[int(time)*mules:][:mules] {
			counts[e.State]++
		}
		counts["coverage (%)"] = 100 * (mules - counts["unreached"]) / mules
		return counts
	}
	for _, m := range p.moments() {
		want := countsAt(p.statedTime(m, 1))
		for _, name := range []string{"unreached", "receiving", "carrying", "expired", "coverage (%)"} {
			p.wantNumber(name+" at "+m.Clock, m.Counters[name], want[name])
		}
		tip := numbers(m.Tip) // ID, time, x and y
		if e := events[int(tip[1]*mules+tip[0])]; !strings.Contains(m.Tip, e.State) || math.Hypot(e.X-tip[2], e.Y-tip[3]) > 0.1 {
			p.Errorf("the tip says %q, and the trace %+v", m.Tip, e)
		}
	}
	for _, spot := range evaluate[[][3]string](p, `spots(card("Mules by state"))`) {
		p.wantNumber(fmt.Sprint("the chart at ", spot), spot[2], countsAt(numbers(spot[1])[0])[spot[0]])
	}
}

func aQuickSpreadGetsTheFramesAndTheAxes(p tab) {
	p.open("spread --nodes 1000 --area 400x400 --speed 1 --range 20 --step 1 --duration 2h")
	over := numbers(evaluate[string](p, `$$(".headline dd")[3].textContent`))[0] // the time to 99%
	if over < 10 || over > 60 {
		p.Fatalf("the spread takes %v s", over)
	}
	p.want(fmt.Sprintf("player.recording.data.times.filter((t) => t <= %v).length > 0.8 * %[1]v", over))
	p.want(fmt.Sprintf(`Number(spots(card("Coverage")).at(-1)[1]) <= 4 * %v`, over))
	p.wantText(`words(card("Coverage")).join(" ")`, "The run goes on to 7,200 s")
}

func sortingFindsTheWorstOfAllFlows(p tab) {
	p.write("input.txt", p.run("generate 1500 10 40 1600 --packets 1", nil))
	var result struct {
		Flows []struct {
			Source    int
			MeanDelay float64 `json:"mean_delay"`
		}
	}
	must(p.T, json.Unmarshal([]byte(p.open("1500 10 40 1600 --input DIR/input.txt --format json --seed 2")), &result))
	worst := result.Flows[0]
	for _, f := range result.Flows {
		if f.MeanDelay > worst.MeanDelay {
			worst = f
		}
	}
	if worst.Source <= 1000 {
		p.Fatalf("the worst flow, %v, is among the first", worst)
	}
	p.press(`[data-file=flows] th:nth-child(6) button`, kb.Enter+kb.Enter)
	p.wantText(`$("[data-file=flows] tbody tr:not([hidden]) td").textContent`, fmt.Sprint("^", worst.Source, "$"))
}
