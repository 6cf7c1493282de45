package dtn_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"manet/dtn"
	"manet/model"
)

var twoHop = model.Carrier{
	Name:     "two-hop",
	Help:     "a source gives copies to the first few nodes that it meets, and they only deliver",
	Settings: []model.Setting{relays},
	New: func(n dtn.Network, v model.Values) dtn.Router {
		return twoHopRouter{network: n, relays: int32(relays.Get(v))}
	},
}

var relays = model.Count("relays", "2", 0, 1000, "let a source give a message to at most N relays")

// twoHopRouter counts, in the note of the source's copy, the relays that have had one.
type twoHopRouter struct {
	dtn.Basic
	network dtn.Network
	relays  int32
}

func (r twoHopRouter) Forwards(c dtn.Copy, _ int32) bool { return c.Hops == 0 && c.Note < r.relays }

func (r twoHopRouter) Transferred(sent, _ dtn.Copy) { r.network.SetNote(sent, sent.Note+1) }

func Example_ownRouter() {
	router := func(n dtn.Network) dtn.Router { return twoHop.New(n, nil) }
	contacts := inTurn([2]int64{0, 1}, [2]int64{1, 4}, [2]int64{0, 2}, [2]int64{0, 3}, [2]int64{3, 5}, [2]int64{2, 5})
	for _, transfer := range transfers(network(6, router, contacts...), message{from: 0, to: 5, bytes: 1}) {
		fmt.Println(transfer[0], "to", transfer[1])
	}
	// Output:
	// 0 to 1
	// 0 to 2
	// 2 to 5
}

func TestTheManualShowsThisRouter(t *testing.T) {
	manual, err := os.ReadFile("../docs/store-and-carry.md")
	source, sourceErr := os.ReadFile("example_test.go")
	_, block, _ := strings.Cut(string(manual), "```go\n")
	block, _, found := strings.Cut(block, "```")
	if err != nil || sourceErr != nil || !found || !strings.Contains(string(source), block) {
		t.Errorf("the manual's first block of Go is not in this file (%v, %v)", err, sourceErr)
	}
}
