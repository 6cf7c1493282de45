package command

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"manet/internal/study"
)

const (
	progressAfter = time.Second
	progressEvery = 100 * time.Millisecond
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
			progressbar.OptionThrottle(progressEvery),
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

// watchStudy shows a study's progress and its time left until stop is called.
func watchStudy(s *study.Study, terminal io.Writer) (stop func()) {
	p, ended, ticker := newProgress(terminal), make(chan struct{}), time.NewTicker(2*progressEvery)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for {
			select {
			case <-ended:
				return
			case <-ticker.C:
				p.showStudy(s.Progress())
			}
		}
	})
	return func() {
		ticker.Stop()
		close(ended)
		watcher.Wait()
		p.clear()
	}
}

func (p *progress) showStudy(made, left int64) {
	if p.show(float64(made) / float64(max(made+left, 1))); p.bar == nil {
		return
	}
	text := fmt.Sprintf("%d of %d runs", made, made+left)
	if made > 0 {
		seconds := time.Since(p.start).Seconds() * float64(left) / float64(made)
		text += fmt.Sprintf(", %v left", time.Duration(min(seconds, 1e9)+1)*time.Second)
	}
	p.bar.Describe(text)
}
