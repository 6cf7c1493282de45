package study

import "testing"

func TestASizeIsANumberOfBytes(t *testing.T) {
	if n, ok := (Column{Unit: "bytes"}).Number("5MB"); !ok || n != 5e6 {
		t.Errorf("5MB is %v, %v", n, ok)
	}
}
