package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/runs"
)

type trainOutput struct {
	Run        runs.Run
	Evaluation *eval.Evaluation
}

func trainBriefly(s shell, args ...string) trainOutput {
	s.t.Helper()
	return outputAs[trainOutput](s, append([]string{
		"train", "--preset", "classic", "--max_games", "30", "--seed", "0", "--width", "8", "--hidden", "32", "--final-games", "40",
	}, args...)...)
}

func TestCommandsAgreeOnAServerAndOnAFile(t *testing.T) {
	server := harness.Start(t, "--token", "secret")
	var transcripts []string
	for _, s := range []shell{newShell(t), newShell(t, "SNAKEQ_SERVER="+server.URL, "SNAKEQ_TOKEN=secret")} {
		trained := trainBriefly(s, "--name", "red\x1b[31m\nforged")
		id := trained.Run.ID
		if e := trained.Evaluation; trained.Run.Games != 30 || e.Games != 40 || e.Width != 8 {
			t.Errorf("trained %d games, then evaluated %+v", trained.Run.Games, e)
		}
		wantText(t, s.output("runs"), id, "completed", `red\x1b[31m\nforged`)
		wantText(t, s.output("runs", id), "30 games", "[32]")
		wantText(t, s.output("checkpoints", id), id+"@1", "(best)")
		wantText(t, s.output("resume", id, "--max-games", "40"), "completed after 40 games", "Mean score")
		if lines := strings.Count(s.output("scores", id, "--json"), "\n"); lines != 40 {
			t.Errorf("%d lines of scores, want 40", lines)
		}

		s.output("policies", "save", "kept", id)
		wantText(t, s.output("policies"), "8x24")
		transcript := s.output("scores", id) + s.output("eval", "kept", "--seed", "1") + s.output("watch", "kept", "--seed", "1", "--width", "5", "--height", "5")
		wantText(t, transcript, "game,score", "95% interval", "move 1, score 0: ", "the food", "seed 1")
		transcripts = append(transcripts, transcript)

		s.output("delete", id)
		s.output("policies", "delete", "kept")
		s.exits(1, "runs", id)
		s.exits(1, "eval", "kept")
	}
	if transcripts[0] != transcripts[1] {
		t.Errorf("on a file:\n%s\non a server:\n%s", transcripts[0], transcripts[1])
	}
	wantText(t, newShell(t).exits(1, "runs", "--server", server.URL).stderr, "--token")
}

func TestInterruptStopsTheRunAndSaysHowToResume(t *testing.T) {
	server := harness.Start(t)
	for _, target := range [][]string{{"--db", "mine.db"}, {"--server", server.URL}} {
		s := newShell(t)
		id, result := s.during(interrupt, slices.Concat(trainEndlessly, target)...)
		if result.code != 130 {
			t.Errorf("got %+v, want exit code 130", result)
		}
		wantText(t, result.stderr, "snakeq resume "+id+" "+strings.Join(target, " "))

		run := outputAs[runs.Run](s, "runs", id, target[0], target[1])
		if run.Status != runs.Stopped {
			t.Fatalf("the run is %s", run.Status)
		}
		if resumed, result := s.during(interrupt, "resume", id, target[0], target[1]); resumed != id || result.code != 130 {
			t.Errorf("resumed %s: %+v", resumed, result)
		}
	}
}

func TestTrainFailsIfItsRunIsStoppedFromElsewhere(t *testing.T) {
	s := newShell(t, "SNAKEQ_SERVER="+harness.Start(t).URL)
	if _, result := s.during(func(id string, _ *os.Process) { s.output("stop", id) }, trainEndlessly...); result.code != 1 {
		t.Errorf("got %+v, want exit code 1", result)
	}
}

func TestCommandsLeaveOtherUnfinishedRunsAlone(t *testing.T) {
	s := newShell(t)
	id, _ := s.during(func(_ string, process *os.Process) {
		wantText(t, s.exits(1, "runs").stderr, "snakeq serve")
		_ = process.Kill()
	}, trainEndlessly...)
	before := outputAs[runs.Run](s, "runs", id)
	trainBriefly(s)
	if after := outputAs[runs.Run](s, "runs", id); after.Steps != before.Steps || after.Status != runs.Queued {
		t.Errorf("the run went from %d steps to %d and is %s", before.Steps, after.Steps, after.Status)
	}
	_, result := s.during(interrupt, "resume", id)
	wantText(t, result.stdout, id+" stopped")
}

func TestCommandsUseTheDatabaseOrServerThatWasNamed(t *testing.T) {
	server := harness.Start(t)
	s := newShell(t, "SNAKEQ_ADDR="+strings.TrimPrefix(server.URL, "http://"))
	lists := func(id string, args ...string) bool {
		return strings.Contains(s.output(append([]string{"runs"}, args...)...), id)
	}

	onServer := trainBriefly(s).Run.ID
	server.Must(http.MethodGet, "/runs/"+onServer, "")
	inFile := trainBriefly(s, "--db", "other.db").Run.ID
	if lists(inFile) || lists(onServer, "--db", "other.db") {
		t.Error("--db reached the server's database")
	}
	if !lists(onServer, "--db", server.DB) {
		t.Error("--db did not reach the server that has the file open")
	}
	s.exits(2, "runs", "--db", "other.db", "--server", server.URL)

	stranger := httptest.NewServer(http.NotFoundHandler())
	defer stranger.Close()
	wantText(t, s.exits(1, "runs", "--server", stranger.URL).stderr, "did not answer as snakeq")
	wantText(t, s.exits(1, "runs", "--server", "127.0.0.1:0").stderr, "no answer")

	server.Kill()
	if !lists(onServer, "--db", server.DB) {
		t.Error("the file is out of reach after its server was killed")
	}
}

func TestExportThenImport(t *testing.T) {
	s := newShell(t)
	s.output("export", "classic", "net.safetensors")
	wantText(t, s.exits(1, "export", "rays", "net.safetensors").stderr, "--force")
	s.output("import", "copy", "net.safetensors")
	wantText(t, s.exits(1, "import", "copy", "net.safetensors").stderr, "--force")

	s.output("export", "rays", "net.onnx")
	wantText(t, s.exits(2, "import", "copy", "net.onnx", "--force").stderr, "ONNX")
	original, copied := outputAs[eval.Evaluation](s, "eval", "classic", "--seed", "2"), outputAs[eval.Evaluation](s, "eval", "copy", "--seed", "2")
	if !reflect.DeepEqual(original, copied) {
		t.Errorf("the original scores %+v, its copy %+v", original, copied)
	}
}

func TestExitCodes(t *testing.T) {
	s := newShell(t)
	for _, c := range []struct {
		code       int
		args, text string
	}{
		{0, "--version", "snakeq version"},
		{0, "train --help", "Common settings:"},
		{2, "train --final-games 10001", "0 to 10000"},
		{2, "train --config missing.json", "missing.json"},
		{2, "train --dueling false", "equals sign"},
		{2, "sweep --dueling false", "equals sign"},
		{2, "sweep", "--vary"},
		{2, "sweep --vary gamma=0.9,0.99 --seeds 5", "1-5"},
		{2, "sweep sweep_1 --gamma 0.5", "--add-seeds"},
		{2, "watch --game 3", "--seed"},
		{2, "compare spatial", "POLICY POLICY"},
		{1, "backup copy.db", "no database"},
		{0, "presets", "learning-rate"},
		{0, "runs --json", `{"runs":[]}`},
		{2, "trian", "train"},
		{2, "train --lr 1", "--lr"},
		{2, "stop", "snakeq stop RUN"},
		{2, "eval --games 0", "games"},
		{2, "serve --log-format xml", "text and json"},
		{2, "serve --game-idle 0s", "above 0"},
		{1, "eval nobody", "nobody"},
		{1, "runs --db misspelt.db", "no database"},
	} {
		result := s.exits(c.code, strings.Fields(c.args)...)
		wantText(t, result.stdout+result.stderr, c.text)
	}
	if left, _ := filepath.Glob(filepath.Join(s.dir, "*")); len(left) > 0 {
		t.Errorf("commands that store nothing left %v", left)
	}
	wantText(t, s.exits(2, "train", "--gamma", "2").stderr, "gamma")
	wantText(t, s.exits(1, "train", "--preset", "classic", "--learning-rate", "1e30").stderr, "diverged")
	wantText(t, s.exits(1, "train", "--detach").stderr, "snakeq serve")
}
