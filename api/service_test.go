package api

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/snakeq/snakeq/engine"
)

func TestPagesNeedNothingFromElsewhere(t *testing.T) {
	s := startServiceWith(t, Options{Version: "1.2.3", Token: "secret"}, engine.Options{})
	s.token = ""
	s.ok("GET /healthz", "").has("version", `"1.2.3"`)
	s.send("HEAD /healthz", "").is(200)
	if spec := s.ok("GET /openapi.yaml", ""); !strings.HasPrefix(string(spec.body), "openapi: 3.1") {
		t.Errorf("the spec begins %.40s", spec.body)
	}
	for _, page := range []string{"/", "/docs", "/docs/"} {
		files := regexp.MustCompile(`<(?:script|link)[^>]* (?:src|href)="([^"]+)"`).FindAllSubmatch(s.send("GET "+page, "").is(200).body, -1)
		if len(files) == 0 {
			t.Errorf("%s loads no file", page)
		}
		for _, file := range files {
			// As behind a proxy that serves snakeq under /sub.
			link, err := (&url.URL{Path: "/sub" + page}).Parse(string(file[1]))
			must(t, err)
			path, inside := strings.CutPrefix(link.String(), "/sub/")
			if !inside {
				t.Fatalf("%s links to %s, which leaves a sub-path", page, file[1])
			}
			s.send("GET /"+path, "").is(200)
		}
	}
}

func TestHealthFailsOnceTheDatabaseIsGone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "snakeq.db")
	handler := New(openEngineAt(t, path, engine.Options{}), Options{})
	if err := os.Rename(path, path+".moved"); err != nil {
		t.Skip("this system does not move an open file")
	}
	w := httptest.NewRecorder()
	if handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "http://localhost/healthz", nil)); w.Code != 503 {
		t.Errorf("got %d %s, want 503", w.Code, w.Body)
	}
	must(t, os.Rename(path+".moved", path))
}

func TestAnEventSourceIsToldToStopOnceItHasTheEnd(t *testing.T) {
	s := startService(t)
	run := "/runs/" + s.finishedRun(`"max_games":1`)
	reconnect := func(lastID string) answer {
		r := s.request("GET "+run+"/events", "")
		r.Header.Set("Last-Event-ID", lastID)
		return s.do(r)
	}
	ending := regexp.MustCompile(`^event: status\ndata: .*"status":"completed".*\nid: (.+)\n\n$`)
	id := ending.FindSubmatch(reconnect("").is(200).body)[1]
	reconnect(string(id)).is(204)

	s.ok("POST "+run+"/resume", `{"max_games":200}`)
	s.ok("GET "+run+"?wait=5m", "")
	if again := reconnect(string(id)).is(200); !ending.Match(again.body) {
		t.Errorf("after a resume the stream is %s, want the new ending", again.body)
	}
}

func TestMetricsCountByRoutePattern(t *testing.T) {
	s := startService(t)
	id := s.finishedRun(`"max_games":5`)
	steps := s.ok("GET /runs/"+id, "").number("steps")
	s.send("GET /no/such/path", "")
	s.send("BREW /runs", "")
	metrics := string(s.ok("GET /metrics", "").body)
	for _, line := range []string{
		`snakeq_http_requests_total{method="GET",route="/runs/{id}",status="200"} 2`,
		`snakeq_http_requests_total{method="other",route="unmatched",status="404"} 1`,
		`snakeq_http_request_seconds_count{method="POST",route="/runs"} 1`,
		fmt.Sprint("snakeq_training_steps_total ", steps),
		"snakeq_runs_queued 0",
		"# TYPE snakeq_evaluating_seconds_total counter",
	} {
		if !strings.Contains(metrics, line+"\n") {
			t.Errorf("the metrics lack %s", line)
		}
	}
	for _, text := range []string{id, "BREW", "no/such", "snakeq_store_write_seconds_count 0\n", "snakeq_evaluating_seconds_total 0\n"} {
		if strings.Contains(metrics, text) {
			t.Errorf("the metrics have %q", text)
		}
	}
}

func TestRequestsAreLoggedWithoutTheToken(t *testing.T) {
	var log strings.Builder
	logger := slog.New(slog.NewJSONHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	r := httptest.NewRequest(http.MethodGet, "/runs", nil)
	r.Header.Set("Authorization", "Bearer secret")
	New(openEngine(t, engine.Options{}), Options{Token: "secret", Logger: logger}).ServeHTTP(httptest.NewRecorder(), r)
	if got := log.String(); !strings.Contains(got, `"method":"GET","path":"/runs","status":200`) || strings.Contains(got, "secret") {
		t.Errorf("the log is %s", got)
	}
}

// inBackground sends a call, and delivers its status if one arrives.
func (s *service) inBackground(ctx context.Context, call, body string) <-chan int {
	status := make(chan int, 1)
	r := s.request(call, body).WithContext(ctx)
	go func() {
		defer close(status)
		if response, err := http.DefaultClient.Do(r); err == nil {
			response.Body.Close()
			status <- response.StatusCode
		}
	}()
	return status
}

const endlessEvaluation = `{"policy":"spatial","games":10000,"width":64,"height":64}`

func TestShutdownEndsWaitsStreamsAndEvaluations(t *testing.T) {
	s := startService(t)
	id := s.ok("POST /runs", endlessRun).text("id")
	wait := s.inBackground(t.Context(), "GET /runs/"+id+"?wait=1h", "")
	evaluation := s.inBackground(t.Context(), "POST /policy/evaluate", endlessEvaluation)
	events := s.follow(id)
	s.untilMetric("snakeq_http_requests_in_flight 4\n")

	s.shutDown()
	events.until("")
	if got := <-wait; got != 200 {
		t.Errorf("the wait ended with %d, want 200", got)
	}
	if got := <-evaluation; got != 503 {
		t.Errorf("the evaluation ended with %d, want 503", got)
	}
}

func TestAnEvaluationEndsWhenTheCallerHangsUp(t *testing.T) {
	s := startService(t)
	ctx, hangUp := context.WithCancel(t.Context())
	s.inBackground(ctx, "POST /policy/evaluate", endlessEvaluation)
	s.untilMetric("snakeq_http_requests_in_flight 2\n")
	hangUp()
	s.untilMetric(`route="/policy/evaluate",status="499"} 1`)
}

func (s *service) untilMetric(text string) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(string(s.send("GET /metrics", "").body), text); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("the metrics never had %q", text)
		}
	}
}

// stuckReader is a caller that takes no byte of its reply.
type stuckReader struct {
	*httptest.ResponseRecorder
	stuck, done chan struct{}
}

func (w stuckReader) Write([]byte) (int, error) {
	close(w.stuck)
	<-w.done
	return 0, io.ErrClosedPipe
}

func TestStuckReadersDoNotStallTraining(t *testing.T) {
	s := startService(t)
	id := s.ok("POST /runs", endlessRun).text("id")
	events := s.follow(id)
	events.until("checkpoint")
	done := make(chan struct{})
	defer close(done)
	for _, path := range []string{"/events", "/scores?format=csv", "/scores"} {
		w := stuckReader{httptest.NewRecorder(), make(chan struct{}), done}
		go func() {
			defer func() { _ = recover() }() // as net/http does for an aborted reply
			s.router.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, s.url+"/runs/"+id+path, nil))
		}()
		<-w.stuck
	}
	for goal := s.ok("GET /runs/"+id, "").number("games") + 2000; events.until("progress").number("games") < goal; {
	}
	s.ok("POST /runs/"+id+"/stop", "").has("status", `"stopped"`)
	s.ok("DELETE /runs/"+id, "")
}
