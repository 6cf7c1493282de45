package load

import "io"

// File is one of several that a reader takes together. Its name is for messages.
type File struct {
	Name string
	io.Reader
}
