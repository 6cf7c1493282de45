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
		rounded(p.Queueing), rounded(p.Carrying), rounded(p.Transmission), rounded(p.Propagation), rounded(p.Link))
}

func (r *Report) writeBusiest(mules []sim.MuleResult) {
	busy := slices.DeleteFunc(slices.Clone(mules), func(m sim.MuleResult) bool { return m.Forwarded+m.MaxQueue == 0 })
	slices.SortStableFunc(busy, func(a, b sim.MuleResult) int {
		return cmp.Or(cmp.Compare(b.Forwarded, a.Forwarded), cmp.Compare(b.MaxQueue, a.MaxQueue))
	})
	writeRecords(r, "Busiest mules", []string{"Mule", "Forwarded", "Max queue"}, busy[:min(len(busy), busiestShown)],
		func(m *sim.MuleResult) []string {
			return []string{strconv.Itoa(m.ID), count(m.Forwarded), count(m.MaxQueue)}
		})
}

func (r *Report) writeLinks(result *sim.Result) {
	header := []string{"From", "To", "Sent", "Lost", "Loss", "Jitter"}
	if result.Total.LinksOverTarget > 0 {
		header = append(header, "Over target")
	}
	writeRecords(r, "Links", header, result.Links, func(l *sim.LinkResult) []string {
		over := ""
		if l.OverTarget {
			over = "movement gives " + rounded(l.MovementJitter)
		}
		return []string{
			strconv.Itoa(l.From), strconv.Itoa(l.To), count(l.Sent), count(l.Lost),
			percent(float64(l.Lost) / float64(l.Sent)), rounded(l.Jitter), over,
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
