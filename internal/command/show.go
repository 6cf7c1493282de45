package command

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"

	"manet/internal/page"
	"manet/internal/report"
	"manet/internal/safefile"
	"manet/internal/setting"
	"manet/internal/study"
)

// runShow reports a stored study again, and leaves its folder as it is.
func runShow(config *setting.Config, streams Streams) error {
	dir, plots, html := config.Files.Study, config.Files.Plots, config.Files.HTML
	manifest, err := study.ReadManifest(dir)
	if err != nil {
		return BadInput(err)
	}
	manifest.View = config.ViewOver(manifest.View)
	if err := manifest.CheckView(); err != nil {
		return BadInput(err)
	}
	for _, name := range config.Study.Shown {
		metric, err := findMetric(manifest, name)
		if err != nil {
			return BadInput(err)
		}
		metric.Headline = true
	}
	summary, err := study.Summarise(dir, manifest)
	if err != nil {
		return BadInput(err)
	}
	switch {
	case slices.ContainsFunc(study.Files(dir), func(path string) bool { return setting.SamePath(path, html) }):
		return BadInputf("--html would overwrite %s, a file of the study: choose another name", html)
	case plots != "" && summary.Partial():
		return BadInputf("--plots needs the whole study, as nothing in a plot would say that runs are missing")
	case plots == "" && html == "" && config.Study.PlotX != "":
		streams.Tell("warning: no plot was drawn: ask for them with --plots DIR or --html FILE")
	}
	file, err := openPage(config, filesInUse(config, streams, study.Files(dir)...))
	if err != nil {
		return err
	}
	defer file.discard()
	err = file.write(func() *page.Page { return report.StudyPage(config, manifest, summary) })
	if err == nil && plots != "" {
		err = drawPlots(plots, summary)
	}
	return cmp.Or(err, NewReport(config, streams).Study(summary, config.Report.Summary))
}

func drawPlots(dir string, summary *study.Summary) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return BadInputf("--plots cannot be written: %w", err)
	}
	return eachPlot(summary, func(name string, write func(io.Writer) error) error {
		return safefile.Write(filepath.Join(dir, name), write)
	})
}
