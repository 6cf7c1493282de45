//go:build unix

package daemon

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	festival = "../../inputs/festival.toml --nodes 600 --range 12 --duration 300 --loss 0.2 --format csv"
	glider   = "manetd peer --rule life --pattern ../../inputs/glider.rle --format json "
)

func (p *process) tile() string { return p.says(`tile (\S+) at`) }

func (p *process) join(flags string) *process {
	return start(p.t, "manetd peer --join "+p.address()+" "+flags)
}

// field starts the first peer, then the others one by one through it.
func field(t *testing.T, first string, others int, flags string) []*process {
	peers := []*process{start(t, first)}
	for range others {
		peers = append(peers, peers[0].join(flags))
		peers[len(peers)-1].address()
	}
	return peers
}

func allGive(t *testing.T, peers []*process, want string) {
	t.Helper()
	for _, p := range peers {
		if got := p.ends(0); got != want {
			t.Errorf("tile %s gives %d lines, other than the %d wanted", p.tile(), strings.Count(got, "\n"), strings.Count(want, "\n"))
		}
	}
}

func TestPeersGiveTheSeriesOfSpread(t *testing.T) {
	t.Parallel()
	movement := filepath.Join(t.TempDir(), "movement.ns2")
	start(t, "manet topology --nodes 60 --area 300x300 --duration 60 --save-movement "+movement).ends(0)
	for name, c := range map[string]struct {
		scenario, tiles string
		others          int
	}{
		"four as 2x2":         {festival, "2x2", 3},
		"one":                 {festival, "1x1", 0},
		"borders over 1 MiB":  {"--nodes 40000 --area 900x900 --speed 1 --range 3 --duration 150 --padding 400 --carriers 9 --format csv", "2x1", 1},
		"a file is passed on": {"--movement " + movement + " --range 20 --duration 60 --format csv", "1x3", 2},
	} {
		t.Run(name, func(t *testing.T) {
			want := start(t, "manet spread "+c.scenario).ends(0)
			first := start(t, "manetd peer "+c.scenario+" --tiles "+c.tiles)
			if first.address(); strings.Contains(c.scenario, movement) {
				must(t, os.Remove(movement))
			}
			peers := []*process{first}
			for range c.others {
				peers = append(peers, peers[len(peers)-1].join("--format csv"))
			}
			allGive(t, peers, want)
		})
	}
}

type lifeReport struct {
	Tiles  []struct{ Column, Row, From int }
	Series []struct{ Population int }
	Cells  []struct{ X, Y int }
}

func lifeOf(t *testing.T, peers []*process) (report lifeReport) {
	t.Helper()
	first := peers[0].ends(0)
	must(t, json.Unmarshal([]byte(first), &report))
	allGive(t, peers[1:], first)
	return report
}

// wantGlider wants five cells throughout, in the end moved down and right by so many from a corner.
func (r lifeReport) wantGlider(t *testing.T, corner, moved int) {
	t.Helper()
	at := corner + moved
	want := []struct{ X, Y int }{{at + 1, at}, {at + 2, at + 1}, {at, at + 2}, {at + 1, at + 2}, {at + 2, at + 2}}
	if !slices.Equal(r.Cells, want) || len(r.Series) != 4*moved+1 || slices.ContainsFunc(r.Series, func(g struct{ Population int }) bool { return g.Population != 5 }) {
		t.Errorf("the cells are %v, want %v, after the populations %v", r.Cells, want, r.Series)
	}
}

func TestAGliderCrossesACornerOfFourTiles(t *testing.T) {
	t.Parallel()
	// Blank rows and columns start it ten cells from the centre.
	pattern := write(t, "bo$2bo$3o18$20b2o$20b2o!")
	report := lifeOf(t, field(t, "manetd peer --rule life --format json --area 60x60 --generations 56 --tiles 2x2 --pattern "+pattern, 3, "--format json"))
	for i := range report.Series {
		report.Series[i].Population -= 4
	}
	report.Cells = report.Cells[:len(report.Cells)-4] // the block that marks the pattern's far corner
	report.wantGlider(t, 19, 14)
}

func TestTheRPentominoSettlesAt116Cells(t *testing.T) {
	t.Parallel()
	report := lifeOf(t, field(t, "manetd peer --rule life --pattern ../../inputs/r-pentomino.rle --area 600x600 --generations 1103 --tiles 2x2 --format json", 3, "--format json"))
	if len(report.Cells) != 116 || report.Series[1103].Population != 116 {
		t.Errorf("generation 1103 has %d cells", len(report.Cells))
	}
}

func TestARequestForATakenEdgeIsPassedOn(t *testing.T) {
	t.Parallel()
	peers := []*process{start(t, glider+"--area 60x40 --generations 8 --tiles 3x2")}
	for _, c := range []struct {
		through    int
		edge, want string
	}{{0, "right", "1,0"}, {0, "right", "2,0"}, {2, "down", "2,1"}, {3, "left", "1,1"}, {3, "left", "0,1"}} {
		if len(peers) == 3 {
			peers[0].join("--edge right").ends(2, "no tile is free past that edge")
			peers[0].join("--edge up").ends(2, "no tile is free past that edge")
		}
		p := peers[c.through].join("--format json --edge " + c.edge)
		if peers = append(peers, p); p.tile() != c.want {
			t.Errorf("%s from peer %d gives tile %s, want %s", c.edge, c.through, p.tile(), c.want)
		}
	}
	lifeOf(t, peers)
}

func TestOfPeersThatAskForOnePlaceAtOnceOneGetsIt(t *testing.T) {
	t.Parallel()
	peers := field(t, glider+"--area 60x60 --generations 8 --tiles 2x2", 2, "--format json")
	start(t, "manetd pause "+peers[0].address()).ends(0)
	var rivals []*process
	for range 2 {
		rivals = append(rivals, peers[1].join("--format json --edge down"), peers[2].join("--format json --edge right"))
	}
	for _, p := range rivals {
		if p.says(`tile 1,1 at|every tile is taken`) == "every tile is taken" {
			p.ends(2)
		} else {
			peers = append(peers, p)
		}
	}
	start(t, "manetd resume "+peers[1].address()).ends(0)
	if report := lifeOf(t, peers); len(peers) != 4 || len(report.Tiles) != 4 {
		t.Errorf("%d peers got the tiles %v", len(peers), report.Tiles)
	}
}

// steps returns a peer's word on the run, and the step that it knows each peer to be at.
func (p *process) steps() (state string, steps []int) {
	status := start(p.t, "manetd status "+p.address()).ends(0)
	for _, match := range regexp.MustCompile(`step (\d+)`).FindAllStringSubmatch(status, -1) {
		step, _ := strconv.Atoi(match[1])
		steps = append(steps, step)
	}
	return status[:strings.Index(status+"\n", "\n")], steps
}

func (p *process) awaitStep(step int) {
	eventually(p.t, fmt.Sprint("all got to step ", step), func() bool {
		_, steps := p.steps()
		return slices.Min(steps) >= step
	})
}

func TestPeersJoinARunningGameAtOnce(t *testing.T) {
	t.Parallel()
	peers := []*process{start(t, glider+"--area 121x121 --generations 300 --pace 25ms")}
	peers[0].awaitStep(2)
	peers = append(peers, peers[0].join("--format json --edge right"))
	peers[1].awaitStep(4)
	// The rest come while the game is held, so the glider cannot get to their edges first.
	start(t, "manetd pause "+peers[0].address()).ends(0)
	peers = append(peers, peers[0].join("--format json --edge down"), peers[1].join("--format json --edge down"), peers[1].join("--format json --edge left"))
	for _, p := range peers {
		p.address()
	}
	start(t, "manetd resume "+peers[4].address()).ends(0)
	report := lifeOf(t, peers)
	report.wantGlider(t, 59, 75)
	if len(report.Tiles) != 5 || report.Tiles[1].From < 2 || report.Tiles[2].From < 4 {
		t.Errorf("the tiles are %v", report.Tiles)
	}
}

func TestCellsPastAnOpenEdgeAreDead(t *testing.T) {
	t.Parallel()
	open, walled := lifeOf(t, field(t, glider+"--area 12x12 --generations 60", 0, "")), lifeOf(t, field(t, glider+"--area 12x12 --generations 60 --tiles 1x1", 0, ""))
	if !slices.Equal(open.Series, walled.Series) || len(open.Cells) != 4 {
		t.Errorf("the glider ends as %v, after %v", open.Cells, open.Series)
	}
}

func TestPauseFromAnyPeerHoldsAllAndASlowPeerChangesNothing(t *testing.T) {
	t.Parallel()
	want := start(t, "manet spread "+festival).ends(0)
	peers := field(t, "manetd peer "+festival+" --tiles 3x1 --padding 14", 1, "--format csv")
	start(t, "manetd pause "+peers[0].address()).ends(0)
	peers = append(peers, peers[0].join("--format csv --pace 20ms"))
	for i, p := range peers {
		start(t, "manetd resume "+peers[(i+1)%3].address()).ends(0)
		start(t, "manetd pause "+p.address()).ends(0)
		time.Sleep(600 * time.Millisecond) // two heartbeats
		_, before := p.steps()
		for _, other := range peers {
			// With a cycle of one step, neighbours are at most one apart.
			if state, steps := other.steps(); state != "paused" || !slices.Equal(steps, before) || slices.Max(steps)-slices.Min(steps) > 2 {
				t.Errorf("paused by peer %d at %v, another is %s at %v", i, before, state, steps)
			}
		}
	}
	pause, resume := start(t, "manetd pause "+peers[0].address()), start(t, "manetd resume "+peers[2].address())
	pause.ends(0)
	resume.ends(0)
	eventually(t, "all agreed", func() bool {
		a, _ := peers[0].steps()
		b, _ := peers[1].steps()
		c, _ := peers[2].steps()
		return a == b && b == c
	})
	start(t, "manetd resume "+peers[1].address()).ends(0)
	allGive(t, peers, want)
}

func TestAPeerThatIsLostIsNamedAndTheRestStop(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGSTOP, syscall.SIGINT} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			want := strings.ReplaceAll(start(t, "manet spread "+festival).ends(0), "false", "true")
			peers := field(t, "manetd peer "+festival+" --tiles 3x1 --pace 100ms", 2, "--format csv")
			peers[1].awaitStep(3)
			must(t, peers[0].Process.Signal(signal))
			lost := time.Now()
			for _, p := range peers[1:] {
				if got := p.ends(1, "the peer of tile 0,0 at "+peers[0].address()); !strings.HasPrefix(want, got) || strings.Count(got, "\n") < 4 {
					t.Errorf("its result is not the start of the whole one:\n%s", got)
				}
			}
			if took := time.Since(lost); took > 10*time.Second {
				t.Errorf("they took %v to stop", took)
			}
			if signal == syscall.SIGSTOP {
				must(t, peers[0].Process.Signal(syscall.SIGCONT))
			}
			peers[0].ends(map[syscall.Signal]int{syscall.SIGKILL: -1, syscall.SIGSTOP: 1, syscall.SIGINT: 130}[signal])
		})
	}
}

func TestOnlyTheRightSecretAndCertificateAreLetIn(t *testing.T) {
	t.Parallel()
	cert, key := certificate(t)
	otherCert, otherKey := certificate(t)
	secret, own := " --secret-file "+write(t, "open sesame\r\n"), " --tls-cert "+cert+" --tls-key "+key
	for _, trust := range []string{"", " --tls-ca " + cert} {
		first := start(t, glider+"--area 20x20 --generations 8 --tiles 3x1"+secret+own+trust)
		strange := secret + " --tls-cert " + otherCert + " --tls-key " + otherKey
		for refused, message := range map[*process]string{
			start(t, "MANET_SECRET=wrong manetd peer --join "+first.address()+own): "its secret is another",
			start(t, "manetd pause "+first.address()+own):                          "its secret is another",
			first.join(secret):                        "must use TLS or neither",
			first.join(strange):                       "certificate",
			first.join(strange + " --tls-ca " + cert): "certificate",
		} {
			refused.ends(2, message)
		}
		conn, err := net.Dial("tcp", first.address())
		must(t, err)
		_, err = conn.Write([]byte("not NATS at all\r\n"))
		must(t, err)
		must(t, conn.Close())
		lifeOf(t, []*process{first, first.join("--format json" + secret + own + trust), first.join("--format json" + secret + own + trust)})
	}
}

func TestBadCommandsAreRefusedBeforeAnythingListens(t *testing.T) {
	t.Parallel()
	const life = "peer --rule life --pattern ../../inputs/glider.rle --area 9x9 "
	for args, message := range map[string]string{
		"":                                "it needs a command",
		"pere":                            "did you mean peer?",
		life + "--listen 0.0.0.0:0":       "needs TLS",
		life + "--listen nowhere":         "a host and a port",
		life + "--duration 5":             "counts --generations",
		life + "--area 2x2":               "does not fit",
		life + "--edge up":                "has no effect without --join",
		life + "--tls-cert c":             "needs --tls-key",
		"peer --join :1 --nodes 5":        "a newcomer gets the scenario",
		"peer ../../inputs/festival.toml": "--tiles CxR is required",
		"peer " + festival + " --tiles 2x1 --padding 3": "the least is 13.5 m",
	} {
		if out := start(t, "manetd "+args).ends(2, message); out != "" {
			t.Errorf("%s prints %q", args, out)
		}
	}
	first := start(t, "manetd "+life+"--tiles 2x1")
	start(t, "manetd "+life+"--listen "+first.address()).ends(1, "address already in use")
}
