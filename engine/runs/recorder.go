package runs

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/training"
)

const (
	commitInterval = 250 * time.Millisecond
	largeSnapshot  = 4 << 20
)

// Recorder collects what a trainer reports, and commits it in batches from a goroutine of its own.
//
// After a crash the trainer replays from its snapshot, which may be older than the stored history. It then
// reports the same games and checkpoints again, and the recorder skips them: history only ever grows.
type Recorder struct {
	scheduler *Scheduler
	job       *job
	abandon   func() // ends training once a commit has failed
	hurry     signal
	flush     chan chan struct{}
	closing   chan struct{}
	closed    chan struct{}

	// These belong to whoever commits: the goroutine, then close.
	stored Run
	spare  []curriculum.Score

	mu      sync.Mutex
	taken   sync.Cond // pending was taken, or err was set
	pending Batch
	err     error
}

func (s *Scheduler) newRecorder(j *job, run Run, retention Retention, abandon func()) *Recorder {
	r := &Recorder{
		scheduler: s, job: j, abandon: abandon, stored: run,
		hurry: newSignal(), flush: make(chan chan struct{}), closing: make(chan struct{}), closed: make(chan struct{}),
		pending: Batch{Run: run, Retention: retention},
	}
	r.taken.L = &r.mu
	go r.commitRegularly()
	return r
}

// Add implements Sink.
func (r *Recorder) Add(report training.Report, took time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.pending.full() && r.err == nil {
		r.hurry.raise()
		r.taken.Wait()
	}
	batch, run, steps := &r.pending, &r.pending.Run, report.Steps

	evaluating, fresh := report.Evaluating != nil, report.Scores
	for len(fresh) > 0 && fresh[0].Game <= run.Games {
		fresh = fresh[1:]
	}
	checkpoint := report.Checkpoint
	if checkpoint != nil && !batch.Retention.isNew(checkpoint) {
		checkpoint = nil
	}
	movedOn := steps > run.Steps || steps == run.Steps && evaluating
	if !movedOn && len(fresh) == 0 && checkpoint == nil {
		return
	}
	if evaluating {
		r.scheduler.counters.evaluating.Add(int64(took))
	}
	for _, point := range report.Diagnostics {
		if point.Steps > run.Steps {
			batch.Diagnostics = append(batch.Diagnostics, point)
		}
	}
	run.Steps, run.EvaluationProgress, run.Test = max(run.Steps, steps), report.Evaluating, cmp.Or(report.Test, run.Test)
	run.Seconds += took.Seconds()
	batch.addScores(fresh)
	if checkpoint != nil {
		batch.addCheckpoint(checkpoint)
	}
}

// AddSnapshot implements Sink.
func (r *Recorder) AddSnapshot(snapshot *Snapshot, took time.Duration) {
	r.scheduler.counters.storing.Add(int64(took))
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pending.Snapshot = snapshot
	r.hurry.raise()
}

// Flush returns once all that was added is on disk, or the recorder has given up.
func (r *Recorder) Flush() {
	done := make(chan struct{})
	select {
	case r.flush <- done:
		<-done
	case <-r.closed:
	}
}

// close commits what is left, with the last snapshot and the status that conclude gives the run.
// It returns the run as it is stored.
func (r *Recorder) close(snapshot *Snapshot, conclude func(Run) Run) (Run, error) {
	close(r.closing)
	<-r.closed
	if r.err != nil {
		return r.stored, r.err
	}
	if r.pending.Run = conclude(r.pending.Run); snapshot != nil {
		r.pending.Snapshot = snapshot
	}
	err := r.commit(r.take())
	return r.stored, err
}

func (r *Recorder) commitRegularly() {
	defer close(r.closed)
	ticker := time.NewTicker(commitInterval)
	defer ticker.Stop()
	for healthy := true; healthy; {
		select {
		case <-ticker.C:
			healthy = r.commitPending()
		case <-r.hurry:
			healthy = r.commitPending()
		case done := <-r.flush:
			healthy = r.commitPending()
			close(done)
		case <-r.closing:
			return
		}
	}
}

// commitPending reports false if the commit failed, which ends training.
func (r *Recorder) commitPending() bool {
	batch := r.take()
	if batch.Until() == batch.Since && len(batch.Scores)+len(batch.Checkpoints) == 0 && batch.Snapshot == nil {
		return true
	}
	large := batch.Snapshot != nil && batch.Snapshot.size > largeSnapshot
	if err := r.commit(batch); err != nil {
		r.mu.Lock()
		r.err = err
		r.taken.Signal()
		r.mu.Unlock()
		r.abandon()
		return false
	}
	r.scheduler.publish(r.job, r.stored)
	// Left to itself, Go would let dead snapshots pile up to twice the most that was ever in use.
	if large {
		runtime.GC()
	}
	return true
}

func (r *Recorder) take() Batch {
	r.mu.Lock()
	defer r.mu.Unlock()
	batch := r.pending
	batch.Since = Clock{r.stored.Steps, r.stored.Seconds}
	batch.Run.MeanScore = batch.Retention.meanScore()
	r.pending = Batch{Run: batch.Run, Retention: batch.Retention.clone(), Scores: r.spare[:0]}
	r.spare = batch.Scores
	r.taken.Signal()
	return batch
}

func (r *Recorder) commit(batch Batch) (err error) {
	s := r.scheduler
	defer ContainPanic(s.log, batch.Run.ID, &err)
	began := time.Now()
	write := func() error { return s.store.Commit(context.Background(), batch) }
	if len(batch.Checkpoints) > 0 {
		err = s.policies.Change(write, batch.Run.ID)
	} else {
		err = write()
	}
	if err != nil {
		return err
	}
	s.counters.committed(batch, time.Since(began))
	r.stored = batch.Run

	s.mu.Lock()
	defer s.mu.Unlock()
	for _, point := range mergeDiagnostics(batch.Diagnostics, 1) {
		r.job.send(Event{EventDiagnostics, point})
	}
	for _, checkpoint := range batch.Checkpoints {
		r.job.send(Event{EventCheckpoint, checkpoint.Checkpoint})
	}
	return nil
}
