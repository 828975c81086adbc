package api

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine"
)

func TestListeningBeyondLoopbackNeedsAToken(t *testing.T) {
	for _, addr := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		listener, err := Listen(addr, "")
		if err == nil {
			listener.Close()
		}
		if err == nil || !strings.Contains(err.Error(), "token") {
			t.Errorf("%s: got %v, want a refusal that asks for a token", addr, err)
		}
	}
	listener, err := Listen("localhost:0", "")
	must(t, err)
	listener.Close()
}

func TestEveryCallNeedsTheTokenUnlessTheSpecSaysOpen(t *testing.T) {
	s := startServiceWith(t, Options{Token: "secret"}, engine.Options{})
	spec, err := loadSpec()
	must(t, err)
	for path, item := range spec.Paths.Map() {
		for method, operation := range item.Operations() {
			for _, header := range []string{"", "Bearer", "Bearer secre", "Basic secret"} {
				r := s.request(method+" "+strings.NewReplacer("{", "", "}", "").Replace(path), "")
				r.Header.Set("Authorization", header)
				if a := s.do(r); operation.Security != nil {
					a.is(200)
				} else {
					a.refuses(401, "", "token")
				}
			}
		}
	}

	r := s.request("GET /runs", "")
	r.Header.Set("Authorization", "bearer secret")
	r.Host = "snakeq.example"
	s.do(r).is(200).has("total", "0")
}

func TestAForeignHostIsRefused(t *testing.T) {
	s := startService(t)
	for host, status := range map[string]int{
		"localhost": 200, "LOCALHOST:8080": 200, "127.0.0.1:1": 200, "[::1]:8080": 200,
		"other.example": 403, "localhost.other.example:8080": 403, "127.0.0.1.other.example": 403,
	} {
		r := s.request("GET /runs", "")
		r.Host = host
		s.do(r).is(status)
	}
}

func TestOtherOriginsChangeNothing(t *testing.T) {
	s := startService(t)
	run := "/runs/" + s.finishedRun(`"max_games":1`)
	for _, call := range []string{"POST /runs", "POST " + run + "/stop", "DELETE " + run, "POST /games", "PUT /policies/mine"} {
		for _, header := range [][2]string{
			{"Origin", "https://other.example"}, {"Origin", "http://127.0.0.1:1"}, {"Origin", "null"},
			{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"},
		} {
			r := s.request(call, "")
			r.Header.Set(header[0], header[1])
			s.do(r).refuses(403, "", "another origin")
		}
	}
	s.ok("GET /runs", "").has("total", "1")

	own := s.request("DELETE "+run, "")
	own.Header.Set("Origin", s.url)
	s.do(own).is(204)
}

// unsent is a body that never arrives.
type unsent struct{ done <-chan struct{} }

func (u unsent) Read([]byte) (int, error) {
	<-u.done
	return 0, io.EOF
}

func TestALargeBodyIsRefusedUnread(t *testing.T) {
	s := startService(t)
	for call, limit := range map[string]int64{"POST /policy/act": maxActBody, "PUT /policies/big/weights": maxWeightsBody} {
		r := s.request(call, "")
		r.Body, r.ContentLength = io.NopCloser(unsent{t.Context().Done()}), limit+1
		s.do(r).refuses(413, "", "at most")
	}
	chunked := s.request("POST /games", strings.Repeat(" ", maxBody+1))
	chunked.ContentLength = -1
	s.do(chunked).refuses(413, "", "1 MiB")
}

func TestAPanicBecomesAProblem(t *testing.T) {
	s := startService(t)
	s.router.Get("/early", func(http.ResponseWriter, *http.Request) { panic("oops") })
	s.router.Get("/late", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(make([]byte, 1<<16))
		panic("oops")
	})
	s.send("GET /early", "").refuses(500, "", "oops")

	response, err := http.DefaultClient.Do(s.request("GET /late", ""))
	must(t, err)
	defer response.Body.Close()
	if _, err := io.ReadAll(response.Body); err == nil {
		t.Error("half a reply passed for a whole one")
	}
	s.ok("GET /healthz", "")
}
