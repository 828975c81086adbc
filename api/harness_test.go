package api

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/go-chi/chi/v5"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/store"
)

const (
	// tinyRun ends within milliseconds, and endlessRun not before it is stopped.
	tinyRun    = `"preset":"classic","width":6,"height":6,"hidden":[8],"batch_size":16,"replay_size":500,"eval_games":30,"checkpoint_every_games":10`
	endlessRun = `{"preset":"classic","width":6,"height":6,"hidden":[8],"batch_size":16,"eval_games":0,"checkpoint_every_games":2000,"max_games":1000000000}`

	openBoard  = `{"width":20,"height":20,"snake":[[10,10],[9,10],[8,10]],"food":[3,4]}`
	flagsState = `[0,1,0,0,1,0,0,0,1,1,0]`
)

// service is the API on a real port and a real database. Every exchange with
// it is checked against openapi.yaml.
type service struct {
	t      *testing.T
	url    string
	token  string
	router chi.Router
	memory *memory
	// shutDown returns once Serve has.
	shutDown func()
}

func startService(t *testing.T) *service { return startServiceWith(t, Options{}, engine.Options{}) }

func openEngine(t testing.TB, options engine.Options) *engine.Engine {
	return openEngineAt(t, filepath.Join(t.TempDir(), "snakeq.db"), options)
}

func openEngineAt(t testing.TB, path string, options engine.Options) *engine.Engine {
	t.Helper()
	db, err := store.Open(path)
	must(t, err)
	eng, err := engine.Open(context.Background(), db, options)
	must(t, err)
	t.Cleanup(func() {
		eng.Close()
		must(t, db.Close())
	})
	return eng
}

func startServiceWith(t *testing.T, options Options, engineOptions engine.Options) *service {
	t.Helper()
	var err error
	options.Spec, err = os.ReadFile(specPath)
	must(t, err)
	api := newServer(openEngine(t, engineOptions), options)
	handler := api.routes()
	listener, err := Listen("127.0.0.1:0", options.Token)
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- Serve(ctx, listener, handler, slog.New(slog.DiscardHandler)) }()
	s := &service{t: t, url: "http://" + listener.Addr().String(), token: options.Token, router: handler, memory: api.memory}
	s.shutDown = sync.OnceFunc(func() {
		cancel()
		must(t, <-served)
	})
	t.Cleanup(s.shutDown)
	return s
}

// answer is a whole reply.
type answer struct {
	t      *testing.T
	call   string
	status int
	header http.Header
	body   []byte
}

// request makes a call such as "GET /runs", labelled as curl -d would.
func (s *service) request(call, body string) *http.Request {
	s.t.Helper()
	method, path, _ := strings.Cut(call, " ")
	r, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	must(s.t, err)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if s.token != "" {
		r.Header.Set("Authorization", "Bearer "+s.token)
	}
	return r
}

func (s *service) do(r *http.Request) answer {
	s.t.Helper()
	response, err := http.DefaultClient.Do(r)
	must(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(s.t, err)
	a := answer{t: s.t, call: r.Method + " " + r.URL.RequestURI(), status: response.StatusCode, header: response.Header, body: body}
	s.checkReply(r, a)
	return a
}

// send makes a call whose request may break the spec.
func (s *service) send(call, body string) answer {
	s.t.Helper()
	return s.do(s.request(call, body))
}

// ok makes a call that keeps to the spec and must succeed.
func (s *service) ok(call, body string) answer {
	s.t.Helper()
	s.checkRequest(s.request(call, body))
	a := s.send(call, body)
	if a.status >= 300 {
		s.t.Fatalf("%s %s: got %d %s", call, body, a.status, a.body)
	}
	return a
}

// finishedRun trains a tiny run with some more fields, and returns its id.
func (s *service) finishedRun(fields string) string {
	s.t.Helper()
	id := s.ok("POST /runs", "{"+tinyRun+","+fields+"}").text("id")
	s.ok("GET /runs/"+id+"?wait=5m", "").has("status", `"completed"`)
	return id
}

func (a answer) is(status int) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("%s: got %d %.500s, want %d", a.call, a.status, a.body, status)
	}
	return a
}

// at finds the value at a path such as "results.0.action". It is nil if absent.
func (a answer) at(path string) json.RawMessage {
	a.t.Helper()
	value := json.RawMessage(bytes.TrimSpace(a.body))
	for key := range strings.SplitSeq(path, ".") {
		if bytes.HasPrefix(value, []byte("[")) {
			value = parse[[]json.RawMessage](a.t, value)[parse[int](a.t, []byte(key))]
		} else {
			value = parse[map[string]json.RawMessage](a.t, value)[key]
		}
	}
	return value
}

func (a answer) text(path string) string {
	a.t.Helper()
	return parse[string](a.t, a.at(path))
}

func (a answer) number(path string) float64 {
	a.t.Helper()
	return parse[float64](a.t, a.at(path))
}

func (a answer) count(path string) int {
	a.t.Helper()
	return len(parse[[]json.RawMessage](a.t, a.at(path)))
}

// has checks pairs of a path and the JSON there.
func (a answer) has(pairs ...string) answer {
	a.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := string(a.at(pairs[i])); got != pairs[i+1] {
			a.t.Errorf("%s: %s is %s, want %s", a.call, pairs[i], got, pairs[i+1])
		}
	}
	return a
}

// refuses checks a problem's status and field, and words that its detail must have.
func (a answer) refuses(status int, field string, words ...string) {
	a.t.Helper()
	if kind := a.header.Get("Content-Type"); kind != "application/problem+json" {
		a.t.Errorf("%s: got %d %s %.300s, want a problem with %q", a.call, a.status, kind, a.body, words)
		return
	}
	problem := parse[Problem](a.t, a.body)
	if a.status != status || problem.Status != status || problem.Field != field {
		a.t.Errorf("%s: got %d %s, want %d with field %q", a.call, a.status, a.body, status, field)
	}
	for _, word := range words {
		if !strings.Contains(problem.Detail, word) {
			a.t.Errorf("%s: detail %q lacks %q", a.call, problem.Detail, word)
		}
	}
}

func parse[T any](t testing.TB, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %.500s", err, data)
	}
	return value
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func repeated(item string, n int) string {
	return "[" + strings.TrimSuffix(strings.Repeat(item+",", n), ",") + "]"
}
