package command

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"manet/internal/setting"
	"manet/internal/suggest"
	"manet/units"
)

// call is what a command line asks for: a job with its arguments, or help on it or on a topic.
type call struct {
	job   Job
	args  []string
	help  bool
	topic string
}

// arrange puts the flags before the other arguments, since package flag parses none that follows one
// of those. It refuses unknown names itself, as it can say more about them.
func (p *program) arrange(args []string) (c call, err error) {
	flags, names, rest, err := p.separate(args)
	if err != nil {
		return c, err
	}
	if len(rest) > 0 && rest[0] == "help" {
		c.job, rest = p.jobNamed(rest[1:])
		return call{job: c.job, help: true, topic: strings.Join(rest, " ")}, nil
	}
	c.job, rest, err = p.chooseJob(rest)
	if err != nil {
		return c, err
	}
	for _, name := range names {
		if err := p.checkFlag(c.job, name); err != nil {
			return c, err
		}
	}
	c.help = slices.Contains(names, "help") || slices.Contains(names, "h")
	c.args = slices.Concat(flags, []string{"--"}, rest)
	return c, nil
}

// separate parts the flags, with their values, from the other arguments.
func (p *program) separate(args []string) (flags, names, rest []string, err error) {
	takesValue := map[string]bool{}
	for _, s := range p.catalogue.Of(setting.Any) {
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
		flags = append(flags, arg)
		names = append(names, name)
		if takesValue[name] && !hasValue {
			i++
			if i == len(args) || strings.HasPrefix(args[i], "--") {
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
	quantities := []units.Quantity{
		units.Time(), units.Length(), units.Speed(), units.Bitrate(), units.Frequency(), units.Power(), units.Energy(),
	}
	if strings.EqualFold(word, "dBm") || strings.EqualFold(word, "dB") {
		return true
	}
	return startsWithLetter(word) && slices.ContainsFunc(quantities, func(q units.Quantity) bool {
		_, err := q.Parse(number + " " + word)
		return err == nil
	})
}

func startsWithLetter(s string) bool { return strings.IndexFunc(s, unicode.IsLetter) == 0 }

// jobNamed takes the name of a command off the front of some words, or else returns the program's own job.
func (p *program) jobNamed(words []string) (Job, []string) {
	for _, j := range p.jobs[1:] {
		if len(words) > 0 && j.Name == words[0] {
			return j, words[1:]
		}
	}
	return p.jobs[0], words
}

// chooseJob is jobNamed that refuses any other word.
func (p *program) chooseJob(args []string) (Job, []string, error) {
	if j, rest := p.jobNamed(args); j.Name != "" || len(args) == 0 || !startsWithLetter(args[0]) {
		return j, rest, nil
	}
	jobs := p.jobs
	var names []string
	for _, j := range jobs[1:] {
		names = append(names, j.Name)
	}
	if strings.HasSuffix(args[0], ".toml") {
		scenarios := slices.DeleteFunc(slices.Clone(jobs), func(j Job) bool { return !j.Scenario })
		return Job{}, nil, BadInputf("a scenario needs a command before it, as in %s %s or %s %[2]s",
			scenarios[0].words(), args[0], scenarios[len(scenarios)-1].words())
	}
	what := "not"
	if jobs[0].Command == setting.Classic {
		what = "neither a number of SOURCES nor"
	}
	return Job{}, nil, BadInputf("%q is %s a command (%s)%s\nusage: %s",
		args[0], what, strings.Join(names, ", "), suggest.Nearest(args[0], "", names), jobs[0].Usage)
}

func (p *program) checkFlag(j Job, name string) error {
	known := p.flagNames(j)
	if slices.Contains(known, name) {
		return nil
	}
	if j.Command == setting.Import {
		return BadInputf("import has no flag --%s%s\nif it is the script's, put the script's arguments last, after --",
			name, suggest.Nearest(name, "--", known))
	}
	var others []string
	for _, other := range p.jobs {
		if slices.Contains(p.flagNames(other), name) {
			others = append(others, cmp.Or(other.Name, "the classic run"))
		}
	}
	if others != nil {
		return BadInputf("--%s has no effect here: it is a flag of %s", name, strings.Join(others, " and of "))
	}
	return BadInputf("there is no flag --%s%s\nrun \"%s --help\" for the flags",
		name, suggest.Nearest(name, "--", known), j.words())
}

func (p *program) flagNames(j Job) []string {
	names := []string{"help", "h"}
	if j.Name == "" {
		names = append(names, "version", "v")
	}
	for _, s := range p.catalogue.Of(j.Command) {
		if !s.Positional {
			names = append(names, s.Name)
		}
	}
	return names
}
