package command

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"
)

var (
	endToEndRoutings = []string{"dsr", "aodv", "dsdv", "olsr", "gpsr", "flood", "shortest", "given"}
	carryingRoutings = []string{"epidemic", "spray-and-wait", "prophet", "maxprop", "direct", "first-contact"}
	media            = []string{"csma", "ideal", "contact"}
	traffics         = []string{"cbr", "jittered", "poisson", "on-off", "tcp", "beacons", "messages", "listed"}
	movements        = []string{
		"waypoint", "walk", "direction", "gauss-markov", "manhattan", "group", "static", "grid",
		"map", "groups", "file", "contacts",
	}
)

// combination is a command line in the drawing, with what decides whether it makes sense.
type combination struct {
	t    *rapid.T
	dir  string
	args []string

	routing, medium, movement, traffic string
	nodes, seconds                     int
	warmUp                             float64
}

func (c *combination) add(args ...string) { c.args = append(c.args, args...) }

// pick draws evenly, where rapid would favour the first few.
func (c *combination) pick(label string, values ...string) string {
	return values[c.number(label, 0, len(values)-1)]
}

func (c *combination) number(label string, least, most int) int {
	scattered := rapid.Uint64().Draw(c.t, label) * 0x9e3779b97f4a7c15 >> 32
	return least + int(scattered%uint64(most-least+1))
}

// maybe gives a flag one of its values a third of the time.
func (c *combination) maybe(flag string, values ...string) bool {
	if c.number("whether "+flag, 0, 2) != 1 {
		return false
	}
	c.add("--"+flag, c.pick(flag, values...))
	return true
}

// addFile gives a flag a file of a header and of what lines returns for each node.
func (c *combination) addFile(flag, header string, lines func(node int) string) {
	text := header
	for node := range c.nodes {
		text += lines(node)
	}
	path := filepath.Join(c.dir, flag+".txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		c.t.Fatal(err)
	}
	c.add("--"+flag, path)
}

// span draws two times in the run or just after. They are in halves of seconds, so that many things coincide.
func (c *combination) span() (from, to float64) {
	start := c.number("from", 0, 2*c.seconds-1)
	return float64(start) / 2, float64(c.number("to", start+1, 2*c.seconds+1)) / 2
}

func drawWorld(t *rapid.T, dir string) combination {
	c := combination{t: t, dir: dir}
	c.nodes, c.seconds = c.number("nodes", 3, 9), c.number("seconds", 3, 9)
	c.add("run", "--format", "json", "--duration", strconv.Itoa(c.seconds), "--seed", strconv.Itoa(c.number("seed", 0, 999)))
	c.drawMovement()
	if c.number("outages", 0, 2) == 1 {
		c.addFile("outages", "node,from,to\n", func(int) string {
			from, to := c.span()
			return fmt.Sprintf("%d,%v,%v\n", c.number("node", 0, c.nodes-1), from, to)
		})
	}
	c.drawTraffic()
	if c.maybe("warm-up", "1") {
		c.warmUp = 1
	}
	return c
}

func (c *combination) drawMovement() {
	const roads = "../../inputs/town-roads.wkt"
	switch c.movement = c.pick("movement", movements...); c.movement {
	case "contacts":
		c.addFile("contacts", "start,end,a,b\n", func(node int) string {
			from, to := c.span()
			other := (node + c.number("other", 1, c.nodes-1)) % c.nodes
			return fmt.Sprintf("%v,%v,%d,%d\n0,%v,%d,%d\n", from, to, node, other, to, node, (node+1)%c.nodes)
		})
	case "file":
		c.addFile("movement", "", c.drawNS2Node)
	case "groups":
		c.add("--area", "500x300", "--group", "count=1 mobility=static place=200,100,30")
		c.add("--group", "count=1 mobility=map map="+roads, "--group", fmt.Sprintf("count=%d speed=10..60", c.nodes-2))
	case "map":
		c.add("--nodes", strconv.Itoa(c.nodes), "--mobility", "map", "--map", roads, "--speed", "10..60")
		c.maybe("trips", "wander")
	default:
		area := c.pick("area", "200x200", "700x200", "500x300x200")
		if c.movement == "manhattan" || c.movement == "grid" { // they keep to the ground
			area = strings.Replace(area, "x300x200", "x300", 1)
		}
		c.add("--nodes", strconv.Itoa(c.nodes), "--mobility", c.movement, "--area", area)
		if c.movement != "static" && c.movement != "grid" {
			c.maybe("speed", "0", "20..90")
		}
	}
}

// drawNS2Node draws a node that has a height, moves, and is away for a time.
func (c *combination) drawNS2Node(node int) string {
	off, on := c.span()
	return strings.ReplaceAll(fmt.Sprintf(`NODE set X_ %d
NODE set Y_ %d
NODE set Z_ %s
$ns_ at 1 "NODE setdest %d 250 60"
$ns_ at %v "NODE off"
$ns_ at %v "NODE on"
`, c.number("x", 0, 500), c.number("y", 0, 300), c.pick("z", "0", "0", "80"), c.number("x", 0, 500), off, on),
		"NODE", fmt.Sprintf("$node_(%d)", node))
}

func (c *combination) drawTraffic() {
	const header = "from,to,start,interval,bytes,pattern,count,route\n"
	switch c.traffic = c.pick("traffic", traffics...); c.traffic {
	case "beacons":
		c.addFile("flows", header+"all,all,0,700ms,200,"+c.pick("pattern", "cbr", "jittered")+",,\n0,1,0,400ms,64,,,\n",
			func(int) string { return "" })
	case "listed":
		c.addFile("flows", header, func(node int) string {
			via, to := (node+1)%c.nodes, (node+2)%c.nodes
			return fmt.Sprintf("%d,%d,0.5,500ms,512,%s,8,%d %d %d\n", node, to, c.pick("pattern", "cbr", "poisson"), node, via, to)
		})
	case "messages":
		c.add("--random-messages", "0..0.5", "--bytes", c.pick("bytes", "100", "500..2000"))
	case "tcp":
		c.add("--random-flows", "2", "--pattern", "tcp", "--flow-start", "0.8..0.9", "--flow-stop", "1.1")
		c.maybe("tcp", "tahoe", "reno")
		c.maybe("tcp-window", "1", "4")
		c.maybe("tcp-delayed-ack", "100ms")
	default:
		c.add("--random-flows", "3", "--pattern", c.traffic)
		c.maybe("bytes", "1400", "64..1000")
		c.maybe("sink", "0")
	}
}

// withRouting draws the medium and the other settings of a routing. Now and then the medium does not suit it.
func (c combination) withRouting(routing string) *combination {
	c.args, c.routing = slices.Clone(c.args), routing
	c.medium = c.pick("medium", "csma", "csma", "ideal")
	if c.carries() != (c.number("mismatch", 0, 29) == 1) {
		c.medium = "contact"
	}
	c.add("--routing", routing, "--mac", c.medium)
	if c.traffic != "tcp" {
		c.maybe("ttl", "3ms", "500ms", "2s")
	}
	if c.medium == "contact" {
		c.maybe("bitrate", "8kbps", "100kbps")
		c.maybe("buffer", "1000", "5kB")
		if routing != "maxprop" { // which has its own
			c.maybe("drop-policy", "youngest", "largest", "random")
		}
		c.maybe("send-order", "fifo")
		c.maybe("delete-delivered", "on")
		return &c
	}
	if routing == "aodv" {
		c.maybe("aodv-hellos", "on")
	}
	c.maybe("queue", "1", "3", "unlimited")
	if c.maybe("loss", "5%", "40%") && c.medium == "ideal" {
		c.maybe("retries", "2")
	}
	c.maybe("delay", "1ms", "300ms")
	c.maybe("jitter", "2ms", "100ms")
	if c.medium == "csma" {
		c.drawRadio()
	}
	return &c
}

func (c *combination) drawRadio() {
	c.maybe("radio", "802.11b", "802.11a", "802.11g", "802.11p")
	c.maybe("battery", "0.05", "0.2", "unlimited")
	c.maybe("arp", "off")
	c.maybe("rts-threshold", "never")
	if c.movement != "contacts" && c.maybe("propagation", "two-ray", "free-space", "log-distance") {
		c.maybe("fading", "rayleigh", "nakagami")
		c.maybe("shadowing", "4")
	}
}

func (c *combination) carries() bool { return slices.Contains(carryingRoutings, c.routing) }

// reasonsToRefuse returns words of each reason why the combination makes no sense, or nil if it does.
func (c *combination) reasonsToRefuse() (reasons []string) {
	for reason, holds := range map[string]bool{
		"contact":          c.carries() != (c.medium == "contact"),
		"tcp needs":        c.carries() && c.traffic == "tcp",
		"goes to one node": c.carries() && (c.traffic == "beacons" || c.traffic == "listed"),
		"take no beacons":  c.movement == "contacts" && c.traffic == "beacons",
		"where nodes are":  c.movement == "contacts" && c.routing == "gpsr",
		"route":            c.routing == "given" && c.traffic != "listed",
	} {
		if holds {
			reasons = append(reasons, reason)
		}
	}
	return reasons
}
