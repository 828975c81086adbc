package engine

import "time"

const MaxPendingScores = maxPendingScores

func (e *Engine) SetSnapshotInterval(interval time.Duration) { e.snapshotInterval = interval }
