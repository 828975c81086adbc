// Package engine is everything between the trainer and its interfaces: it queues runs, records what they
// produce, resumes them, and resolves policies. It knows neither SQL nor HTTP.
package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
)

// The limits that apply where Options leaves them zero.
const (
	DefaultMaxQueued = 1000
	DefaultMaxMemory = 4 << 30
)

// Options configures an Engine. The zero value is right for a server.
type Options struct {
	Cores     int   // how many runs train at once; by default, the cores that Go may use
	MaxQueued int   // how many runs may wait for a core
	MaxMemory int64 // bytes that the running runs may need together, by Config.MemoryBytes
	Logger    *slog.Logger

	// LeaveUnfinished keeps the runs of an earlier process waiting until each is resumed by name,
	// for a command that opens the database to do one thing.
	LeaveUnfinished bool
}

// Engine trains runs and serves their results. It is safe for concurrent use.
type Engine struct {
	store       Store
	options     Options
	log         *slog.Logger
	policies    *policyCache
	evaluations chan struct{} // one token for each evaluation under way
	counters    counters

	snapshotInterval time.Duration

	lifetime context.Context // ends at Close
	end      context.CancelFunc
	workers  sync.WaitGroup

	// control is held from reading the status of a run that is not training to writing the next.
	control sync.Mutex

	mu      sync.Mutex      // guards the rest, and is never held across I/O
	jobs    map[string]*job // the queued and running runs
	queue   []*job
	running int
	memory  int64
	unsaved map[string]Run // runs whose last status could not be written
}

// Open starts an engine on a store. Runs that were queued or running go on, in their order.
func Open(ctx context.Context, store Store, options Options) (*Engine, error) {
	options.Cores = cmp.Or(options.Cores, cores)
	options.MaxQueued = cmp.Or(options.MaxQueued, DefaultMaxQueued)
	options.MaxMemory = cmp.Or(options.MaxMemory, DefaultMaxMemory)
	if options.Cores < 0 || options.MaxQueued < 0 || options.MaxMemory < 0 {
		return nil, fault.Errorf(fault.Invalid, "the limits on cores, queued runs and memory must be positive")
	}
	unfinished, err := store.UnfinishedRuns(ctx)
	if err != nil {
		return nil, err
	}
	e := &Engine{
		store:       store,
		options:     options,
		log:         cmp.Or(options.Logger, slog.New(slog.DiscardHandler)),
		policies:    newPolicyCache(),
		evaluations: make(chan struct{}, options.Cores),
		jobs:        map[string]*job{},
		unsaved:     map[string]Run{},

		snapshotInterval: snapshotInterval,
	}
	e.lifetime, e.end = context.WithCancel(context.Background())
	for i := range unfinished {
		if run := &unfinished[i]; run.Status == Running {
			run.Status = Queued
			e.saveStatus(*run)
		}
		e.jobs[unfinished[i].ID] = newJob(unfinished[i])
	}
	if !options.LeaveUnfinished {
		e.enqueue(unfinished...)
	}
	e.workers.Go(e.retryUnsaved)
	return e, nil
}

// Close saves the state of the running runs, which go on at the next Open, and ends every wait,
// subscription and evaluation. Reading still works until the store is closed.
func (e *Engine) Close() {
	e.mu.Lock()
	e.end()
	e.mu.Unlock()
	e.workers.Wait()

	e.control.Lock()
	defer e.control.Unlock()
	e.mu.Lock()
	defer e.mu.Unlock()
	e.queue = nil
	for _, j := range e.jobs {
		e.retire(j)
	}
}

// cores is read before any run raises GOMAXPROCS.
var cores = runtime.GOMAXPROCS(0)

const (
	runPrefix   = "run_"
	sweepPrefix = "sweep_"
)

func newID(prefix string) string { return prefix + strings.ToLower(rand.Text()[:10]) }
