// Package cores spreads work over the CPU.
package cores

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Parallel runs tasks 0 to count-1 on up to that many cores. The tasks must not
// touch each other's data: then it cannot matter which core takes which, and
// one core gives the same result as two. A task's panic reaches the caller.
func Parallel(cores, count int, task func(i int)) {
	var (
		next     atomic.Int64
		panicked atomic.Pointer[string]
		workers  sync.WaitGroup
	)
	work := func() {
		defer func() {
			if cause := recover(); cause != nil {
				panicked.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
			}
		}()
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			task(i)
		}
	}
	for range min(cores, count) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	if cause := panicked.Load(); cause != nil {
		panic(*cause)
	}
}
