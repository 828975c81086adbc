package api

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
)

func TestASweepIsRankedAndExported(t *testing.T) {
	s := startService(t)
	const name = `=HYPERLINK("x"), too`
	created := s.ok("POST /sweeps", fmt.Sprintf(
		`{"name":%q,"base":{%s,"max_games":10},"grid":{"gamma":[0.5,0.9],"hidden":[[4],[4,4]]},"seeds":[0,7]}`, name, tinyRun)).is(201).has("runs", "8")
	id := created.text("id")
	runs := s.ok("GET /runs?sweep="+id, "").has("total", "8")
	var trained []string
	for i := range 8 {
		run := s.ok("GET /runs/"+runs.text(fmt.Sprintf("runs.%d.id", i))+"?wait=5m", "").has("status", `"completed"`)
		trained = append(trained, fmt.Sprintf("%s %s %s", run.at("config.gamma"), run.at("config.hidden"), run.at("config.seed")))
	}
	slices.Sort(trained)
	want := []string{"0.5 [4,4] 0", "0.5 [4,4] 7", "0.5 [4] 0", "0.5 [4] 7", "0.9 [4,4] 0", "0.9 [4,4] 7", "0.9 [4] 0", "0.9 [4] 7"}
	if !slices.Equal(trained, want) {
		t.Errorf("the sweep trained %q, want %q", trained, want)
	}

	sweep := s.ok("GET /sweeps/"+id, "").has("status", `"completed"`, "ranking.3.rank", "4", "ranking.0.evaluated", "2")
	table, err := csv.NewReader(bytes.NewReader(s.ok("GET /sweeps/"+id+"?format=csv", "").body)).ReadAll()
	must(t, err)
	best := []string{"'" + name, "1"}
	for _, path := range []string{"settings.gamma", "settings.hidden", "evaluated", "mean_score"} {
		best = append(best, string(sweep.at("ranking.0."+path)))
	}
	if len(table) != 5 || !slices.Equal(table[1][:len(best)], best) {
		t.Errorf("the table is %q, want 5 rows and the best %q", table, best)
	}

	s.ok("GET /sweeps?limit=5", "").has("sweeps.0.id", `"`+id+`"`)
	s.ok("DELETE /sweeps/"+id, "").is(204)
	s.ok("GET /runs", "").has("total", "0")
}

func TestASweepStopsAndResumes(t *testing.T) {
	s := startService(t)
	sweep := "/sweeps/" + s.ok("POST /sweeps", `{"base":`+endlessRun+`}`).has("seeds", "[1,2,3]").text("id")
	s.ok("POST "+sweep+"/stop", "").has("status", `"stopped"`, "runs_ended", "3", "counts.queued", "0")
	s.ok("POST "+sweep+"/resume", "").has("runs_ended", "0")
	s.ok("GET "+sweep+"?wait=20ms", "").has("runs_ended", "0")
}

func TestUsersTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "  =1": "'  =1", "\tx": "'\tx", "＝1": "'＝1", "a=b": "a=b", "": "",
	} {
		if got := asText(text); got != want {
			t.Errorf("%q is written as %q, want %q", text, got, want)
		}
	}
}

func TestASweepIsPreviewedWithoutCreatingIt(t *testing.T) {
	s := startService(t)
	s.ok("POST /sweeps/resolve", `{"base":{"preset":"spatial","gamma":0.1,"width":8,"height":8},"grid":{"gamma":[0.5,0.9],"blind_to":[[],["same_lane"]]},"seeds":[4,5,6]}`).
		has("runs", "12", "overridden", `["gamma"]`, "combinations.3.settings.blind_to", `["same_lane"]`, "combinations.3.config.gamma", "0.9",
			"combinations.0.settings.blind_to", "[]", "combinations.0.config.seed", "4", "combinations.0.config.test_games", "200")
	s.ok("POST /sweeps/resolve", `{"base":{"test_games":0}}`).has("combinations.0.config.test_games", "0")
	s.ok("GET /runs", "").has("total", "0")
	s.send("POST /sweeps/resolve", `{"base":{"gamma":2},"grid":{"batch_size":[8,0]},"seeds":[1,1]}`).is(422).
		has("errors.0.field", `"seeds"`, "errors.1.field", `"base.gamma"`, "errors.2.field", `"grid.batch_size"`)
	s.send("POST /sweeps/resolve", `{"base":{"gamma":1e999},"grid":{"gamma":[0.5]}}`).refuses(422, "base.gamma")
}

func TestASweepSaysWhyItFailed(t *testing.T) {
	s := startService(t)
	sweep := "/sweeps/" + s.ok("POST /sweeps", `{"base":{`+tinyRun+`,"max_games":20},"grid":{"learning_rate":[1e30,0.001]},"seeds":[1]}`).text("id")
	s.send("POST "+sweep+"/seeds", `{"seeds":[1]}`).refuses(422, "seeds", "seed 1 twice")
	s.send("POST /sweeps/sweep_none/seeds", `{"seeds":[1]}`).is(404)
	s.ok("POST "+sweep+"/seeds", `{"seeds":[2]}`).has("seeds", "[1,2]", "runs", "4")
	ended := s.ok("GET "+sweep+"?wait=5m", "").
		has("status", `"completed"`, "judged_on", `"test"`, "counts.failed", "2", "ranking.0.final.evaluated", "2", "ranking.1.failed", "2", "ranking.1.scores", "[null,null]")
	if reason, verdict := ended.text("error"), ended.text("verdict"); !strings.Contains(reason, "diverged") || !strings.Contains(verdict, "those runs failed") {
		t.Errorf("the error is %q and the verdict %q", reason, verdict)
	}
}

func TestRunsFromOnePolicyShareItsWeights(t *testing.T) {
	s := &server{engine: openEngine(t, engine.Options{})}
	var names []jsontext.Value
	for _, name := range []string{"a", "bb"} {
		network, err := nn.FromLayers([]nn.Layer{zeroLayer(11, len(name)), zeroLayer(len(name), 3)})
		must(t, err)
		_, _, err = s.engine.Policies.Import(t.Context(), name, policy.Policy{Observation: sense.Flags, Network: network})
		must(t, err)
		names = append(names, jsontext.Value(`"`+name+`"`))
	}
	variants, err := s.resolveVariants(t.Context(), sweepRequest{Grid: map[string][]jsontext.Value{"gamma": {[]byte("0.5"), []byte("0.9")}, "start_from": names}})
	must(t, err)
	copies := map[*nn.Network]bool{}
	for _, variant := range variants {
		copies[variant.Start.Network] = true
	}
	if len(variants) != 4 || len(copies) != 2 {
		t.Errorf("%d combinations hold %d copies of 2 policies", len(variants), len(copies))
	}
}

func zeroLayer(in, out int) nn.Layer {
	return nn.Layer{In: in, Out: out, Weight: make([]float32, in*out), Bias: make([]float32, out)}
}
