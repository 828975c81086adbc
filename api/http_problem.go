package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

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
	// Errors lists every wrong field, beginning with Field.
	Errors []FieldError `json:"errors,omitempty"`
}

// FieldError is what is wrong with one field.
type FieldError struct {
	Field  string `json:"field"`
	Detail string `json:"detail"`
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
		problem.Field, problem.Errors = refusal.Field, fieldErrors(err)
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

// maxFieldErrors keeps a long list of wrong items from making a long reply.
const maxFieldErrors = 100

// fieldErrors lists the first refusal of each field among joined errors.
func fieldErrors(err error) (found []FieldError) {
	for part := range fault.Each(err) {
		refusal, ok := errors.AsType[*fault.Error](part)
		if ok && refusal.Field != "" && len(found) < maxFieldErrors &&
			!slices.ContainsFunc(found, func(e FieldError) bool { return e.Field == refusal.Field }) {
			found = append(found, FieldError{refusal.Field, refusal.Message})
		}
	}
	return found
}

func (s *server) fail(w http.ResponseWriter, r *http.Request, err error) {
	problem := problemOf(r, err)
	if problem.Status == http.StatusInternalServerError {
		s.log.Error("request failed", "method", r.Method, "path", r.URL.Path, "error", err)
	}
	if exchangeOf(w).status != 0 {
		// Breaking the connection keeps half a reply from passing for a whole one.
		panic(http.ErrAbortHandler)
	}
	w.Header().Del("Content-Disposition")
	if problem.Status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "5")
	}
	// A Problem holds only text and numbers, which always encode.
	_ = writeJSON(w, problem.Status, problemType, problem)
}
