package eventlist

import "manet/packet"

// Timing is how many ticks from now a packet's transmission ends, and how many
// until it reaches the next router.
type Timing struct{ Sent, Arrived int64 }

// ScheduleHops schedules a TransmissionEnd for each packet, and a PropagationEnd
// for it at its next router. It is Schedule twice over, only faster.
func (l *List) ScheduleHops(packets []packet.Packet, timings []Timing) {
	for i := l.scheduleNear(packets, timings); i < len(packets); i += 1 + l.scheduleNear(packets[i+1:], timings[i+1:]) {
		l.scheduleHop(packets[i], timings[i])
	}
}

// scheduleHop keeps a hop that is far ahead as one entry, if it can.
func (l *List) scheduleHop(p packet.Packet, t Timing) {
	if lag := t.Arrived - t.Sent; t.Sent >= span && lag >= 0 && lag < span {
		l.far.push(entry{at: l.now + t.Sent, kind: wholeHop, lag: uint8(lag), event: p})
		return
	}
	l.Schedule(l.now+t.Sent, TransmissionEnd, p)
	l.Schedule(l.now+t.Arrived, PropagationEnd, p.Forwarded())
}

// scheduleNear schedules hops until one is past the wheel or needs memory, and
// returns how many. It makes no call, so its loop stays in registers.
func (l *List) scheduleNear(packets []packet.Packet, timings []Timing) (i int) {
	occupied := l.occupied
	allEnds, allArrivals := l.wheel[TransmissionEnd], l.wheel[PropagationEnd]
	if allEnds == nil || allArrivals == nil {
		return 0
	}
	for timings = timings[:len(packets)]; i < len(packets); i++ {
		t, p := timings[i], packets[i]
		if t.Arrived >= span {
			break
		}
		first, second := (l.now+t.Sent)&(span-1), (l.now+t.Arrived)&(span-1)
		occupied |= 1<<first | 1<<second
		ends, arrivals := &allEnds[first], &allArrivals[second]
		e, a := len(*ends), len(*arrivals)
		if uint(e) >= uint(cap(*ends)) || uint(a) >= uint(cap(*arrivals)) {
			break
		}
		(*ends)[:cap(*ends)][e], (*arrivals)[:cap(*arrivals)][a] = p, p.Forwarded()
		*ends = (*ends)[:e+1]
		*arrivals = (*arrivals)[:a+1]
	}
	l.occupied = occupied
	return i
}
