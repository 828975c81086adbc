package remote

import (
	"context"
	"sync"
	"time"

	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/training"
)

// maxPendingBytes is how far training may run ahead of the server before it waits.
const maxPendingBytes = 32 << 20

// uplink is the runs.Sink of a worker. It delivers from a goroutine of its own, so training does not wait for the network.
type uplink struct {
	server    Server
	attemptID string
	stop      func() // ends training
	closing   chan struct{}
	closed    chan struct{}

	mu       sync.Mutex
	taken    sync.Cond // pending was taken, or err was set
	pending  delivery
	bytes    int // of its reports
	snapshot *runs.Snapshot
	err      error // nothing is delivered after one, so that history has no gap
}

func newUplink(server Server, attemptID string, stop func()) *uplink {
	u := &uplink{server: server, attemptID: attemptID, stop: stop, closing: make(chan struct{}), closed: make(chan struct{})}
	u.taken.L = &u.mu
	go u.deliverRegularly()
	return u
}

// Add implements runs.Sink.
func (u *uplink) Add(from training.Report, took time.Duration) {
	r, err := packReport(from, took)
	if err != nil {
		panic(err) // which fails the run, as it would in the server's store
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	for u.bytes >= maxPendingBytes && u.err == nil {
		u.taken.Wait()
	}
	u.pending.Reports, u.bytes = append(u.pending.Reports, r), u.bytes+r.size()
}

// AddSnapshot implements runs.Sink.
func (u *uplink) AddSnapshot(snapshot *runs.Snapshot, took time.Duration) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.snapshot, u.pending.SnapshotTook = snapshot, took
}

func (u *uplink) deliverRegularly() {
	defer close(u.closed)
	ticker := time.NewTicker(deliveryInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-u.closing:
			return
		}
		receipt, err := u.deliver()
		if receipt.Stop || err != nil {
			u.stop()
		}
		if err != nil {
			u.mu.Lock()
			defer u.mu.Unlock()
			u.err = err
			u.taken.Signal()
			return
		}
	}
}

func (u *uplink) deliver() (Receipt, error) {
	u.mu.Lock()
	d, snapshot := u.pending, u.snapshot
	u.pending, u.bytes, u.snapshot = delivery{}, 0, nil
	u.taken.Signal()
	u.mu.Unlock()
	data, err := seal(d, snapshot)
	if err != nil {
		return Receipt{}, err
	}
	return u.server.Deliver(context.Background(), u.attemptID, data)
}

// close delivers what is left, and how training ended.
func (u *uplink) close(ending runs.Ending, failure error) error {
	close(u.closing)
	if <-u.closed; u.err != nil {
		return u.err
	}
	if u.pending.Last, u.pending.Done = true, ending.Done; failure != nil {
		u.pending.Failure = failure.Error()
	}
	if ending.Snapshot != nil {
		u.snapshot = ending.Snapshot
	}
	_, err := u.deliver()
	return err
}
