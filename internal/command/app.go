package command

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"manet/internal/build"
	"manet/internal/setting"
	"manet/sim/load"
)

// job is a command: its settings, its help and what it does.
type job struct {
	name        string // empty for the classic run
	command     setting.Command
	purpose     string
	usage       string
	description string
	scenario    bool // its one argument, if any, is a scenario file
	// load, if set, reads the files of a configuration and checks it. run comes after it.
	load func(*setting.Config, *inputs) error
	run  func(*setting.Config, Streams) error
	// measure is for a job that can make a study.
	measure func(cases []*setting.Config) measurement
}

func jobs() []job {
	return []job{
		{
			command: setting.Classic, load: loadClassic, run: runClassic, measure: measureRuns,
			purpose: "simulate source routing in a mobile ad hoc network",
			usage:   "manet SOURCES RECEIVERS MULES DIMENSION [flags] < input.txt",
			description: "Senders on the left wall send packets through moving mules to receivers on the right.\n" +
				"The input has a line for each sender that transmits, where SR is its route:\n\n  " + load.InputLine +
				"\n\nTry: manet generate 20 12 16 36 | manet 20 12 16 36",
		},
		{
			name: "generate", command: setting.Generate, run: runGenerate,
			purpose:     "print a random valid input for the classic run",
			usage:       "manet generate SOURCES RECEIVERS MULES DIMENSION [flags]",
			description: "Every sender gets a line, with a route through mules chosen at random.",
		},
		{
			name: "run", command: setting.Run, load: loadNetwork, run: runNetwork, measure: measureRuns, scenario: true,
			purpose: "simulate any network, in metres, seconds and bytes",
			usage:   "manet run [scenario.toml] [flags]",
			description: "A scenario file has the flags' names for keys, and flags win over it.\n\n" +
				"Try: manet run --nodes 50 --area 1500x300 --random-flows 10 --duration 300s",
		},
		{
			name: "topology", command: setting.Topology, load: loadMovement, run: runTopology, scenario: true,
			purpose:     "say who can reach whom in a movement",
			usage:       "manet topology [scenario.toml] [flags]",
			description: "Try: manet topology --nodes 50 --area 1500x300 --duration 300s",
		},
		{
			name: "spread", command: setting.Spread, load: loadSpread, run: runSpread, measure: measureSpreads, scenario: true,
			purpose: "pass one message from mule to mule, and see how fast it covers them",
			usage:   "manet spread [scenario.toml] [flags]",
			description: "A mule gets the message from any carrier that comes within range, and then carries it too.\n\n" +
				"Try: manet spread --nodes 10000 --area 2000x2000 --speed 1 --range 5 --duration 30min",
		},
		{
			name: "merge", command: setting.Merge, run: runMerge,
			purpose:     "join the shards of a study",
			usage:       "manet merge --out DIR SHARD...",
			description: "Each SHARD is the --out folder of a run with --shard. DIR gets what one run of the whole study would give.",
		},
	}
}

// dispatch finds the job that the arguments name, and runs it or prints its help.
func dispatch(args []string, streams Streams) error {
	all := jobs()
	arranged, err := arrange(args, all)
	if err != nil {
		return err
	}
	help := bufio.NewWriter(streams.Out) // cli drops the errors of its writes, and the buffer recalls them
	root := all[0].declare(args, streams)
	app := &cli.App{
		Name: "manet", HelpName: "manet", Version: build.Version,
		Usage: root.Usage, UsageText: root.UsageText, Description: root.Description,
		Flags: root.Flags, Action: root.Action, OnUsageError: root.OnUsageError,
		HideHelpCommand: true, DisableSliceFlagSeparator: true, Writer: help, ErrWriter: streams.Err,
		ExitErrHandler: func(*cli.Context, error) {}, // Main chooses the exit status
	}
	for _, j := range all[1:] {
		app.Commands = append(app.Commands, j.declare(args, streams))
	}
	return errors.Join(app.Run(append([]string{"manet"}, arranged...)), help.Flush())
}

func (j job) declare(args []string, streams Streams) *cli.Command {
	c := &cli.Command{
		Name: j.name, Usage: j.purpose, UsageText: j.usage, Description: j.description, HideHelpCommand: true,
		OnUsageError: func(_ *cli.Context, err error, _ bool) error { return badInput{err} },
		Action: func(ctx *cli.Context) error {
			config, err := j.configure(ctx)
			if err != nil {
				return badInput{err}
			}
			config.Arguments = args
			return j.do(config, streams)
		},
	}
	arguments := ""
	for _, s := range setting.Of(j.command) {
		// cli takes the word in back quotes for the placeholder.
		usage := strings.Replace(s.Help, s.Placeholder, "`"+s.Placeholder+"`", 1)
		switch {
		case s.Positional:
			arguments += fmt.Sprintf("  %-10s %s\n", s.Placeholder, s.Help)
		case s.Placeholder == "":
			c.Flags = append(c.Flags, &cli.BoolFlag{Name: s.Name, Category: s.Group, Usage: s.Help, DisableDefaultText: true})
		case s.Repeats:
			c.Flags = append(c.Flags, &cli.StringSliceFlag{Name: s.Name, Category: s.Group, Usage: usage})
		default:
			c.Flags = append(c.Flags, &cli.StringFlag{Name: s.Name, Category: s.Group, Usage: usage, DefaultText: s.Default})
		}
	}
	if arguments != "" {
		c.Description = strings.TrimSuffix(c.Description+"\n\nArguments:\n"+arguments, "\n")
	}
	return c
}

func (j job) do(config *setting.Config, streams Streams) error {
	if config.IsStudy() {
		return j.runStudy(config, streams)
	}
	if j.load != nil {
		if err := j.load(config, newInputs(streams, false)); err != nil {
			return badInput{err}
		}
	}
	return j.run(config, streams)
}

// configure collects and resolves the settings that the user gave.
func (j job) configure(ctx *cli.Context) (*setting.Config, error) {
	values, args := setting.Values{}, ctx.Args().Slice()
	for _, s := range setting.Of(j.command) {
		switch {
		case s.Positional && len(args) == 0:
			return nil, badInputf("%s is missing\nusage: %s\nrun \"%s --help\" for more", s.Label(), j.usage, j.words())
		case s.Positional:
			values[s.Name], args = args[0], args[1:]
		case !ctx.IsSet(s.Name):
		case s.Repeats:
			values[s.Name] = strings.Join(ctx.StringSlice(s.Name), "\n")
		case s.Placeholder == "":
			values[s.Name] = strconv.FormatBool(ctx.Bool(s.Name))
		default:
			values[s.Name] = ctx.String(s.Name)
		}
	}
	var file setting.ScenarioFile
	if j.scenario && len(args) > 0 {
		err := read(args[0], func(r io.Reader, name string) (err error) {
			file, err = setting.ReadScenario(r, name)
			return err
		})
		if err != nil {
			return nil, err
		}
		args = args[1:]
	}
	if len(args) > 0 && j.command != setting.Merge {
		return nil, badInputf("%q is one argument too many\nusage: %s", args[0], j.usage)
	}
	config, err := setting.Resolve(j.command, values, file)
	if err == nil {
		config.Files.Shards = args
	}
	return config, err
}

// words returns what a user types to call the job.
func (j job) words() string { return strings.TrimSpace("manet " + j.name) }
