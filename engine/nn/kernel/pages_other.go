//go:build !linux

package kernel

// UseHugePages is a hint that only Linux takes.
func UseHugePages([]byte) {}
