package sim

import (
	"cmp"
	"errors"
	"fmt"

	"manet/plane"
	"manet/radio"
	"manet/units"
)

// Limits on a [Network]. Those of its movement are in package plane.
const (
	// MaxNetworkTicks is 10^8 seconds, about three years.
	MaxNetworkTicks = units.MaxTicks
	MaxFlows        = 5_000_000
	MaxBytes        = 1 << 40
	// MinRange is in metres.
	MinRange = 1e-3
)

func (s *Scenario) checkNetwork() error {
	n := s.Network
	switch {
	case n.Movement == nil:
		return errors.New("the network has no movement")
	case s.Duration < 1 || s.Duration > MaxNetworkTicks:
		return errors.New("a network needs a duration, of at most 10^8 s")
	case !(s.Range >= MinRange && s.Range <= plane.MaxCoordinate):
		return fmt.Errorf("range is %v: a network needs one from 1 mm to 10^9 m", s.Range)
	case !(n.Bitrate >= 1 && n.Bitrate <= 1e15):
		return fmt.Errorf("bitrate is %v: it must be from 1 to 10^15 bits a second", n.Bitrate)
	case s.Radios > 1 || len(s.Flows) > 0 || !s.Layout.IsZero():
		return errors.New("radios, classic flows and a layout are for the classic run, not for a network")
	case n.WarmUp < 0 || n.WarmUp >= s.Duration:
		return fmt.Errorf("warm-up is %v s: it must end before the run does, at %v s", Seconds(n.WarmUp), Seconds(s.Duration))
	case n.Routing > Shortest:
		return fmt.Errorf("there is no routing %d", n.Routing)
	case n.RandomFlows.Flows < 0 || n.RandomFlows.Flows > MaxFlows-len(n.Flows):
		return fmt.Errorf("there are too many flows: the limit is %d", MaxFlows)
	}
	if err := cmp.Or(n.Movement.Check(Seconds(s.Duration)), n.checkGroups()); err != nil {
		return err
	}
	return cmp.Or(s.checkCarrier(), s.checkContacts(), s.checkMedium(),
		s.checkNetworkFlows(), n.RandomMessages.check(n, s.Duration), s.checkLinks())
}

func (n *Network) checkGroups() error {
	nodes := 0
	for _, g := range n.Groups {
		nodes += g.Nodes
		if g.Nodes < 1 || g.Queue < NoQueue || g.Range != 0 && !(g.Range >= MinRange && g.Range <= plane.MaxCoordinate) {
			return fmt.Errorf("the group %q needs a node or more, a queue of 0 or more, and a range of 1 mm or more", g.Name)
		}
	}
	if len(n.Groups) > 0 && nodes != len(n.Movement.IDs()) {
		return fmt.Errorf("the groups have %d nodes, and the movement %d", nodes, len(n.Movement.IDs()))
	}
	return nil
}

// Radio returns that of a network's nodes, or nil on the ideal medium.
func (s *Scenario) Radio() (*radio.Radio, error) {
	if s.Network.MAC == nil {
		return nil, nil
	}
	return s.Network.Radio.New(s.Network.Bitrate, s.Range)
}

// sensing returns the radio, and how far a transmission of it has an effect.
func (s *Scenario) sensing() (r *radio.Radio, distance float64, err error) {
	if r, err = s.Radio(); r == nil {
		return nil, s.Range, err
	}
	distance, err = s.Network.MAC.Sensing(r)
	return r, distance, err
}

func (s *Scenario) checkMedium() error {
	if s.Carry && (s.Network.MAC != nil || s.Network.Protocol != nil) {
		return errors.New("carry belongs to the ideal link, with given or shortest routes")
	}
	if n := s.Network; n.MAC == nil && (n.CountsEnergy() || n.Radio != radio.Settings{}) {
		return errors.New("the ideal medium has no radio, and uses no energy")
	}
	_, _, err := s.sensing()
	return cmp.Or(err, s.Network.Energy.Check())
}
