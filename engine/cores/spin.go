package cores

import (
	"sync/atomic"
	"time"
)

const (
	// spinLimit is about what an agent takes over one pass through a small network.
	spinLimit = time.Millisecond
	// mostSkips keeps the spins that come to nothing to a small share of any wait.
	mostSkips = 1024
)

// Spinner keeps a core awake for something that is about to happen, since waking one can take longer than
// the work that follows. The zero value is ready.
type Spinner struct {
	skips, penalty int
}

var spinning atomic.Int64

// Spin polls ready for a moment, and the caller then waits as usual. It does nothing while any job wants
// the cores, or half of them already spin, and ever less while the spins come to nothing.
func (s *Spinner) Spin(ready func() bool) {
	if s.skips > 0 {
		s.skips--
		return
	}
	defer spinning.Add(-1)
	if spinning.Add(1) > int64(Available/2) || inDemand() {
		return
	}
	for began := time.Now(); !ready(); {
		if time.Since(began) > spinLimit {
			s.skips, s.penalty = s.penalty, min(2*s.penalty+1, mostSkips)
			return
		}
	}
	s.penalty = s.penalty * 15 / 16
}
