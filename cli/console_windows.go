package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableControlSequences reports whether the console will obey them. The classic one must be asked to.
func enableControlSequences(file *os.File) bool {
	console := windows.Handle(file.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
