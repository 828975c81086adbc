package remote

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/training"
)

const (
	// silence is how long a worker goes without a delivery before it may be gone.
	silence = 3 * deliveryInterval
	// stopLimit is the longest that a stop waits for the last snapshot. Without that, a resume replays from an earlier one.
	stopLimit = 30 * time.Second
)

// attempt stands in for a worker that has a run. The run takes writes through it alone, and none once it is over.
type attempt struct {
	Claim
	id       string
	queue    runs.Queue
	config   config.Config
	assigned chan runs.Assignment
	released <-chan struct{} // closed once the scheduler has the run back

	stopping atomic.Bool
	arriving atomic.Int32 // deliveries on their way in
	heardAt  atomic.Pointer[time.Time]

	mu       sync.Mutex
	recorder *runs.Recorder
	games    int64 // recorded so far
	over     chan struct{}
	ending   runs.Ending
	failure  error
}

func newAttempt(claim Claim, queue runs.Queue) *attempt {
	a := &attempt{Claim: claim, id: rand.Text(), queue: queue, assigned: make(chan runs.Assignment, 1), over: make(chan struct{})}
	a.heardAt.Store(new(time.Now()))
	return a
}

// relay is the attempt as the scheduler sees it.
func (a *attempt) relay(ctx context.Context, assignment runs.Assignment, recorder *runs.Recorder) (runs.Ending, error) {
	a.recorder = recorder // no delivery comes before the assignment has gone out
	a.assigned <- assignment
	go a.watch(ctx)
	select {
	case <-a.over:
	case <-ctx.Done():
		if errors.Is(context.Cause(ctx), runs.ErrStopRequested) {
			a.awaitLastDelivery()
		}
	}
	a.giveUp()
	return a.ending, a.failure
}

// watch asks the queue about a silent worker, so that the run shows as waiting even if no other worker claims it.
func (a *attempt) watch(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(deliveryInterval):
		}
		if time.Since(*a.heardAt.Load()) > silence {
			if ended, err := a.queue.HasEnded(ctx, a.Attempt); err == nil && ended {
				a.giveUp()
			}
		}
	}
}

func (a *attempt) awaitLastDelivery() {
	a.stopping.Store(true)
	for began := time.Now(); time.Since(began) < stopLimit && (a.arriving.Load() > 0 || time.Since(*a.heardAt.Load()) < silence); {
		select {
		case <-a.over:
			return
		case <-time.After(deliveryInterval / 10):
		}
	}
}

// giveUp ends the attempt, unless its worker has.
func (a *attempt) giveUp() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.isOver() {
		close(a.over)
	}
}

func (a *attempt) isOver() bool {
	select {
	case <-a.over:
		return true
	default:
		return false
	}
}

// take records all of a delivery, or none.
func (a *attempt) take(d delivery, snapshot *runs.Snapshot) (err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.isOver() {
		return ErrSuperseded
	}
	reports, games := make([]training.Report, len(d.Reports)), a.games
	for i := range reports {
		if reports[i], err = d.Reports[i].unpack(); err == nil {
			games, err = a.check(&reports[i], games)
		}
		if err != nil {
			return unusable(err)
		}
	}
	a.games = games
	for i, report := range reports {
		a.recorder.Add(report, d.Reports[i].Took)
	}
	if d.Last {
		if a.ending = (runs.Ending{Done: d.Done, Snapshot: snapshot}); d.Failure != "" {
			a.failure = errors.New(d.Failure)
		}
		close(a.over)
		return nil
	}
	if snapshot != nil {
		a.recorder.AddSnapshot(snapshot, d.SnapshotTook)
	}
	// A server that is behind thus gets fewer and larger deliveries, and never a pile of them.
	a.recorder.Flush()
	return nil
}

// check refuses a report that would damage a history of that many games, and returns how many there are after it.
func (a *attempt) check(report *training.Report, games int64) (int64, error) {
	for i, score := range report.Scores {
		if score.Game > games+1 || i > 0 && score.Game != report.Scores[i-1].Game+1 {
			return 0, fmt.Errorf("game %d is out of order", score.Game)
		}
		if score.Outcome < snake.Wall || score.Outcome > snake.Stalled {
			return 0, fmt.Errorf("game %d has no outcome", score.Game)
		}
		games = max(games, score.Game)
	}
	if c := report.Checkpoint; c != nil && !slices.Equal(c.Policy.Network.Shape(), a.config.Shape()) {
		return 0, errors.New("a checkpoint does not have the run's network")
	}
	return games, nil
}
