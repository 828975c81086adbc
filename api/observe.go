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

// observe counts and logs every request, and turns a panic into a problem.
func (s *server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		s.metrics.inFlight.Inc()
		defer s.metrics.inFlight.Dec()
		reply := &recorder{ResponseWriter: w}
		w.Header()["X-Content-Type-Options"] = noSniff
		defer func() { s.record(r, cmp.Or(reply.status, http.StatusOK), time.Since(began)) }()
		defer s.recoverPanic(reply, r)
		next.ServeHTTP(reply, r)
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

// recorder notes a reply's status, and drops a caller that has stopped reading.
type recorder struct {
	http.ResponseWriter
	status int
}

func (w *recorder) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

func (w *recorder) Write(data []byte) (int, error) {
	w.status = cmp.Or(w.status, http.StatusOK)
	// A writer without deadlines has no connection to wait for.
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(writeTimeout))
	return w.ResponseWriter.Write(data)
}

func (w *recorder) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func hasBegun(w http.ResponseWriter) bool {
	reply, ok := w.(*recorder)
	return ok && reply.status != 0
}
