// Command manet simulates source routing in mobile ad hoc networks.
package main

import (
	"os"
	"runtime/debug"
	"time"

	"manet/internal/command"
)

// Most runs end within startUp, and a garbage collection would take a sixth of their time.
const startUp, startUpGC = 20 * time.Millisecond, 400

func main() {
	usual := debug.SetGCPercent(startUpGC)
	time.AfterFunc(startUp, func() { debug.SetGCPercent(usual) })
	os.Exit(command.Main(os.Args[1:], command.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
