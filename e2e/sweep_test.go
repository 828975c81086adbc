package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/runs"
)

type sweepOutput struct {
	ID     string
	Status runs.Status
	Runs   int
}

func TestASweepRanksAndTakesMoreSeeds(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const base = "sweep --preset classic --width 6 --height 6 --max-games 100 --hidden 32 --eval-games 30 --test-games 30 --vary learning-rate=1e-9,0.003 "
	first := outputAs[sweepOutput](s, strings.Fields(base+"--seeds 1-2 --name rates")...)
	if first.Status != runs.Completed || first.Runs != 4 {
		t.Fatalf("got %+v", first)
	}
	extended := s.output("sweep", first.ID, "--add-seeds", "3,4")
	if !regexp.MustCompile(`\n1 +0\.003 .*\n2 +1e-0?9 `).MatchString(extended) {
		t.Errorf("the ranking is:\n%s", extended)
	}
	_, ranking, _ := strings.Cut(extended, "\n")
	wantText(t, s.output(strings.Fields(base+"--seeds 1-4")...), ranking)
	if shown := s.output("sweep", first.ID); shown != extended {
		t.Errorf("shown again as:\n%s", shown)
	}
	wantText(t, s.output("sweeps"), first.ID, "learning_rate", "rates")
	s.output("delete", first.ID)
	s.exits(1, "sweep", first.ID)

	wantText(t, s.exits(2, "sweep", "--vary", "gama=0.9,0.99").stderr, `"gamma"`)
	wantText(t, s.exits(1, strings.Fields(base+"--vary learning-rate=1e30 --seeds 1-1")...).stderr, "failed")
}

func TestInterruptStopsASweepAndSaysHowToResume(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	id, result := s.during(interrupt, "sweep", "--preset", "classic", "--max-games", "1e8", "--vary", "gamma=0.8,0.9")
	wantText(t, result.stderr, "snakeq resume "+id)
	if status := outputAs[sweepOutput](s, "sweep", id).Status; result.code != 130 || status != runs.Stopped {
		t.Errorf("got %+v, and the sweep is %s", result, status)
	}
	if resumed, result := s.during(interrupt, "resume", id); resumed != id || result.code != 130 {
		t.Errorf("resumed %s: %+v", resumed, result)
	}
}
