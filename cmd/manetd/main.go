// Command manetd runs manet across processes and machines.
package main

import (
	"os"

	"manet/internal/command"
	"manet/internal/daemon"
)

func main() {
	os.Exit(daemon.Main(os.Args[1:], command.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
