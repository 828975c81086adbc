package cores

import (
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Available is the number of cores that the process may use, which a container's quota bounds.
// It is read before anything raises GOMAXPROCS.
var Available = runtime.GOMAXPROCS(0)

// Budget is the cores that training and evaluation share. Each job works in slices of a few milliseconds
// and queues anew for each, so a short job never waits for a long one to end.
type Budget struct {
	size int
	free *semaphore.Weighted
}

// NewBudget returns a budget of that many cores, which must be at least 1.
func NewBudget(size int) *Budget { return &Budget{size, semaphore.NewWeighted(int64(size))} }

// Size is the number of cores in the budget.
func (b *Budget) Size() int { return b.size }

// Run calls slice until it reports that it is done or fails, or ctx ends. Each call gets one core, and more,
// up to most, while nobody else is waiting.
func (b *Budget) Run(ctx context.Context, most int, slice func(threads int) (done bool, err error)) error {
	defer b.raiseGOMAXPROCS(min(most, b.size))()
	for {
		if done, err := b.turn(ctx, most, slice); done || err != nil {
			return err
		}
	}
}

func (b *Budget) turn(ctx context.Context, most int, slice func(int) (bool, error)) (done bool, err error) {
	if b.free.Acquire(ctx, 1) != nil {
		return false, context.Cause(ctx)
	}
	threads := 1
	for threads < most && b.free.TryAcquire(1) {
		threads++
	}
	defer b.free.Release(int64(threads))
	return slice(threads)
}

var demand = struct {
	sync.Mutex
	threads map[*Budget]int
}{threads: map[*Budget]int{}}

// raiseGOMAXPROCS makes room for threads that never block, until release is called. However many jobs
// there are, a budget adds no more than its size.
//
// When every P is busy, Go polls the network and preempts only every 10 ms, and a request pays that
// several times. With a P to spare a thread sleeps in the poller, and the kernel wakes it at once.
func (b *Budget) raiseGOMAXPROCS(threads int) (release func()) {
	adjust := func(by int) {
		demand.Lock()
		defer demand.Unlock()
		if demand.threads[b] += by; demand.threads[b] == 0 {
			delete(demand.threads, b)
		}
		total := Available
		for budget, wanted := range demand.threads {
			total += min(wanted, budget.size)
		}
		runtime.GOMAXPROCS(total)
	}
	adjust(threads)
	return func() { adjust(-threads) }
}

func inDemand() bool {
	demand.Lock()
	defer demand.Unlock()
	return len(demand.threads) > 0
}
