package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"manet/internal/page"
	"manet/internal/report"
	"manet/internal/setting"
	"manet/internal/study"
)

// studyOutputs is where a study's results go. Its folder and its page may be nil.
type studyOutputs struct {
	config   *setting.Config
	manifest *study.Manifest
	streams  Streams
	folder   *study.Folder
	html     *pageFile
}

func openOutputs(config *setting.Config, manifest *study.Manifest, streams Streams) (o *studyOutputs, err error) {
	o = &studyOutputs{config: config, manifest: manifest, streams: streams}
	var read []string
	for _, in := range manifest.Inputs {
		read = append(read, in.Name)
	}
	inUse := filesInUse(config, streams, read...)
	// The page goes first, so that a bad path leaves no folder behind, unless it is meant for that folder.
	dir, html := config.Study.Out, config.Files.HTML
	if dir != "" && setting.SamePath(filepath.Join(dir, filepath.Base(html)), html) {
		if err = o.openFolder(inUse); err == nil {
			o.html, err = openPage(config, inUse)
		}
	} else if o.html, err = openPage(config, inUse); err == nil && dir != "" {
		err = o.openFolder(inUse)
	}
	if err != nil {
		return nil, errors.Join(err, o.close())
	}
	return o, nil
}

func (o *studyOutputs) openFolder(inUse usedFiles) (err error) {
	config := o.config
	for _, path := range study.Files(config.Study.Out) {
		if err := checkUnused("--out", path, inUse); err != nil {
			return err
		} else if setting.SamePath(path, config.Files.HTML) {
			return BadInputf("--html would overwrite %s, a file of the study: choose another name", path)
		}
	}
	unasked := study.Unasked{Seed: config.SeedDrawn, Runs: config.Study.Unsized}
	tables := study.Tables{Runs: report.RunsCSV, Summary: report.SummaryCSV}
	if o.folder, err = study.Open(config.Study.Out, o.manifest, unasked, tables); err != nil {
		return BadInput(err)
	}
	if !o.folder.Locked() {
		o.streams.Tell(fmt.Sprintf("warning: %s is on a file system with no locks: let no other manet use it meanwhile",
			config.Study.Out))
	}
	return nil
}

func (o *studyOutputs) close() error {
	o.html.discard()
	if o.folder == nil {
		return nil
	}
	return o.folder.Close()
}

// conclude saves and prints a summary. failure is what stopped the study, if anything.
func (o *studyOutputs) conclude(s *study.Study, summary *study.Summary, failure error) error {
	if dir := o.config.Study.Out; o.folder != nil {
		err := o.folder.Write(s, summary)
		if failure == nil || errors.Is(failure, context.Canceled) {
			failure = cmp.Or(err, o.savePlots(summary), failure)
		}
		if saved := o.folder.Saved(); failure != nil {
			defer o.streams.Tell(fmt.Sprintf("%s keeps the %d runs that finished: "+
				"the same command goes on from there", dir, saved))
		} else if spare := saved - summary.Runs(); spare > 0 && summary.Precision == 0 {
			o.streams.Tell(fmt.Sprintf("the tables in %s now have these runs only; "+
				"it keeps %d more, which a larger --runs brings back", dir, spare))
		}
	}
	if failure != nil && !errors.Is(failure, context.Canceled) {
		return failure
	}
	err := o.html.write(func() *page.Page { return report.StudyPage(o.config, o.manifest, summary) })
	return cmp.Or(err, NewReport(o.config, o.streams).Study(summary, o.config.Report.Summary), failure)
}

// savePlots leaves none of a partial study, as nothing in a plot would say so.
func (o *studyOutputs) savePlots(summary *study.Summary) error {
	if summary.Partial() {
		return eachPlot(summary, func(name string, _ func(io.Writer) error) error { return o.folder.RemovePlot(name) })
	}
	return eachPlot(summary, o.folder.SavePlot)
}

// eachPlot calls do with the name and the writer of each file of a study's plots, several at once.
func eachPlot(summary *study.Summary, do func(name string, write func(io.Writer) error) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, plot := range report.Plots(summary) {
		group.Go(func() error { return cmp.Or(do(plot.Name+".svg", plot.SVG), do(plot.Name+".pdf", plot.PDF)) })
	}
	return group.Wait()
}
