package command

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	goruntime "runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"manet/models"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// findChromium returns the browser's path. With none the test is skipped, unless MANET_NEEDS_CHROMIUM is set.
func findChromium(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("MANET_NEEDS_CHROMIUM") != "" {
		t.Fatal("Chromium is not installed")
	}
	t.Skip("Chromium is not installed, so the HTML report is not tried in a browser")
	return ""
}

// The README's command runs this verbosely, so that a skip is seen.
func TestChromiumIsThereForTheReportsTests(t *testing.T) { t.Log("the browser is", findChromium(t)) }

// TestPagesInABrowser has all the tests that need one, so that they share it.
func TestPagesInABrowser(t *testing.T) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.WindowSize(1200, 900),
		chromedp.NoSandbox, chromedp.WSURLReadTimeout(time.Minute))
	ctx, cancel := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	must(t, chromedp.Do(ctx))
	for _, test := range []func(tab){
		countersOfAClassicRunAreItsTraces, countersOfANetworkAreItsTraces, routesOfDSRAreItsTraces, countersOfASpreadAreItsTraces,
		aQuickSpreadGetsTheFramesAndTheAxes, sortingFindsTheWorstOfAllFlows,
		theReplayPlaysAndEndsWhereTheResultDoes, emptyRunsHaveNoCharts, theAddressHoldsTheMoment, aTipFollowsTheTime, aPhoneCanZoomAndPick,
		theThemeIsTheReadersButNotOnPaper, absentAndDeadNodesShow, transportsAndBeaconsShow, copiesAndContactsAreTheTraces,
		panelsShareAxesAndNameWhatTheyLack, differencesArePlottedAndSaid, aSingleRunClaimsNoInterval, everyAreaIsPlotted,
		namesFitAndStayText, chartsAndTablesAreSaved, paperKeepsEveryColumn, theCommandRepeatsTheRunElsewhere,
	} {
		name := path.Ext(goruntime.FuncForPC(reflect.ValueOf(test).Pointer()).Name())[1:]
		t.Run(name, func(t *testing.T) { test(newTab(ctx, t)) })
	}
}

// tab is a page in the browser, and a folder for its files.
type tab struct {
	*testing.T
	ctx context.Context
	dir string
}

// newTab returns one that fails its test if a page logs an error or asks for anything but itself.
func newTab(browser context.Context, t *testing.T) tab {
	ctx, cancel := context.WithTimeout(browser, 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	var mu sync.Mutex
	var faults []string
	must(t, chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, fmt.Sprint(e.ExceptionDetails.Text, e.ExceptionDetails.Exception))
		case *runtime.EventConsoleAPICalled:
			faults = append(faults, "console."+e.Type.String())
		case *log.EventEntryAdded:
			faults = append(faults, e.Entry.Text)
		case *network.EventRequestWillBeSent:
			if !strings.HasSuffix(e.Request.URL, ".html") && !strings.HasPrefix(e.Request.URL, "data:") {
				faults = append(faults, "a request for "+e.Request.URL)
			}
		}
	}))
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		if faults != nil {
			t.Errorf("the page had faults: %q", faults)
		}
	})
	return tab{t, ctx, t.TempDir()}
}

func (p tab) path(name string) string { return filepath.Join(p.dir, name) }

func (p tab) write(name, text string) {
	must(p.T, os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	must(p.T, os.WriteFile(p.path(name), []byte(text), 0o666))
}

func (p tab) read(name string) string {
	text, err := os.ReadFile(p.path(name))
	must(p.T, err)
	return string(text)
}

// run returns the report of a command, in which DIR stands for the tab's folder.
func (p tab) run(command string, in io.Reader) string {
	p.Helper()
	args := strings.Fields(command)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "DIR", p.dir)
	}
	var out, messages strings.Builder
	if status := Main(args, Streams{In: in, Out: &out, Err: &messages}, models.All()); status != 0 {
		p.Fatalf("exit status %d: %s", status, &messages)
	}
	return out.String()
}

// open runs a command with --html, and opens its page.
func (p tab) open(command string) (report string) {
	p.Helper()
	report = p.run(command+" --html DIR/report.html", nil)
	p.load("report.html")
	return report
}

// helpers are what the tests' expressions may use.
const helpers = `
	window.$ = (selector, within = document) => within.querySelector(selector);
	window.$$ = (selector, within = document) => [...within.querySelectorAll(selector)];
	window.cards = (file) => $$(".card[data-file]").filter((card) => card.dataset.file === file);
	window.card = (file) => cards(file)[0];
	window.spots = (card) => JSON.parse($(".chart script", card).text).map((spot) => spot.slice(2));
	window.words = (card) => $$("svg text", card).map((text) => text.textContent);
	window.rows = (card) => $$("tbody tr", card).map((row) => [...row.cells].map((cell) => cell.dataset.value ?? cell.textContent));
	window.go = (address) => new Promise((done) => { addEventListener("hashchange", done, { once: true }); location.hash = address; });
	window.pixel = (x, y) => {
		const copy = new OffscreenCanvas(1, 1).getContext("2d");
		copy.drawImage(player.canvas, -Math.floor(x), -Math.floor(y));
		return copy.getImageData(0, 0, 1, 1).data;
	};
	true`

func (p tab) load(name string) {
	p.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate("file://"+filepath.ToSlash(p.path(name))))
	p.want(helpers)
}

func (p tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.Fatal(err)
	}
}

func (p tab) click(selector string) { p.do(chromedp.Click(chromedp.CSS(selector))) }

func (p tab) press(selector, keys string) {
	p.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

// await waits for an expression to be true.
func (p tab) await(expression string) {
	p.Helper()
	if err := chromedp.Do(p.ctx, chromedp.Poll[chromedp.Void](expression)); err != nil {
		p.Fatalf("%v, waiting until %s", err, expression)
	}
}

func evaluate[T any](p tab, format string, args ...any) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	if err != nil {
		p.Fatal(err)
	}
	return value
}

func (p tab) want(expression string) {
	p.Helper()
	if !evaluate[bool](p, "%s", expression) {
		p.Errorf("it is not so that %s", expression)
	}
}

// wantText wants what an expression gives to match a pattern.
func (p tab) wantText(expression, pattern string) {
	p.Helper()
	if got := evaluate[string](p, "(async () => String(%s))()", expression); !regexp.MustCompile(pattern).MatchString(got) {
		p.Errorf("%s is %q, want %s", expression, got, pattern)
	}
}

// saved clicks what an expression gives, and returns the file that the browser then saves.
func (p tab) saved(button, name string) string {
	p.Helper()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: p.path("saved")})
	must(p.T, err)
	p.want(button + ".click(), true")
	for { // it gets its name once it is whole
		if text, err := os.ReadFile(p.path("saved/" + name)); err == nil && len(text) > 0 {
			return string(text)
		}
		p.do(chromedp.Sleep(10 * time.Millisecond))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
