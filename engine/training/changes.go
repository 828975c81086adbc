package training

import (
	"math"

	"github.com/snakeq/snakeq/engine/config"
)

// Change is a larger budget, with the schedules that follow from it, which a run was given at some move.
type Change struct {
	Steps  int64
	Config config.Config
}

// Expect tells a run of changes, in order. One that goes on from an old snapshot must make them where it
// made them before, or it would play other games than those that are stored.
func (r *Run) Expect(changes []Change) {
	r.changes = changes
	r.applyChanges()
}

func (r *Run) applyChanges() {
	for len(r.changes) > 0 && (r.Steps() >= r.changes[0].Steps || r.budgetSpent()) {
		r.config, r.changes = r.changes[0].Config, r.changes[1:]
		r.stageConfig = r.config.InStage(r.stage)
	}
}

func (r *Run) nextChange() int64 {
	if len(r.changes) == 0 {
		return math.MaxInt64
	}
	return r.changes[0].Steps
}
