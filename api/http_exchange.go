package api

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/go-chi/chi/v5"
)

// exchange is the writer that every handler gets. It knows the reply's status, and the memory that the request holds.
type exchange struct {
	http.ResponseWriter
	request *http.Request
	status  int

	memory                       *memory
	receiving, decoding, sending room
}

func exchangeOf(w http.ResponseWriter) *exchange { return w.(*exchange) }

// WriteHeader gives back the body's room, which a slow reader must not keep.
func (x *exchange) WriteHeader(status int) {
	x.status = status
	x.releaseBody()
	x.ResponseWriter.WriteHeader(status)
}

func (x *exchange) Write(data []byte) (int, error) {
	x.status = cmp.Or(x.status, http.StatusOK)
	x.releaseBody()
	return x.ResponseWriter.Write(data)
}

func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

func (x *exchange) releaseBody() {
	x.receiving.shrink(0)
	x.decoding.shrink(0)
}

// track gives each request its exchange, counts and logs it, and turns a panic into a problem.
func (s *server) track(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		s.metrics.inFlight.Inc()
		x := &exchange{ResponseWriter: w, request: r, memory: s.memory}
		w.Header()["X-Content-Type-Options"] = noSniff
		defer func() {
			x.releaseBody()
			x.sending.shrink(0)
			s.record(r, cmp.Or(x.status, http.StatusOK), time.Since(began))
			s.metrics.inFlight.Dec()
		}()
		defer s.recoverPanic(x, r)
		next.ServeHTTP(x, r)
	})
}

var noSniff = []string{"nosniff"}

func (s *server) recoverPanic(w http.ResponseWriter, r *http.Request) {
	switch cause := recover(); cause {
	case nil:
	case http.ErrAbortHandler:
		panic(cause)
	default:
		s.log.Error("panic in a handler", "cause", cause, "stack", string(debug.Stack()))
		s.fail(w, r, fmt.Errorf("panic: %v", cause))
	}
}

func (s *server) record(r *http.Request, status int, took time.Duration) {
	// Callers choose methods and paths freely, so only known ones become labels.
	method, route := "other", "unmatched"
	if patterns := chi.RouteContext(r.Context()).RoutePatterns; len(patterns) > 0 {
		method, route = r.Method, patterns[0]
	}
	s.metrics.countRequest(method, route, status, took)
	s.log.LogAttrs(r.Context(), slog.LevelDebug, "request",
		slog.String("method", r.Method), slog.String("path", r.URL.Path), slog.Int("status", status), slog.Duration("took", took))
}
