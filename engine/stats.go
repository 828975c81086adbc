package engine

import (
	"sync/atomic"
	"time"
)

// Stats are totals since Open, and the present length of the queue.
type Stats struct {
	Steps, Games    int64
	Running, Queued int
	Writes          int64   // batches committed
	WriteSeconds    float64 // wall time of those commits, which run beside training
	StoringSeconds  float64 // WriteSeconds, plus the time that training paused to take snapshots
	TrainingSeconds float64
}

type counters struct {
	steps, games, writes       atomic.Int64
	writing, storing, training atomic.Int64 // nanoseconds
	onWrite                    atomic.Pointer[func(time.Duration)]
}

// Stats returns the engine's counters.
func (e *Engine) Stats() Stats {
	e.mu.Lock()
	defer e.mu.Unlock()
	c := &e.counters
	return Stats{
		Steps: c.steps.Load(), Games: c.games.Load(), Writes: c.writes.Load(),
		Running: e.running, Queued: len(e.jobs) - e.running,
		WriteSeconds:    time.Duration(c.writing.Load()).Seconds(),
		StoringSeconds:  time.Duration(c.storing.Load()).Seconds(),
		TrainingSeconds: time.Duration(c.training.Load()).Seconds(),
	}
}

// OnWrite has observe called with the duration of each commit from now on.
func (e *Engine) OnWrite(observe func(time.Duration)) { e.counters.onWrite.Store(&observe) }

func (c *counters) committed(batch Batch, took time.Duration) {
	c.steps.Add(batch.Run.Steps - batch.Since.Steps)
	c.games.Add(int64(len(batch.Scores)))
	c.training.Add(int64((batch.Run.Seconds - batch.Since.Seconds) * float64(time.Second)))
	c.writes.Add(1)
	c.writing.Add(int64(took))
	c.storing.Add(int64(took))
	if observe := c.onWrite.Load(); observe != nil {
		(*observe)(took)
	}
}

func addTimeSince(total *atomic.Int64, began time.Time) { total.Add(int64(time.Since(began))) }
