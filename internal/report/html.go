package report

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/kballard/go-shellquote"

	"manet/internal/build"
	"manet/internal/page"
	"manet/internal/setting"
)

// newPage starts the page of a command, with what repeats it.
func newPage(title string, arguments []string, seed uint64, fromStdin bool) *page.Page {
	p := &page.Page{Title: title, Seed: strconv.FormatUint(seed, 10), Program: "manet " + build.Version}
	// The seed may have been drawn, or come from a scenario that has changed since.
	words := append([]string{"manet"}, setting.Without(arguments, "seed", "watch")...)
	end := slices.Index(words, "--")
	if end < 0 {
		end = len(words)
	}
	p.Command = printable(shellquote.Join(slices.Insert(words, end, "--seed", p.Seed)...))
	if fromStdin {
		p.Command, p.Input = p.Command+" < input.txt", "input.txt stands for what it was given on standard input."
	}
	return p
}

func facts(settings []setting.Given) (list []page.Figure) {
	for _, g := range settings {
		list = append(list, page.Figure{Name: g.Name, Value: printable(g.Text), Unit: g.Unit})
	}
	return list
}

// title returns a key as words.
func title(key string) string {
	words := strings.NewReplacer("p95_", "95th percentile of ", "p99_", "99th percentile of ", "delay_parts_", "delay from ",
		"time_to_50", "time to 50%", "time_to_90", "time to 90%", "time_to_99", "time to 99%", "dropped_", "dropped: ", "ttl", "TTL", "_", " ", "-", " ").Replace(key)
	return strings.ToUpper(words[:1]) + words[1:]
}

// readable shows a value to about four digits, and a count in full.
func readable(v float64) string {
	switch size := math.Abs(v); {
	case math.IsNaN(v):
		return "–"
	case size >= 1000 || v == math.Trunc(v):
		return humanize.Commaf(math.Round(v))
	default:
		return fixed(v, min(3-int(math.Floor(math.Log10(size))), 12))
	}
}

func sortable(text string, v float64) page.Cell {
	return page.Cell{Text: text, Sort: string(appendNumber(nil, v, ""))}
}

func numberCell[T int | int64 | float64](v T) page.Cell {
	return sortable(readable(float64(v)), float64(v))
}

func idCell(id int) page.Cell { return sortable(strconv.Itoa(id), float64(id)) }

// shareText is percent with a page's sign for no data.
func shareText(share float64) string {
	if math.IsNaN(share) {
		return readable(share)
	}
	return percent(share)
}
