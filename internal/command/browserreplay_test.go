package command

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const smallNetwork = "run --nodes 30 --area 1500x300 --random-flows 5 --duration 60s"

func theReplayPlaysAndEndsWhereTheResultDoes(p tab) {
	for _, command := range []string{classroom + " --loss 0.1 --range 30 --out-of-range carry --ttl 300", smallNetwork} {
		report := p.open(command + " --format json")
		p.click("#play")
		p.await("player.now.frame > 1")
		p.click("#play")
		p.want(`(async (time) => { await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame); return player.now.time === time })(player.now.time)`)
		p.click("#scrubber")
		p.want("Math.abs(player.now.time / player.recording.end - 0.5) < 0.05")
		p.press("#scrubber", kb.End)

		type router struct{ ID, X, Y float64 }
		var result struct{ Mules, Nodes []router }
		if err := json.Unmarshal([]byte(report), &result); err != nil || len(result.Mules)+len(result.Nodes) == 0 {
			p.Fatalf("error %v in %s", err, report)
		}
		for _, want := range slices.Concat(result.Mules, result.Nodes) {
			if got := evaluate[router](p, "player.recording.router(%v, player.now)", want.ID); got != want {
				p.Errorf("the last frame has %v, and the result %v", got, want)
			}
			// The field and its links are pale, and a router and whatever may cover it are not.
			p.want(fmt.Sprintf("pixel(player.view.x(%v), player.view.y(%v))[2] < 200", want.X, want.Y))
		}
		picture := evaluate[string](p, "player.canvas.toDataURL()")
		p.click("#drops")
		if evaluate[string](p, "player.canvas.toDataURL()") == picture {
			p.Error("the drops are not on the field")
		}
	}
}

func emptyRunsHaveNoCharts(p tab) {
	p.write("idle.txt", "1 0 0 1 3 1 3 7\n")
	for _, command := range []string{"2 1 4 8 --input DIR/idle.txt", "run --nodes 2 --area 1x1 --random-flows 1 --duration 1ns"} {
		p.open(command)
		p.press("#field", kb.End+kb.ArrowLeft+"+ ")
		p.want(`!$("svg") && $("main").innerText.includes("No packet was delivered") && !$("main").innerText.includes("NaN")`)
	}
}

// shown is an expression for all that the replay shows and that its controls say.
const shown = `JSON.stringify([$("#clock").textContent, $("#gauges").textContent, $("#route").textContent, $("#tip").textContent,
	$("#flow").value, $("#router").value, Number($("#scrubber").value).toFixed(2), $("#links").checked, player.canvas.toDataURL()])`

func theAddressHoldsTheMoment(p tab) {
	p.open(classroom)
	p.click(`[data-show="flow=3"]`)
	p.wantText(`$("#route").textContent`, `^\d+( → \d+)+$`)
	p.click("#play")
	p.await(`Number(new URLSearchParams(location.hash.slice(1)).get("t")) > 0`) // even as it plays
	p.click("#play")
	p.await("location.hash === `#t=${player.now.time}&flow=3`")
	want := evaluate[string](p, shown)
	wantSame := func(how string) {
		p.want(helpers)
		if got := evaluate[string](p, shown); got != want {
			p.Errorf("%s, the replay is %.300s, not %.300s", how, got, want)
		}
	}
	p.do(chromedp.Reload())
	wantSame("opened again")

	p.want(`go("t=500&router=21").then(() => $("#clock").textContent.startsWith("500 of") && $("#flow").value === "" && $("#router").value === "21")`)
	p.want("history.back(), true")
	p.await(`$("#flow").value === "3"`)
	wantSame("after Back within the page")

	p.write("other.html", "<title>Another page</title>")
	p.do(chromedp.Navigate("file://" + p.path("other.html")))
	p.want("history.back(), true")
	for { // a page that was kept fires no event as it comes back
		if back, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && "player" in window`)); back || p.ctx.Err() != nil {
			break
		}
	}
	wantSame("after Back from another page")
	p.want(`go("t=x&flow=999&router=<b>&packet=-1").then(() => player.now.time === 0 && $("#flow").value === "" && $("#tip").hidden)`)
}

// pointOf returns where a router is in the window.
func (p tab) pointOf(id int) (x, y float64) {
	at := evaluate[[2]float64](p, `{
		const { x, y } = player.pointOf(player.recording.indexOf.get(%d)), { left, top } = player.canvas.getBoundingClientRect();
		[left + x, top + y]
	}`, id)
	return at[0], at[1]
}

func aTipFollowsTheTime(p tab) {
	p.open(classroom)
	p.want(`$("#replay").scrollIntoView(), true`)
	x, y := p.pointOf(40) // a receiver, which stays under the pointer
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	p.await(`$("#tip").textContent.startsWith("Router 40, at 0 ticks")`)
	p.want(`go("t=700").then(() => !$("#tip").hidden && $("#tip").textContent.startsWith("Router 40, at 700 ticks"))`)
}

func (p tab) touch(kind input.DispatchTouchEventType, xy ...float64) {
	points := []*input.TouchPoint{}
	for i := 0; i < len(xy); i += 2 {
		points = append(points, &input.TouchPoint{X: xy[i], Y: xy[i+1], ID: new(float64(i + 1))})
	}
	_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	must(p.T, err)
}

func aPhoneCanZoomAndPick(p tab) {
	p.do(chromedp.EmulateViewport(390, 800, chromedp.EmulateTouch))
	p.open(smallNetwork)
	p.want(`$("#replay").scrollIntoView(), document.documentElement.scrollWidth <= 390`)
	x, y := p.pointOf(7)
	p.do(chromedp.TapXY(x, y))
	p.await(`$("#router").value === "7" && $("#tip").textContent.startsWith("Node 7,") && location.hash.includes("router=7")`)

	p.touch("touchStart", 180, y, 220, y)
	p.touch("touchMove", 150, y, 250, y)
	p.touch("touchMove", 120, y, 280, y)
	p.touch("touchEnd")
	p.await("player.view.zoom > 3 && player.view.box.h > 170")
	centre := evaluate[float64](p, "player.view.centre.x")
	p.touch("touchStart", 250, y)
	p.touch("touchMove", 200, y)
	p.touch("touchEnd")
	p.await(fmt.Sprint("player.view.centre.x > 40 + ", centre))
	p.want(`$("#router").value === "7"`) // neither was a tap

	p.press("#router", kb.End) // which brings it into view
	p.want(`!$("#tip").hidden && $("#tip").textContent.startsWith("Node 29,")`)
	p.press("#field", "0")
	p.want("player.view.zoom === 1")

	p.want(`$("[data-file=flows] .scroll").scrollLeft = 1000, $("[data-file=flows] .scroll").scrollLeft > 100`)
	p.want(`$$("[data-file=flows] tbody tr:first-child td").slice(0, 3).map((cell) => cell.getBoundingClientRect().left > 0).join() === "true,true,false"`)
}

// whilePrinting returns what an expression gives as the page is laid out for A4.
func (p tab) whilePrinting(expression string) string {
	p.want(fmt.Sprintf(`matchMedia("print").onchange = (event) => { if (event.matches) window.printed = String(%s) }, true`, expression))
	_, err := chromedp.Call(p.ctx, page.PrintToPDF, page.PrintToPDFParams{PaperWidth: 8.27, PaperHeight: 11.69, PageRanges: "1"})
	must(p.T, err)
	return evaluate[string](p, "printed")
}

func theThemeIsTheReadersButNotOnPaper(p tab) {
	p.open(classroom)
	const colours = `[pixel(player.canvas.width / 2, 5 * player.canvas.width / player.view.size.width)[0],
		...[getComputedStyle($(".card")).backgroundColor, getComputedStyle($("svg text")).fill].map((colour) => colour.match(/\d+/)[0])
	].map((red) => (red < 128 ? "dark" : "light")).join()`
	p.wantText(colours, "light,light,dark")
	dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: dark})
	must(p.T, err)
	p.await(colours + `=== "dark,dark,light"`)
	p.want(`go("t=330").then(() => true)`)
	if got := p.whilePrinting(colours + `+ ($("#clock").checkVisibility() && $("#clock").textContent)`); got != "light,light,dark330 of 1,166 ticks" {
		p.Errorf("on paper the colours and the clock are %q", got)
	}
}

func absentAndDeadNodesShow(p tab) {
	p.write("cars.csv", "time,node,x,y\n0,bus,0,0\n20,bus,0,0\n0,<b>van,100,100\n20,<b>van,100,100\n0,taxi,200,0\n20,taxi,200,0\n")
	p.write("outages.csv", "node,from,to\ntaxi,5,10\n")
	p.write("flows.csv", "from,to,start,interval,bytes\n0,1,0,0.1,512\n")
	report := p.open("run --movement DIR/cars.csv --outages DIR/outages.csv --flows DIR/flows.csv --duration 20 --battery 15 --idle-watts 1 --format json")
	var result struct {
		Total struct {
			FirstDeath float64 `json:"first_death"`
		}
	}
	must(p.T, json.Unmarshal([]byte(report), &result))
	const taxiIsDrawn = `pixel(player.view.x(200), player.view.y(0))[2] < 200`
	taxi := evaluate[string](p, `$$("#router option").find((option) => option.text === "taxi").value`)
	p.want(`go("t=4.5&router=` + taxi + `").then(() => ` + taxiIsDrawn + `)`)
	p.wantText(`$("#tip").textContent`, `^Node taxi, at 4.5 s\n.* 7\d% charge`)
	p.want(`go("t=7&router=` + taxi + `").then(() => !(` + taxiIsDrawn + `) && $("#tip").textContent.endsWith("absent"))`)
	p.want(fmt.Sprintf(`go("t=%v").then(() => $("#gauges").textContent.includes("nodes alive3"))`, result.Total.FirstDeath-0.01))
	p.want(`go("t=19&router=0&flow=1").then(() => $("#gauges").textContent.includes("nodes alive1") && $("#tip").textContent.includes("battery spent"))`)
	p.wantText(`$("#route").textContent + rows(card("flows"))`, `bus.*<b>van \(1\)`)
	p.want(`spots(card("Nodes alive")).at(-1)[2] === "1" && rows(card("Energy by node")).length === 3`)
}

func transportsAndBeaconsShow(p tab) {
	p.write("flows.csv", "from,to,start,pattern,interval,bytes\n0,1,0,tcp,,1000\n2,all,0,cbr,0.1,100\n")
	var result struct {
		Flows   []struct{ Goodput float64 }
		Beacons []struct{ Received float64 }
	}
	report := p.open("run --nodes 12 --area 300x300 --flows DIR/flows.csv --duration 3 --format json")
	must(p.T, json.Unmarshal([]byte(report), &result))
	p.want(fmt.Sprintf(`Number(rows(card("flows"))[0][$$("th", card("flows")).findIndex((th) => th.textContent.startsWith("Goodput"))]) === %v`, result.Flows[0].Goodput))
	for i, band := range result.Beacons {
		p.want(fmt.Sprintf(`Number(rows(card("beacons"))[%d][3]) === %v`, i, band.Received))
	}
	p.want(`spots(card("Delivery against distance")).length > 2 && rows(card("flows"))[1][1] === "all"`)
	p.want(`go("t=2&flow=2").then(() => $("#route").textContent.includes("made at") && $$("#router option").length === 13)`)
}
