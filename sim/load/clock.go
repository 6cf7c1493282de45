package load

import (
	"math"
	"strconv"
	"strings"
	"time"
)

const (
	secondsPerDay = 24 * 60 * 60
	// earliestEpoch is the least number that is taken for seconds since 1970. It is longer than any run.
	earliestEpoch = 1e8
)

// clockSeconds reads hours:minutes:seconds, with days: before them as SUMO may write.
func clockSeconds(text string) (seconds float64, ok bool) {
	parts := strings.Split(text, ":")
	if len(parts) < 3 || len(parts) > 4 {
		return 0, false
	}
	sizes := []float64{secondsPerDay, 60 * 60, 60, 1}[4-len(parts):]
	for i, part := range parts {
		n, err := strconv.ParseFloat(part, 64)
		if err != nil || !(n >= 0 && n < 1e6) {
			return 0, false
		}
		seconds += float64(n * sizes[i])
	}
	return seconds, true
}

// dateSeconds reads a date, year first, with its time of day. With no zone it is in UTC.
func dateSeconds(text string) (seconds float64, ok bool) {
	text = strings.ReplaceAll(strings.TrimSuffix(text, " UTC"), "/", "-")
	text = strings.ReplaceAll(strings.Replace(text, " ", "T", 1), " ", "")
	const day = "2006-01-02T15:04"
	for _, layout := range []string{day + ":05", day + ":05Z07:00", day + ":05Z0700", day + ":05Z07", day} {
		if t, err := time.Parse(layout, text); err == nil {
			return float64(t.Unix()) + float64(t.Nanosecond())/1e9, true
		}
	}
	return 0, false
}

// epochSeconds takes a count since 1970 in seconds, or in the milli-, micro- or nanoseconds that its size shows.
func epochSeconds(count float64) float64 {
	for count >= 1000*earliestEpoch {
		count /= 1000
	}
	return count
}

func describeDate(seconds float64) string {
	date := time.UnixMilli(int64(math.Round(seconds * 1e3))).UTC()
	if seconds >= 0 && seconds < secondsPerDay {
		return date.Format("15:04:05.999")
	}
	return date.Format("2006-01-02 15:04:05.999 UTC")
}
