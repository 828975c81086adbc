package builtin

import (
	"context"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/eval"
)

// This also catches a sensor that changed without the policy being retrained.
func TestBuiltInPoliciesPlayWell(t *testing.T) {
	for _, test := range []struct {
		name                 string
		width, height, games int
		mean                 float64
	}{
		{"classic", 32, 24, 300, 28},
		{"rays", 20, 20, 300, 20},
		{"spatial", 20, 20, 24, 380},
		{"grid", 20, 20, 24, 370},
		{"spatial", 4, 4, 200, 0.9*16 - 3},
		{"spatial", 5, 5, 200, 0.9*25 - 3},
		{"spatial", 6, 6, 200, 0.9*36 - 3},
		{"spatial", 31, 5, 50, 0.9*155 - 3},
		{"spatial", 7, 9, 200, 0.9*63 - 3},
	} {
		policy, _ := Policy(test.name)
		e, err := eval.Evaluate(context.Background(), policy, eval.Options{Games: test.games, Width: test.width, Height: test.height}, cores.NewBudget(2))
		if err != nil || e.MeanScore < test.mean {
			t.Errorf("%s on %dx%d: mean %.1f, want at least %.1f (error %v)", test.name, test.width, test.height, e.MeanScore, test.mean, err)
		}
	}
}

func TestBuiltInPoliciesSayWhatTheyWereTrainedFor(t *testing.T) {
	for _, name := range Names {
		policy, _ := Policy(name)
		if preset, _ := config.OfPreset(name); policy.Width != preset.Width || policy.Height != preset.Height || policy.Objective == nil {
			t.Errorf("%s has the origin %+v", name, policy.Origin)
		}
	}
}
