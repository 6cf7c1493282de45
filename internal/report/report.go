package report

import (
	"bufio"
	"fmt"
	"io"

	"manet/field"
	"manet/internal/setting"
	"manet/sim"
)

// widestReadable is the largest dimension that is drawn in full by default.
const widestReadable = 200

// Report prints one run: Begin before it, Frame during it, End after it.
type Report struct {
	out      *bufio.Writer
	err      error // the first failed write; later ones are skipped
	config   *setting.Config
	options  setting.Report
	scenario *sim.Scenario
	drawer   *field.Drawer // nil if the field is not drawn
}

// New returns a report of a run of the configuration's scenario.
func New(w io.Writer, config *setting.Config) *Report {
	return &Report{out: bufio.NewWriterSize(w, 64<<10), config: config, options: config.Report, scenario: &config.Scenario}
}

// Begin prints what comes before the run's first tick. A network has no grid.
func (r *Report) Begin(grid *field.Grid) error {
	if r.options.Format != setting.Table || r.options.Summary {
		return nil
	}
	if grid != nil && r.options.Field != setting.FieldNone {
		r.drawer = field.NewDrawer(grid, r.options.Field == setting.FieldAuto && grid.Shape().Dimension > widestReadable)
	}
	r.writeParameters()
	r.writeField("Starting field")
	return r.flush()
}

// Frame draws the field after a movement.
func (r *Report) Frame(tick int64, _ *field.Grid) error {
	r.writeField(fmt.Sprint("Tick ", tick))
	return r.err
}

// End prints the result.
func (r *Report) End(result *sim.Result) error {
	switch {
	case r.options.Format == setting.JSON:
		r.writeJSON(result)
	case r.options.Format == setting.CSV:
		r.writeCSV(result)
	case r.options.Summary:
		r.printf("Seed: %d\n", result.Seed)
		r.writeOverall(result)
	case r.scenario.Network != nil:
		r.writeNetworkTables(result)
		r.printf("\n")
		r.writeOverall(result)
	default:
		r.writeReceivers(result)
		if r.scenario.Imperfect() {
			r.writeFates(result.Flows)
			r.writeBusiest("mules", "Mule", "Forwarded", result)
			r.writeLinks(result)
		}
		r.printf("\n")
		r.writeOverall(result)
		r.writeField("Final field")
	}
	return r.flush()
}

func (r *Report) writeField(title string) {
	if r.drawer != nil {
		r.printf("\n%s\n", title)
		r.keep(r.drawer.Draw(r.out))
	}
}

func (r *Report) keep(err error) {
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("the report is incomplete: %w", err)
	}
}

func (r *Report) write(text []byte) {
	_, err := r.out.Write(text)
	r.keep(err)
}

func (r *Report) printf(format string, args ...any) {
	_, err := fmt.Fprintf(r.out, format, args...)
	r.keep(err)
}

func (r *Report) flush() error {
	r.keep(r.out.Flush())
	return r.err
}
