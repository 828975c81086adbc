package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/snakeq/snakeq/engine/fault"
)

// Problem is the body of every error reply, as in RFC 9457.
type Problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	// Field is the offending field or query parameter, if there is one.
	Field string `json:"field,omitempty"`
}

func (p *Problem) Error() string { return p.Detail }

func problemf(status int, format string, args ...any) *Problem {
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

var statusOfKind = map[fault.Kind]int{
	fault.Invalid:     http.StatusUnprocessableEntity,
	fault.NotFound:    http.StatusNotFound,
	fault.Conflict:    http.StatusConflict,
	fault.AtCapacity:  http.StatusTooManyRequests,
	fault.Unavailable: http.StatusServiceUnavailable,
}

// statusCallerGone is nginx's code for a caller that hung up. It shows only in
// logs and metrics, where it must not pass for a fault of the server.
const statusCallerGone = 499

// problemOf is the one place where errors become HTTP.
func problemOf(r *http.Request, err error) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	if refusal, ok := errors.AsType[*fault.Error](err); ok && statusOfKind[refusal.Kind] != 0 {
		problem := problemf(statusOfKind[refusal.Kind], "%v", refusal)
		problem.Field = refusal.Field
		return problem
	}
	switch {
	case r.Context().Err() != nil:
		return problemf(statusCallerGone, "the caller hung up")
	case errors.Is(err, context.Canceled):
		return problemf(http.StatusServiceUnavailable, "the server is shutting down; try again once it is back")
	}
	return problemf(http.StatusInternalServerError, "%v", err)
}

func (s *server) fail(w http.ResponseWriter, r *http.Request, err error) {
	problem := problemOf(r, err)
	if problem.Status == http.StatusInternalServerError {
		s.log.Error("request failed", "method", r.Method, "path", r.URL.Path, "error", err)
	}
	if hasBegun(w) {
		// Breaking the connection keeps half a reply from passing for a whole one.
		panic(http.ErrAbortHandler)
	}
	w.Header().Del("Content-Disposition")
	// A Problem holds only text and a number, which always encode.
	_ = writeJSON(w, problem.Status, problemType, problem)
}
