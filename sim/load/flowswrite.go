package load

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"manet/sim"
	"manet/units"
)

// WriteFlows writes a CSV that [Flows] reads back exactly, but for which flows are pieces of one message.
func WriteFlows(w io.Writer, flows []sim.NetworkFlow) error {
	out := csv.NewWriter(w)
	used := slices.DeleteFunc(patternColumns(), func(column string) bool {
		return !slices.ContainsFunc(flows, func(f sim.NetworkFlow) bool { return f.Settings[column] != "" })
	})
	header := []string{"from", "to", "start", "interval", "bytes", "stop", "count", "pattern", "route"}
	err := out.Write(append(header, used...))
	for i := 0; i < len(flows) && err == nil; i++ {
		f := &flows[i]
		row := []string{
			nodeCell(f.From), nodeCell(f.To), exactSeconds(f.Start), unlessZero(exactSeconds(f.Interval)),
			strconv.FormatInt(f.Bytes, 10), unlessZero(exactSeconds(f.Stop)), unlessZero(strconv.FormatInt(f.Count, 10)),
			string(f.Pattern), strings.Trim(fmt.Sprint(f.Route), "[]"),
		}
		for _, column := range used {
			row = append(row, f.Settings[column])
		}
		err = out.Write(row)
	}
	out.Flush()
	return out.Error()
}

func nodeCell(id int32) string {
	if id == sim.All {
		return "all"
	}
	return strconv.Itoa(int(id))
}

func unlessZero(cell string) string {
	if cell == "0" {
		return ""
	}
	return cell
}

func exactSeconds(ticks int64) string {
	text := fmt.Sprintf("%d.%09d", ticks/units.Second, ticks%units.Second)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}
