package engine_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/builtin"
	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/runs"
)

func TestEveryWayToNameAPolicy(t *testing.T) {
	r := newRig(t, engine.Options{})
	id := r.train(small(300))
	best := runs.Checkpoint{}
	for _, c := range must(r.Runs.Checkpoints(ctx, id)) {
		if c.Evaluation != nil && (best.Evaluation == nil || c.Evaluation.SelectionScore() >= best.Evaluation.SelectionScore()) {
			best = c
		}
	}
	equal(t, "best checkpoint", *r.run(id).BestEvaluation, best)
	unevaluated := small(100)
	unevaluated.EvalGames = 0
	plain := r.train(unevaluated)

	for ref, want := range map[string]string{
		"": "spatial", "Classic": "classic", id + "@2": id + "@2", id + "@LATEST": id + "@6", plain: plain + "@2",
		id: catalog.CheckpointName(id, best.Number), id + "@best": catalog.CheckpointName(id, best.Number),
	} {
		equal(t, ref, must(r.Policies.Resolve(ctx, ref)).Name, want)
	}
	for ref, kind := range map[string]fault.Kind{
		"nobody": fault.NotFound, "classic@1": fault.NotFound, "run_none": fault.NotFound, id + "@7": fault.NotFound,
		id + "@": fault.Invalid, id + "@-1": fault.Invalid, id + "@first": fault.Invalid, plain + "@best": fault.Conflict,
	} {
		owner, _, _ := strings.Cut(ref, "@")
		wantError(t, errorOf(r.Policies.Resolve(ctx, ref)), kind, owner)
	}
}

func TestTheCacheIsWarmAndNeverStale(t *testing.T) {
	r := newRig(t, engine.Options{})
	c := endless()
	c.CheckpointEveryGames = 5
	id := r.start(c)
	seen := map[int]bool{}
	eventually(t, "several batches are stored", func() bool {
		if checkpoints := must(r.Runs.Checkpoints(ctx, id)); len(checkpoints) > 0 {
			listed := checkpoints[len(checkpoints)-1].Number
			seen[listed] = true
			name, oldest := must(r.Policies.Resolve(ctx, id+"@latest")).Name, catalog.CheckpointName(id, listed)
			if len(name) < len(oldest) || len(name) == len(oldest) && name < oldest {
				t.Fatalf("@latest is %s, but %s is listed", name, oldest)
			}
		}
		return len(seen) > 3
	})
	must(r.stop(id))
	must(r.Policies.Resolve(ctx, id))
	check(r.Runs.Delete(ctx, id))
	wantError(t, errorOf(r.Policies.Resolve(ctx, id)), fault.NotFound, id)

	id = r.train(small(50))
	must(r.Policies.Resolve(ctx, id))
	check(r.store.Close())
	equal(t, "resolving without the database", errorOf(r.Policies.Resolve(ctx, id)), nil)
}

func TestSavedPolicies(t *testing.T) {
	r := newRig(t, engine.Options{})
	save := func(name, from string) (bool, error) {
		_, created, err := r.Policies.Save(ctx, name, from)
		return created, err
	}
	id := r.train(small(50))
	weights := r.weights(id)
	equal(t, "created", must(save("mine", "rays")), true)
	equal(t, "weights", r.weights("mine"), r.weights("rays"))
	equal(t, "created again", must(save("mine", id)), false)
	equal(t, "replaced weights", r.weights("mine"), weights)

	check(r.Runs.Delete(ctx, id))
	r.restart(engine.Options{})
	equal(t, "weights after the run is gone", r.weights("mine"), weights)
	policies := must(r.Policies.List(ctx))
	equal(t, "listed", policies[len(builtin.Names):], []catalog.Info{must(r.Policies.Describe(ctx, "mine"))})
	equal(t, "source", policies[len(builtin.Names)].Source, id+"@1")

	wantError(t, errorOf(save("RAYS", "mine")), fault.Conflict, "built in")
	wantError(t, r.Policies.Delete(ctx, "rays"), fault.Conflict, "built in")
	for _, name := range []string{"", id, "a@1", "a b", "../a", strings.Repeat("a", 65)} {
		wantError(t, errorOf(save(name, "mine")), fault.Invalid, "name")
	}
	check(r.Policies.Delete(ctx, "mine"))
	wantError(t, errorOf(r.Policies.Resolve(ctx, "mine")), fault.NotFound, "mine")
	wantError(t, r.Policies.Delete(ctx, "mine"), fault.NotFound, "mine")
}

func TestANameSavedBeforeItWasBuiltInStaysTheUsers(t *testing.T) {
	r := newRig(t, engine.Options{})
	info := must(r.Policies.Describe(ctx, "classic"))
	info.Name, info.Source, info.SavedAt = "rays", "import", time.Now()
	must(r.store.PutPolicy(ctx, info, must(r.Policies.Resolve(ctx, "classic")).Policy))

	for _, ref := range []string{"rays", "RAYS"} {
		equal(t, ref, r.weights(ref), r.weights("classic"))
	}
	listed := slices.DeleteFunc(must(r.Policies.List(ctx)), func(i catalog.Info) bool { return i.Name != "rays" })
	equal(t, "listed", listed, []catalog.Info{must(r.Policies.Describe(ctx, "rays"))})
	equal(t, "built in", listed[0].Builtin, false)

	_, _, err := r.Policies.Save(ctx, "rays", "spatial")
	check(err)
	equal(t, "replaced", r.weights("RAYS"), r.weights("spatial"))
	check(r.Policies.Delete(ctx, "rays"))
	equal(t, "built in after the deletion", must(r.Policies.Describe(ctx, "RAYS")).Builtin, true)
}

func TestAPolicyInUseIsNeverLoadedTwice(t *testing.T) {
	r := newRig(t, engine.Options{})
	id := r.train(small(50))
	held := must(r.Policies.Resolve(ctx, id+"@latest"))
	check(r.Policies.Change(func() error { return nil }, id)) // empties the cache
	for _, ref := range []string{id + "@latest", held.Name} {
		equal(t, ref+" shares the weights", must(r.Policies.Resolve(ctx, ref)).Network == held.Network, true)
	}
}

func TestStartingWeightsOutliveTheirSource(t *testing.T) {
	r := newRig(t, engine.Options{Cores: 1})
	source := r.train(small(300))
	spec := r.from(source+"@latest", small(50))
	early := r.await(must(r.Runs.Create(ctx, spec)).ID, completed)
	equal(t, "start", early.StartFrom, source+"@6")
	if slices.Equal(r.weights(early.ID), r.weights(r.train(small(50)))) {
		t.Error("the starting weights made no difference")
	}

	blocker, late := r.start(endless()), must(r.Runs.Create(ctx, spec)).ID
	check(r.Runs.Delete(ctx, source))
	must(r.stop(blocker))
	r.wantSameRuns(r.await(late, completed).ID, early.ID)

	spec = r.from("rays", small(50))
	wantError(t, errorOf(r.Runs.Create(ctx, spec)), fault.Invalid, "observation rays")
}
