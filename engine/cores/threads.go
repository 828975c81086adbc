package cores

import (
	"runtime"
	"sync"
)

// Available is the number of cores that the process may use. It is read before anything raises GOMAXPROCS.
var Available = runtime.GOMAXPROCS(0)

var busyThreads struct {
	sync.Mutex
	count int
}

// AddThreads raises GOMAXPROCS by n for work that never blocks, until release is called.
//
// When every P is busy, Go polls the network and preempts only every 10 ms, and a request pays that
// several times. With a P to spare a thread sleeps in the poller, and the kernel wakes it at once.
func AddThreads(n int) (release func()) {
	adjust := func(by int) {
		busyThreads.Lock()
		defer busyThreads.Unlock()
		busyThreads.count += by
		runtime.GOMAXPROCS(Available + busyThreads.count)
	}
	adjust(n)
	return func() { adjust(-n) }
}
