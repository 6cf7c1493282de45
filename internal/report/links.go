package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"manet/packet"
	"manet/sim"
)

// busiestShown is how many of the busiest routers a table lists.
const busiestShown = 5

// writeLosses prints what became of the packets, and where their time went.
func (r *Report) writeLosses(t *sim.Total) {
	var causes []string
	for cause, n := range t.Dropped {
		if n > 0 {
			causes = append(causes, fmt.Sprintf("%d %v", n, packet.Cause(cause)))
		}
	}
	byCause := ""
	if len(causes) > 0 {
		byCause = " (" + strings.Join(causes, ", ") + ")"
	}
	r.printf("Delivered:     %s of those sent, %d of them out of order\n", percent(ratio(&t.Counts)), t.OutOfOrder)
	r.printf("Dropped:       %d%s\n", t.Dropped.Sum(), byCause)
	r.printf("In flight:     %d\n", t.InFlight)
}

func (r *Report) writeParts(p sim.Parts) {
	r.printf("  made up of:  queueing %s, carrying %s, transmission %s, propagation %s, link delay %s\n",
		r.time(p.Queueing), r.time(p.Carrying), r.time(p.Transmission), r.time(p.Propagation), r.time(p.Link))
}

// load is how busy a router was.
type load struct {
	id                      int
	transmissions, maxQueue int64
}

// busiest returns the mules or nodes that transmitted most.
func busiest(result *sim.Result, most int) (loads []load) {
	add := func(l load) {
		i, _ := slices.BinarySearchFunc(loads, l, func(a, b load) int {
			return cmp.Or(cmp.Compare(b.transmissions, a.transmissions), cmp.Compare(b.maxQueue, a.maxQueue), a.id-b.id)
		})
		if i < most && l.transmissions+l.maxQueue > 0 {
			loads = slices.Insert(loads[:min(len(loads), most-1)], i, l)
		}
	}
	for _, m := range result.Mules {
		add(load{m.ID, m.Forwarded, m.MaxQueue})
	}
	for _, n := range result.Nodes {
		add(load{n.ID, n.Transmissions, n.MaxQueue})
	}
	return loads
}

func (r *Report) writeBusiest(routers, router, transmissions string, result *sim.Result) {
	writeRecords(r, "Busiest "+routers, []string{router, transmissions, "Max queue"}, busiest(result, busiestShown),
		func(l *load) []string { return []string{strconv.Itoa(l.id), count(l.transmissions), count(l.maxQueue)} })
}

func (r *Report) writeLinks(result *sim.Result) {
	header := []string{"From", "To", "Sent", "Lost", "Loss", "Jitter"}
	if result.Total.LinksOverTarget > 0 {
		header = append(header, "Over target")
	}
	writeRecords(r, "Links", header, result.Links, func(l *sim.LinkResult) []string {
		over := ""
		if l.OverTarget {
			over = "movement gives " + r.time(l.MovementJitter)
		}
		return []string{
			strconv.Itoa(l.From), strconv.Itoa(l.To), count(l.Sent), count(l.Lost),
			percent(float64(l.Lost) / float64(l.Sent)), r.time(l.Jitter), over,
		}[:len(header)]
	})
}

// writeFates lists what became of each flow's packets, which a receiver's table cannot show.
func (r *Report) writeFates(flows []sim.FlowResult) {
	header := []string{"Sender", "Receiver", "Sent", "Delivered", "Dropped", "In flight", "Out of order"}
	writeRecords(r, "Packets of each sender", header, flows, func(f *sim.FlowResult) []string {
		return []string{
			strconv.Itoa(f.Source), strconv.Itoa(f.Receiver),
			count(f.Sent), count(f.Delivered), count(f.Dropped.Sum()), count(f.InFlight), count(f.OutOfOrder),
		}
	})
}
