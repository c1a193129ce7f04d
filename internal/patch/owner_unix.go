//go:build unix

package patch

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters where root, as in a container, fixes a user's checkout. Others may lack the right, which is no fault.
func keepOwner(file string, original fs.FileInfo) {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(file, int(stat.Uid), int(stat.Gid))
	}
}
