package api

import (
	"bytes"
	"errors"
	"net/http"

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
	if err := readJSON(w, r, maxBody, request); err != nil {
		return err
	}
	return valid.Struct(request)
}

func readJSON(w http.ResponseWriter, r *http.Request, limit int64, request any) error {
	body := borrowBuffer()
	defer releaseBuffer(body)
	if err := readBody(w, r, limit, body); err != nil {
		return err
	}
	return decode(body.Bytes(), request)
}

func readBody(w http.ResponseWriter, r *http.Request, limit int64, body *bytes.Buffer) error {
	var err error = &http.MaxBytesError{Limit: limit}
	if r.ContentLength <= limit {
		_, err = body.ReadFrom(http.MaxBytesReader(w, r.Body, limit))
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return problemf(http.StatusRequestEntityTooLarge, "the body is too large; this call takes at most %d MiB", limit>>20)
	}
	if err != nil {
		return problemf(http.StatusBadRequest, "the body did not arrive whole: %v", err)
	}
	return nil
}

// decode reads a body over the values that request already holds.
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
		return explainDecoding(body, err)
	}
	return nil
}

// readNoFields refuses a field on a call that would otherwise ignore it.
func readNoFields(w http.ResponseWriter, r *http.Request) error {
	return readJSON(w, r, maxBody, &struct{}{})
}
