package command

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"manet/internal/build"
	"manet/internal/importer"
	"manet/internal/setting"
	"manet/sim/load"
)

// Job is a Command: its settings, its help and what it does.
type Job struct {
	Name        string // empty for the program's own, such as the classic run
	Command     setting.Command
	Purpose     string
	Usage       string
	Description string
	Scenario    bool // its one argument, if any, is a scenario file
	// Load, if set, reads the files of a configuration and checks it. Run comes after it.
	Load func(*setting.Config, *Inputs) error
	Run  func(*setting.Config, Streams) error
	// measure is for a job that can make a study.
	measure func(cases []*setting.Config, in *Inputs) (measurement, error)
	program string
}

// program is manet, manetd or a user's own, with its models. Its first job is its own, with no name.
type program struct {
	name      string
	jobs      []Job
	catalogue *setting.Catalogue
}

func jobs() []Job {
	return []Job{
		{
			Command: setting.Classic, Load: loadClassic, Run: runClassic, measure: measureRuns,
			Purpose: "simulate source routing in a mobile ad hoc network",
			Usage:   "manet SOURCES RECEIVERS MULES DIMENSION [flags] < input.txt",
			Description: "Senders on the left wall send packets through moving mules, a multiple of 4, " +
				"to receivers on the right. " +
				"The field is DIMENSION cells high. " +
				"The input has a line for each sender that transmits, where SR is its route:\n  " +
				load.InputLine + "\nTry: manet generate 20 12 16 36 | manet 20 12 16 36",
		},
		{
			Name: "generate", Command: setting.Generate, Run: runGenerate,
			Purpose:     "print a random valid input for the classic run",
			Usage:       "manet generate SOURCES RECEIVERS MULES DIMENSION [flags]",
			Description: "Every sender gets a line, with a route through mules chosen at random.",
		},
		{
			Name: "check", Command: setting.Check, Load: loadClassic, Run: runCheck,
			Purpose: "compare another program's figures with the classic run's",
			Usage:   "manet check SOURCES RECEIVERS MULES DIMENSION FIGURES [flags] < input.txt",
			Description: "FIGURES has the column source, and any of receiver, sent, delivered, mean_delay, delay_variance, " +
				"min_delay, max_delay and jitter. The exit status is 1 if any differ within the digits that they have.\n" +
				"Try: manet check 20 12 16 36 mine.csv --layout layout.txt < input.txt",
		},
		{
			Name: "run", Command: setting.Run, Load: LoadNetwork, Run: runNetwork, measure: measureRuns, Scenario: true,
			Purpose: "simulate any network, in metres, seconds and bytes",
			Usage:   "manet run [scenario.toml] [flags]",
			Description: "A scenario file has the flags' names for keys, and flags win over it.\n" +
				"Try: manet run --nodes 50 --area 1500x300 --random-flows 10 --duration 300s",
		},
		{
			Name: "topology", Command: setting.Topology, Load: LoadMovement, Run: runTopology, Scenario: true,
			Purpose:     "say who can reach whom in a movement",
			Usage:       "manet topology [scenario.toml] [flags]",
			Description: "Try: manet topology --nodes 50 --area 1500x300 --duration 300s",
		},
		{
			Name: "spread", Command: setting.Spread, Load: loadSpread, Run: runSpread, measure: measureSpreads, Scenario: true,
			Purpose: "pass one message from mule to mule, and see how fast it covers them",
			Usage:   "manet spread [scenario.toml] [flags]",
			Description: "A mule gets the message from any carrier that comes within range, and then carries it too.\n" +
				"Try: manet spread --nodes 10000 --area 2kmx2km --speed 1 --range 5 --duration 1h",
		},
		{
			Name: "import", Command: setting.Import, Run: runImport,
			Purpose: "make a scenario of an ns-2 script or The ONE's settings",
			Usage:   "manet import FILE [ARGS...] --out DIR [flags]",
			Description: "An ns-2 script runs under tclsh, where it can write nothing and read only its own folder. " +
				"ARGS are its arguments; if any begins with -, put them all last, after --.\n" +
				"Try: manet import wireless.tcl --out wireless",
		},
		{
			Name: "merge", Command: setting.Merge, Run: runMerge,
			Purpose: "join the shards of a study",
			Usage:   "manet merge --out DIR SHARD...",
			Description: "Each SHARD is the --out folder of a run with --shard. " +
				"DIR gets what one run of the whole study would give.",
		},
		{
			Name: "show", Command: setting.Show, Run: runShow,
			Purpose:     "report a stored study again, and simulate nothing",
			Usage:       "manet show DIR [flags]",
			Description: "The folder stays as it is.\nTry: manet show results --baseline routing=aodv --html aodv.html",
		},
	}
}

// dispatch finds the job that the arguments name, and runs it or prints its help.
func (p *program) dispatch(args []string, streams Streams) error {
	call, err := p.arrange(args)
	if err != nil {
		return err
	}
	if call.help {
		return p.help(call.job, call.topic, streams.Out)
	}
	values, rest, err := p.parseFlags(call)
	if err != nil {
		return BadInput(err)
	}
	if values["version"] == "true" || values["v"] == "true" {
		_, err := fmt.Fprintln(streams.Out, p.name, "version", build.Version)
		return err
	}
	config, err := p.configure(call.job, values, rest)
	if err != nil {
		return BadInput(err)
	}
	config.Program = p.name
	config.Arguments = args
	return call.job.do(config, streams)
}

// parseFlags returns the text of each flag that was given, and the other arguments.
func (p *program) parseFlags(c call) (values setting.Values, rest []string, err error) {
	values = setting.Values{}
	flags := flag.NewFlagSet(p.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	for _, s := range slices.Concat(p.catalogue.Of(c.job.Command), []setting.Setting{{Name: "version"}, {Name: "v"}}) {
		name, repeats, isPath := s.Name, s.Repeats, s.IsPath()
		switch {
		case s.Positional:
		case s.Placeholder == "":
			flags.Bool(name, false, "")
		default:
			flags.Func(name, "", func(text string) error {
				if isPath {
					text = setting.ExpandHome(text)
				}
				if repeats && values.Has(name) {
					text = values[name] + "\n" + text
				}
				values[name] = text
				return nil
			})
		}
	}
	err = flags.Parse(c.args)
	flags.Visit(func(f *flag.Flag) {
		if !values.Has(f.Name) { // a switch
			values[f.Name] = f.Value.String()
		}
	})
	return values, flags.Args(), err
}

func (j Job) do(config *setting.Config, streams Streams) error {
	if config.IsStudy() {
		return j.runStudy(config, streams)
	}
	if j.Load != nil {
		if err := j.Load(config, NewInputs(streams, false)); err != nil {
			return BadInput(err)
		}
	}
	return j.Run(config, streams)
}

// configure resolves the settings that the user gave.
func (p *program) configure(j Job, values setting.Values, args []string) (*setting.Config, error) {
	for _, s := range p.catalogue.Of(j.Command) {
		switch {
		case !s.Positional:
		case len(args) == 0:
			return nil, BadInputf("%s is missing\nusage: %s\nrun \"%s --help\" for more", s.Label(), j.Usage, j.words())
		case s.IsPath():
			values[s.Name], args = setting.ExpandHome(args[0]), args[1:]
		default:
			values[s.Name], args = args[0], args[1:]
		}
	}
	var scriptArguments []string
	if j.Command == setting.Import {
		scriptArguments, args = args, nil
	}
	for i := range args { // what is left is a scenario or shards
		args[i] = setting.ExpandHome(args[i])
	}
	var file setting.ScenarioFile
	if j.Scenario && len(args) > 0 {
		err := Read(args[0], func(r io.Reader, name string) (err error) {
			file, err = p.catalogue.ReadScenario(r, name)
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("%w%s", err, scenarioHint(j, args[0]))
		}
		args = args[1:]
	}
	if len(args) > 0 && j.Command != setting.Merge {
		hint := ""
		if _, err := os.Stat(args[0]); err == nil && j.Command == setting.Classic {
			hint = ": to read it, write < or --input before it"
		}
		return nil, BadInputf("%q is one argument too many%s\nusage: %s", args[0], hint, j.Usage)
	}
	config, err := p.catalogue.Resolve(j.Command, values, file)
	if err == nil {
		config.Files.Shards = args
		config.Import.Arguments = scriptArguments
	}
	return config, err
}

// scenarioHint says what to do with something that was given as a scenario, and is none.
func scenarioHint(j Job, path string) string {
	inside := filepath.Join(path, importer.Scenario)
	if _, err := os.Stat(inside); err == nil {
		return "\ntry: " + j.words() + " " + inside
	}
	info, err := os.Stat(path)
	canRereadIt := err == nil && info.Mode().IsRegular()
	if canRereadIt && (strings.EqualFold(filepath.Ext(path), ".tcl") || isSettingsOfTheONE(path)) {
		return "\na script of ns-2 or the settings of The ONE must be imported first: manet import " + path + " --out DIR"
	}
	return ""
}

// words returns what a user types to call the job.
func (j Job) words() string { return strings.TrimSpace(j.program + " " + j.Name) }
