package contact

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// Contact is two nodes being in touch, from the tick Start until End. One of no length carries nothing.
type Contact struct {
	Start, End int64
	A, B       int32
}

// Trace is a list of contacts. It never changes, so runs may share it.
type Trace struct {
	ids      []int32
	names    []string
	contacts []Contact
	events   []Event
}

// NewTrace takes contacts in any order, whose nodes go by their numbers, and joins those of a pair that overlap
// or touch. It reuses the slice. nodes may be nil. It has, by number, nodes that need have no contact, with
// what they are called if that is more than their number.
func NewTrace(contacts []Contact, nodes map[int32]string) (*Trace, error) {
	indexes := make(map[int32]int32, len(nodes))
	for id := range nodes {
		indexes[id] = 0
	}
	for _, c := range contacts {
		if c.Start < 0 || c.End < c.Start || c.A == c.B || min(c.A, c.B) < 0 {
			return nil, fmt.Errorf("the contact %+v must go forward from time 0 or later, between two nodes", c)
		}
		indexes[c.A], indexes[c.B] = 0, 0
	}
	t := &Trace{ids: slices.Sorted(maps.Keys(indexes))}
	for index, id := range t.ids {
		indexes[id] = int32(index)
		if name := nodes[id]; name != "" {
			t.names = append(t.names, make([]string, len(t.ids)-len(t.names))...)
			t.names[index] = name
		}
	}
	for i := range contacts {
		c := &contacts[i]
		c.A, c.B = indexes[min(c.A, c.B)], indexes[max(c.A, c.B)]
	}
	t.contacts = join(contacts)
	t.events = make([]Event, 0, 2*len(t.contacts))
	for _, c := range t.contacts {
		t.events = append(t.events, Event{c.Start, c.A, c.B, true})
		if c.End != Forever {
			t.events = append(t.events, Event{c.End, c.A, c.B, false})
		}
	}
	slices.SortFunc(t.events, func(a, b Event) int {
		if order := compareEvents(a, b); order != 0 {
			return order
		} else if a.Up { // a contact of no length
			return -1
		}
		return 1
	})
	return t, nil
}

// join returns the contacts in order of their starts, with no two of a pair that overlap or touch.
func join(contacts []Contact) []Contact {
	slices.SortFunc(contacts, func(a, b Contact) int {
		if a.Start != b.Start {
			return cmp.Compare(a.Start, b.Start)
		}
		return cmp.Compare(pairOf(a.A, a.B), pairOf(b.A, b.B))
	})
	latest := map[uint64]int{}
	joined := contacts[:0]
	for _, c := range contacts {
		pair := pairOf(c.A, c.B)
		if i, met := latest[pair]; met && c.Start <= joined[i].End {
			joined[i].End = max(joined[i].End, c.End)
			continue
		}
		latest[pair] = len(joined)
		joined = append(joined, c)
	}
	return joined
}

// WithNodes returns the same contacts among more nodes, which meet nobody.
func (t *Trace) WithNodes(ids []int32) (*Trace, error) {
	nodes := make(map[int32]string, len(ids))
	for _, id := range ids {
		nodes[id] = ""
	}
	for index, id := range t.ids {
		nodes[id] = ""
		if t.names != nil {
			nodes[id] = t.names[index]
		}
	}
	contacts := slices.Clone(t.contacts)
	for i, c := range contacts {
		contacts[i].A, contacts[i].B = t.ids[c.A], t.ids[c.B]
	}
	return NewTrace(contacts, nodes)
}

// IDs returns the nodes' numbers, ascending. A node's index is its place here.
func (t *Trace) IDs() []int32 { return t.ids }

// Names returns, by index, what the nodes are called in the user's file. It is nil if they only have numbers.
func (t *Trace) Names() []string { return t.names }

// Contacts returns all in order of their starts, with their nodes by index. The caller must not change them.
func (t *Trace) Contacts() []Contact { return t.contacts }

// End returns the tick of the last event.
func (t *Trace) End() int64 {
	if len(t.events) == 0 {
		return 0
	}
	return t.events[len(t.events)-1].Tick
}

// Source starts the events from the first.
func (t *Trace) Source() Source { return &replay{t.events} }
