package chart

import (
	"bytes"
	"testing"
)

// Two letters that the chart's font lacks would both be its empty box.
func TestAPDFTellsApartLettersThatItsFontLacks(t *testing.T) {
	pdfOf := func(title string) []byte {
		var out bytes.Buffer
		c := Chart{Title: title, Series: []Series{{Points: []Point{Exactly(0, 0), Exactly(1, 1)}}}}
		if err := c.PDF(&out); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	if !bytes.Equal(pdfOf("東"), pdfOf("東")) || bytes.Equal(pdfOf("東"), pdfOf("西")) {
		t.Error("a PDF does not follow its title alone")
	}
}

func TestHebrewIsTurnedRoundAndTheRestIsNot(t *testing.T) {
	if got, want := string(leftToRight("a אב גד 12 b")), "a דג בא 12 b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
