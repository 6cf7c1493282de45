package command

import (
	"crypto/sha256"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"image/png"
	"os"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const bottleneck = "4 3 8 10 --input ../../inputs/bottleneck.csv"

// ticks is a function of a card that gives the labels of its axes' ticks.
const ticks = `((card) => $$("text[style*='font-size:10px']", card).map((text) => text.textContent))`

func panelsShareAxesAndNameWhatTheyLack(p tab) {
	p.open(bottleneck + " --vary loss=0,0.1,1 --vary queue=1,9 --vary delay=1:14:1 --runs 2")
	p.want(`$(".card:has(svg)").dataset.file === "mean_delay-1"`)
	p.want(`new Set($$("[data-file^=mean_delay-]").map(` + ticks + `).map(String)).size === 1`)
	p.wantText(`words(card("mean_delay-12")).join(" ")`, "No data: 1 at 1; 9 at 1. No room for a panel: delay 13; delay 14.")
	p.want(`Math.max(...` + ticks + `(card("delivery_ratio-1"))) === 1`)
	p.wantText(`$$("[style*='stroke-width:0.5'][style*='stroke:#D5']", card("mean_delay-1")).length`, "^2$") // a band's edges
	p.want(`!card("sent-1") && document.body.textContent.includes("same at every point, and have no plot: Sent is")`)

	p.open("spread --nodes 30 --area 100x100 --range 10 --step 1 --vary duration=2,3,900 --runs 2")
	p.wantText(`words(card("time_to_90")).join(" ")`, `Withheld, as not all runs reached it: at 2 \(0 of 2\); at 3 \(0 of 2\)`)
	p.open("spread --nodes 30 --area 100x100 --range 10 --step 1 --vary duration=2,3 --runs 2")
	p.want(`!card("time_to_90") && document.body.textContent.includes("no mean to plot: Time to 90%")`)
}

func differencesArePlottedAndSaid(p tab) {
	p.open(bottleneck + " --vary queue=1,50,90 --vary delay=0,5,20 --baseline delay=0 --runs 4")
	p.wantText(`$(".findings").textContent`, `Mean delay, with delay 20 in place of 0, is higher by [\d.]+ to [\d.]+ ticks at every point`)
	plotted := evaluate[[][3]string](p, `spots(card("mean_delay-difference"))`)
	for _, row := range evaluate[[][]string](p, `rows(card("differences"))`) {
		i := slices.IndexFunc(plotted, func(spot [3]string) bool { return spot[1] == row[0] && spot[0] == row[1] })
		p.wantNumber(fmt.Sprint("the difference at ", row[:2]), plotted[i][2], numbers(row[3])[0])
	}
	// A line keeps its colour, though the baseline's is not there.
	p.want(`!$("[style*='0072B2']", card("mean_delay-difference")) && Boolean($("[style*='0072B2']", card("mean_delay")))`)

	at := evaluate[[2]float64](p, `{
		const svg = $("svg", card("mean_delay")), [x, y] = JSON.parse(svg.nextElementSibling.text)[4];
		svg.scrollIntoView();
		const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
		[point.x, point.y]
	}`)
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0]+2, at[1]))
	p.await(`$(".tip", card("mean_delay")).textContent.startsWith("5\nQueue (packets): 50\nMean delay (ticks): ")`)
	p.press(`[data-file=mean_delay] .chart`, kb.ArrowRight)
	p.wantText(`$(".tip", card("mean_delay")).textContent`, `: 90\nMean delay \(ticks\): [\d.]+ \([\d.]+ to [\d.]+\)$`)
}

func aSingleRunClaimsNoInterval(p tab) {
	p.open(bottleneck + " --vary delay=0,5 --runs 1")
	p.want(`Boolean(card("mean_delay")) && !$("main").innerText.includes("confidence") && !$("main").innerText.includes("±")`)
}

func everyAreaIsPlotted(p tab) {
	scenario := "nodes = 200\narea = '900x100'\nrange = 30\nduration = 60\n"
	for i := range 9 {
		scenario += fmt.Sprintf("[[areas]]\nname = 'area %d'\nx = %d\ny = 0\nwidth = 100\nheight = 100\n", i+1, 100*i)
	}
	p.write("areas.toml", scenario+"[[areas]]\nname = 'speck'\nx = 0\ny = 0\nwidth = 0.001\nheight = 0.001\n")
	p.open("spread DIR/areas.toml")
	p.want(`new Set(cards("Coverage").flatMap(spots).map(([name]) => name)).size === 10`)
	p.wantText(`words(card("Coverage")).join(" ")`, "No line, as no mule is there: speck")
	p.want(`!$("svg", card("Mules in speck"))`)
	p.want(`new Set($$("[data-file^='Mules in area']").map(` + ticks + `).map(String)).size === 1`)
}

func namesFitAndStayText(p tab) {
	names := []string{
		"<img src=x>", "=1+1", "@SUM(A1)", "東京都心の朝の通勤時間帯における歩行者の移動と車両の混在する場面", "Центр города утром",
		"a name that is a good deal longer than any chart is wide and that differs only in its last letter A",
		"a name that is a good deal longer than any chart is wide and that differs only in its last letter B",
	}
	cases := "</script><b>,queue\n"
	for i, name := range names {
		cases += fmt.Sprint(name, ",", i+1, "\n")
	}
	p.write("cases.csv", cases)
	for _, across := range []string{"loss", "</script><b>"} {
		p.open(bottleneck + " --cases DIR/cases.csv --vary loss=0,0.1 --runs 2 --plot-x " + across)
		p.want(`$$("img, main b:not(#inputs b)").length === 0 && $("thead").textContent.includes("</script><b>")`)
		for _, name := range names {
			p.want(fmt.Sprintf(`words(card("mean_delay")).join("").replaceAll(" ", "").includes(%q.replaceAll(" ", ""))`, name))
		}
		p.wantText(`$$("svg text", card("mean_delay")).filter((text) => {
			const [inner, outer] = [text, text.ownerSVGElement].map((part) => part.getBoundingClientRect());
			return inner.left < outer.left - 1 || inner.right > outer.right + 1 || inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
		}).map((text) => text.textContent)`, "^$")
	}
	table := p.saved(`$$(".buttons button", card("summary")).at(-1)`, "summary.csv")
	if !strings.Contains(table, "\n'=1+1,") || !strings.Contains(table, "\n'@SUM(A1),") || !strings.HasPrefix(table, "\ufeff") {
		p.Errorf("a spreadsheet would misread %q", table)
	}
	svg := p.saved(`$(".buttons button", card("mean_delay"))`, "mean_delay.svg")
	if err := xml.Unmarshal([]byte(svg), new(any)); err != nil || strings.Contains(svg, "<img") || !strings.Contains(svg, "&lt;img") {
		p.Errorf("error %v in %s", err, svg)
	}
}

func (p tab) records(text string) [][]string {
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	must(p.T, err)
	return records
}

func chartsAndTablesAreSaved(p tab) {
	want := p.records(p.open(classroom + " --vary delay=1000,2000 --baseline delay=2000 --runs 3 --format csv"))
	got := p.records(p.saved(`$(".buttons button", card("summary"))`, "summary.csv"))
	for row := 1; row < len(want); row++ {
		if mean := got[row][slices.Index(got[0], "Mean delay (ticks)")]; mean != want[row][slices.Index(want[0], "mean_delay_mean")] {
			p.Errorf("the page saves %q, and the report has %q", got, want)
		}
	}
	differences := p.records(p.saved(`$(".buttons button", card("differences"))`, "differences.csv"))
	if differences[0][3] != "Mean delay (ticks): half-width" || !strings.HasPrefix(differences[1][2], "-") {
		p.Errorf("the differences are saved as %q", differences)
	}
	picture, err := png.Decode(strings.NewReader(p.saved(`$$(".buttons button", card("mean_delay"))[1]`, "mean_delay.png")))
	must(p.T, err)
	blue := 0
	for y := range picture.Bounds().Dy() {
		if r, _, b, _ := picture.At(picture.Bounds().Dx()/2, y).RGBA(); r == 0 && b>>8 == 0xb2 {
			blue++
		}
	}
	if picture.Bounds().Dx() != 1440 || blue == 0 {
		p.Errorf("the picture is %v, with %d pixels of its line in the middle column", picture.Bounds(), blue)
	}
}

func paperKeepsEveryColumn(p tab) {
	p.open(bottleneck + " --vary loss=0,0.1 --vary queue=1,9 --runs 3")
	want := evaluate[[]string](p, `$$("th", card("summary")).map((th) => th.textContent)`)
	got := p.whilePrinting(`$$(".printed table", card("summary")).filter((table) => {
		table.style.width = "min-content";
		return table.offsetWidth <= 717; // A4, within its margins
	}).flatMap((table) => $$("th", table)).filter((th) => th.checkVisibility()).map((th) => th.textContent)`)
	for _, heading := range want {
		if !strings.Contains(got, heading) {
			p.Errorf("%q is not among those on paper, %q", heading, got)
		}
	}
	if len(want) < 18 || strings.Count(got, want[0]) < 3 {
		p.Errorf("the table is not cut into parts that each name their rows: %q", got)
	}
}

func theCommandRepeatsTheRunElsewhere(p tab) {
	p.write("here/flows.csv", "from,to,start,interval,bytes\n0,1,0,0.5,512\n")
	p.write("here/links.csv", "from,to,loss\n0,1,0.5\n")
	p.write("here/s.toml", fmt.Sprintf("nodes = 4\narea = '200x200'\nduration = 9\nflows = 'flows.csv'\nlinks = '%s'\n", p.path("here/links.csv")))
	want := p.open("run DIR/here/s.toml --seed random --trace DIR/trace --save-movement=DIR/moves --format json")
	classic := p.run("generate 2 1 4 8", nil)
	wantClassic := p.run("2 1 4 8 --html DIR/classic.html", strings.NewReader(classic))
	for _, name := range []string{"s.toml", "links.csv", "flows.csv"} {
		p.saved(fmt.Sprintf(`$$("#inputs a").find((a) => a.download === %q)`, name), name)
	}
	command := evaluate[string](p, `$("#command").textContent`)
	must(p.T, os.RemoveAll(p.path("here")))

	large := strings.Repeat("# a long comment\n", 20_000) + classic
	p.write("large.txt", large)
	p.open("2 1 4 8 --input DIR/large.txt --runs 2 --out DIR/study")
	p.wantText(`$("#command").textContent + $("#inputs").innerText`,
		fmt.Sprintf(`^manet 2 1 4 8 --runs 2 --input large.txt --seed 1large.txt \(340 kB\) is not in this page.\s+SHA-256 %x`, sha256.Sum256([]byte(large))))

	p.load("classic.html")
	p.wantText(`$("#command").textContent`, "^manet 2 1 4 8 --seed 1 < standard-input.txt$")
	if got := p.run("2 1 4 8", strings.NewReader(p.saved(`$("#inputs a")`, "standard-input.txt"))); got != wantClassic {
		p.Errorf("the saved input gives %s, not %s", got, wantClassic)
	}
	p.Chdir(p.path("saved"))
	if got := p.run(strings.TrimPrefix(command, "manet"), nil); got != want || strings.Contains(command, "/") {
		p.Errorf("%s gives %s, not %s", command, got, want)
	}
}
