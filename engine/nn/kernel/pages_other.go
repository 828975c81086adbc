//go:build !linux

package kernel

// UseHugePage is a hint that only Linux takes.
func UseHugePage([]byte) (rest []byte) { return nil }
