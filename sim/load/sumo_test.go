package load

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// fcd makes a file from steps, each a time and then its tags with | between them.
func fcd(steps ...string) string {
	text := "<fcd-export>"
	for _, step := range steps {
		time, tags, _ := strings.Cut(step, " ")
		text += fmt.Sprintf("<timestep time=%q>\n", time)
		if tags != "" {
			text += "<" + strings.ReplaceAll(tags, "|", "/><") + "/>"
		}
		text += "</timestep>"
	}
	return text + "</fcd-export>\n"
}

const export = `$node_(0) set X_ 10.0
$node_(0) set Y_ 5.0
$node_(0) set Z_ 0
$ns_ at 0.0 "$node_(0) setdest 10.0 5.0 0.00"
$ns_ at 1.0 "$node_(0) setdest 12.0 5.0 2.00"
$node_(1) set X_ 500.0
$node_(1) set Y_ 5.0
$node_(1) set Z_ 0
$ns_ at 1.0 "$node_(1) setdest 500.0 5.0 0.00"
$ns_ at 2.0 "$node_(0) setdest 16.0 5.0 4.00"
$ns_ at 2.0 "$node_(1) setdest 500.0 5.0 0.00"
$ns_ at 3.0 "$node_(1) setdest 500.0 5.0 0.00"
$ns_ at 4.0 "$node_(1) setdest 500.0 5.0 0.00"
`

const exportActivity = `$ns_ at 0.0 "$g(0) start"; # SUMO-ID: car
$ns_ at 3.0 "$g(0) stop"; # SUMO-ID: car
$ns_ at 1.0 "$g(1) start"; # SUMO-ID: bus
$ns_ at 4.0 "$g(1) stop"; # SUMO-ID: bus
`

func wantCensuses(t *testing.T, o MovementOptions, text string, want ...string) {
	t.Helper()
	m, err := readAll(o, text)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range want {
		if got := census(m, float64(i)); got != want {
			t.Errorf("at %d s: got %q, want %q", i, got, want)
		}
	}
}

func TestExportedVehiclesComeAndGo(t *testing.T) {
	wantCensuses(t, MovementOptions{}, export, "0 10,5", "0 10,5; 1 500,5", "0 12,5; 1 500,5", "1 500,5", "1 500,5", "")
	wantCensuses(t, MovementOptions{Activity: &File{"A", strings.NewReader(exportActivity)}}, export,
		"0=car 10,5", "0=car 10,5; 1=bus 500,5", "0=car 12,5; 1=bus 500,5", "1=bus 500,5", "1=bus 500,5", "")
	wantCensuses(t, MovementOptions{AlwaysPresent: true}, export, "0 10,5; 1 500,5")
	for activity, want := range map[string]string{
		strings.ReplaceAll(exportActivity, "(1)", "(7)"): `A: line 3: the movement has no node for "$g(7)"`,
		strings.ReplaceAll(exportActivity, "(1)", "(0)"): "it never starts node 1",
		export: "is no activity",
	} {
		_, err := readAll(MovementOptions{Activity: &File{"A", strings.NewReader(activity)}}, export)
		wantError(t, want, err, want)
	}
}

func TestOtherFilesAreNotTakenForExports(t *testing.T) {
	typed := placed(0, 0) + moved(0, 0, 0, 0, 0) + moved(0, 10, 100, 0, 10) + moved(0, 20, 200, 0, 10)
	// As BonnMotion writes even steps, and as a sample whose nodes all start together.
	evenSteps, together := placed(0, 0), placed(0, 0, 0, 0)
	for i := range 30 {
		time := float64(i)
		evenSteps += moved(0, time, 10*time+10, 0, 10)
		together += moved(0, time, 10*time, 0, 10) + moved(1, time, 0, 10*time, 10)
	}
	for _, text := range []string{typed, evenSteps, together} {
		if m, err := readAll(MovementOptions{}, text); err != nil || m.Traits().Absences != nil {
			t.Errorf("error %v, or absences, from:\n%s", err, text)
		}
	}
}

func TestFCDVehiclesVanishAndComeBack(t *testing.T) {
	text := fcd(`0 vehicle id="7" x="0" y="0"`, `1 person id="7" x="5" y="5"|vehicle id="a&amp;b" x="900" y="1"`,
		"2", `00:00:03 vehicle id="7" x="300" y="0"`)
	wantCensuses(t, MovementOptions{}, text, "7=7 0,0", "8=person 7 5,5; 9=a&b 900,1", "", "7=7 300,0", "")
	wantCensuses(t, MovementOptions{AlwaysPresent: true}, text, slices.Repeat([]string{"7=7 0,0; 8=person 7 5,5; 9=a&b 900,1"}, 3)...)
	m, err := readAll(MovementOptions{}, text[:len(text)-30])
	if err != nil || !strings.Contains(m.Warnings.Error(), "cut short") {
		t.Errorf("a cut file gives error %v and warnings %v", err, m.Warnings)
	}
	if got := RestWarning(m.Recording, "", 100).Error(); !strings.Contains(got, "no node is there after 2 s") {
		t.Errorf("a long run gives the warning %q", got)
	}
}

func TestFCDInDegrees(t *testing.T) {
	const option = `<!-- <fcd-output.geo value="true"/> -->`
	wantCensuses(t, MovementOptions{}, option+fcd(`0 vehicle id="0" x="0" y="0"`, `1 vehicle id="0" x="0.001" y="0.001"`),
		"0=0 0,0", "0=0 111.32,110.57")
	wantCensuses(t, MovementOptions{}, option+fcd(`0 vehicle id="0" x="287.7" y="601.6"`), "0=0 287.7,601.6")
}

// BenchmarkFCD loads 500 vehicles that each stay five minutes of an hour.
func BenchmarkFCD(b *testing.B) {
	text := bytes.NewBufferString("<fcd-export>\n")
	for step := range 3600 {
		fmt.Fprintf(text, "    <timestep time=\"%d.00\">\n", step)
		for v := range 500 {
			if age := float64(step - v*6); age >= 0 && age < 300 {
				fmt.Fprintf(text, `        <vehicle id="veh%d" x="%.2f" y="%.2f" angle="270.00" type="DEFAULT_VEHTYPE" `+
					`speed="13.77" pos="87.98" lane="B2A2_0" slope="0.00"/>`+"\n", v, 13.77*age, float64(v)+age/7)
			}
		}
		text.WriteString("    </timestep>\n")
	}
	text.WriteString("</fcd-export>\n")
	b.SetBytes(int64(text.Len()))
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := Movement(bytes.NewReader(text.Bytes()), ""); err != nil {
			b.Fatal(err)
		}
	}
}
