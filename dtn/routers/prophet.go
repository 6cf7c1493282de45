package routers

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"manet/dtn"
)

const (
	// encounter is the share of what a predictability lacks of 1 that it gains at a meeting.
	encounter = 0.75
	// MaxProphetNodes bounds the memory for what every node expects of every other.
	MaxProphetNodes = 15_000
)

// Prophet is PRoPHET (Lindgren, Doria and Schelén, 2003). A copy goes to a neighbour
// that is more likely to meet its destination, as judged from past meetings.
type Prophet struct {
	// TimeUnit is the ticks in which a predictability falls by the factor Gamma.
	TimeUnit int64
	// Beta is the weight of meeting a node that meets others.
	Beta, Gamma float64
}

// Router makes that of a run.
func (p Prophet) Router(network dtn.Network) dtn.Router {
	nodes := network.Nodes()
	if !(p.TimeUnit > 0 && p.Beta >= 0 && p.Beta <= 1 && p.Gamma > 0 && p.Gamma <= 1) {
		network.Fail(errors.New("prophet needs a time unit above 0, a beta from 0 to 1, and a gamma above 0 up to 1"))
	} else if nodes > MaxProphetNodes {
		network.Fail(fmt.Errorf("there are %d nodes, and the limit for prophet is %d", nodes, MaxProphetNodes))
	}
	r := &prophet{network: network, beta: p.Beta, decay: math.Log(p.Gamma) / float64(p.TimeUnit)}
	all := make([]float64, nodes*nodes)
	for row := range slices.Chunk(all, nodes) {
		r.tables = append(r.tables, table{chances: row})
	}
	return r
}

type prophet struct {
	dtn.Basic
	network dtn.Network
	beta    float64
	decay   float64 // the logarithm of what is left after a tick
	tables  []table // by node
}

// table has a node's delivery predictabilities, by destination, as they were at the tick aged.
type table struct {
	chances []float64
	aged    int64
}

func (r *prophet) Met(a, b int32) {
	r.age(&r.tables[a])
	r.age(&r.tables[b])
	r.learn(a, b)
	r.learn(b, a)
}

func (r *prophet) age(t *table) {
	left := math.Exp(r.decay * float64(r.network.Now()-t.aged))
	for i := range t.chances {
		t.chances[i] *= left
	}
	t.aged = r.network.Now()
}

func (r *prophet) learn(node, peer int32) {
	own := r.tables[node].chances
	own[peer] += float64((1 - own[peer]) * encounter)
	through := own[peer] * r.beta
	for other, theirs := range r.tables[peer].chances {
		own[other] += float64((1 - own[other]) * through * theirs)
	}
	own[node] = 0
}

// score is the logarithm of a predictability, taken back to time 0. All age alike, so scores compare as they do.
func (r *prophet) score(node, destination int32) float64 {
	t := &r.tables[node]
	return math.Log(t.chances[destination]) - float64(r.decay*float64(t.aged))
}

func (r *prophet) Forwards(c dtn.Copy, peer int32) bool {
	own, theirs := &r.tables[c.Holder], &r.tables[peer]
	if own.aged == theirs.aged {
		return theirs.chances[c.To] > own.chances[c.To]
	}
	return r.score(peer, c.To) > r.score(c.Holder, c.To)
}

func (r *prophet) SendRank(c dtn.Copy, peer int32) float64 { return -r.score(peer, c.To) }
