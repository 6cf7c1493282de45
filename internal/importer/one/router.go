package one

import "strings"

func (r *run) readRouter() {
	r.groups[0].need("router")
	r.top["routing"] = r.shared("router", routing)
	switch r.top["routing"] {
	case "spray-and-wait":
		r.top["copies"] = decimal(r.need("SprayAndWaitRouter.nrofCopies").number())
		r.top["spray"] = "source"
		if r.need("SprayAndWaitRouter.binaryMode").isTrue() {
			r.top["spray"] = "binary"
		}
	case "prophet":
		for _, key := range [][2]string{
			{"secondsInTimeUnit", "prophet-time-unit"}, {"beta", "prophet-beta"}, {"gamma", "prophet-gamma"},
		} {
			if v := r.get("ProphetRouter." + key[0]); v.text != "" {
				r.top[key[1]] = decimal(v.number())
			}
		}
	case "maxprop":
		if alpha := r.get("MaxPropRouter.alpha"); alpha.numberOr(1) != 1 {
			alpha.lose("a meeting always has the weight 1")
		}
		if size := r.get("MaxPropRouter.probSetMaxSize"); size.numberOr(50) != 50 {
			size.lose("manet's MaxProp has no such setting")
		}
	}
	r.top["ttl"] = r.shared("msgTtl", timeToLive)
	r.top["send-order"] = r.shared("sendQueue", sendOrder)
	r.top["delete-delivered"] = r.shared("deleteDelivered", func(v value) string {
		if v.isTrue() {
			return "on"
		}
		return ""
	})
}

func routing(v value) string {
	name := map[string]string{
		"EpidemicRouter": "epidemic", "SprayAndWaitRouter": "spray-and-wait", "ProphetRouter": "prophet",
		"MaxPropRouter": "maxprop", "DirectDeliveryRouter": "direct", "FirstContactRouter": "first-contact",
	}[v.text]
	if name != "" {
		return name
	}
	name = "epidemic"
	for _, family := range []string{"prophet", "maxprop"} {
		if strings.Contains(strings.ToLower(v.text), family) {
			name = family
		}
	}
	v.lose("manet has no such router, so " + name + " takes its place")
	return name
}

// timeToLive allows for The ONE's rounding down to whole minutes, by which a message expires a minute early.
func timeToLive(v value) string {
	if v.text == "" || v.text == "-1" {
		return ""
	}
	if minutes := v.count(1e6); minutes > 1 {
		return decimal(float64(minutes-1)) + "min"
	}
	return "1ms"
}

func sendOrder(v value) string {
	switch strings.ToUpper(v.text) {
	case "", "1", "RANDOM":
	case "2", "FIFO":
		return "fifo"
	default:
		v.lose("messages are sent in a random order, or first in, first out")
	}
	return ""
}
