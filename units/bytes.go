package units

import (
	"fmt"
	"math"
	"strings"
)

// MaxBytes bounds a size.
const MaxBytes = 1 << 50

// Bytes reads a size of 1 byte or more. k, M and G are powers of 1000, and Ki, Mi and Gi of 1024.
func Bytes(text string) (int64, error) {
	number, unit := Split(strings.TrimSpace(text))
	prefix := strings.ToLower(unit)
	for _, suffix := range []string{"bytes", "byte", "b"} {
		prefix = strings.TrimSuffix(prefix, suffix)
	}
	scale := map[string]float64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "ki": 1 << 10, "mi": 1 << 20, "gi": 1 << 30}[prefix]
	n, ok := Decimal(number)
	if scale == 1 {
		_, err := Whole(number)
		ok = err == nil
	}
	// A small b after a capital is bits in ns-2 and in common use.
	mayBeBits := strings.HasSuffix(unit, "b") && unit != strings.ToLower(unit)
	if n = math.Round(n * scale); !ok || mayBeBits || n < 1 || n > MaxBytes {
		return 0, fmt.Errorf("is %s: it must be 1 or more whole bytes, as in 512, 500kB or 5MiB", Quote(text))
	}
	return int64(n), nil
}
