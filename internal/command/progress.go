package command

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

const (
	progressAfter = time.Second
	progressSteps = 1000
)

// progress is a bar that appears only once a run has gone on for a while. A
// terminal that cannot show it is no reason to stop, so its errors are dropped.
type progress struct {
	terminal io.Writer
	start    time.Time
	bar      *progressbar.ProgressBar
}

func newProgress(terminal io.Writer) *progress {
	return &progress{terminal: terminal, start: time.Now()}
}

func (p *progress) show(done float64) {
	if p.bar == nil {
		if time.Since(p.start) < progressAfter {
			return
		}
		p.bar = progressbar.NewOptions(progressSteps,
			progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetDescription("simulating"),
			progressbar.OptionSetWidth(30),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetPredictTime(false), // it would count from the bar's late start
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionSetRenderBlankState(true), // or a very long run would show nothing until 1%
		)
	}
	_ = p.bar.Set(min(int(done*progressSteps), progressSteps-1))
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
