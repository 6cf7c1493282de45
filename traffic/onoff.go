package traffic

import "math"

// OnOff sends in bursts, with a message at every interval, and is silent in between. Bursts and silences have
// exponential lengths, with these means. As in ns-2 it starts with a silence, and a burst has one message at least.
func OnOff(on, off int64) Pattern {
	return func(f Flow) Source { return &bursts{flow: f, on: on, off: off} }
}

type bursts struct {
	flow        Flow
	on, off     int64
	left, draws int64 // the messages of this burst
}

func (b *bursts) Wake() int64 {
	if b.left > 0 {
		b.flow.Send(b.flow.Bytes())
		b.left--
	}
	wait := b.flow.Interval()
	if b.left == 0 {
		b.left = max(int64(math.Round(b.exponential(b.on)/float64(wait))), 1)
		wait += int64(b.exponential(b.off))
	}
	return wait
}

func (b *bursts) exponential(mean int64) float64 {
	b.draws++
	return float64(-math.Log(b.flow.Uniform(b.draws)) * float64(mean))
}
