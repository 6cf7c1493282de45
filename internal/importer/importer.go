// Package importer has what the readers of other simulators' experiments share. Each is a package below it.
package importer

import "manet/sim/load"

// Scenario is the name of the main file of an import.
const Scenario = "scenario.toml"

// Import is another simulator's experiment, as manet's files.
type Import struct {
	// Files has their contents, by their names in the new folder.
	Files map[string][]byte
	// Lost is all that would change results and has no counterpart, each with its file and line.
	Lost load.Faults
	// Notes is what else the user should know, in whole sentences.
	Notes []string
}
