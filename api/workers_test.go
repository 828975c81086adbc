package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/remote"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/training"
)

// manualQueue leaves it to a test who gets a ticket, and when. The tests in e2e/temporal use the real one.
type manualQueue struct {
	added chan runs.Ticket
	ids   []string
	ended atomic.Bool
}

func (q *manualQueue) Open(database string) (runs.QueueInfo, error) {
	return runs.QueueInfo{TaskQueue: database}, nil
}

func (q *manualQueue) Add(_ context.Context, ticket runs.Ticket) error {
	q.ids = append(q.ids, ticket.ID)
	q.added <- ticket
	return nil
}

func (q *manualQueue) Cancel(context.Context, string) error        { return nil }
func (q *manualQueue) TicketIDs(context.Context) ([]string, error) { return q.ids, nil }
func (q *manualQueue) Close()                                      {}

func (q *manualQueue) HasEnded(context.Context, runs.Attempt) (bool, error) {
	return q.ended.Load(), nil
}

// workerService is a server whose own limits would let no run train.
type workerService struct {
	*service
	queue  *manualQueue
	client *WorkerClient
}

func startWorkerService(t *testing.T) workerService {
	t.Parallel()
	queue := &manualQueue{added: make(chan runs.Ticket, 100)}
	s := startServiceWith(t, Options{Token: "secret"}, engine.Options{Queue: queue, Cores: 1, MaxMemory: 1})
	return workerService{s, queue, NewWorkerClient(s.url, s.token)}
}

// enqueue makes a call that queues a run, and returns the run's path and ticket.
func (s workerService) enqueue(call, body string) (string, runs.Ticket) {
	s.t.Helper()
	id := s.ok(call, body).has("status", `"queued"`, "waiting_for", `"worker"`, "worker", "null").text("id")
	return "/runs/" + id, <-s.queue.added
}

type workerFunc func(context.Context, runs.Assignment, runs.Sink) (runs.Ending, error)

func (f workerFunc) Train(ctx context.Context, a runs.Assignment, sink runs.Sink) (runs.Ending, error) {
	return f(ctx, a, sink)
}

func realWorker() runs.Worker { return runs.LocalWorker{Cores: cores.NewBudget(1)} }

// attempt lets a worker of another version have its turn.
func (s workerService) attempt(name string, ticket runs.Ticket, number int32, worker runs.Worker) remote.Outcome {
	self := remote.ThisBuild(name, 1)
	self.Version = "v-" + name
	trainer := remote.NewTrainer(s.client, self, worker, 1<<30, slog.New(slog.DiscardHandler))
	return trainer.Attempt(s.t.Context(), runs.Attempt{Ticket: ticket, Number: number})
}

// claim takes a run for a worker that then says nothing.
func (s workerService) claim(name string, ticket runs.Ticket, number int32) answer {
	s.t.Helper()
	body, err := json.Marshal(remote.Claim{Worker: remote.ThisBuild(name, 1), Attempt: runs.Attempt{Ticket: ticket, Number: number}})
	must(s.t, err)
	s.checkRequest(s.request("POST /attempts", string(body)))
	return s.send("POST /attempts", string(body))
}

func wantOutcome(t *testing.T, got, want remote.Outcome) {
	t.Helper()
	if got != want {
		t.Fatalf("the attempt's outcome is %d, want %d", got, want)
	}
}

func wantSameRun(t *testing.T, a *service, pathA string, b *service, pathB string) {
	t.Helper()
	results := func(s *service, path string) [][]byte {
		run, policy := s.ok("GET "+path, ""), strings.Replace(path, "/runs/", "GET /policies/", 1)
		checkpoints := parse[[]runs.Checkpoint](t, s.ok("GET "+path+"/checkpoints", "").at("checkpoints"))
		for i := range checkpoints {
			checkpoints[i].Seconds, checkpoints[i].CreatedAt = 0, time.Time{}
		}
		timeless, err := json.Marshal(checkpoints)
		must(t, err)
		return [][]byte{
			run.at("status"), run.at("steps"), run.at("test"), timeless, s.ok("GET "+path+"/scores?format=csv", "").body,
			s.ok("GET "+path+"/diagnostics", "").body, s.ok(policy+"/weights", "").body, s.ok(policy+"@latest/weights", "").body,
		}
	}
	want := results(b, pathB)
	for i, got := range results(a, pathA) {
		if !bytes.Equal(got, want[i]) {
			t.Errorf("result %d is %.300q, want %.300q", i, got, want[i])
		}
	}
}

// cutShort is a sink whose worker vanishes after some steps, with no snapshot.
type cutShort struct {
	runs.Sink
	steps int64
	stop  func()
}

func (c cutShort) Add(report training.Report, took time.Duration) {
	if c.Sink.Add(report, took); report.Steps >= c.steps {
		c.stop()
	}
}

func TestARunThatMovesBetweenWorkersEqualsALocalOne(t *testing.T) {
	s, local := startWorkerService(t), startService(t)
	const run = `{"preset":"classic","start_from":"classic","seed":3,"width":6,"height":6,"batch_size":16,"eval_games":30,"test_games":30,"checkpoint_every_games":10,"max_games":40}`
	path, ticket := s.enqueue("POST /runs", run)
	localPath := "/runs/" + local.ok("POST /runs", run).text("id")
	losingItsState := func(steps int64) workerFunc {
		return func(ctx context.Context, a runs.Assignment, sink runs.Sink) (runs.Ending, error) {
			ctx, stop := context.WithCancel(ctx)
			defer stop()
			_, err := realWorker().Train(ctx, a, cutShort{sink, steps, stop})
			return runs.Ending{}, err
		}
	}
	wantOutcome(t, s.attempt("a", ticket, 1, losingItsState(500)), remote.Unfinished)
	if games := s.ok("GET "+path, "").has("status", `"queued"`, "waiting_for", `"worker"`).number("games"); games == 0 {
		t.Error("the first worker's games are missing")
	}
	wantOutcome(t, s.attempt("b", ticket, 2, realWorker()), remote.Finished)
	s.ok("GET "+path, "").has("builds.0.version", `"v-a"`, "builds.1.version", `"v-b"`, "exact", "true", "worker", "null", "waiting_for", "null")
	s.ok("GET "+path+"/checkpoints", "").has("checkpoints.0.number", "0")
	local.ok("GET "+localPath+"?wait=5m", "")
	wantSameRun(t, s.service, path, local, localPath)

	// With no snapshot at all, a worker must raise the budget at the move where it was raised.
	_, ticket = s.enqueue("POST "+path+"/resume", `{"max_games":70}`)
	wantOutcome(t, s.attempt("c", ticket, 1, workerFunc(func(ctx context.Context, a runs.Assignment, sink runs.Sink) (runs.Ending, error) {
		if a.Snapshot == nil || len(a.Changes) != 1 || a.Config.MaxGames != 40 {
			t.Errorf("the assignment has %d parts of a snapshot, %d changes and %d games", len(a.Snapshot.Parts()), len(a.Changes), a.Config.MaxGames)
		}
		a.Snapshot = nil
		return realWorker().Train(ctx, a, sink)
	})), remote.Finished)
	local.ok("POST "+localPath+"/resume", `{"max_games":70}`)
	local.ok("GET "+localPath+"?wait=5m", "")
	wantSameRun(t, s.service, path, local, localPath)
}

func oneGame(number int64) training.Report {
	return training.Report{Steps: number, Scores: []curriculum.Score{{Game: number, Steps: 1, Outcome: snake.Wall, Width: 6, Height: 6, RunSteps: number}}}
}

func TestOnlyTheLatestAttemptWrites(t *testing.T) {
	s := startWorkerService(t)
	path, ticket := s.enqueue("POST /runs", endlessRun)
	wantOutcome(t, s.attempt("slow", ticket, 2, workerFunc(func(_ context.Context, _ runs.Assignment, sink runs.Sink) (runs.Ending, error) {
		s.ok("GET "+path, "").has("status", `"running"`, "worker", `"slow"`, "waiting_for", "null")
		s.ok("GET /workers", "").has("workers.0.name", `"slow"`, "workers.0.runs.0", `"`+ticket.RunID+`"`)
		s.claim("stale", ticket, 1).refuses(http.StatusConflict, "", "attempt is over")
		s.claim("next", ticket, 3).is(http.StatusOK)
		sink.Add(oneGame(1), 0)
		return runs.Ending{Done: true}, nil
	})), remote.Unfinished)
	s.ok("GET "+path, "").has("status", `"running"`, "worker", `"next"`, "games", "0")
	s.send("POST /attempts/unknown/reports", "").refuses(http.StatusConflict, "", "attempt is over")
}

func TestARunWaitsAgainOnceTheQueueGivesUpOnItsWorker(t *testing.T) {
	s := startWorkerService(t)
	path, ticket := s.enqueue("POST /runs", endlessRun)
	s.claim("dead", ticket, 1).is(http.StatusOK)
	s.send("DELETE "+path, "").refuses(http.StatusConflict, "", "stop it first")
	s.queue.ended.Store(true)
	for s.ok("GET "+path, "").text("status") != "queued" {
		time.Sleep(50 * time.Millisecond)
	}
	s.ok("DELETE "+path, "")
	wantOutcome(t, s.attempt("next", ticket, 2, nil), remote.Finished)
}

func TestAStopNeedsNoWorker(t *testing.T) {
	s := startWorkerService(t)
	path, first := s.enqueue("POST /runs", endlessRun)
	s.ok("POST "+path+"/stop", "").has("status", `"stopped"`, "waiting_for", "null")
	s.claim("late", first, 1).refuses(http.StatusNotFound, "", "void")

	time.Sleep(2 * time.Millisecond) // tickets differ by when they were queued
	_, second := s.enqueue("POST "+path+"/resume", "")
	s.claim("dead", second, 1).is(http.StatusOK)
	s.claim("late", first, 2).refuses(http.StatusNotFound, "", "void")
	s.ok("GET "+path, "").has("worker", `"dead"`)
	s.ok("POST "+path+"/stop", "").has("status", `"stopped"`, "worker", "null")
}

func TestAStopBringsTheWorkersLastSnapshot(t *testing.T) {
	s := startWorkerService(t)
	path, ticket := s.enqueue("POST /runs", endlessRun)
	stopped := make(chan struct{})
	wantOutcome(t, s.attempt("a", ticket, 1, workerFunc(func(ctx context.Context, _ runs.Assignment, sink runs.Sink) (runs.Ending, error) {
		go func() {
			defer close(stopped)
			s.ok("POST "+path+"/stop", "").has("status", `"stopped"`, "games", "1")
		}()
		<-ctx.Done()
		sink.Add(oneGame(1), 0)
		return runs.Ending{Snapshot: runs.SnapshotOf([][]byte{[]byte("state")})}, nil
	})), remote.Unfinished)
	<-stopped
	_, ticket = s.enqueue("POST "+path+"/resume", "")
	if !bytes.Contains(s.claim("b", ticket, 1).is(http.StatusOK).body, []byte("state")) {
		t.Error("the next worker does not get the snapshot")
	}
}

func TestAFailureOnAWorkerFailsTheRun(t *testing.T) {
	s := startWorkerService(t)
	for reason, worker := range map[string]workerFunc{
		"diverged": func(context.Context, runs.Assignment, runs.Sink) (runs.Ending, error) {
			return runs.Ending{}, errors.New("diverged")
		},
		"panicked": func(context.Context, runs.Assignment, runs.Sink) (runs.Ending, error) { panic("in training") },
	} {
		path, ticket := s.enqueue("POST /runs", endlessRun)
		wantOutcome(t, s.attempt("a", ticket, 1, worker), remote.Failed)
		if got := s.ok("GET "+path, "").has("status", `"failed"`).text("error"); !strings.Contains(got, reason) {
			t.Errorf("the error is %q", got)
		}
		wantOutcome(t, s.attempt("b", ticket, 2, nil), remote.Finished)
	}
}

func TestADeliveryThatWouldDamageARunIsRefusedWhole(t *testing.T) {
	s := startWorkerService(t)
	path, ticket := s.enqueue("POST /runs", endlessRun)
	for i, deliver := range []func(runs.Sink){
		func(sink runs.Sink) { sink.Add(oneGame(2), 0) },
		func(sink runs.Sink) { sink.Add(training.Report{Scores: []curriculum.Score{{Game: 1}}}, 0) },
		func(sink runs.Sink) {
			sink.AddSnapshot(runs.SnapshotOf([][]byte{make([]byte, 65<<20+ticket.MemoryBytes)}), 0)
		},
	} {
		wantOutcome(t, s.attempt("a", ticket, int32(i), workerFunc(func(_ context.Context, _ runs.Assignment, sink runs.Sink) (runs.Ending, error) {
			deliver(sink)
			return runs.Ending{Done: true}, nil
		})), remote.Unreachable)
		s.ok("GET "+path, "").has("status", `"running"`, "games", "0")
	}
}

func TestWhichWorkersAreAdmitted(t *testing.T) {
	s, local := startWorkerService(t), startService(t)
	introduction := func(change func(*remote.Worker)) string {
		worker := remote.ThisBuild("", 4)
		change(&worker)
		body, err := json.Marshal(worker)
		must(t, err)
		return string(body)
	}
	same := introduction(func(*remote.Worker) {})
	s.send("PUT /workers/a", introduction(func(w *remote.Worker) { w.Numerics = "0" })).refuses(http.StatusConflict, "", "numerics")
	s.send("PUT /workers/a", introduction(func(w *remote.Worker) { w.Formats = "0" })).refuses(http.StatusConflict, "", "formats")
	s.send("PUT /workers/a%20b", same).refuses(http.StatusUnprocessableEntity, "name")
	local.send("PUT /workers/a", same).refuses(http.StatusConflict, "", "--temporal")
	local.ok("GET /workers", "").has("temporal", "null", "workers", "[]")
	s.ok("GET /workers", "").has("temporal.error", "null", "workers", "[]")

	path, ticket := s.enqueue("POST /runs", endlessRun)
	other := remote.ThisBuild("a", 1)
	other.Numerics = "0"
	if _, err := s.client.Claim(t.Context(), remote.Claim{Worker: other, Attempt: runs.Attempt{Ticket: ticket}}); fault.KindOf(err) != fault.Conflict {
		t.Errorf("a worker with other numerics gets %v", err)
	}
	s.ok("GET "+path, "").has("status", `"queued"`)

	s.ok("PUT /workers/b", same)
	s.ok("PUT /workers/a", same)
	s.ok("GET /workers", "").has("workers.0.name", `"a"`, "workers.0.cores", "4", "workers.0.runs", "[]", "workers.1.name", `"b"`)
	s.ok("DELETE /workers/a", "")
	s.send("DELETE /workers/a", "").is(http.StatusNotFound)
	s.ok("GET /workers", "").has("workers.0.name", `"b"`)
}
