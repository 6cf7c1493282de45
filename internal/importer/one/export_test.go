package one

// These are for the test that runs imports, which must be outside the package, as the command line imports that.
var (
	Exact    = exact
	MustRead = mustRead
)
