package federate

import (
	"context"
	"time"

	"manet/eventlist"
)

const (
	// A paced run takes a step at least every glance, so a message with no timestamp does not wait long.
	glance = 10 * time.Millisecond
	// mostBehind is how much lost time it makes up. After a longer pause it goes on at its pace.
	mostBehind = 250 * time.Millisecond
)

// pacer keeps simulated time from running ahead of the wall clock times a factor. With a factor of 0 it does nothing.
type pacer struct {
	factor float64
	// The run was at the tick from at the moment since, and was last let go on to allowed.
	from, allowed int64
	since         time.Time
}

func (p *pacer) restart(tick int64) { p.from, p.allowed, p.since = tick, tick, time.Now() }

// reached returns the tick that the wall clock has got to.
func (p *pacer) reached() int64 {
	if p.factor == 0 {
		return eventlist.Never
	}
	now := p.from + int64(min(float64(time.Since(p.since))*p.factor, 1e18))
	if float64(now-p.allowed) > float64(mostBehind)*p.factor {
		p.restart(p.allowed)
		return p.allowed
	}
	p.allowed = now
	return now
}

// limit waits a little for the wall clock to get to a tick, and returns that or as far as it has got.
func (p *pacer) limit(ctx context.Context, tick int64) (int64, error) {
	if now := p.reached(); now < tick {
		time.Sleep(time.Duration(min(float64(tick-now)/p.factor, float64(glance))))
	}
	return min(tick, p.reached()), ctx.Err()
}
