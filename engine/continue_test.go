package engine_test

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/training"
)

// resolved is a run as a request would get it.
func (r *rig) resolved(request string) runs.Spec {
	var written config.Config
	var fields map[string]any
	check(errors.Join(json.Unmarshal([]byte(request), &written), json.Unmarshal([]byte(request), &fields)))
	return must(r.Runs.Resolve(ctx, config.Request{Config: written, Given: slices.Collect(maps.Keys(fields))}))
}

func (r *rig) trainAsAsked(request string) runs.Run {
	return r.await(must(r.Runs.Create(ctx, r.resolved(request))).ID, completed)
}

func (r *rig) extend(id string, budget runs.Budget) runs.Run {
	must(r.Runs.Resume(ctx, id, budget))
	return r.await(id, completed)
}

func TestAnExtendedRunEvaluatesWhatAStraightOneDoes(t *testing.T) {
	r := newRig(t, engine.Options{})
	evaluated := func(run runs.Run) (evaluations []eval.Evaluation) {
		for _, c := range must(r.Runs.Checkpoints(ctx, run.ID)) {
			if c.Evaluation != nil && c.Games != 60 {
				evaluations = append(evaluations, *c.Evaluation)
			}
		}
		return evaluations
	}
	straight := r.trainAsAsked(`{"preset":"classic","seed":2}`)
	extended := r.extend(r.trainAsAsked(`{"preset":"classic","seed":2,"max_games":60}`).ID, runs.Budget{MaxGames: new(int64(300))})
	equal(t, "evaluated checkpoints", evaluated(extended), evaluated(straight))
	// The weights at which the first budget ended still compete, and with this seed they are the best.
	equal(t, "best checkpoints", []int64{straight.BestEvaluation.Games, extended.BestEvaluation.Games}, []int64{200, 60})
	if extended.BestEvaluation.Evaluation.MeanScore <= straight.BestEvaluation.Evaluation.MeanScore {
		t.Error("a worse checkpoint stayed the best")
	}
	equal(t, "final weights", r.weights(extended.ID+"@latest"), r.weights(straight.ID+"@latest"))
}

const quickSpatial = `"preset":"spatial","seed":1,"width":4,"height":4,"hidden":[8],"parallel_games":16,"lag":4,"warmup_steps":0,"eval_games":30`

func TestSchedulesFollowALargerBudget(t *testing.T) {
	r := newRig(t, engine.Options{})
	short := r.trainAsAsked(`{"max_steps":6400,` + quickSpatial + `}`)
	equal(t, "checkpoints of a short run", len(must(r.Runs.Checkpoints(ctx, short.ID))), 10)
	extended := r.extend(short.ID, runs.Budget{MaxSteps: new(int64(64_000))})
	fresh := r.trainAsAsked(`{"max_steps":64000,` + quickSpatial + `}`)
	equal(t, "config", extended.Config, fresh.Config)
	last := func(id string) [2]float64 {
		point := must(r.Runs.Diagnostics(ctx, id, 1))[0]
		return [2]float64{point.Epsilon, point.LearningRate}
	}
	equal(t, "epsilon and learning rate at the end", last(extended.ID), last(fresh.ID))

	given := r.trainAsAsked(`{"max_steps":640,"decay_steps":77,"checkpoint_every_steps":500,` + quickSpatial + `}`)
	c := r.extend(given.ID, runs.Budget{MaxSteps: new(int64(1280))}).Config
	equal(t, "schedules that were given", []int64{c.DecaySteps, c.CheckpointEverySteps}, []int64{77, 500})
}

func TestAReplayChangesItsSchedulesWhereTheRunDid(t *testing.T) {
	r := newRig(t, engine.Options{})
	twiceExtended := func() string {
		id := r.trainAsAsked(`{"max_steps":3200,` + quickSpatial + `}`).ID
		r.extend(id, runs.Budget{MaxSteps: new(int64(6400))})
		return r.extend(id, runs.Budget{MaxSteps: new(int64(12_800))}).ID
	}
	undisturbed := twiceExtended()
	r.store.beforeWrite(func(batch *runs.Batch) error {
		if batch != nil {
			batch.Snapshot = nil
		}
		return nil
	})
	r.wantSameRuns(twiceExtended(), undisturbed)
}

func TestARunGoesOnFromAPolicyWithoutLosingIt(t *testing.T) {
	r := newRig(t, engine.Options{})
	source := r.trainAsAsked(`{"preset":"classic","seed":1,"width":9,"height":7,"hidden":[32],"gamma":0.8,"reward_scale":0.5,"reward_move":-0.25,
		"blind_to":["heading_up"],"max_games":200}`)
	_, _, err := r.Policies.Save(ctx, "good", source.ID)
	check(err)
	check(r.Runs.Delete(ctx, source.ID))

	run := r.trainAsAsked(`{"start_from":"good","seed":2,"max_games":50,"learning_rate":1}`) // which ruins it
	want := source.Config
	want.StartFrom, want.Seed, want.MaxGames, want.LearningRate, want.Epsilon, want.AverageWarmup = "good", 2, 50, 1, 0, false
	equal(t, "config", run.Config, want)
	equal(t, "best checkpoint", run.BestEvaluation.Number, 0)
	equal(t, "latest checkpoint", run.LatestEvaluation.Number, 1)
	equal(t, "the run's policy", r.weights(run.ID), r.weights("good"))
	r.wantSameRuns(r.trainAsAsked(string(must(json.Marshal(run.Config)))).ID, run.ID)

	c := r.resolved(`{"start_from":"good","gamma":0.5,"epsilon":0.3,"width":12}`).Config
	equal(t, "what the caller gave", []any{c.Gamma, c.Epsilon, c.Width, c.Height}, []any{0.5, 0.3, 12, 7})
}

func TestARunShowsThatItIsEvaluating(t *testing.T) {
	r := newRig(t, engine.Options{})
	id := must(r.Runs.Create(ctx, r.resolved(`{"start_from":"spatial","eval_games":10000}`))).ID
	eventually(t, "the evaluation gets on", func() bool {
		run := r.run(id)
		return *run.Phase == runs.Evaluating && *run.EvaluationProgress > 0 && *run.EvaluationProgress < 1
	})
	run := must(r.stop(id))
	equal(t, "phase once stopped", []bool{run.Phase == nil, run.EvaluationProgress == nil}, []bool{true, true})
}

func TestDiagnosticsCoverEveryUpdate(t *testing.T) {
	r := newRig(t, engine.Options{})
	c := small(0)
	c.MaxSteps, c.BatchEvery, c.BatchSize = 20_000, "move", 1
	id := r.train(c)
	for _, most := range []int{1, 7, 2000} {
		points, rows := must(r.Runs.Diagnostics(ctx, id, most)), int64(0)
		for _, point := range points {
			rows += point.Rows
		}
		equal(t, "points, transitions and last step", []int64{int64(len(points)), rows, points[len(points)-1].Steps}, []int64{int64(min(most, 79)), 40_000, 20_000})
	}
}

func TestOtherNumericsAreNotSplicedUnnoticed(t *testing.T) {
	r := newRig(t, engine.Options{})
	id := r.train(small(10))
	run := r.extend(id, runs.Budget{MaxGames: new(int64(20))})
	equal(t, "under one build", []any{run.Exact, run.Builds}, []any{true, []runs.Build{{Version: runs.Version(), Numerics: training.Numerics}}})
	run.Builds[0].Numerics = "older"
	check(r.store.UpdateRuns(ctx, run))
	resumed := r.extend(id, runs.Budget{MaxGames: new(int64(30))})
	equal(t, "after an upgrade", []any{resumed.Exact, len(resumed.Builds), resumed.Builds[1].FromSteps}, []any{false, 2, run.Steps})
}

func TestAStopGivesUpALongRound(t *testing.T) {
	r := newRig(t, engine.Options{})
	// Its first round calls for thousands of updates of four million weights.
	id := must(r.Runs.Create(ctx, r.resolved(`{"preset":"classic","hidden":[2000,2000],"batch_size":1,"parallel_games":1024,"lag":16,
		"width":4,"height":4,"update_each_move":false,"max_games":100000,"checkpoint_every_games":0,"replay_size":16384}`))).ID
	eventually(t, "a round is played", func() bool { return r.run(id).Steps > 0 })
	run := must(r.stop(id))
	equal(t, "status, error and steps", []any{run.Status, reason(run), run.Steps}, []any{stopped, "", int64(16384)})
}

func TestSearchIgnoresCaseInAnyScriptAndFindsPresets(t *testing.T) {
	r := newRig(t, engine.Options{})
	must(r.Runs.Create(ctx, runs.Spec{Name: "Übung ΣΟΦΟΣ 100%", Config: small(1)}))
	for text, want := range map[string]int{"übung": 1, "U\u0308BUNG": 1, "σοφος": 1, "CLASSIC": 1, "0%": 1, "ubung": 0, "_bung": 0, "rays": 0} {
		equal(t, text, must(r.Runs.List(ctx, runs.Filter{Search: text})).Total, want)
	}
}
