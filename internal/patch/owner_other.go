//go:build !unix

package patch

import "io/fs"

func keepOwner(string, fs.FileInfo) {}
