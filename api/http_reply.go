package api

import (
	"bytes"
	"context"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var (
	jsonType    = []string{"application/json"}
	problemType = []string{"application/problem+json"}

	// Errors quote what callers sent, which need not be UTF-8.
	encoding = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func borrowBuffer() *bytes.Buffer { return buffers.Get().(*bytes.Buffer) }

func releaseBuffer(buffer *bytes.Buffer) {
	// The rare huge body should not stay in memory.
	if buffer.Cap() <= 1<<20 {
		buffer.Reset()
		buffers.Put(buffer)
	}
}

// writeJSON encodes the whole reply first, so a value that JSON cannot hold
// gives an error and not half a reply.
func writeJSON(w http.ResponseWriter, status int, contentType []string, value any) error {
	buffer := borrowBuffer()
	defer releaseBuffer(buffer)
	if err := json.MarshalWrite(buffer, value, encoding); err != nil {
		return err
	}
	return sendJSON(w, status, contentType, buffer)
}

func sendJSON(w http.ResponseWriter, status int, contentType []string, buffer *bytes.Buffer) error {
	buffer.WriteByte('\n')
	if err := exchangeOf(w).holdReply(buffer.Len()); err != nil {
		return err
	}
	w.Header()["Content-Type"] = contentType
	w.WriteHeader(status)
	// If this fails, the caller is gone and there is nobody to tell.
	_, _ = w.Write(buffer.Bytes())
	return nil
}

// reserveReply waits for the memory that making a large reply will take. Call it before doing anything that lasts.
func reserveReply(w http.ResponseWriter, bytes int64) (err error) {
	x := exchangeOf(w)
	x.sending, err = x.memory.sending.take(x.request.Context(), bytes)
	return err
}

// holdReply accounts for a finished reply, or refuses it for lack of room. One that reports a change is never refused.
func (x *exchange) holdReply(size int) (err error) {
	if x.sending.bytes > 0 {
		x.sending.shrink(int64(size))
		return nil
	}
	x.sending, err = x.memory.sending.tryTake(int64(size))
	if x.request.Method == http.MethodGet || strings.HasPrefix(x.request.URL.Path, "/policy/") {
		return err
	}
	return nil
}

// replyInTurn answers with what read finds in the database. Such reads cost
// milliseconds, so they take turns on half the cores: a crowd of them would
// otherwise stand in line before every request for a move.
func (s *server) replyInTurn(w http.ResponseWriter, r *http.Request, read func(context.Context) (any, error)) error {
	buffer := borrowBuffer()
	defer releaseBuffer(buffer)
	// The turn ends before the reply is sent, so a slow caller holds nobody up.
	err := func() error {
		if err := s.readTurns.Acquire(r.Context(), 1); err != nil {
			return err
		}
		defer s.readTurns.Release(1)
		value, err := read(r.Context())
		if err != nil {
			return err
		}
		return json.MarshalWrite(buffer, value, encoding)
	}()
	if err != nil {
		return err
	}
	return sendJSON(w, http.StatusOK, jsonType, buffer)
}

// reply answers 200 with value, unless getting it failed.
func reply(w http.ResponseWriter, value any, err error) error {
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, jsonType, value)
}

func replyCreated(w http.ResponseWriter, location string, value any) error {
	w.Header().Set("Location", location)
	return writeJSON(w, http.StatusCreated, jsonType, value)
}

// replyDeleted answers 204, unless deleting failed.
func replyDeleted(w http.ResponseWriter, err error) error {
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func replyBytes(w http.ResponseWriter, contentType string, content []byte) error {
	if err := exchangeOf(w).holdReply(len(content)); err != nil {
		return err
	}
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	_, err := w.Write(content)
	return err
}

// offerAs makes a browser save the reply under that name.
func offerAs(w http.ResponseWriter, filename string) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filename}))
}
