// Package runs takes runs through their life: it queues them, hands them to a worker, records what that
// reports, and resumes them after a stop or a crash.
package runs

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/fault"
)

// The limits that apply where Options leaves them zero.
const (
	DefaultMaxQueued = 1000
	DefaultMaxMemory = 4 << 30
)

// Options configures a Scheduler.
type Options struct {
	Cores     int   // how many cores training and evaluation share, and so how many runs train at once
	MaxQueued int   // how many runs may wait for a core
	MaxMemory int64 // bytes that the running runs may need together, by Config.MemoryBytes
	Logger    *slog.Logger
	Worker    Worker // by default, this process
	// Queue, if set, gives the runs to workers elsewhere, and none trains here. The scheduler closes it.
	Queue Queue

	// LeaveUnfinished keeps the runs of an earlier process waiting until each is resumed by name,
	// for a command that opens the database to do one thing.
	LeaveUnfinished bool
}

// Scheduler owns every run's state. That lives in the run's job while it has one, and otherwise in the store.
// It is safe for concurrent use.
type Scheduler struct {
	store    Store
	policies *catalog.Catalog
	options  Options
	log      *slog.Logger
	counters counters

	lifetime context.Context // ends at Close
	end      context.CancelFunc
	working  sync.WaitGroup

	ticketsChanged signal
	queueError     atomic.Pointer[string]

	// control is held from reading the status of a run that is not training to writing the next.
	control sync.Mutex

	mu    sync.Mutex // guards the rest, and is never held across I/O
	jobs  map[string]*job
	queue []*job
}

// phase is what the scheduler is doing with a job.
type phase uint8

const (
	parked   phase = iota // unfinished, but not in the queue
	waiting               // in the queue
	deleting              // it keeps its place, if it has one, but must not start
	active                // a worker has it
	unsaved               // it has ended, but the store has yet to take that status
)

// job is a run that is unfinished, or whose end is not yet stored. Scheduler.mu guards it.
type job struct {
	phase     phase
	run       Run // as last published
	memory    int64
	cancel    context.CancelCauseFunc // stops its worker
	stopping  bool
	ended     chan struct{}
	listeners map[chan Event]struct{}
}

// Open starts a scheduler on a store. Runs that were queued or running go on, in their order.
func Open(ctx context.Context, store Store, policies *catalog.Catalog, options Options) (*Scheduler, error) {
	options.MaxQueued = cmp.Or(options.MaxQueued, DefaultMaxQueued)
	options.MaxMemory = cmp.Or(options.MaxMemory, DefaultMaxMemory)
	if options.Cores < 1 || options.MaxQueued < 0 || options.MaxMemory < 0 {
		return nil, fault.Errorf(fault.Invalid, "the limits on cores, queued runs and memory must be positive")
	}
	unfinished, err := store.UnfinishedRuns(ctx)
	if err != nil {
		return nil, err
	}
	s := &Scheduler{store: store, policies: policies, options: options, log: cmp.Or(options.Logger, slog.New(slog.DiscardHandler)), jobs: map[string]*job{}}
	s.lifetime, s.end = context.WithCancel(context.Background())
	s.ticketsChanged = newSignal()
	for i := range unfinished {
		if run := &unfinished[i]; run.Status == Running {
			run.Status = Queued
			s.save(*run) // if this fails, the next start does the same again
		}
		s.park(unfinished[i])
	}
	if !options.LeaveUnfinished {
		s.enqueue(unfinished...)
	}
	s.working.Go(s.retryUnsaved)
	if options.Queue != nil {
		s.working.Go(s.keepQueue)
	}
	return s, nil
}

// Close saves the state of the running runs, which go on at the next Open, and ends every wait and subscription.
func (s *Scheduler) Close() {
	s.mu.Lock()
	s.end()
	s.mu.Unlock()
	s.working.Wait()

	s.control.Lock()
	defer s.control.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, j := range s.jobs {
		s.finish(j, j.run, true)
	}
}

// park gives a run a job, unless it has one that is still to be trained. The caller holds s.mu.
func (s *Scheduler) park(run Run) *job {
	j := s.jobs[run.ID]
	if j == nil || j.phase == unsaved {
		j = &job{run: run.derived(), ended: make(chan struct{}), listeners: map[chan Event]struct{}{}}
		s.jobs[run.ID] = j
	}
	return j
}

// jobsIn returns the jobs of those of the runs that are in one of the phases. The caller holds s.mu.
func (s *Scheduler) jobsIn(ids []string, phases ...phase) (jobs []*job) {
	for _, id := range ids {
		if j := s.jobs[id]; j != nil && slices.Contains(phases, j.phase) {
			jobs = append(jobs, j)
		}
	}
	return jobs
}

// MaxQueued is how many runs may wait.
func (s *Scheduler) MaxQueued() int { return s.options.MaxQueued }

func (s *Scheduler) checkRoom(runs int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lifetime.Err() != nil {
		return fault.ErrClosing
	}
	if len(s.queue)+runs > s.options.MaxQueued {
		return fault.Errorf(fault.AtCapacity, "the queue has no room for %d more: %d runs are waiting, and the limit is %d",
			runs, len(s.queue), s.options.MaxQueued)
	}
	return nil
}

// enqueue adds stored runs to the queue. Those that can train at once show as running when it returns.
func (s *Scheduler) enqueue(runs ...Run) {
	s.mu.Lock()
	for _, run := range runs {
		s.queueUp(s.park(run), run)
	}
	started := s.dispatch()
	s.mu.Unlock()
	s.ticketsChanged.raise()
	for _, each := range started {
		<-each
	}
}

// queueUp puts a job at the back of the queue. The caller holds s.mu.
func (s *Scheduler) queueUp(j *job, run Run) {
	if run.WaitingFor = new(ForCore); s.options.Queue != nil {
		run.WaitingFor = new(ForWorker)
	}
	j.phase, j.memory = waiting, run.Config.MemoryBytes()
	j.publish(run)
	s.queue = append(s.queue, j)
}

// leaveQueue takes a job out of the queue, if it is there. The caller holds s.mu.
func (s *Scheduler) leaveQueue(j *job) {
	s.queue = slices.DeleteFunc(s.queue, func(queued *job) bool { return queued == j })
}

// load counts the active jobs and their memory. The caller holds s.mu.
func (s *Scheduler) load() (running int, memory int64) {
	for _, j := range s.jobs {
		if j.phase == active {
			running, memory = running+1, memory+j.memory
		}
	}
	return running, memory
}

// dispatch starts runs from the head of the queue while they fit. The caller holds s.mu.
func (s *Scheduler) dispatch() (started []<-chan struct{}) {
	here := Host{Version: Version(), Train: func(ctx context.Context, a Assignment, r *Recorder) (Ending, error) {
		return s.options.Worker.Train(ctx, a, r)
	}}
	for s.options.Queue == nil && len(s.queue) > 0 && s.queue[0].phase == waiting && s.lifetime.Err() == nil {
		j := s.queue[0]
		// A run accepted under a higher limit trains alone rather than block the queue for ever.
		if running, memory := s.load(); running >= s.options.Cores || running > 0 && memory+j.memory > s.options.MaxMemory {
			break
		}
		started = append(started, s.begin(j, here).started)
	}
	return started
}

// finish publishes a job's last status and releases whoever follows it. The job stays only if that
// status is not saved. The caller holds s.mu.
func (s *Scheduler) finish(j *job, run Run, saved bool) {
	if j.phase != unsaved {
		j.phase = unsaved
		j.publish(run)
		s.leaveQueue(j)
		for listener := range j.listeners {
			close(listener)
		}
		j.listeners = nil
		close(j.ended)
	}
	if saved {
		delete(s.jobs, run.ID)
	}
}
