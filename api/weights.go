package api

import (
	"bytes"
	"errors"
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
	q := queryOf(r)
	order := weights.Order{Inputs: weights.SplitNames(q.Get("inputs")), Actions: weights.SplitNames(q.Get("actions"))}
	policy, err := s.decodeWeights(file.Bytes(), order)
	if err != nil {
		return refuseWeights(r, err)
	}
	info, created, err := s.engine.Policies.Import(r.Context(), pathName(r), policy)
	return replySaved(w, info, created, err)
}

func (s *server) decodeWeights(file []byte, order weights.Order) (policy.Policy, error) {
	s.importing.Lock()
	defer s.importing.Unlock()
	return weights.Import(file, order)
}

// refuseWeights adds the advice that fits the refusal.
func refuseWeights(r *http.Request, err error) error {
	advice := ""
	switch {
	case fault.KindOf(err) == fault.Invalid:
		return err
	case errors.Is(err, weights.ErrForeign):
		advice = `. Any agent can be judged without an import, on the same games as an evaluation: POST /envs with "evaluation": true, ` +
			"as docs/outside-agents.md shows"
	// curl labels a body as a form when -d has stripped bytes from it, and when -F has wrapped it.
	case errors.Is(err, weights.ErrUnreadable) && strings.Contains(r.Header.Get("Content-Type"), "form"):
		advice = " (the body must be the file itself: with curl, use -T or --data-binary, not -d or -F)"
	}
	return fault.Errorf(fault.Invalid, "%v%s", err, advice)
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
	if err := reserveReply(w, 3*policy.Network.Shape().Bytes()); err != nil {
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
