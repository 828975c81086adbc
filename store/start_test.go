package store

import (
	"testing"

	"github.com/snakeq/snakeq/engine/builtin"
	"github.com/snakeq/snakeq/engine/runs"
)

func TestStartingWeightsAreStoredOnceAndGoWithTheirLastRun(t *testing.T) {
	s := newStore(t)
	stored := func() (count int) {
		check(s.readers.QueryRow("SELECT count(*) FROM starts").Scan(&count))
		return count
	}
	start, _ := builtin.Policy("rays")
	created := []runs.NewRun{newRun("a"), newRun("b"), newRun("c")}
	for i := range created {
		created[i].Start = new(start)
	}
	check(s.CreateRuns(ctx, created[:2]))
	check(s.CreateRuns(ctx, created[2:]))
	for _, run := range created {
		equal(t, "copies", stored(), 1)
		equal(t, "weights", must(s.ResumePoint(ctx, run.ID)).Start.Network.Equal(start.Network), true)
		check(s.DeleteRun(ctx, run.ID))
	}
	equal(t, "copies once no run needs them", stored(), 0)
}
