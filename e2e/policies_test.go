package e2e

import (
	"fmt"
	"image/gif"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestBotsAreLabelledAndHaveNoQValues(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	wantText(t, s.output("policies"), "HAND-WRITTEN BOT", "bot:shortcut")
	wantText(t, s.output("eval", "bot:cycle", "--width", "6", "--height", "6"), "bot:cycle (hand-written)", "100 won")
	wantText(t, s.exits(2, "eval", "bot:cycle", "--width", "5", "--height", "5").stderr, "5x5")

	qValue := regexp.MustCompile(`\d\.\d{3}`)
	if game := s.output("watch", "bot:greedy", "--width", "6", "--height", "6", "--seed", "1"); qValue.MatchString(game) {
		t.Errorf("a bot has Q-values:\n%s", game)
	} else {
		wantText(t, game, "move 1, score 0: ", "the food", "bot:greedy (hand-written)")
	}

	ranking := s.output("compare", "bot:random", "classic", "bot:cycle", "--width", "6", "--height", "6", "--games", "30", "--seed", "1")
	if !regexp.MustCompile(`(?s)\n1 +bot:cycle \(hand-written\) +100% .* on \w+\n2 +classic .* on \w+\n3 +bot:random`).MatchString(ranking) {
		t.Errorf("the ranking is:\n%s", ranking)
	}
}

func TestAnyGameOfAnEvaluationReplays(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	games := []string{"--seed", "4", "--width", "8", "--height", "8"}
	with := func(args ...string) []string { return append(args, games...) }
	type result struct{ Game, Score, Steps int }
	results := outputAs[struct{ Results []result }](s, with("eval", "classic", "--games", "5", "--each")...).Results
	ending := func(r result) string { return fmt.Sprintf("with score %d after %d moves", r.Score, r.Steps) }

	whole := s.output(with("watch", "classic", "--game", "4")...)
	wantText(t, whole, ending(results[3]), "seed 4, game 4")
	if end := s.output(with("watch", "classic", "--game", "4", "--last", "3")...); strings.Count(end, "\n") != 4 || !strings.HasSuffix(whole, end) {
		t.Errorf("the last three moves are:\n%s\nof:\n%s", end, whole)
	}
	if s.output(with("watch", "classic", "--game", "4", "--last", "1M")...) != whole {
		t.Error("more moves than the game has did not show all of it")
	}

	_, advice, _ := strings.Cut(s.exits(0, with("eval", "classic", "--games", "5", "--each")...).stderr, ": snakeq ")
	wantText(t, s.output(strings.Fields(advice)...), ending(results[0]))

	s.output(with("gif", "classic", "game.gif", "--game", "4")...)
	wantText(t, s.exits(1, "gif", "classic", "game.gif").stderr, "--force")
	file, err := os.Open(filepath.Join(s.dir, "game.gif"))
	noError(t, err)
	defer file.Close()
	animation, err := gif.DecodeAll(file)
	noError(t, err)
	if frames := len(animation.Image); frames < results[3].Steps || frames > results[3].Steps+2 {
		t.Errorf("%d frames for %d moves", frames, results[3].Steps)
	}
}
