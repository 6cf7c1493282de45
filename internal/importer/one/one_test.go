package one

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"

	"manet/internal/importer"
)

const defaults = `# Two groups on a square of roads, with a path across it.
Scenario.endTime = 1.2k
Scenario.simulateConnections = true
Scenario.nrofHostGroups = 2
slow.type = SimpleBroadcastInterface
slow.transmitSpeed = 125k
slow.transmitRange = 20
fast.type = SimpleBroadcastInterface
fast.transmitSpeed = 1M
fast.transmitRange = 200
Group.movementModel = ShortestPathMapBasedMovement
Group.router = EpidemicRouter
Group.bufferSize = 2M
Group.nrofInterfaces = 1
Group.interface1 = slow
Group.speed = 1, 2
Group.waitTime = 0, 60
Group.msgTtl = 10
Group.nrofHosts = 4
Group1.groupID = p
Group2.groupID = c
Group2.speed = 5, 10
Events.nrof = 1
Events1.class = MessageEventGenerator
Events1.interval = 10,21
Events1.size = 1kiB
Events1.hosts = 0,8
Events1.prefix = M
MovementModel.rngSeed = 3
MovementModel.worldSize = 500, 400
MovementModel.warmup = 100
MapBasedMovement.nrofMapFiles = 2
MapBasedMovement.mapFile1 = data/square.wkt
MapBasedMovement.mapFile2 = data/paths.wkt
SprayAndWaitRouter.nrofCopies = 6
SprayAndWaitRouter.binaryMode = true
Report.report1 = MessageStatsReport
GUI.EventLogPanel.nrofEvents = 100
`

const square = "LINESTRING (1000 2000, 1100 2000, 1100 2100, 1000 2100, 1000 2000)\n"

// folder makes one as The ONE has it, and returns the path of the user's own settings in it.
func folder(t testing.TB, settings string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{
		defaultsFile:        defaults,
		"own/settings.txt":  settings,
		"data/square.wkt":   square,
		"data/paths.wkt":    "LINESTRING (1000 2000, 1100 2100, 1200 2300)\n",
		"data/route.wkt":    "LINESTRING (1000 2000, 1100 2100)\n",
		"data/boxes.wkt":    "LINESTRING (1000 2000)\nLINESTRING (1100 2100)\n",
		"data/events.txt":   "# a trace\n1 CONN p0 c4 up\n2 C M1 p0 c4 5k\n3 CONN p0 c4 down\n",
		"data/contacts.txt": "1 CONN 0 4 up\n",
		"data/script.txt":   "2 C M1 0 4 5k 1k\n3 DE M1 0 4\n4 DE M1 0 5\n",
		"data/trace.txt":    "0 1 0 9 0 9\n0 b 1 1\n0 a 2 2\n0 spare 0 0\n1 a 3 3\n1 late 0 0\n1 b 4 4\n",
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, "own", "settings.txt")
}

func mustRead(t *testing.T, settings string) importer.Import {
	t.Helper()
	imported, err := Read(folder(t, settings))
	if err != nil {
		t.Fatal(err)
	}
	return imported
}

func TestTheDefaultsMakeAShortScenario(t *testing.T) {
	imported := mustRead(t, "")
	want := `# Imported from The ONE's settings.txt
duration = "1200s"
seed = 3

# The router, and the links and buffers that it has.
routing = "epidemic"
range = "20m"
bitrate = "1Mbps"
buffer = "2MB"

# A minute less than msgTtl, as The ONE expires messages that much early.
ttl = "9min"

# The messages. The ONE never draws the upper bound of a range, so these end 1 below its own.
random-messages = "10..20"
bytes = 1024

# The movement.
mobility = "map"
map = ["square.wkt", "paths.wkt"]
pause = "0..60s"
start = "paused"
head-start = "100s"

[[groups]] # nodes 0 to 3
name = "p"
count = 4
speed = "1..2"

[[groups]] # nodes 4 to 7
name = "c"
count = 4
speed = "5..10"
`
	if diff := cmp.Diff(want, string(imported.Files[importer.Scenario])); diff != "" {
		t.Error(diff)
	}
	if imported.Lost != nil || string(imported.Files["square.wkt"]) != square || len(imported.Files) != 3 {
		t.Errorf("lost %v, and wrote %d files", imported.Lost, len(imported.Files))
	}
}

// exact has settings that lose nothing, each with what some files of its import must hold.
var exact = map[string]map[string]string{
	"\ufeffGroup.router : \\\r\n  SprayAndWaitRouter\r\n! note\r\nSprayAndWaitRouter.binaryMode false\r\nGroup.sendQueue=2\r\nGroup.deleteDelivered=true": {
		importer.Scenario: "copies = 6\nspray = \"source\"\nsend-order = \"fifo\"\ndelete-delivered = \"on\"",
	},
	"Group2.speed =\nReport.warmup = 50": {importer.Scenario: "warm-up = \"50s\""},
	"Group2.okMaps = 1":                  {importer.Scenario: `map = ["square.wkt", "links.wkt"]`, "links.wkt": "\nLINESTRING (1000 2000, 1100 2100)\n"},
	// The origin of the world is the top left of all the maps, at (1000, 2300).
	"Group2.movementModel = StationaryMovement\nGroup2.nodeLocation = 100, 300": {importer.Scenario: `place = "1100,2000"`},
	"Group2.movementModel = RandomWaypoint":                                     {"paths.wkt": "LINESTRING (0 100, 100 200, 200 400)", importer.Scenario: `area = "500x400"`},
	"Group2.movementModel = MapRouteMovement\nGroup2.routeFile = data\\\\route.wkt\nGroup2.routeType = 2\nGroup2.routeFirstStop = 0": {
		importer.Scenario: "routes = \"route.wkt\"\ntrips = \"ping-pong\"\nfirst-stop = 1",
	},
	"Group2.movementModel = MapRouteMovement\nGroup2.routeFile = data/boxes.wkt": {importer.Scenario: `place = ["1000,2000", "1100,2100"]`},
	"Group2.nrofInterfaces = 2\nGroup2.interface2 = fast":                        {importer.Scenario: "count = 4\nrange = \"200m\"\nbitrate = \"8Mbps\""},
	"Events1.tohosts = 7,7\nEvents1.hosts = 0,7\nEvents1.time = 100,500": {
		importer.Scenario: "message-from = \"0..6\"\nmessage-to = 7\nflow-start = \"100s\"\nflow-stop = \"500s\"",
	},
	"Scenario.simulateConnections = false\nEvents1.filePath = data/events.txt": {
		"contacts.txt": "1 CONN p0 c4 up\n3 CONN p0 c4 down\n", "messages.txt": "2 C M1 p0 c4 5k\n",
	},
	"slow.transmitRange = 0\nGroup2.bufferSize = 1M\nEvents.nrof = 2\nEvents2.filePath = data/contacts.txt": {
		importer.Scenario: "count = 4\nbuffer = \"1MB\"",
	},
	"slow.transmitRange = 0\nScenario.nrofHostGroups = 1\nGroup.nrofHosts = 8\nEvents.nrof = 2\nEvents2.filePath = data/contacts.txt": {
		importer.Scenario: "nodes = 8",
	},
	"Events.nrof = 2\nEvents2.class = MessageEventGenerator\nEvents2.interval = 500\nEvents2.size = 9\nEvents2.hosts = 0,2\nEvents2.tohosts = 1,2\nEvents2.prefix = X": {
		"messages.txt": " 1024\n500 C X1 0 1 9\n1000 C X2 0 1 9\n",
	},
	"Group.movementModel = ExternalMovement\nExternalMovement.file = data/trace.txt\nGroup.nrofHosts = 1\nEvents1.hosts = 0,2": {
		"trace.txt": "0 1 0 9 0 9\n0 0 1 1\n0 1 2 2\n1 1 3 3\n1 0 4 4\n",
	},
	"Group.router = [EpidemicRouter; SprayAndWaitRouter]\nGroup.bufferSize = [1M;2M;3M;]\nMovementModel.rngSeed = [1;2;3;4;5]\nunused.key = [1;2;3;4;5;6;7]": {
		importer.Scenario: "[vary]\nrouting = [\"epidemic\", \"spray-and-wait\"]\nbuffer = [\"1MB\", \"2MB\", \"3MB\"]\n",
	},
	"MovementModel.rngSeed = [7;8;9]":                                            {importer.Scenario: "seed = 7\nruns = 3\n"},
	"Group.msgTtl = [2;3]\nGroup.bufferSize = [1M;1.5M]":                         {"cases.csv": "buffer,ttl\n1MB,1min\n1500kB,2min\n"},
	"Group1.nrofHosts = [4;10]":                                                  {importer.Scenario: "# nodes 4 to 7", "scenario-2.toml": "# nodes 10 to 13"},
	"Scenario.nrofHostGroups = 1\nGroup1.nrofHosts = [8;9]\nEvents1.hosts = 0,4": {importer.Scenario: "[vary]\nnodes = [8, 9]\n"},
}

func TestSettingsWithACounterpart(t *testing.T) {
	for settings, files := range exact {
		imported := mustRead(t, settings)
		if imported.Lost != nil {
			t.Errorf("%q lost %v", settings, imported.Lost)
		}
		for name, want := range files {
			if got := string(imported.Files[name]); !strings.Contains(got, want) {
				t.Errorf("%q: %s is\n%s\nwant\n%s", settings, name, got, want)
			}
		}
	}
}

func TestWhatHasNoCounterpartIsLost(t *testing.T) {
	for settings, want := range map[string]string{
		"\nGroup.router = ProphetV2Router":                                           `settings.txt: line 2: Group.router is "ProphetV2Router": manet has no such router, so prophet`,
		"Group2.router = FirstContactRouter":                                         "line 1: Group2.router is \"FirstContactRouter\": groups cannot differ",
		"Group2.msgTtl = 5":                                                          "line 1: Group2.msgTtl",
		"Group.pois = 1,0.5":                                                         "line 1: Group.pois",
		"Group1.net.scanInterval = 30":                                               "line 1: Group1.net.scanInterval",
		"Group.initialEnergy = 100":                                                  "line 1: Group.initialEnergy",
		"Group.movementModel = WorkingDayMovement":                                   "so ShortestPathMapBasedMovement takes its place",
		"Group2.movementModel = ExternalMovement":                                    "all nodes or none",
		"Group2.interface1 = fast":                                                   "hosts of groups 1 and 2 have one link, of 20 m",
		"slow.type = InterferenceLimitedInterface":                                   "line 1: slow.type",
		"Events1.class = MessageBurstGenerator":                                      "line 1: Events1.class",
		"Events1.filePath = data/events.txt":                                         "its CONN events are left out",
		"Events1.filePath = data/script.txt":                                         "script.txt: line 2: DE events",
		"Scenario.updateInterval = 10":                                               "line 1: Scenario.updateInterval",
		"Scenario.simulateConnections = false":                                       "hosts never meet",
		"Group.nrofInterfaces = 2\nGroup.interface2 = fast\nfast.transmitSpeed = 1k": "hosts of groups 1 and 1 have one link, of 200 m",
	} {
		if lost := mustRead(t, settings).Lost.Error(); !strings.Contains(lost, want) {
			t.Errorf("%q lost %q, want %q", settings, lost, want)
		}
	}
}

func TestUnknownKeysAreNamed(t *testing.T) {
	notes := mustRead(t, "Group.buffersize = 1M\nGroup9.odd = 1\nReport.odd = 1\nGroup.routeType = 1").Notes
	if got := notes[len(notes)-1]; !strings.Contains(got, `ignores "Group.buffersize", and so`) {
		t.Errorf("the note is %q", got)
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	for settings, want := range map[string]string{
		"\nGroup.bufferSize = 5MB":                      `settings.txt: line 2: Group.bufferSize is "5MB": a number is wanted`,
		"Group.speed = 1, 2 # fast":                     "line 1: Group.speed",
		"Group.speed = 2, 1":                            "a least and a greatest",
		"Group.nrofHosts =":                             "Group1.nrofHosts or Group.nrofHosts is not set",
		"Events1.hosts = 0,9":                           "there are only 8 hosts",
		"Events1.interval = 0,1":                        "more than the limit",
		"MapBasedMovement.mapFile2 = no.wkt":            "line 1: MapBasedMovement.mapFile2 is \"no.wkt\": there is no such file",
		"Group.okMaps = 3":                              "there are 2 map files",
		"Events1.filePath = data/square.wkt":            "square.wkt: line 1: the line must be an event",
		"Scenario.endTime =\nScenario.nrofHostGroups =": "put its default_settings.txt beside them",
		"Group.msgTtl = [" + strings.Repeat("5;", 47) + "]\nGroup.bufferSize = [" + strings.Repeat("5;", 53) + "]": "the limit of 2000 runs",
	} {
		if _, err := Read(folder(t, settings)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", settings, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for settings := range exact {
		f.Add(settings)
	}
	path := folder(f, "")
	f.Fuzz(func(t *testing.T, settings string) {
		if err := os.WriteFile(path, []byte(settings), 0o666); err != nil {
			t.Fatal(err)
		}
		if imported, err := Read(path); err == nil {
			if err := toml.Unmarshal(imported.Files[importer.Scenario], new(map[string]any)); err != nil {
				t.Errorf("%v in\n%s", err, imported.Files[importer.Scenario])
			}
		}
	})
}
