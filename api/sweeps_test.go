package api

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"testing"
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
	s.ok("POST "+sweep+"/stop", "").has("status", `"stopped"`, "runs_ended", "3")
	s.ok("POST "+sweep+"/resume", "").has("runs_ended", "0")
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
