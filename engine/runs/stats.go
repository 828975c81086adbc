package runs

import (
	"sync/atomic"
	"time"
)

// Stats are totals since Open, and the present length of the queue.
type Stats struct {
	Steps, Games      int64
	Running, Queued   int
	StoringSeconds    float64 // pauses to take snapshots, plus the wall time of commits, which run beside training
	TrainingSeconds   float64
	EvaluatingSeconds float64 // the part of TrainingSeconds that went to evaluating checkpoints
}

type counters struct {
	steps, games                  atomic.Int64
	storing, training, evaluating atomic.Int64 // nanoseconds
	onWrite                       atomic.Pointer[func(time.Duration)]
}

// Stats returns the scheduler's counters.
func (s *Scheduler) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := &s.counters
	running, _ := s.load()
	return Stats{
		Steps: c.steps.Load(), Games: c.games.Load(),
		Running: running, Queued: len(s.queue),
		StoringSeconds:    time.Duration(c.storing.Load()).Seconds(),
		TrainingSeconds:   time.Duration(c.training.Load()).Seconds(),
		EvaluatingSeconds: time.Duration(c.evaluating.Load()).Seconds(),
	}
}

// OnWrite has observe called with the duration of each commit from now on.
func (s *Scheduler) OnWrite(observe func(time.Duration)) { s.counters.onWrite.Store(&observe) }

func (c *counters) committed(batch Batch, took time.Duration) {
	c.steps.Add(batch.Run.Steps - batch.Since.Steps)
	c.games.Add(int64(len(batch.Scores)))
	c.training.Add(int64((batch.Run.Seconds - batch.Since.Seconds) * float64(time.Second)))
	c.storing.Add(int64(took))
	if observe := c.onWrite.Load(); observe != nil {
		(*observe)(took)
	}
}
