package api

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// A body or a reply of up to smallBytes costs about as much as its connection. It needs no room, and never waits.
	smallBytes = 128 << 10
	// One of up to mediumBytes never waits for a larger one.
	mediumBytes = 4 << 20
	// roomTimeout is how long a request waits for room before it is refused.
	roomTimeout = time.Minute
)

// memory bounds the bytes in flight. A request takes room from the pools in this order, so no two wait for each other.
type memory struct {
	// receiving holds bodies from their first bytes on, at their callers' pace.
	receiving *pool
	// decoding holds bodies that have arrived whole, which take several times their size once decoded.
	decoding *pool
	// sending holds replies until their callers have read them.
	sending *pool
}

func newMemory() *memory {
	return &memory{receiving: newPool(32<<20, 128<<20), decoding: newPool(8<<20, 32<<20), sending: newPool(64<<20, 192<<20)}
}

type pool struct {
	medium, large *semaphore.Weighted
	largeBytes    int64
}

func newPool(mediumBytes, largeBytes int64) *pool {
	return &pool{semaphore.NewWeighted(mediumBytes), semaphore.NewWeighted(largeBytes), largeBytes}
}

// room is a part of a pool. The zero value is none.
type room struct {
	in    *semaphore.Weighted
	bytes int64
}

// roomFor is the room that so many bytes need. More than the pool holds needs all of it.
func (p *pool) roomFor(bytes int64) room {
	switch {
	case bytes <= smallBytes:
		return room{}
	case bytes <= mediumBytes:
		return room{p.medium, bytes}
	}
	return room{p.large, min(bytes, p.largeBytes)}
}

// take waits its turn for room.
func (p *pool) take(ctx context.Context, bytes int64) (room, error) {
	needed := p.roomFor(bytes)
	if needed.in == nil {
		return needed, nil
	}
	ctx, cancel := context.WithTimeout(ctx, roomTimeout)
	defer cancel()
	if needed.in.Acquire(ctx, needed.bytes) != nil {
		return room{}, errNoRoom
	}
	return needed, nil
}

// tryTake is for bytes that are already in memory, and so cannot wait.
func (p *pool) tryTake(bytes int64) (room, error) {
	needed := p.roomFor(bytes)
	if needed.in != nil && !needed.in.TryAcquire(needed.bytes) {
		return room{}, errNoRoom
	}
	return needed, nil
}

// shrink gives back all but that many bytes.
func (r *room) shrink(bytes int64) {
	if r.bytes > bytes {
		r.in.Release(r.bytes - bytes)
		r.bytes = bytes
	}
}

var errNoRoom = problemf(http.StatusTooManyRequests,
	"other large requests and replies fill the memory that the server keeps for them; try again, or ask for less at once")
