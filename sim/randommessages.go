package sim

import (
	"errors"
	"fmt"
	"slices"

	"manet/chance"
	"manet/plane"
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

// messageEnds is the nodes that may send, and those that may receive.
type messageEnds struct{ from, to []int32 }

func (r *RandomMessages) endsAmong(ids []int32) messageEnds {
	return messageEnds{among(ids, r.From), among(ids, r.To)}
}

func (e messageEnds) makeAPair() bool {
	return len(e.from) > 0 && len(e.to) > 0 && (len(e.from) > 1 || !slices.Equal(e.from, e.to))
}

func (r *RandomMessages) check(n *Network, duration int64) error {
	if r.Gap == (Between{}) {
		return nil
	}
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
	case !r.endsAmong(n.Movement.IDs()).makeAPair():
		return errors.New("random messages need a node to send them, and another to receive them")
	case !n.findsRoutes():
		return errors.New("random messages have no routes, which routing given needs")
	}
	return n.checkAirTime(r.Bytes.High)
}

// draw takes each pair from those who are there at the time, if they make one, as a random flow does.
func (r *RandomMessages) draw(seed uint64, ids []int32, absences plane.Absences, duration int64) (flows []NetworkFlow) {
	if r.Gap == (Between{}) {
		return nil
	}
	all, crowd := r.endsAmong(ids), plane.NewCrowd(absences)
	var there []int32
	ends, changed := all, false
	for tick := r.Start; ; changed = false {
		random := chance.New(seed, chance.Named("random messages"), uint64(len(flows)))
		if tick += r.Gap.draw(&random); tick >= r.end(duration) {
			return flows
		}
		if present := crowd.At(Seconds(tick), func(plane.Change, int32, int32) { changed = true }); changed {
			there = there[:0]
			for _, index := range present {
				there = append(there, ids[index])
			}
			if ends = r.endsAmong(there); !ends.makeAPair() {
				ends = all
			}
		}
		f := NetworkFlow{Start: tick, Interval: 1, Count: 1, Bytes: r.Bytes.draw(&random)}
		for f.From == f.To {
			f.From, f.To = ends.from[random.Below(int64(len(ends.from)))], ends.to[random.Below(int64(len(ends.to)))]
		}
		flows = append(flows, f)
	}
}
