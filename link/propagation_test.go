package link

import "testing"

func TestPropagationIsTheCeilingOfLog2(t *testing.T) {
	check := func(square int64) {
		want := int64(0)
		for 1<<(2*want) < square {
			want++
		}
		if got := Propagation(square); got != want {
			t.Errorf("squared distance %d: got %d, want %d", square, got, want)
		}
	}
	for square := int64(1); square < 5_000; square++ {
		check(square)
	}
	for power := int64(2); power < 1<<52; power *= 2 {
		check(power - 1)
		check(power)
		check(power + 1)
	}
}
