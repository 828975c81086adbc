package temporal

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/remote"
	"github.com/snakeq/snakeq/engine/runs"
)

const (
	// handBackLimit is how long a worker that is leaving waits for the last snapshots of its runs to arrive.
	handBackLimit  = time.Minute
	rejoinInterval = time.Second
)

// Work takes runs until ctx ends, and then hands back those that it has. Once it has started, it outlasts any
// absence of the server or of Temporal, and fails only if one of them refuses it.
// An empty namespace in the connection means the server's.
func Work(ctx context.Context, c Connection, trainer *remote.Trainer) error {
	info, err := trainer.Server.Join(ctx, trainer.Self)
	if err != nil {
		return err
	}
	defer leave(trainer)
	if c.Namespace = cmp.Or(c.Namespace, info.Namespace); c.Namespace != info.Namespace {
		return fmt.Errorf("the server uses the Temporal namespace %q, not %q", info.Namespace, c.Namespace)
	}
	connected, err := c.dial(ctx, trainer.Self.Name, trainer.Log)
	if err != nil {
		return err
	}
	defer connected.Close()
	for {
		if err := (&shift{trainer: trainer, info: info}).work(ctx, connected); err != nil {
			return err
		}
		if info, err = rejoin(ctx, trainer); ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		} else if info.Namespace != c.Namespace {
			return fmt.Errorf("the server has moved to the Temporal namespace %q", info.Namespace)
		}
	}
}

func leave(trainer *remote.Trainer) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = trainer.Server.Leave(ctx, trainer.Self.Name) // otherwise the server soon forgets the worker by itself
}

// rejoin waits until the server accepts or refuses the worker.
func rejoin(ctx context.Context, trainer *remote.Trainer) (runs.QueueInfo, error) {
	for {
		select {
		case <-ctx.Done():
			return runs.QueueInfo{}, ctx.Err()
		case <-time.After(rejoinInterval):
		}
		if info, err := trainer.Server.Join(ctx, trainer.Self); !isAbsent(err) {
			return info, err
		}
	}
}

// isAbsent tells a server that cannot be reached from one that has answered.
func isAbsent(err error) bool {
	return err != nil && fault.KindOf(err) != fault.Conflict && fault.KindOf(err) != fault.Invalid
}

// shift is the time for which a worker polls. It ends when the worker loses the server, so that the worker does not
// keep taking runs that it cannot train.
type shift struct {
	trainer *remote.Trainer
	info    runs.QueueInfo

	lifetime context.Context
	end      context.CancelFunc
	attempts sync.RWMutex // each attempt under way holds it for reading
}

func (s *shift) work(ctx context.Context, connected client.Client) error {
	s.lifetime, s.end = context.WithCancel(ctx)
	defer s.end()
	self, log, fatal := s.trainer.Self, s.trainer.Log, make(chan error, 1)
	poller := worker.New(connected, s.info.TaskQueue, worker.Options{
		DisableWorkflowWorker:              true,
		MaxConcurrentActivityExecutionSize: self.Cores,
		MaxHeartbeatThrottleInterval:       time.Duration(s.info.TimeoutSeconds * float64(time.Second) / 3),
		WorkerStopTimeout:                  handBackLimit,
		OnFatalError:                       func(err error) { fatal <- err },
	})
	poller.RegisterActivityWithOptions(s.train, activity.RegisterOptions{Name: activityName})
	if err := poller.Start(); err != nil {
		return fmt.Errorf("cannot poll Temporal: %w", err)
	}
	defer stopPolling(poller, s.handBack)
	log.Info("taking runs", "name", self.Name, "cores", self.Cores, "version", self.Version, "task_queue", s.info.TaskQueue)
	for {
		select {
		case <-s.lifetime.Done():
			return nil
		case err := <-fatal:
			return fmt.Errorf("cannot poll Temporal: %w", err)
		case <-time.After(remote.JoinInterval):
		}
		if info, err := s.trainer.Server.Join(s.lifetime, self); isAbsent(err) {
			log.Warn("the server does not answer", "error", err)
		} else if err != nil || info != s.info {
			return nil //nolint:nilerr // rejoining finds out what has changed
		}
	}
}

// handBack ends the shift, and returns once the server has its runs back.
func (s *shift) handBack() {
	s.end()
	s.attempts.Lock()
	defer s.attempts.Unlock()
}

// The activity's errors go into histories, so they quote nothing.
var (
	errUnfinished = temporal.NewApplicationErrorWithOptions("the worker gave the run back", "unfinished",
		temporal.ApplicationErrorOptions{Category: temporal.ApplicationErrorCategoryBenign})
	errFailed = temporal.NewApplicationErrorWithOptions("the run failed, and snakeq has the reason", "failed",
		temporal.ApplicationErrorOptions{Category: temporal.ApplicationErrorCategoryBenign, NonRetryable: true})
)

// train is the activity.
func (s *shift) train(ctx context.Context, ticket runs.Ticket) error {
	// The first heartbeat is sent at once, and ends ctx if the run has meanwhile gone to another worker.
	activity.RecordHeartbeat(ctx)
	returned := make(chan struct{})
	defer close(returned)
	go beat(ctx, returned)

	s.attempts.RLock()
	defer s.attempts.RUnlock()
	training, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(s.lifetime, stop)()
	if s.lifetime.Err() != nil {
		return errUnfinished
	}

	info := activity.GetInfo(ctx)
	switch s.trainer.Attempt(training, runs.Attempt{Ticket: ticket, Execution: info.WorkflowExecution.RunID, Number: info.Attempt}) {
	case remote.Finished:
		return nil
	case remote.Failed:
		return errFailed
	case remote.Unreachable:
		s.end()
	}
	if cause := context.Cause(ctx); temporal.IsCanceledError(cause) {
		return cause
	}
	return errUnfinished
}

// beat sends heartbeats, which the SDK thins out, until the activity has returned.
func beat(ctx context.Context, returned <-chan struct{}) {
	for {
		select {
		case <-returned:
			return
		case <-time.After(activity.GetInfo(ctx).HeartbeatTimeout / 10):
			activity.RecordHeartbeat(ctx)
		}
	}
}
