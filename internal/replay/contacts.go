package replay

import (
	"slices"

	"manet/contact"
	"manet/sim"
)

// maxContacts is the most of a trace that are shown.
const maxContacts = 40_000

// Contact is two routers being in touch, from Start until End. A and B are their places among the scene's IDs.
type Contact struct {
	Start, End float64
	A, B       int
}

// showContacts takes those of the routers that are shown, up to the tick at which the run ends.
func (c *Camera) showContacts(trace *contact.Trace, end int64) {
	c.Placeless, c.Range = true, 0
	c.Bounds = c.Bounds.Grown(c.Bounds.Size().Y / 10) // room for names
	var all []Contact
	for _, each := range trace.Contacts() {
		a, showsA := slices.BinarySearch(c.IDs, c.nodes[each.A])
		b, showsB := slices.BinarySearch(c.IDs, c.nodes[each.B])
		if showsA && showsB && each.Start <= end {
			all = append(all, Contact{sim.Seconds(each.Start), sim.Seconds(each.End), a, b})
		}
	}
	c.ContactsOneIn = (len(all)-1)/maxContacts + 1
	for i := 0; i < len(all); i += c.ContactsOneIn {
		c.Contacts = append(c.Contacts, all[i])
	}
}
