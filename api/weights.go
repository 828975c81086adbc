package api

import (
	"bytes"
	"net/http"
	"strings"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/weights"
)

func (s *server) importWeights(w http.ResponseWriter, r *http.Request) error {
	var file bytes.Buffer
	if err := readBody(w, r, maxWeightsBody, &file); err != nil {
		return err
	}
	policy, err := s.decodeWeights(file.Bytes())
	if err != nil {
		return fault.Errorf(fault.Invalid, "%v%s", err, uploadHint(r))
	}
	info, created, err := s.engine.Policies.Import(r.Context(), pathName(r), policy)
	return replySaved(w, info, created, err)
}

func (s *server) decodeWeights(file []byte) (policy.Policy, error) {
	s.importing.Lock()
	defer s.importing.Unlock()
	return weights.Import(file)
}

// uploadHint is for curl's -d, which strips bytes from a file, and -F, which wraps it.
func uploadHint(r *http.Request) string {
	if kind := r.Header.Get("Content-Type"); strings.Contains(kind, "form") {
		return " (the body must be the file itself: with curl, use -T or --data-binary, not -d or -F)"
	}
	return ""
}

func (s *server) exportWeights(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	format := q.format("safetensors", "onnx")
	if q.err != nil {
		return q.err
	}
	policy, err := s.engine.Policies.Resolve(r.Context(), pathName(r))
	if err != nil {
		return err
	}
	export := weights.Safetensors
	if format == "onnx" {
		export = weights.ONNX
	}
	file, err := export(policy.Policy)
	if err != nil {
		return err
	}
	offerAs(w, policy.Name+"."+format)
	return replyBytes(w, "application/octet-stream", file)
}
