package kernel

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// UseHugePages asks for memory that is read at random to be moved to 2 MB pages, which spares most reads
// a walk of the page table. It copies the memory, so call it once, when all of that is in use.
func UseHugePages(data []byte) {
	const page = 2 << 20
	if start := int(-uintptr(unsafe.Pointer(unsafe.SliceData(data))) % page); len(data) >= start+page {
		_ = unix.Madvise(data[start:][:(len(data)-start)/page*page], unix.MADV_COLLAPSE) // a hint, which Linux takes since 6.1
	}
}
