package command

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"golang.org/x/term"

	"manet/internal/setting"
	"manet/internal/suggest"
	"manet/units"
)

// Help is never wider than usualWidth, and what a flag does starts in flagColumn.
const usualWidth, flagColumn = 80, 22

// everyFlag is the topic that leaves nothing out.
const everyFlag = "all"

// helpPage is a page of help in the making.
type helpPage struct {
	strings.Builder
	width int
}

// help prints that of a job, of one of its topics, or of a model.
func (p *program) help(j Job, topic string, out io.Writer) error {
	page := &helpPage{width: usualWidth}
	if f, ok := out.(*os.File); ok {
		if columns, _, err := term.GetSize(int(f.Fd())); err == nil && columns > 0 {
			page.width = min(max(columns, 2*flagColumn), usualWidth)
		}
	}
	settings := setting.Grouped(p.catalogue.Of(j.Command))
	topics := topicsOf(settings)
	switch m := p.catalogue.Named(strings.ToLower(topic)); {
	case topic == "" || topic == everyFlag:
		p.describeJob(page, j, settings, topic == everyFlag)
	case slices.Contains(topics, topic):
		page.paragraph("Flags of " + j.words() + ":")
		page.flags(slices.DeleteFunc(settings, func(s setting.Setting) bool { return s.Topic != topic }))
	case m != nil:
		p.describeModel(page, m)
	default:
		hasTopic := func(other Job) bool { return slices.Contains(topicsOf(p.catalogue.Of(other.Command)), topic) }
		if owner := slices.IndexFunc(p.jobs, hasTopic); j.Name == "" && owner >= 0 {
			return p.help(p.jobs[owner], topic, out)
		}
		for _, m := range p.catalogue.Models {
			topics = append(topics, m.Name)
		}
		for _, other := range p.jobs[1:] {
			topics = append(topics, other.Name)
		}
		return BadInputf("there is no help on %q%s\nthere is on %s",
			topic, suggest.Nearest(topic, "", topics), units.Either(topics))
	}
	_, err := io.WriteString(out, page.String())
	return err
}

func topicsOf(settings []setting.Setting) (topics []string) {
	for _, s := range settings {
		if s.Topic != "" && s.Models == nil && !slices.Contains(topics, s.Topic) {
			topics = append(topics, s.Topic)
		}
	}
	return topics
}

func (p *program) describeJob(page *helpPage, j Job, settings []setting.Setting, all bool) {
	page.paragraph(j.words() + ": " + j.Purpose)
	page.entry("usage:", len("usage: "), j.Usage)
	if j.Description != "" {
		page.paragraph("\n" + j.Description)
	}
	topics := topicsOf(settings)
	hasModels := slices.ContainsFunc(settings, func(s setting.Setting) bool { return s.Models != nil })
	// The classic run's description has its arguments, so that its help fits one screen.
	page.flags(slices.DeleteFunc(settings, func(s setting.Setting) bool {
		return !all && (s.Topic != "" || s.Positional && j.Name == "")
	}))
	if j.Name == "" {
		p.listJobs(page, all || j.Command == 0)
	} else if !all && (topics != nil || hasModels) {
		page.WriteString("\n")
	}
	if !all && topics != nil {
		helpCommand := strings.TrimSpace(p.name + " help " + j.Name)
		page.paragraph(fmt.Sprintf("More flags: %s %s", helpCommand, units.Either(append(topics, everyFlag))))
	}
	if !all && hasModels {
		page.paragraph("A model's own flags and figures: " + p.name + " help MODEL")
	}
}

func (p *program) listJobs(page *helpPage, withPurposes bool) {
	page.WriteString("\n")
	var names []string
	for _, j := range p.jobs[1:] {
		names = append(names, j.Name)
		if withPurposes {
			page.entry("  "+j.Name, flagColumn, j.Purpose)
		}
	}
	if withPurposes {
		page.paragraph("\nFor one of these commands: " + p.name + " help COMMAND")
	} else {
		page.paragraph("Other commands: " + p.name + " help " + units.Either(names))
	}
}

func (p *program) describeModel(page *helpPage, m *setting.Model) {
	page.paragraph(fmt.Sprintf("--%s %s: %s", m.Kind, m.Name, m.Help))
	if m.Source != "" {
		page.paragraph("\nSource: " + m.Source)
	}
	if m.Limits != "" {
		page.paragraph("\nLimits: " + m.Limits)
	}
	if m.Settings != nil {
		page.paragraph("\nSettings:")
	}
	for _, s := range p.catalogue.Of(setting.Run) {
		if slices.Contains(s.Models, m.Name) {
			page.flag(s)
		}
	}
	if len(m.Metrics)+len(m.Causes) > 0 {
		page.paragraph("\nMetrics:")
	}
	for _, metric := range m.Metrics {
		page.entry("  "+metric.Name, flagColumn, strings.TrimSpace(metric.Help+" ("+cmp.Or(metric.Unit, "count")+")"))
	}
	for _, cause := range m.Causes {
		page.entry("  dropped."+string(cause), flagColumn, "messages that it dropped for this cause (packets)")
	}
}

// flags lists some settings under the headings of their groups.
func (page *helpPage) flags(settings []setting.Setting) {
	for i, s := range settings {
		if i == 0 || s.Group != settings[i-1].Group {
			page.WriteString("\n")
			if s.Group != "" {
				page.paragraph(s.Group + ":")
			}
		}
		page.flag(s)
	}
}

func (page *helpPage) flag(s setting.Setting) {
	label, text := s.Label(), s.Help
	if !s.Positional {
		label += " " + s.Placeholder
	}
	if s.Default != "" {
		text += " (default: " + s.Default + ")"
	}
	page.entry("  "+strings.TrimSpace(label), flagColumn, text)
}

func (page *helpPage) paragraph(text string) { page.entry("", 0, text) }

// entry writes a label, and beside it some text that starts in a column. A long label gets a line of its own.
func (page *helpPage) entry(label string, column int, text string) {
	if label != "" && len(label) >= column {
		page.WriteString(label + "\n")
		label = ""
	}
	for line := range strings.SplitSeq(wordwrap.WrapString(text, uint(page.width-column)), "\n") {
		fmt.Fprintf(&page.Builder, "%-*s%s\n", column, label, line)
		label = ""
	}
}
