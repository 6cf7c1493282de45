package sim

import (
	"errors"
	"fmt"
	"slices"

	"manet/chance"
)

// RandomMessages is single messages, each between a random pair of nodes, with random gaps. Each is a flow.
type RandomMessages struct {
	// Gap is the ticks before each. If it is zero there are none.
	Gap, Bytes Between
	// From and To, if set, have the numbers of the nodes that may send and receive.
	From, To *Between
	// The first gap begins at the tick Start, and all come before Stop. 0 means the end of the run.
	Start, Stop int64
}

func (r *RandomMessages) end(duration int64) int64 {
	if r.Stop == 0 {
		return duration
	}
	return min(r.Stop, duration)
}

// among returns those of some nodes, in order, whose numbers are in a range. With none it returns all.
func among(ids []int32, numbers *Between) []int32 {
	if numbers == nil {
		return ids
	}
	isOutside := func(id int32) bool { return int64(id) < numbers.Low || int64(id) > numbers.High }
	return slices.DeleteFunc(slices.Clone(ids), isOutside)
}

func (r *RandomMessages) check(n *Network, duration int64) error {
	if r.Gap == (Between{}) {
		return nil
	}
	from, to := among(n.Movement.IDs(), r.From), among(n.Movement.IDs(), r.To)
	count := 2 * float64(r.end(duration)-r.Start) / (float64(r.Gap.Low) + float64(r.Gap.High))
	switch {
	case r.Gap.Low < 0 || r.Gap.Low > r.Gap.High || r.Gap.High > MaxNetworkTicks:
		return errors.New("the gaps of random messages must go from 0 or more up to at most 10^8 s")
	case r.Bytes.Low < 1 || r.Bytes.Low > r.Bytes.High || r.Bytes.High > MaxBytes:
		return fmt.Errorf("random messages must have from 1 to %d bytes", int64(MaxBytes))
	case r.Start < 0 || r.Start >= r.end(duration):
		return fmt.Errorf("random messages start at %v s, which must be before they stop and the run ends", Seconds(r.Start))
	case count > MaxFlows/2:
		return fmt.Errorf("there would be about %.2g random messages: the limit is %d", count, MaxFlows/2)
	case len(from) == 0 || len(to) == 0 || len(from) == 1 && slices.Equal(from, to):
		return errors.New("random messages need a node to send them, and another to receive them")
	case !n.findsRoutes():
		return errors.New("random messages have no routes, which routing given needs")
	}
	return n.checkAirTime(r.Bytes.High)
}

func (r *RandomMessages) draw(seed uint64, ids []int32, duration int64) (flows []NetworkFlow) {
	if r.Gap == (Between{}) {
		return nil
	}
	from, to := among(ids, r.From), among(ids, r.To)
	for tick := r.Start; ; {
		random := chance.New(seed, chance.Named("random messages"), uint64(len(flows)))
		if tick += r.Gap.draw(&random); tick >= r.end(duration) {
			return flows
		}
		f := NetworkFlow{Start: tick, Interval: 1, Count: 1, Bytes: r.Bytes.draw(&random)}
		for f.From == f.To {
			f.From, f.To = from[random.Below(int64(len(from)))], to[random.Below(int64(len(to)))]
		}
		flows = append(flows, f)
	}
}
