package api

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/runs"
)

func TestARunFromStartToDeletion(t *testing.T) {
	s := startService(t)
	created := s.ok("POST /runs", `{`+tinyRun+`,"name":"first","seed":0,"max_games":25}`).is(201)
	run := "/runs/" + created.text("id")
	if got := created.header.Get("Location"); got != run {
		t.Errorf("Location is %q, want %q", got, run)
	}
	s.ok("GET "+run+"?wait=5m", "").has("status", `"completed"`, "name", `"first"`, "games", "25", "progress", "1",
		"config.seed", "0", "config.gamma", "0.9", "latest_evaluation.games", "25", "best_evaluation.evaluation.games", "30")

	s.ok("GET "+run+"/scores?limit=10", "").has("scores.0.game", "1", "next_after", "10")
	s.ok("GET "+run+"/scores?after=20", "").has("scores.4.game", "25", "next_after", "null")
	s.ok("GET "+run+"/scores?after=25", "").has("scores", "[]", "next_after", "null")
	if points := s.ok("GET "+run+"/curve?points=5", "").count("points"); points < 1 || points > 5 {
		t.Errorf("the curve has %d points, want 1 to 5", points)
	}
	s.ok("GET "+run+"/checkpoints", "").has("checkpoints.0.games", "10", "checkpoints.2.games", "25")

	s.send("POST "+run+"/resume", "").refuses(409, "", "max_games")
	s.ok("POST "+run+"/resume", `{"max_games":40}`)
	s.ok("GET "+run+"?wait=300", "").has("status", `"completed"`, "games", "40")
	s.ok("POST "+run+"/stop", "").has("status", `"completed"`)

	s.ok("DELETE "+run, "").is(204)
	s.send("GET "+run, "").is(404)
}

func TestStoppingAndTheQueue(t *testing.T) {
	s := startServiceWith(t, Options{}, engine.Options{Cores: 1, MaxQueued: 1})
	running := s.ok("POST /runs", endlessRun).text("id")
	s.follow(running).until("progress")
	queued := s.ok("POST /runs", endlessRun).has("status", `"queued"`).text("id")
	s.send("POST /runs", endlessRun).refuses(429, "", "queue")

	s.ok("GET /runs/"+running+"?wait=10ms", "").has("status", `"running"`)
	s.send("DELETE /runs/"+running, "").refuses(409, "", "stop")
	s.ok("GET /runs?status=queued", "").has("total", "1", "runs.0.id", `"`+queued+`"`)
	s.send("GET /runs?status=RUNNING", "").has("total", "1", "runs.0.id", `"`+running+`"`)
	for range 2 {
		s.ok("POST /runs/"+running+"/stop", "").has("status", `"stopped"`)
	}
}

func TestRunsArePagedAndSearched(t *testing.T) {
	s := startService(t)
	for _, name := range []string{"a", "b & 100%", "c"} {
		s.finishedRun(`"max_games":1,"name":"` + name + `"`)
	}
	first := s.ok("GET /runs?limit=2", "").has("total", "3", "runs.0.name", `"c"`)
	s.ok("GET /runs?limit=2&after="+first.text("next_after"), "").has("runs.0.name", `"a"`, "next_after", "null")
	s.ok("GET /runs?q=%25", "").has("total", "1", "runs.0.name", `"b & 100%"`)
	s.ok("GET /runs?status=failed", "").has("runs", "[]")
}

func TestTheSeedDecidesTheScores(t *testing.T) {
	s := startService(t)
	scores := func(id string) []byte { return s.ok("GET /runs/"+id+"/scores", "").body }
	zero := scores(s.finishedRun(`"max_games":20,"seed":0`))
	if !bytes.Equal(zero, scores(s.finishedRun(`"max_games":20,"seed":0`))) {
		t.Error("seed 0 gave other scores the second time")
	}
	drawn := s.finishedRun(`"max_games":20`)
	if bytes.Equal(zero, scores(drawn)) {
		t.Error("an omitted seed gave the scores of seed 0")
	}
	reported := string(s.ok("GET /runs/"+drawn, "").at("config.seed"))
	if !bytes.Equal(scores(drawn), scores(s.finishedRun(`"max_games":20,"seed":`+reported))) {
		t.Error("the reported seed does not repeat the run")
	}
}

func TestScoresAsCSVMatchThePages(t *testing.T) {
	s := startService(t)
	path := "/runs/" + s.finishedRun(`"max_games":30`) + "/scores"
	want := [][]string{{"game", "score", "steps", "outcome", "width", "height", "start_score"}}
	for _, score := range parse[runs.ScorePage](t, s.ok("GET "+path, "").body).Scores {
		want = append(want, strings.Fields(fmt.Sprint(score.Game, score.Score, score.Steps, score.Outcome, 6, 6, 0)))
	}
	for query, want := range map[string][][]string{"": want, "&after=10&limit=2": {want[0], want[11], want[12]}} {
		got, err := csv.NewReader(bytes.NewReader(s.ok("GET "+path+"?format=csv"+query, "").body)).ReadAll()
		must(t, err)
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("with %q the table is %v, want %v", query, got, want)
		}
	}
}

func TestARunStartsFromAnyPolicy(t *testing.T) {
	s := startService(t)
	source := s.finishedRun(`"max_games":10`)
	run := s.ok("POST /runs", `{"preset":"rays","start_from":"`+source+`@latest","max_games":1,"eval_games":0,"learning_rate":1e-30}`).
		has("config.observation", `"flags"`, "config.hidden", "[8]", "start_from", `"`+source+`@1"`).text("id")
	s.ok("GET /runs/"+run+"?wait=5m", "")
	if s.qValues(run) != s.qValues(source) {
		t.Errorf("a run that learned nothing gives %s, but started from %s", s.qValues(run), s.qValues(source))
	}
	s.send("POST /runs", `{"start_from":"classic","hidden":[7]}`).refuses(422, "start_from", "[256]", "[7]")
	s.send("POST /runs", `{"start_from":"nobody"}`).refuses(404, "start_from", "nobody")
}

func TestADivergedRunIsStillValidJSON(t *testing.T) {
	s := startService(t)
	id := s.ok("POST /runs", `{`+tinyRun+`,"seed":1,"learning_rate":1e30,"max_games":1000}`).text("id")
	if s.ok("GET /runs/"+id+"?wait=5m", "").has("status", `"failed"`).text("error") == "" {
		t.Error("the failed run gives no reason")
	}
	for _, path := range []string{"/runs", "/runs/" + id + "/curve", "/runs/" + id + "/checkpoints"} {
		s.ok("GET "+path, "")
	}
}

func TestEveryPresetCanBePostedBack(t *testing.T) {
	s := startService(t)
	presets := s.ok("GET /presets", "").has("default", `"spatial"`)
	if got := presets.count("settings"); got != len(config.Settings()) {
		t.Errorf("%d settings are described, want %d", got, len(config.Settings()))
	}
	if got := presets.count("presets.2.observation_values"); got != 11 {
		t.Errorf("classic names %d values, want 11", got)
	}
	for i := range presets.count("presets") {
		config := string(presets.at(fmt.Sprintf("presets.%d.config", i)))
		id := s.ok("POST /runs", config).has("config", config).text("id")
		s.ok("POST /runs/"+id+"/stop", "")
	}
}

// stream is an open stream of events.
type stream struct {
	t     *testing.T
	lines *bufio.Scanner
}

func (s *service) follow(id string) stream {
	s.t.Helper()
	response, err := http.DefaultClient.Do(s.request("GET /runs/"+id+"/events", "")) //nolint:bodyclose // closed by Cleanup
	must(s.t, err)
	s.t.Cleanup(func() { response.Body.Close() })
	if kind := response.Header.Get("Content-Type"); kind != "text/event-stream" {
		s.t.Fatalf("the events have status %d and type %s", response.StatusCode, kind)
	}
	return stream{s.t, bufio.NewScanner(response.Body)}
}

// next reads one event and checks it against its schema. The name is empty at the end.
func (s stream) next() (name string, data answer) {
	s.t.Helper()
	for s.lines.Scan() {
		switch key, value, _ := strings.Cut(s.lines.Text(), ": "); key {
		case "event":
			name = value
		case "data":
			spec, err := loadSpec()
			must(s.t, err)
			schema := map[string]string{"status": "Run", "progress": "Run", "checkpoint": "Checkpoint", "diagnostics": "DiagnosticsPoint"}[name]
			must(s.t, spec.Components.Schemas[schema].Value.VisitJSON(parse[any](s.t, []byte(value))))
			return name, answer{t: s.t, call: name, body: []byte(value)}
		}
	}
	must(s.t, s.lines.Err())
	return "", answer{}
}

func (s stream) until(want string) answer {
	s.t.Helper()
	for {
		switch name, data := s.next(); name {
		case want:
			return data
		case "":
			s.t.Fatalf("the stream ended before an event %q", want)
		}
	}
}

func TestEventsFollowARunToItsEnd(t *testing.T) {
	s := startService(t)
	id := s.ok("POST /runs", endlessRun).text("id")
	events := s.follow(id)
	if name, _ := events.next(); name != "status" {
		t.Errorf("the first event is %q, want status", name)
	}
	events.until("progress")
	s.ok("GET /policies/"+id+"@"+string(events.until("checkpoint").at("number")), "")
	s.ok("POST /runs/"+id+"/stop", "")
	events.until("status").has("status", `"stopped"`)
	events.until("")

	late := s.follow(id)
	late.until("status").has("status", `"stopped"`)
	late.until("")
}
