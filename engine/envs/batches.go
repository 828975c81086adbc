package envs

import (
	"crypto/rand"
	"strings"
	"sync"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
)

// Limits bound all the batches together.
type Limits struct {
	Batches int
	Bytes   int64
	Idle    time.Duration // how long an unused batch is kept
}

// Batches keeps batches in memory. It is safe for concurrent use.
type Batches struct {
	limits Limits

	mu    sync.Mutex
	byID  map[string]*held
	bytes int64
}

type held struct {
	bytes  int64
	used   time.Time
	expiry *time.Timer

	turn  sync.Mutex
	batch *Batch
}

// NewBatches holds none yet.
func NewBatches(limits Limits) *Batches { return &Batches{limits: limits, byID: map[string]*held{}} }

// Start adds a batch and shows it to use, as Use does.
func (bs *Batches) Start(setup Setup, use func(*Batch) error) error {
	id, h := strings.ToLower(rand.Text()), &held{bytes: setup.bytes()}
	h.turn.Lock()
	defer h.turn.Unlock()
	if err := bs.admit(id, h); err != nil {
		return err
	}
	h.batch = newBatch(id, setup)
	err := use(h.batch)
	if err != nil {
		_ = bs.Delete(id) // nobody has learned its id
	}
	return err
}

func (bs *Batches) admit(id string, h *held) error {
	const mebibyte = 1 << 20
	bs.mu.Lock()
	defer bs.mu.Unlock()
	switch limits := bs.limits; {
	case h.bytes > limits.Bytes:
		return fault.Refuse("count", "is too high for this board and observation: the batch needs %d MiB, and all batches together may take %d MiB",
			h.bytes/mebibyte+1, limits.Bytes/mebibyte)
	case len(bs.byID) >= limits.Batches:
		return fault.Errorf(fault.AtCapacity,
			"the server holds its limit of %d batches of games; delete one, or wait until one has been idle for %v", limits.Batches, limits.Idle)
	case bs.bytes+h.bytes > limits.Bytes:
		return fault.Errorf(fault.AtCapacity, "the batch needs %d MiB, but others take %d of the %d MiB for batches; delete one, or wait until one has been idle for %v",
			h.bytes/mebibyte+1, bs.bytes/mebibyte, limits.Bytes/mebibyte, limits.Idle)
	}
	h.used, h.expiry = time.Now(), time.AfterFunc(bs.limits.Idle, func() { bs.expire(id) })
	bs.byID[id] = h
	bs.bytes += h.bytes
	return nil
}

// Use lends a batch to use, after any other caller that has it. A reply that is written from within use
// needs no copy of the states, however many callers ask at once.
func (bs *Batches) Use(id string, use func(*Batch) error) error {
	bs.mu.Lock()
	h, ok := bs.byID[id]
	if ok {
		h.used = time.Now()
	}
	bs.mu.Unlock()
	if !ok {
		return bs.notFound(id)
	}
	h.turn.Lock()
	defer h.turn.Unlock()
	return use(h.batch)
}

// Delete frees a batch's place and memory.
func (bs *Batches) Delete(id string) error {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	if bs.byID[id] == nil {
		return bs.notFound(id)
	}
	bs.remove(id)
	return nil
}

// expire runs when a batch may have been idle for long enough. That spares each step the resetting of a timer.
func (bs *Batches) expire(id string) {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	h := bs.byID[id]
	if h == nil {
		return
	}
	if left := bs.limits.Idle - time.Since(h.used); left > 0 {
		h.expiry.Reset(left)
	} else {
		bs.remove(id)
	}
}

func (bs *Batches) remove(id string) {
	h := bs.byID[id]
	h.expiry.Stop()
	bs.bytes -= h.bytes
	delete(bs.byID, id)
}

func (bs *Batches) notFound(id string) error {
	return fault.Errorf(fault.NotFound,
		"no batch of games has the id %.60q; a batch expires after %v idle, and when the server restarts", id, bs.limits.Idle)
}
