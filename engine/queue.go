package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/snakeq/snakeq/engine/fault"
)

var errStopRequested = errors.New("stop requested")

// job is a run that is queued or running. Engine.mu guards it.
type job struct {
	run       Run // as last published
	memory    int64
	reserved  bool                    // it is being deleted, and must not start
	cancel    context.CancelCauseFunc // nil until it leaves the queue to train
	started   chan struct{}           // closed once its status says that it did
	done      chan struct{}           // closed once it has retired
	listeners map[chan Event]struct{}
}

func newJob(run Run) *job {
	return &job{
		run:       run.derived(),
		memory:    run.Config.MemoryBytes(),
		started:   make(chan struct{}),
		done:      make(chan struct{}),
		listeners: map[chan Event]struct{}{},
	}
}

func (e *Engine) job(id string) *job {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.jobs[id]
}

// scheduled reports whether a run is training or will, unlike one that Options.LeaveUnfinished left.
func (e *Engine) scheduled(id string) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	j := e.jobs[id]
	return j != nil && (j.cancel != nil || slices.Contains(e.queue, j))
}

func (e *Engine) checkRoom(runs int) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.lifetime.Err() != nil {
		return fault.ErrClosing
	}
	if len(e.queue)+runs > e.options.MaxQueued {
		return fault.Errorf(fault.AtCapacity, "the queue has no room for %d more: %d runs are waiting, and the limit is %d",
			runs, len(e.queue), e.options.MaxQueued)
	}
	return nil
}

// enqueue adds stored runs to the queue. Those that can train at once show as running when it returns.
func (e *Engine) enqueue(runs ...Run) {
	e.mu.Lock()
	for _, run := range runs {
		if e.jobs[run.ID] == nil {
			e.jobs[run.ID] = newJob(run)
		}
		j := e.jobs[run.ID]
		j.publish(run.derived())
		e.queue = append(e.queue, j)
	}
	started := e.dispatch()
	e.mu.Unlock()
	for _, j := range started {
		<-j.started
	}
}

// dispatch starts runs from the head of the queue while they fit. The caller holds e.mu.
func (e *Engine) dispatch() (started []*job) {
	for len(e.queue) > 0 && e.running < e.options.Cores && e.lifetime.Err() == nil {
		j := e.queue[0]
		// A run accepted under a higher limit trains alone rather than block the queue for ever.
		if j.reserved || e.running > 0 && e.memory+j.memory > e.options.MaxMemory {
			break
		}
		e.queue = slices.Delete(e.queue, 0, 1)
		e.running++
		e.memory += j.memory
		var ctx context.Context
		ctx, j.cancel = context.WithCancelCause(e.lifetime)
		run := j.run
		e.workers.Go(func() { e.work(ctx, j, run) })
		started = append(started, j)
	}
	return started
}

func (e *Engine) work(ctx context.Context, j *job, run Run) {
	run = e.train(ctx, j, run)
	j.cancel(nil)

	e.mu.Lock()
	defer e.mu.Unlock()
	e.running--
	e.memory -= j.memory
	j.publish(run)
	e.retire(j)
	e.dispatch()
}

// withdraw sorts the jobs of the given runs, and takes those that wait out of the queue.
func (e *Engine) withdraw(ids []string) (waiting, training []*job) {
	e.mu.Lock()
	defer e.mu.Unlock()
	waiting, training = e.jobsOf(ids)
	e.queue = slices.DeleteFunc(e.queue, func(j *job) bool { return slices.Contains(waiting, j) })
	return waiting, training
}

// reserve keeps the given runs from starting, in their places in the queue, unless one already has.
func (e *Engine) reserve(ids []string) ([]*job, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	waiting, training := e.jobsOf(ids)
	if len(training) > 0 {
		return nil, fault.Errorf(fault.Conflict, "run %s is running: stop it first", training[0].run.ID)
	}
	for _, j := range waiting {
		j.reserved = true
	}
	return waiting, nil
}

func (e *Engine) jobsOf(ids []string) (waiting, training []*job) {
	for _, id := range ids {
		if j := e.jobs[id]; j != nil && j.cancel == nil {
			waiting = append(waiting, j)
		} else if j != nil {
			training = append(training, j)
		}
	}
	return waiting, training
}

// retire forgets a job and releases whoever follows it. The caller holds e.mu.
func (e *Engine) retire(j *job) {
	delete(e.jobs, j.run.ID)
	if i := slices.Index(e.queue, j); i >= 0 {
		e.queue = slices.Delete(e.queue, i, i+1)
	}
	for listener := range j.listeners {
		close(listener)
	}
	j.listeners = nil
	close(j.done)
}
