package mobility

import "manet/plane"

// startPaused puts a node where The ONE would, and returns its position.
func (t *traveller) startPaused() plane.Position {
	if t.routes != nil {
		stop := int32(t.FirstStop - 1)
		if stop < 0 {
			stop = below(t.dice, t.route().listed-1)
		}
		t.standAt(t.route().stops[stop], stop)
		return t.end()
	}
	first, end := t.ground.Map.Exits(below(t.dice, t.ground.Map.Vertices()))
	t.arc = t.ground.Map.Back(first + below(t.dice, int(end-first)))
	return partway(t.start(), t.end(), t.dice.Uniform())
}

// startSteady puts a node at a moment of the steady state.
func (t *traveller) startSteady(s *plane.State) {
	arcs := t.ground.Map.Arcs()
	var before traveller
	var trip []traveller // as it is on each road
	now := steady(t.Pace, t.dice, t.longest, func() (length float64) {
		t.standAnywhere()
		before, trip = *t, trip[:0]
		for going := t.setOff(); going; going = t.step() {
			trip, length = append(trip, *t), length+arcs[t.arc].Length
		}
		return length
	})
	if now.paused {
		*t = before
		s.Stay(t.end(), 0, t.DrawRestOfPause(t.dice))
		return
	}
	for len(trip) > 1 && now.along >= arcs[trip[0].arc].Length {
		now.along, trip = now.along-arcs[trip[0].arc].Length, trip[1:]
	}
	*t = trip[0]
	s.Go(partway(t.start(), t.end(), now.along/arcs[t.arc].Length), t.end(), 0, now.speed)
}

// standAnywhere puts a node at a vertex, as often as its trips end there in the long run.
func (t *traveller) standAnywhere() {
	switch t.Trips {
	case Shortest:
		t.standAt(below(t.dice, t.ground.Map.Vertices()), 0)
	case Wander:
		t.arc = below(t.dice, len(t.ground.Map.Arcs()))
	default:
		stop := below(t.dice, len(t.route().stops))
		t.standAt(t.route().stops[stop], stop)
	}
}

func (t *traveller) standAt(vertex, aim int32) {
	exit, _ := t.ground.Map.Exits(vertex)
	t.arc, t.aim = t.ground.Map.Back(exit), aim
}
