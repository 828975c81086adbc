//go:build !windows

package cli

import "os"

func enableControlSequences(*os.File) bool { return true }
