package routers

import (
	"maps"
	"math"
	"testing"

	"manet/chance"
)

func TestCostsAreThoseOfAPlainSearchOfWhatANodeHasHeard(t *testing.T) {
	const nodes = 12
	type vector struct {
		made    int
		chances map[int32]float64
	}
	var heard [nodes][nodes]vector
	paths, random := newLikelyPaths(nodes), chance.NewKey(1, 0, 0).Draws()
	for meeting := 1; meeting < 400; meeting++ {
		a := int32(random.Below(nodes))
		b := (a + 1 + int32(random.Below(3))) % nodes
		paths.meet(a, b)
		for node, peer := range map[int32]int32{a: b, b: a} {
			chances := map[int32]float64{}
			maps.Copy(chances, heard[node][node].chances)
			sum := float64(min(len(chances), 1) + 1)
			chances[peer]++
			for other := range chances {
				chances[other] /= sum
			}
			heard[node][node] = vector{meeting, chances}
		}
		for node := range nodes {
			if heard[b][node].made > heard[a][node].made {
				heard[a][node] = heard[b][node]
			}
		}
		heard[b] = heard[a]

		knower, from := int32(random.Below(nodes)), int32(random.Below(nodes))
		var costs [nodes]float64
		for node := range costs {
			costs[node] = MaxMaxPropNodes
		}
		costs[from] = 0
		for round := range nodes * nodes {
			for to, chance := range heard[knower][round%nodes].chances {
				costs[to] = min(costs[to], costs[round%nodes]+1-chance)
			}
		}
		for to, want := range costs {
			if got := paths.cost(knower, from, int32(to)); math.Abs(got-want) > 1e-6 {
				t.Fatalf("after meeting %d, node %d puts the cost from %d to %d at %v, and not %v", meeting, knower, from, to, got, want)
			}
		}
	}
}
