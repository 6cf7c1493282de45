//go:build unix

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// oneRouter is a routing, and the class that The ONE has for it.
type oneRouter struct{ name, class string }

func oneRouters() []oneRouter {
	return []oneRouter{
		{"epidemic", "EpidemicRouter"}, {"spray-and-wait", "SprayAndWaitRouter"}, {"prophet", "ProphetRouter"},
		{"maxprop", "MaxPropRouter"}, {"direct", "DirectDeliveryRouter"}, {"first-contact", "FirstContactRouter"},
	}
}

// oneSettings replays contacts and messages. The range is never used.
const oneSettings = `Scenario.name = case
Scenario.simulateConnections = false
Scenario.updateInterval = 0.1
Scenario.nrofHostGroups = 1
radio.type = SimpleBroadcastInterface
radio.transmitRange = 10
Group.groupID = n
Group.movementModel = StationaryMovement
Group.nodeLocation = 0,0
Group.nrofInterfaces = 1
Group.interface1 = radio
MovementModel.worldSize = 100,100
Events.nrof = 2
Report.nrofReports = 1
Report.report1 = MessageStatsReport
ProphetRouter.secondsInTimeUnit = 30
SprayAndWaitRouter.nrofCopies = 6
SprayAndWaitRouter.binaryMode = true
`

// runONE runs a case once. The ONE draws alike in every run, so the seed renumbers the nodes and the messages.
func (b *bench) runONE(c *carryCase, router oneRouter, seed int) (a carryAnswer, m measurement, err error) {
	settings, err := oneSettingsOf(c)
	if err != nil {
		return a, m, err
	}
	settings += fmt.Sprintf("Group.router = %s\nReport.reportDir = %s\n", router.class, b.dir)
	numbers := rand.New(rand.NewPCG(uint64(seed), 0)).Perm(c.Nodes)
	for i, file := range []string{c.contacts(), c.messages()} {
		path := filepath.Join(b.dir, filepath.Base(file))
		settings += fmt.Sprintf("Events%d.filePath = %s\n", i+1, path)
		err = errors.Join(err, renumber(file, path, numbers, seed))
	}
	path := filepath.Join(b.dir, "settings.txt")
	if err := errors.Join(err, os.WriteFile(path, []byte(settings), 0o666)); err != nil {
		return a, m, err
	}
	classes := filepath.Join(b.one, "target") + ":" + filepath.Join(b.one, "lib", "*")
	java := program{args: []string{"java", "-Xmx512M", "-cp", classes, "core.DTNSim", "-b", "1", path}, limit: peerLimit}
	if m, err = java.run(); err != nil {
		return a, m, err
	}
	a, err = readONEReport(filepath.Join(b.dir, "case_MessageStatsReport.txt"))
	return a, m, err
}

// oneSettingsOf says to The ONE what a case's flags say to manet.
func oneSettingsOf(c *carryCase) (string, error) {
	settings := oneSettings + fmt.Sprintf("Group.nrofHosts = %d\n", c.Nodes)
	words := strings.Fields(c.Flags)
	for ; len(words) > 1; words = words[2:] {
		n, _ := strconv.Atoi(strings.TrimRight(words[1], "mins"))
		switch flag := words[0] + " " + strings.TrimLeft(words[1], "0123456789"); flag {
		case "--bitrate ":
			settings += fmt.Sprintf("radio.transmitSpeed = %d\n", n/8)
		case "--buffer ":
			settings += fmt.Sprintf("Group.bufferSize = %d\n", n)
		case "--ttl min": // it expires messages a minute early
			settings += fmt.Sprintf("Group.msgTtl = %d\n", n+1)
		case "--duration s":
			settings += fmt.Sprintf("Scenario.endTime = %d\n", n)
		case "--send-order fifo":
			settings += "Group.sendQueue = 2\n"
		case "--delete-delivered on":
			settings += "Group.deleteDelivered = true\n"
		default:
			return "", fmt.Errorf("%s: The ONE cannot be told %s %s", c.stored(), words[0], words[1])
		}
	}
	return settings, nil
}

// renumber copies a file of events, with other numbers for the nodes and other names for the messages.
func renumber(from, to string, numbers []int, seed int) error {
	text, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	var out strings.Builder
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(line)
		if len(words) < 5 {
			return fmt.Errorf("%s: %q is no event", from, line)
		}
		nodes := words[2:4]
		if words[1] == "C" {
			words[2], nodes = fmt.Sprintf("%s-%d", words[2], seed), words[3:5]
		}
		for i := range nodes {
			node, err := strconv.Atoi(nodes[i])
			if err != nil || node < 0 || node >= len(numbers) {
				return fmt.Errorf("%s: there is no node %s", from, nodes[i])
			}
			nodes[i] = strconv.Itoa(numbers[node])
		}
		out.WriteString(strings.Join(words, " ") + "\n")
	}
	return os.WriteFile(to, []byte(out.String()), 0o666)
}

// readONEReport reads a MessageStatsReport, and removes it so that no later run can be taken for this one.
func readONEReport(path string) (a carryAnswer, err error) {
	text, err := os.ReadFile(path)
	for name, figure := range map[string]*float64{
		"delivery_prob": &a.Delivery, "relayed": &a.Relayed, "latency_avg": &a.Delay,
	} {
		_, rest, _ := strings.Cut(string(text), "\n"+name+":")
		_, unread := fmt.Sscan(rest, figure)
		err = errors.Join(err, unread)
	}
	return a, errors.Join(err, os.Remove(path))
}
