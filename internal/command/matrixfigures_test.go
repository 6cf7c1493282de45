package command

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

func TestATransferThatStopsInTheWarmUpHasNoGoodputAndNoShare(t *testing.T) {
	flows := filepath.Join(t.TempDir(), "flows.csv")
	if err := os.WriteFile(flows, []byte("from,to,start,stop,bytes,pattern\n0,1,0,1,1000,tcp\n2,3,0,,1000,tcp\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, report, messages := runMain("run", "--nodes=4", "--area=50x50", "--duration=5", "--warm-up=1.05", "--format=json", "--flows", flows)
	var result struct {
		Total struct{ Goodput, Fairness float64 }
		Flows []struct{ Goodput float64 }
	}
	if err := json.Unmarshal([]byte(report), &result); err != nil {
		t.Fatal(err, messages)
	}
	if result.Flows[0].Goodput != 0 || result.Total.Goodput != result.Flows[1].Goodput || result.Total.Fairness != 1 {
		t.Errorf("got %+v", result)
	}
}
