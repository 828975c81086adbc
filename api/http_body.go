package api

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/snakeq/snakeq/engine/valid"
)

// The largest bodies, in bytes.
const (
	maxBody        = 1 << 20
	maxActBody     = 32 << 20 // room for 4,096 full boards of 20x20
	maxWeightsBody = 64 << 20 // of an imported file
)

var decoding = json.JoinOptions(json.RejectUnknownMembers(true), json.WithUnmarshalers(valueReaders))

// readRequest fills request from the JSON body and checks its validate tags.
func readRequest(w http.ResponseWriter, r *http.Request, request any) error {
	return errors.Join(readJSON(w, r, maxBody, request), valid.Struct(request))
}

func readJSON(w http.ResponseWriter, r *http.Request, limit int64, request any) error {
	body := borrowBuffer()
	defer releaseBuffer(body)
	if err := readBody(w, r, limit, body); err != nil {
		return err
	}
	return decode(body.Bytes(), request)
}

// readBody reads the whole body. A large one waits for room, and keeps it until the reply begins.
func readBody(w http.ResponseWriter, r *http.Request, limit int64, body *bytes.Buffer) error {
	var err error = &http.MaxBytesError{Limit: limit}
	if r.ContentLength <= limit {
		err = exchangeOf(w).receive(http.MaxBytesReader(w, r.Body, limit), limit, body)
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return problemf(http.StatusRequestEntityTooLarge, "the body is too large; this call takes at most %d MiB", limit>>20)
	}
	if err != nil && !errors.Is(err, errNoRoom) {
		return problemf(http.StatusBadRequest, "the body did not arrive whole: %v", err)
	}
	return err
}

func (x *exchange) receive(source io.Reader, limit int64, body *bytes.Buffer) (err error) {
	// Room is taken only for a caller that has shown that it is sending.
	if _, err := body.ReadFrom(io.LimitReader(source, smallBytes+1)); err != nil || body.Len() <= smallBytes {
		return err
	}
	declared := x.request.ContentLength // or -1
	if declared > 0 {
		limit = declared
	}
	if x.receiving, err = x.memory.receiving.take(x.request.Context(), limit); err != nil {
		return err
	}
	body.Grow(max(0, int(declared)-body.Len()) + bytes.MinRead)
	conn := http.NewResponseController(x)
	if _, err := body.ReadFrom(steadyReader{source, conn, time.Now().Add(readTimeout)}); err != nil {
		return err
	}
	_ = conn.SetReadDeadline(time.Time{})
	x.decoding, err = x.memory.decoding.take(x.request.Context(), int64(body.Len()))
	return err
}

// steadyReader fails once its caller, who holds room that others may need, goes silent or runs out of time.
type steadyReader struct {
	io.Reader
	conn *http.ResponseController
	end  time.Time
}

func (r steadyReader) Read(data []byte) (int, error) {
	// Only a request that has no connection cannot have a deadline.
	_ = r.conn.SetReadDeadline(time.Now().Add(min(silenceTimeout, time.Until(r.end))))
	return r.Reader.Read(data)
}

// decode reads a body over the values that request already holds. It joins a refusal of each wrong field.
func decode(body []byte, request any) error {
	// Windows tools begin a file with a byte-order mark, and PowerShell writes UTF-16.
	body, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	if err != nil {
		return problemf(http.StatusBadRequest, "the body is not text: %v", err)
	}
	// Decoding a null would wipe the defaults.
	if trimmed := bytes.TrimSpace(body); len(trimmed) == 0 || string(trimmed) == "null" {
		return nil
	}
	if err := json.Unmarshal(body, request, decoding); err != nil {
		return explainDecoding(body, request, err)
	}
	return nil
}

// readNoFields refuses a field on a call that would otherwise ignore it.
func readNoFields(w http.ResponseWriter, r *http.Request) error {
	return readJSON(w, r, maxBody, &struct{}{})
}
