//go:build unix

package daemon

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"manet/hla"
)

const outages = "node,from,to\n1,5,12\n3,20,\n"

func contentOf(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func TestPeersTakeEveryKindOfMovement(t *testing.T) {
	t.Parallel()
	roads := contentOf(t, "../../inputs/town-roads.wkt")
	const walkers, masts = "time,node,x,y\n0,0,0,0\n60,0,300,0\n0,1,300,20\n60,1,0,20\n", "node,x,y\n2,100,10\n3,250,10\n"
	for name, c := range map[string]struct {
		scenario string // in which each FILE stands for one of the files
		files    []string
		onePatch bool
	}{
		"several files": {"--movement FILE --movement FILE", []string{walkers, masts}, false},
		"a map":         {"--nodes 40 --mobility map --map FILE", []string{roads}, false},
		"groups": {"FILE", []string{"area = '300x300'\n[[groups]]\ncount = 30\n" +
			"[[groups]]\ncount = 2\nmobility = 'static'\nplace = ['10,10', '200,200']\n"}, false},
		"groups on a map": {"--group count=20 --group count=20 --mobility map --map FILE", []string{roads}, false},
		"outages":         {"--movement FILE --movement FILE --outages FILE", []string{walkers, masts, outages}, true},
		"heights":         {"--nodes 40 --area 300x300x50", nil, true},
	} {
		t.Run(name, func(t *testing.T) {
			scenario := c.scenario + " --range 30 --duration 60 --format csv"
			var paths []string
			for _, text := range c.files {
				paths = append(paths, write(t, text))
				scenario = strings.Replace(scenario, "FILE", paths[len(paths)-1], 1)
			}
			want := start(t, "manet spread "+scenario).ends(0)
			if c.onePatch {
				start(t, "manetd peer --tiles 2x1 "+scenario).ends(2, "1x1")
				allGive(t, []*process{start(t, "manetd peer --tiles 1x1 "+scenario)}, want)
				return
			}
			first := start(t, "manetd peer --tiles 2x1 "+scenario)
			first.address()
			for _, path := range paths { // so that the newcomer has only what it is sent
				must(t, os.Remove(path))
			}
			allGive(t, []*process{first, first.join("--format csv")}, want)
		})
	}
}

func TestAFederateRunsAbsencesTCPAndCarriersAsRunDoes(t *testing.T) {
	t.Parallel()
	address := start(t, "manetd rti --listen :0").address()
	for name, flags := range map[string]string{
		"hellos": "--random-flows 5 --routing olsr",
		"tcp":    "--random-flows 2 --pattern tcp --flow-stop 8 --routing aodv",
		"carry":  "--random-messages 0..1 --routing epidemic --range 60",
	} {
		scenario := network + flags + " --format json --outages " + write(t, outages)
		want := start(t, "manet run "+scenario).ends(0)
		federate := "manetd federate --federates 1 --federation " + name + " --rti " + address + " "
		if got := start(t, federate+scenario).ends(0); got != want {
			t.Errorf("%s: the federate reports\n%s\nand manet run\n%s", name, got, want)
		}
	}
}

func TestAnOutsideMessageWaitsInABufferForAnAbsentNode(t *testing.T) {
	t.Parallel()
	address := start(t, "manetd rti --listen :0").address()
	manet := start(t, "manetd federate --nodes 4 --area 50x50 --duration 30 --routing epidemic --summary --rti "+address+
		" --outages "+write(t, outages))
	c := outsider(t, address, "application", hla.Request{Service: hla.Publish, Interaction: "Send"},
		hla.Request{Service: hla.Subscribe, Interaction: "Outcome"})
	begin(t, c)
	send := func(from, to int) hla.Request {
		values := valuesOf(t, `{"From": %d, "To": %d, "Bytes": 100}`, from, to)
		return hla.Request{Service: hla.Send, Interaction: "Send", Time: new(6.0), Values: values}
	}
	ended := map[int]float64{}
	for _, o := range do(t, c, hla.Granted, send(0, 1), send(1, 0), hla.Request{Service: hla.Advance, Time: new(31.0)}) {
		if o.Kind == hla.Received {
			ended[valueOf[int](t, o, "From")] = valueOf[float64](t, o, "Time")
		}
	}
	if manet.ends(0); ended[1] != 6 || ended[0] < 12 || ended[0] > 12.01 {
		t.Errorf("node 1 is absent from 5 s to 12 s, and by their senders the messages end at %v", ended)
	}
}

func TestAnAbsentNodeHasNoPosition(t *testing.T) {
	t.Parallel()
	address := start(t, "manetd rti --listen :0").address()
	manet := start(t, "manetd federate --nodes 4 --area 50x50 --duration 15 --summary --rti "+address+
		" --outages "+write(t, outages))
	c := outsider(t, address, "viewer", hla.Request{Service: hla.Subscribe, Class: "Node", Attributes: []string{"Position"}})
	begin(t, c)
	var seen []float64
	for _, o := range do(t, c, hla.Granted, hla.Request{Service: hla.Advance, Time: new(14.5)}) {
		if o.Kind == hla.Reflected && o.Object == "node1" && *o.Time > 2.5 {
			seen = append(seen, math.Round(*o.Time))
		}
	}
	do(t, c, hla.Granted, hla.Request{Service: hla.Advance, Time: new(16.0)})
	if manet.ends(0); !slices.Equal(seen, []float64{3, 4, 12, 13, 14}) {
		t.Errorf("node 1 is absent from 5 s to 12 s, and has positions at %v", seen)
	}
}
