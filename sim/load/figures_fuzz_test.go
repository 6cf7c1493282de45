package load

import (
	"strings"
	"testing"
)

// FuzzFigures checks that whatever is accepted has one row at most for each sender.
func FuzzFigures(f *testing.F) {
	f.Add("Results\nSender;Packets;Average delay;Variance\n1;3;10,7;1,33\n2;1;11;-1\nall;4;10,75;0,92\n")
	f.Add("source,mean,var,max\n1,1.066e1,0.889,12\n")
	f.Fuzz(func(t *testing.T, text string) {
		flows, err := Figures(strings.NewReader(text), "")
		seen := map[int64]bool{}
		for i := 0; i < len(flows) && err == nil; i++ {
			if seen[int64(flows[i].Source)] {
				t.Errorf("sender %d has two rows", flows[i].Source)
			}
			seen[int64(flows[i].Source)] = true
		}
	})
}
