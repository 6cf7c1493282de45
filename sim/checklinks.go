package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"manet/field"
	"manet/link"
)

func (s *Scenario) checkLinks() error {
	switch {
	case s.Queue < NoQueue:
		return fmt.Errorf("queue is %d: it must be 0 or more", s.Queue)
	case s.Range < 0 || math.IsNaN(s.Range):
		return fmt.Errorf("range is %v: it must be more than 0", s.Range)
	case min(s.TTL, s.Duration) < 0 || max(s.TTL, s.Duration) > link.MaxTicks:
		return errors.New("ttl and duration must be from 1 to 10^18 ticks")
	case s.Carry && s.Range == 0:
		return errors.New("out-of-range carry has no effect without a range")
	case s.Carry && s.TTL == 0 && s.Duration == 0:
		return errors.New("out-of-range carry needs a ttl or a duration, since some routers never meet")
	}
	if wait := s.cut(float64(cmp.Or(s.TTL, s.Duration))); s.Network == nil && s.Carry && wait > float64(lastTick(s.Shape)) {
		return fmt.Errorf("carry, with that ttl or duration, can %w", tooLong(s.Shape, wait))
	}
	if err := s.checkLinkSettings(s.Link); err != nil {
		return err
	}
	check := s.LinkChecker()
	for _, pair := range slices.SortedFunc(maps.Keys(s.Links), link.Pair.Compare) {
		if err := check(int64(pair.From), int64(pair.To), s.Links[pair]); err != nil {
			return fmt.Errorf("the link from %d to %d: %w", pair.From, pair.To, err)
		}
	}
	return nil
}

// LinkChecker returns a function that reports what would be wrong with an entry of
// Links, in a scenario with a valid Shape or a Network with its movement.
func (s *Scenario) LinkChecker() func(from, to int64, settings link.Settings) error {
	var ids []int32
	if s.Network != nil {
		ids = s.Network.Movement.IDs()
	}
	return func(from, to int64, settings link.Settings) error { return s.checkLink(ids, from, to, settings) }
}

func (s *Scenario) checkLink(ids []int32, from, to int64, settings link.Settings) error {
	for _, id := range []int64{from, to} {
		if s.Network != nil {
			if err := checkNode(ids, id); err != nil {
				return err
			}
		} else if id < 1 || id > int64(s.Shape.Routers()) {
			return fmt.Errorf("there is no router %d: %s", id, s.Shape.Describe(field.Unknown))
		}
	}
	switch {
	case from == to:
		return fmt.Errorf("from and to are both %d: a link joins two routers", from)
	case s.Network != nil:
	case s.Shape.Role(int(from)) == field.Receiver:
		return fmt.Errorf("from is %d, a receiver, which never transmits: a link goes one way", from)
	case s.Shape.Role(int(to)) == field.Sender:
		return fmt.Errorf("to is %d, a sender, which never receives: a link goes one way", to)
	}
	return s.checkLinkSettings(settings)
}

func (s *Scenario) checkLinkSettings(settings link.Settings) error {
	if err := settings.Check(); err != nil {
		return err
	}
	if s.Network != nil && s.Network.MAC == CSMA && settings.Retries != 0 {
		return errors.New("retries belong to mac ideal: csma has the retry limits of 802.11")
	}
	longest := float64(settings.Delay) + float64(settings.Jitter)
	if s.TTL > 0 {
		longest = min(longest, float64(s.TTL))
	}
	if s.Network == nil && s.cut(longest) > float64(lastTick(s.Shape)) {
		return fmt.Errorf("delay %d and jitter %d %w", settings.Delay, settings.Jitter, tooLong(s.Shape, longest))
	}
	return nil
}
