// Command manet simulates source routing in mobile ad hoc networks.
package main

import (
	"os"

	"manet/internal/command"
)

func main() {
	os.Exit(command.Main(os.Args[1:], command.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
