package setting

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"manet/model"
)

// Values is what a user gave, as text.
type Values = model.Values

// resolver turns what a user gave into the configuration of a run, or of each case of a study.
type resolver struct {
	catalogue *Catalogue
	command   Command
	settings  []Setting
	flags     Values
	file      ScenarioFile
	alone     *Config // what the file says by itself
}

// changes is what one case of a study sets, over the flags.
type changes struct {
	values Values
	locate map[string]func(error) error
}

// Resolve turns flags, over a scenario file that may be empty, into a
// configuration. Its error has a line for each thing that is wrong.
func (cat *Catalogue) Resolve(command Command, flags Values, file ScenarioFile) (*Config, error) {
	r := &resolver{catalogue: cat, command: command, settings: cat.Of(command), flags: flags, file: file}
	r.alone, _ = r.apply(file.values, changes{})
	r.alone.inline = file
	c, faults := r.configure(changes{})
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	c.Files.Scenario = file.path
	if command != Topology { // which looks at the movement of any scenario
		if err := file.checkCommand(r.accepted(), cat.Of(Run)); err != nil {
			return nil, err
		}
	}
	if command&simulating != 0 {
		if err := r.readVariations(&c.Study); err != nil {
			return nil, err
		}
	}
	if r.asksForStudy(c) {
		return c, r.beginStudy(c)
	}
	for i := range r.settings {
		s := &r.settings[i]
		if why := s.whyNoEffect(c); why != "" {
			faults = append(faults, r.refuseNoEffect(s, why, changes{}))
		}
	}
	r.noteLinkFlags(c)
	faults = append(faults, r.refuseInGroups(c)...)
	return c, errors.Join(append(faults, c.complete())...)
}

// accepted returns the settings that a scenario may have.
// One for manet may shape a study, or patches, that manetd has no use for.
func (r *resolver) accepted() []Setting {
	if r.command&(Peer|Federate) == 0 {
		return r.settings
	}
	ofManet := slices.Clone(r.catalogue.Of(Run | Spread))
	return append(slices.DeleteFunc(ofManet, func(s Setting) bool { return s.role != shaping }), r.settings...)
}

// configure applies the changes over the flags, and those over the file.
func (r *resolver) configure(changed changes) (*Config, []error) {
	flags := Values{}
	maps.Copy(flags, r.flags)
	maps.Copy(flags, changed.values)
	values := Values{}
	maps.Copy(values, r.file.values)
	replaces := map[string]string{
		"nodes": "movement", groupSetting: "movement", "contacts": "movement", "movement": "contacts",
		"random-messages": "flows", "random-flows": "flows", "interval": "packet-rate", "range": "tx-power",
	}
	for flag, replaced := range replaces {
		if flags.Has(flag) && (r.flags.Has(flag) || r.file.lines[flag] == 0) { // not if the scenario itself varies it
			delete(values, replaced)
		}
	}
	maps.Copy(values, flags)
	for _, list := range []string{obstacle, queryArea} {
		if flags.Has(list) && r.file.values.Has(list) {
			values[list] = r.file.values[list] + "\n" + flags[list]
		}
	}
	c, faults := r.apply(values, changed)
	if !flags.Has("flows") && !flags.Has("random-flows") && !flags.Has("random-messages") {
		c.inline = r.file
	}
	return c, faults
}

// apply applies values, and defaults for the rest.
func (r *resolver) apply(values Values, changed changes) (c *Config, faults []error) {
	c = r.catalogue.newConfig(r.command, values)
	for i := range r.settings {
		s := &r.settings[i]
		text, given := values[s.Name]
		if !given && (s.Default == "" || s.Models != nil) { // a model reads its own defaults
			continue
		}
		if !given {
			text = s.defaultIn(c)
		}
		if err := s.apply(c, text); err != nil {
			faults = append(faults, r.locate(s, err, changed))
		}
	}
	if faults == nil {
		faults = c.checkGroupChanges(changed)
	}
	if faults == nil {
		r.makeGroups(c)
	}
	return c, faults
}

// locate says where the user gave a setting, before an error that is worded to follow its name.
func (r *resolver) locate(s *Setting, err error, changed changes) error {
	switch {
	case changed.values.Has(s.Name):
		return changed.locate[s.Name](err)
	case r.flags.Has(s.Name):
		return fmt.Errorf("%s %w", s.Label(), err)
	default:
		return r.file.fault(s.Name, err)
	}
}

// refuseNoEffect returns the error for a setting with no effect, if the user is at
// fault. A flag may put a setting of the file out of use; the file by itself may not.
func (r *resolver) refuseNoEffect(s *Setting, why string, changed changes) error {
	fileAtFault := r.file.values.Has(s.Name) && s.whyNoEffect(r.alone) != "" && !r.flagsChangeTheFilesStudy()
	if changed.values.Has(s.Name) || r.flags.Has(s.Name) || fileAtFault {
		return r.locate(s, fmt.Errorf("has no effect %s", why), changed)
	}
	return nil
}

// flagsChangeTheFilesStudy reports whether flags may have taken away the points at which a setting had an effect.
func (r *resolver) flagsChangeTheFilesStudy() bool {
	decides := func(s Setting) bool { return (s.role == deciding || s.Name == "vary") && r.flags.Has(s.Name) }
	return (r.file.values.Has("vary") || r.file.values.Has("cases")) && slices.ContainsFunc(r.settings, decides)
}

// noteLinkFlags gives even --loss 0 the full report, so that the runs of a series are alike.
func (r *resolver) noteLinkFlags(c *Config) {
	for i := range r.settings {
		s := &r.settings[i]
		asksToMeasure := r.command == Classic || s.perLink || s.reads
		if s.Group == linksGroup && c.given.Has(s.Name) && s.whyNoEffect(c) == "" && asksToMeasure {
			c.Scenario.MeasureLinks = true
			c.LinkFlags = append(c.LinkFlags, s.Label()+" "+c.given[s.Name])
		}
	}
}

func (r *resolver) asksForStudy(c *Config) bool {
	if r.command&simulating == 0 {
		return false
	}
	studyFlags := []string{"precision", "out", "shard"}
	if len(c.Study.varied) > 0 || c.Files.Cases != "" || slices.ContainsFunc(studyFlags, r.flags.Has) {
		return true
	}
	// With --runs 1, one run of a scenario that asks for many can still be traced.
	if c.Study.Runs == 1 {
		return !slices.ContainsFunc(r.settings, func(s Setting) bool { return s.role == oneRun && r.flags.Has(s.Name) })
	}
	return c.Study.Runs > 1 || c.Study.Precision > 0
}
