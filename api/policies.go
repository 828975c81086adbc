package api

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/weights"
)

// resolve finds the policy that a field of the body names.
func (s *server) resolve(ctx context.Context, field, ref string) (engine.Policy, error) {
	policy, err := s.engine.Resolve(ctx, ref)
	return policy, blame(field, err)
}

// blame makes field the offending field of a refusal.
func blame(field string, err error) error {
	if refusal, ok := errors.AsType[*engine.Error](err); ok {
		return &engine.Error{Kind: refusal.Kind, Field: field, Message: refusal.Message}
	}
	return err
}

func (s *server) listPolicies(w http.ResponseWriter, r *http.Request) error {
	policies, err := s.engine.Policies(r.Context())
	return reply(w, map[string]any{"policies": policies}, err)
}

func (s *server) getPolicy(w http.ResponseWriter, r *http.Request) error {
	info, err := s.engine.PolicyInfo(r.Context(), pathName(r))
	return reply(w, info, err)
}

type savePolicyRequest struct {
	From string `json:"from" validate:"required"`
}

func (s *server) savePolicy(w http.ResponseWriter, r *http.Request) error {
	var request savePolicyRequest
	if err := readRequest(w, r, &request); err != nil {
		return err
	}
	info, created, err := s.engine.SavePolicy(r.Context(), pathName(r), request.From)
	return replySaved(w, info, created, err)
}

func (s *server) deletePolicy(w http.ResponseWriter, r *http.Request) error {
	return replyDeleted(w, s.engine.DeletePolicy(r.Context(), pathName(r)))
}

func (s *server) importWeights(w http.ResponseWriter, r *http.Request) error {
	var file bytes.Buffer
	if err := readBody(w, r, MaxWeightsBytes, &file); err != nil {
		return err
	}
	policy, err := weights.Import(file.Bytes())
	if err != nil {
		return engine.Errorf(engine.Invalid, "%v%s", err, uploadHint(r))
	}
	info, created, err := s.engine.ImportPolicy(r.Context(), pathName(r), policy)
	return replySaved(w, info, created, err)
}

// uploadHint is for curl's -d, which strips bytes from a file, and -F, which wraps it.
func uploadHint(r *http.Request) string {
	if kind := r.Header.Get("Content-Type"); strings.Contains(kind, "form") {
		return " (the body must be the file itself: with curl, use -T or --data-binary, not -d or -F)"
	}
	return ""
}

func replySaved(w http.ResponseWriter, info engine.PolicyInfo, created bool, err error) error {
	if err == nil && created {
		return replyCreated(w, "/policies/"+info.Name, info)
	}
	return reply(w, info, err)
}

func (s *server) exportWeights(w http.ResponseWriter, r *http.Request) error {
	q := queryOf(r)
	format := q.format("safetensors", "onnx")
	if q.err != nil {
		return q.err
	}
	policy, err := s.engine.Resolve(r.Context(), pathName(r))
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
