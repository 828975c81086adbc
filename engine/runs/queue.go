package runs

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
)

// Queue is a service from which workers elsewhere take runs. It decides who gets which, notices a worker that
// has gone, and gives the run to another. It holds only tickets, and may lose them all: the store is the record.
type Queue interface {
	// Open starts to serve the database with that id.
	Open(database string) (QueueInfo, error)
	// Add does nothing if the queue has the ticket.
	Add(ctx context.Context, ticket Ticket) error
	// Cancel does nothing if the queue does not have the ticket.
	Cancel(ctx context.Context, ticketID string) error
	// TicketIDs lists the tickets. It may lag behind Add and Cancel.
	TicketIDs(ctx context.Context) ([]string, error)
	// HasEnded reports whether the queue has given up on an attempt.
	HasEnded(ctx context.Context, attempt Attempt) (bool, error)
	Close()
}

// QueueInfo says where workers find the tickets.
type QueueInfo struct {
	Address   string `json:"address"`
	Namespace string `json:"namespace"`
	TaskQueue string `json:"task_queue"`
	// TimeoutSeconds is how long a worker may be silent before its run goes to another.
	TimeoutSeconds float64 `json:"timeout_seconds"`
}

// Ticket stands for a run from when it is created or resumed until it ends. A restart leaves it as it is.
type Ticket struct {
	ID          string `json:"id"`
	RunID       string `json:"run_id"`
	MemoryBytes int64  `json:"memory_bytes"`
}

// Attempt is one worker's turn at a ticket.
type Attempt struct {
	Ticket Ticket `json:"ticket"`
	// Number counts up within an execution. A queue that has lost the ticket begins another.
	Execution string `json:"execution"`
	Number    int32  `json:"number"`
}

// ticket is false for a job that no worker should take up. The caller holds Scheduler.mu.
func (j *job) ticket() (Ticket, bool) {
	return Ticket{fmt.Sprintf("%s-%d", j.run.ID, j.run.QueuedAt.UnixMilli()), j.run.ID, j.memory},
		!j.stopping && j.phase != parked && j.phase != unsaved
}

// HandOver gives a ticket's run to a host, and returns it with a channel that is closed once the run has ended
// or is back in the queue. The error is NotFound if the ticket is void, and Conflict if another host has the run.
func (s *Scheduler) HandOver(ticket Ticket, host Host) (Run, <-chan struct{}, error) {
	s.control.Lock()
	defer s.control.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lifetime.Err() != nil {
		return Run{}, nil, fault.ErrClosing
	}
	if j := s.jobs[ticket.RunID]; j != nil {
		if current, valid := j.ticket(); valid && current.ID == ticket.ID {
			if j.phase != waiting {
				return Run{}, nil, fault.Errorf(fault.Conflict, "another worker has run %s", ticket.RunID)
			}
			return j.run, s.begin(j, host).over, nil
		}
	}
	return Run{}, nil, fault.Errorf(fault.NotFound, "the ticket %.80q is void: its run has ended or was deleted", ticket.ID)
}

// QueueError is why the Queue could not be reached at the last try, or nil.
func (s *Scheduler) QueueError() *string { return s.queueError.Load() }

// queueCheckInterval is how soon a ticket that the Queue has lost is put back.
const queueCheckInterval = 5 * time.Second

// keepQueue keeps the Queue's tickets equal to the scheduler's, until Close. No request waits for it, so runs can be
// created and stopped while the Queue is down.
func (s *Scheduler) keepQueue() {
	defer s.options.Queue.Close()
	check := time.NewTicker(queueCheckInterval)
	defer check.Stop()
	for held := map[string]bool(nil); ; {
		var err error
		if held, err = s.updateQueue(held); s.lifetime.Err() != nil {
			return
		}
		if err == nil && s.queueError.Swap(nil) != nil {
			s.log.Info("the task queue answers again")
		} else if err != nil && s.queueError.Swap(new(err.Error())) == nil {
			s.log.Warn("the task queue does not answer, so no run can start", "error", err)
		}
		select {
		case <-s.ticketsChanged:
		case <-check.C:
			held = nil
		case <-s.lifetime.Done():
			return
		}
	}
}

// updateQueue takes and returns the ids of the tickets that the Queue holds. With nil it asks the Queue.
func (s *Scheduler) updateQueue(held map[string]bool) (map[string]bool, error) {
	queue, ctx := s.options.Queue, s.lifetime
	if held == nil {
		ids, err := queue.TicketIDs(ctx)
		if err != nil {
			return nil, err
		}
		held = map[string]bool{}
		for _, id := range ids {
			held[id] = true
		}
	}
	wanted := map[string]bool{}
	for _, ticket := range s.tickets() {
		if wanted[ticket.ID] = true; !held[ticket.ID] {
			if err := queue.Add(ctx, ticket); err != nil {
				return nil, err
			}
		}
	}
	for id := range held {
		if !wanted[id] {
			if err := queue.Cancel(ctx, id); err != nil {
				return nil, err
			}
		}
	}
	return wanted, nil
}

// tickets returns those of the runs that are training, and then those of the queue in its order.
func (s *Scheduler) tickets() (tickets []Ticket) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var training []*job
	for _, j := range s.jobs {
		if j.phase == active {
			training = append(training, j)
		}
	}
	for _, j := range slices.Concat(training, s.queue) {
		if ticket, valid := j.ticket(); valid {
			tickets = append(tickets, ticket)
		}
	}
	return tickets
}
