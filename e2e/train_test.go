package e2e

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/runs"
)

func TestTrainRepeatsARunFromItsJSON(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	original := trainBriefly(s, "--start-from", "classic", "--hidden", "256", "--gamma", "0.8", "--blind-to", "food_above").Run
	printed := s.output("runs", original.ID, "--json")
	bare, err := json.MarshalIndent(original.Config, "", "\t")
	noError(t, err)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(printed)
	noError(t, err)

	s.stdin = `{"evaluation": null, "run": ` + printed + "}"
	for name, content := range map[string]string{"run.json": printed, "bom.json": "\ufeff" + string(bare), "utf16.json": utf16, "-": ""} {
		noError(t, os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o600))
		again := outputAs[trainOutput](s, "train", "--config", name, "--final-games", "0").Run
		if !reflect.DeepEqual(again.Config, original.Config) || s.output("scores", again.ID) != s.output("scores", original.ID) {
			t.Errorf("%s trained another run: %+v", name, again.Config)
		}
	}
	for content, want := range map[string]string{`{"gama": 0.9}`: `"gamma"`, "gamma: 0.9": "JSON object", s.output("runs", "--json"): "list of runs"} {
		s.stdin = content
		wantText(t, s.exits(2, "train", "--config", "-").stderr, want)
	}
}

func TestFlagsOverAConfigActAsIfTheCommandWereTypedAgain(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	train := func(args string) runs.Run {
		return outputAs[trainOutput](s, strings.Fields("train --final-games 0 "+args)...).Run
	}
	const common = "--width 5 --height 5 --hidden 16 --gamma 0.95 --eval-games 0 --seed 3 "
	s.stdin = s.output("runs", train(common+"--max-steps 5k").ID, "--json")
	if got, want := train("--config - --max-steps 20k").Config, train(common+"--max-steps 20k").Config; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheClosingEvaluationIsTheEvaluationOfItsSeed(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	type seeded struct {
		eval.Evaluation
		Policy string
		Seed   uint64
	}
	closing := outputAs[struct{ Evaluation seeded }](s, "train", "--preset", "classic", "--max-games", "60", "--width", "8").Evaluation
	whole := outputAs[seeded](s, "eval", closing.Policy, "--games", "200", "--seed", fmt.Sprint(closing.Seed))
	for _, mean := range []*float64{closing.PredictedQ, closing.EarnedReturn, whole.PredictedQ, whole.EarnedReturn} {
		*mean = math.Round(*mean * 1e4) // they are added up in another order
	}
	if !reflect.DeepEqual(closing, whole) {
		t.Errorf("in batches %+v, at once %+v", closing, whole)
	}
}

func TestDiagnosticsAndOverestimation(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	id := trainBriefly(s).Run.ID
	table := s.output("diagnostics", id, "--points", "3")
	wantText(t, table, "TD ERROR", "0.001\n")
	if rows := strings.Count(table, "\n") - 1; rows < 1 || rows > 3 {
		t.Errorf("%d rows:\n%s", rows, table)
	}
	wantText(t, s.output("diagnostics", id, "--csv"), "steps,games,loss,td_error,mean_q,epsilon,learning_rate")

	best := outputAs[runs.Run](s, "runs", id).BestEvaluation.Evaluation
	wantText(t, s.output("checkpoints", id), "PREDICTED Q", fmt.Sprintf(" %.4g ", *best.PredictedQ), fmt.Sprintf(" %.4g ", *best.EarnedReturn))
}
