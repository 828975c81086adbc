package kernel

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// UseHugePage asks for the first aligned 2 MB of data to be moved to a single page, and returns what
// follows them. That spares reads at random a walk of the page table. It is a hint, which Linux takes since 6.1.
func UseHugePage(data []byte) (rest []byte) {
	const page = 2 << 20
	start := int(-uintptr(unsafe.Pointer(unsafe.SliceData(data))) % page)
	if len(data) < start+page {
		return nil
	}
	_ = unix.Madvise(data[start:][:page], unix.MADV_COLLAPSE)
	return data[start+page:]
}
