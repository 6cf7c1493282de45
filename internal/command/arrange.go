package command

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"manet/internal/setting"
	"manet/internal/suggest"
	"manet/sim/load"
)

// arrange puts the command first, then the flags, then the other arguments,
// since cli parses no flag that follows one of those. It refuses unknown names
// itself, as it can say more about them.
func arrange(args []string, jobs []Job) ([]string, error) {
	flags, names, rest, err := separate(args)
	if err != nil {
		return nil, err
	}
	if len(rest) > 0 && rest[0] == "help" {
		flags, rest = append(flags, "--help"), rest[1:]
	}
	j, rest, err := chooseJob(rest, jobs)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if err := j.checkFlag(name, jobs); err != nil {
			return nil, err
		}
	}
	if slices.Contains(flags, "--help") || slices.Contains(flags, "-h") {
		rest = nil // cli would take them for the topic of the help
	}
	if len(rest) > 0 {
		flags = append(flags, "--")
	}
	return slices.Concat(strings.Fields(j.Name), flags, rest), nil
}

// separate parts the flags, with their values, from the other arguments.
func separate(args []string) (flags, names, rest []string, err error) {
	takesValue := map[string]bool{}
	for _, s := range setting.Of(^setting.Command(0)) {
		takesValue[s.Name] = s.Placeholder != "" && !s.Positional
	}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			rest = append(rest, args[i+1:]...)
			break
		}
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if !strings.HasPrefix(arg, "-") || !startsWithLetter(name) { // "-4" is a number
			rest = append(rest, arg)
			continue
		}
		flags, names = append(flags, arg), append(names, name)
		if takesValue[name] && !hasValue {
			if i++; i == len(args) || strings.HasPrefix(args[i], "--") {
				return nil, nil, nil, BadInputf("--%s needs a value", name)
			}
			flags = append(flags, args[i])
			if i+1 < len(args) && isUnitOf(args[i], args[i+1]) {
				return nil, nil, nil, BadInputf("write --%s %s%s, with no space before the unit", name, args[i], args[i+1])
			}
		}
	}
	return flags, names, rest, nil
}

func isUnitOf(number, word string) bool {
	return startsWithLetter(word) && slices.ContainsFunc([]load.Quantity{load.Time(), load.Length(), load.Speed(), load.Bitrate()}, func(q load.Quantity) bool {
		_, err := q.Parse(number + " " + word)
		return err == nil
	})
}

func startsWithLetter(s string) bool { return strings.IndexFunc(s, unicode.IsLetter) == 0 }

// chooseJob takes the name of a command off the front of the arguments.
func chooseJob(args []string, jobs []Job) (Job, []string, error) {
	if len(args) == 0 || !startsWithLetter(args[0]) {
		return jobs[0], args, nil
	}
	var names []string
	for _, j := range jobs[1:] {
		if j.Name == args[0] {
			return j, args[1:], nil
		}
		names = append(names, j.Name)
	}
	if strings.HasSuffix(args[0], ".toml") {
		scenarios := slices.DeleteFunc(slices.Clone(jobs), func(j Job) bool { return !j.Scenario })
		return Job{}, nil, BadInputf("a scenario needs a command before it, as in %s %s or %s %[2]s", scenarios[0].words(), args[0], scenarios[len(scenarios)-1].words())
	}
	what := "not"
	if jobs[0].Command == setting.Classic {
		what = "neither a number of SOURCES nor"
	}
	return Job{}, nil, BadInputf("%q is %s a command (%s)%s\nusage: %s",
		args[0], what, strings.Join(names, ", "), suggest.Nearest(args[0], "", names), jobs[0].Usage)
}

func (j Job) checkFlag(name string, jobs []Job) error {
	known := j.flagNames()
	if slices.Contains(known, name) {
		return nil
	}
	var others []string
	for _, other := range jobs {
		if slices.Contains(other.flagNames(), name) {
			others = append(others, cmp.Or(other.Name, "the classic run"))
		}
	}
	if others != nil {
		return BadInputf("--%s has no effect here: it is a flag of %s", name, strings.Join(others, " and of "))
	}
	return BadInputf("there is no flag --%s%s\nrun \"%s --help\" for the flags", name, suggest.Nearest(name, "--", known), j.words())
}

func (j Job) flagNames() []string {
	names := []string{"help", "h"}
	if j.Name == "" {
		names = append(names, "version", "v")
	}
	for _, s := range setting.Of(j.Command) {
		if !s.Positional {
			names = append(names, s.Name)
		}
	}
	return names
}
