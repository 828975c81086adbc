package remote

import (
	"context"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/runs"
)

// ErrSuperseded refuses an attempt that may no longer write.
var ErrSuperseded = fault.Errorf(fault.Conflict, "this attempt is over: its run has ended or gone to another worker, or the server has restarted")

// Claim implements Server.
func (p *Pool) Claim(ctx context.Context, claim Claim) ([]byte, error) {
	if _, err := p.Join(ctx, claim.Worker); err != nil {
		return nil, err
	}
	if earlier := p.attemptAt(claim.Attempt.Ticket); earlier != nil {
		if earlier.Attempt.Execution == claim.Attempt.Execution && earlier.Attempt.Number > claim.Attempt.Number {
			return nil, ErrSuperseded
		}
		earlier.giveUp()
		<-earlier.released
	}
	a := newAttempt(claim, p.queue)
	if err := p.begin(a); err != nil {
		return nil, err
	}
	select {
	case assignment := <-a.assigned:
		return encodeGrant(a.id, assignment)
	case <-a.released: // the store failed, and the run says how
		return nil, ErrSuperseded
	}
}

// begin hands the run to an attempt, which stays in the pool until the scheduler has the run back.
func (p *Pool) begin(a *attempt) error {
	run, released, err := p.scheduler.HandOver(a.Attempt.Ticket, runs.Host{Worker: &a.Worker.Name, Version: a.Worker.Version, Train: a.relay})
	if err != nil {
		return err
	}
	a.config, a.games, a.released = run.Config, run.Games, released
	p.mu.Lock()
	defer p.mu.Unlock()
	p.attempts[a.id] = a
	go func() {
		<-released
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.attempts, a.id)
	}()
	return nil
}

func (p *Pool) attemptAt(ticket runs.Ticket) *attempt {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, a := range p.attempts {
		if a.Attempt.Ticket.ID == ticket.ID {
			return a
		}
	}
	return nil
}

func (p *Pool) attempt(id string) (*attempt, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if a := p.attempts[id]; a != nil {
		return a, nil
	}
	return nil, ErrSuperseded
}

// Expect announces a delivery, which may take a while to arrive, and returns the most bytes that it can have.
// Call arrived when it has been dealt with.
func (p *Pool) Expect(attemptID string) (limit int64, arrived func(), err error) {
	a, err := p.attempt(attemptID)
	if err != nil {
		return 0, nil, err
	}
	a.arriving.Add(1)
	// The estimate of memory covers a snapshot and a checkpoint with room to spare.
	return 2*maxPendingBytes + a.config.MemoryBytes(), func() {
		a.heardAt.Store(new(time.Now()))
		a.arriving.Add(-1)
	}, nil
}

// Deliver implements Server.
func (p *Pool) Deliver(_ context.Context, attemptID string, data []byte) (Receipt, error) {
	a, err := p.attempt(attemptID)
	if err != nil {
		return Receipt{}, err
	}
	var d delivery
	snapshot, err := unseal(data, &d)
	if err != nil {
		return Receipt{}, unusable(err)
	}
	if err := a.take(d, snapshot); err != nil {
		return Receipt{}, err
	}
	if d.Last {
		<-a.released
	}
	return Receipt{Stop: a.stopping.Load()}, nil
}

func unusable(cause error) error {
	return fault.Errorf(fault.Invalid, "the delivery cannot be used: %v", cause)
}
