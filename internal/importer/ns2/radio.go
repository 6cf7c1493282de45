package ns2

import (
	"cmp"
	"math"
	"strings"
)

// radio is what node-config and the classes' defaults give a node.
type radio struct {
	routing, channel string
	queue            float64
	// These are of Mac/802_11.
	dataRate, basicRate, rtsThreshold float64
	link                              link
	// With no battery, energy is not counted.
	battery, txWatts, rxWatts, idleWatts float64
	dsdvPeriod, dsdvMissed, dsdvSettling float64
}

// link is all that decides how far a frame goes.
type link struct {
	propagation string
	// power is in watts, with the system's loss, and gain is that of both antennas.
	power, gain, antennaHeight, wavelength float64
	rxThreshold, csThreshold               float64
	// These are of Propagation/Shadowing.
	exponent, reference float64
}

const (
	twoRay    = "Propagation/TwoRayGround"
	freeSpace = "Propagation/FreeSpace"
	shadowing = "Propagation/Shadowing"
)

// configure takes the options of node-config, in pairs. As in ns-2, one that is unknown has no effect.
func (s *script) configure(args words) {
	const options = "adhocRouting llType macType ifqType ifqLen antType propType propInstance phyType channel " +
		"channelType energyModel initialEnergy txPower rxPower idlePower wiredRouting mobileIP IncomingErrProc " +
		"OutgoingErrProc FECProc"
	const passedOver = "topoInstance addressType addressingType sleepPower sleepTime transitionPower transitionTime"
	for ; len(args) > 1; args = args[2:] {
		name, isOption := strings.CutPrefix(args[0], "-")
		switch {
		case !isOption || among(name, passedOver) || strings.HasSuffix(name, "Trace"):
		case among(name, options):
			s.config[name] = variable{text: args[1], place: s.here}
			s.record(args[1])
		default:
			s.note("node-config has no option -%s in ns-2.35, so it has no effect", name)
		}
	}
}

func (s *script) routingClass() string {
	return "Agent/" + strings.Replace(s.config["adhocRouting"].text, "DSR", "DSRAgent", 1)
}

// choice returns an option of node-config if it is among those that manet has, or else the first of those.
func (s *script) choice(option, choices string) string {
	given := s.config[option]
	if among(given.text, choices) {
		return given.text
	}
	first := strings.Fields(choices)[0]
	s.loseAt(cmp.Or(given.place, s.here), "-%s %s: %s takes its place", option, cmp.Or(given.text, `""`), first)
	return first
}

// equip gives a new node the radio that is configured. A scenario has one for all nodes.
func (s *script) equip() {
	if s.config["adhocRouting"].text == "" {
		s.lose("wired nodes, which are those made before node-config names an -adhocRouting")
		return
	}
	for _, option := range []string{"wiredRouting", "mobileIP", "IncomingErrProc", "OutgoingErrProc", "FECProc"} {
		if given := s.config[option]; given.text != "" && given.text != "OFF" {
			s.loseAt(given.place, "-%s %s", option, given.text)
		}
	}
	r := &radio{routing: s.choice("adhocRouting", "AODV DSR DSDV OLSR DumbAgent"), channel: s.config["channel"].text}
	r.link = s.configuredLink()
	s.instance(s.choice("llType", "LL"), "")
	s.takeQueue(r)
	s.takeMAC(r)
	s.takeEnergy(r)
	if r.routing == "DSDV" {
		v := s.instance("Agent/DSDV", "perup_ min_update_periods_ wst0_")
		r.dsdvPeriod, r.dsdvMissed, r.dsdvSettling = v.number("perup_"), v.number("min_update_periods_"), v.number("wst0_")
	}
	s.radio = cmp.Or(s.radio, r)
	if r.channel != s.radio.channel {
		s.lose("nodes on different channels: all share one")
	}
	r.channel = s.radio.channel
	if *r != *s.radio {
		s.lose("nodes with different radios, protocols or batteries: all have those of the first")
	}
}

func (s *script) takeQueue(r *radio) {
	class := s.choice("ifqType", "Queue/DropTail/PriQueue CMUPriQueue Queue/DropTail")
	s.instance(class, "limit_") // which -ifqLen replaces
	r.queue = whole(s.config["ifqLen"].text)
	switch {
	case class == "CMUPriQueue" && r.queue != 50:
		s.noteAt(s.config["ifqLen"].place, "CMUPriQueue holds 50 packets whatever -ifqLen says, and so does the scenario")
		r.queue = 50
	case class == "Queue/DropTail":
		s.noteAt(s.config["ifqType"].place, "manet's queue lets routing packets go first, which Queue/DropTail does not")
	}
}

func (s *script) takeMAC(r *radio) {
	v := s.instance(s.choice("macType", "Mac/802_11"), "dataRate_ basicRate_ RTSThreshold_ bandwidth_")
	r.dataRate = cmp.Or(v.number("dataRate_"), v.number("bandwidth_"))
	r.basicRate = cmp.Or(v.number("basicRate_"), v.number("bandwidth_"))
	r.rtsThreshold = max(v.number("RTSThreshold_"), 0)
	const fastest = 11e6 // of 802.11b, whose timing ns-2 has
	if r.dataRate > fastest {
		s.loseAt(v["dataRate_"].place, "a dataRate_ above 11 Mb/s with the timing of 802.11b: it is 11 Mb/s")
		r.dataRate = fastest
	}
	if r.basicRate > r.dataRate {
		s.loseAt(cmp.Or(v["basicRate_"].place, v["dataRate_"].place), "a basicRate_ above the dataRate_: both are that")
		r.basicRate = r.dataRate
	}
}

func (s *script) takeEnergy(r *radio) {
	if s.config["energyModel"].text == "" {
		return
	}
	s.choice("energyModel", "EnergyModel")
	watts := func(option string, usual float64) float64 {
		if s.config[option].text == "" {
			return usual
		}
		return s.config.number(option)
	}
	r.battery = s.config.number("initialEnergy")
	r.txWatts, r.rxWatts, r.idleWatts = watts("txPower", 0.66), watts("rxPower", 0.395), watts("idlePower", 0)
	s.noteAt(s.config["energyModel"].place,
		"if a battery runs out, its node's UDP packets still count as sent, which in ns-2's trace they do not")
	if r.battery <= 0 {
		s.loseAt(s.config["energyModel"].place, "an energy model with no -initialEnergy: energy is not counted")
	}
}

func (s *script) configuredLink() link {
	phy := s.instance(s.choice("phyType", "Phy/WirelessPhy"), "CSThresh_ RXThresh_ Pt_ freq_ L_")
	antenna := s.instance(s.choice("antType", "Antenna/OmniAntenna"), "X_ Y_ Z_ Gt_ Gr_")
	model := inherit(s.classes, shadowing)
	if o := s.object(s.config["propInstance"].text); o != nil {
		s.config["propType"] = variable{text: o.class, place: o.place}
		model = o.variables
	}
	const lightSpeed = 3e8 // as ns-2 has it
	l := link{
		propagation: s.choice("propType", twoRay+" "+freeSpace+" "+shadowing),
		power:       phy.number("Pt_") / phy.number("L_"), gain: antenna.number("Gt_") * antenna.number("Gr_"),
		antennaHeight: antenna.number("Z_"), wavelength: lightSpeed / phy.number("freq_"),
		rxThreshold: phy.number("RXThresh_"), csThreshold: phy.number("CSThresh_"),
		exponent: model.number("pathlossExp_"), reference: model.number("dist0_"),
	}
	if l.propagation == shadowing && model.number("std_db_") != 0 {
		s.loseAt(s.config["propType"].place, "ns-2's shadowing, drawn afresh for each frame: the range is that of the mean")
	}
	return l
}

// reach returns how far the power stays above a threshold, between nodes at a height.
func (l link) reach(threshold, height float64) float64 {
	ratio := l.power * l.gain / threshold
	friis := l.wavelength / (4 * math.Pi) * math.Sqrt(ratio)
	switch l.propagation {
	case twoRay:
		return min(friis, l.groundReach(ratio, height))
	case shadowing:
		return l.reference * math.Pow(friis/l.reference, 2/l.exponent)
	}
	return friis
}

func (l link) groundReach(ratio, height float64) float64 {
	return math.Abs(height+l.antennaHeight) * math.Sqrt(math.Sqrt(ratio))
}

// ranges returns how far a frame is received, and how far it is sensed.
func (s *script) ranges(l link) (received, sensed float64) {
	height := s.nodes[0].object.variables["Z_"]
	z, _ := leading(height.text)
	for _, n := range s.nodes {
		if v := n.object.variables; v.number("Z_") != z {
			s.loseAt(cmp.Or(v["Z_"].place, height.place),
				"nodes at different heights, which change the range: all have Z_ %g", z)
			break
		}
	}
	sensed = l.reach(l.csThreshold, z)
	// ns-2 offers a frame only within a square, whose size leaves out the gains and the nodes' height.
	const margin = 5
	if half := l.groundReach(l.power/l.csThreshold, 0) + margin; l.propagation == twoRay && sensed > half {
		s.noteAt(cmp.Or(height.place, s.config["antType"].place),
			"height or gain extends the range, but ns-2 offers a frame only within %.0f m along each axis: "+
				"the scenario has a disk of that square's area", half)
		sensed = min(sensed, half*2/math.SqrtPi)
	}
	return min(l.reach(l.rxThreshold, z), sensed), sensed
}
