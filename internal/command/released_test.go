package command

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestTheFilesAndCommandsOfTheReleaseStillWork(t *testing.T) {
	const dir = "testdata/released"
	testscript.Run(t, testscript.Params{
		Dir:   dir,
		Setup: func(env *testscript.Env) error { return os.CopyFS(env.WorkDir, os.DirFS(dir)) },
	})
}
