package api

import (
	"bytes"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/builtin"
)

func (s *service) qValues(policy string) string {
	s.t.Helper()
	return string(s.ok("POST /policy/act", `{"policy":"`+policy+`","state":`+flagsState+`}`).at("q_values"))
}

func TestANamedPolicyOutlivesItsRun(t *testing.T) {
	s := startService(t)
	run := s.finishedRun(`"max_games":20`)
	want := s.qValues(run + "@2")
	s.ok("PUT /policies/mine", `{"from":"`+run+`@1"}`).is(201)
	s.ok("PUT /policies/mine", `{"from":"`+run+`@latest"}`).is(200).has("source", `"`+run+`@2"`, "sizes", "[11,8,3]")
	s.ok("GET /policies/"+url.QueryEscape(run+"@latest"), "").has("name", `"`+run+`@2"`)
	s.ok("DELETE /runs/"+run, "")
	if got := s.qValues("mine"); got != want {
		t.Errorf("the copy gives %s, want %s", got, want)
	}
	described := s.ok("GET /policies/mine", "").has("width", "6", "height", "6", "gamma", "0.9", "reward_scale", "1")
	s.ok("GET /policies", "").has("policies.0.builtin", "true", fmt.Sprint("policies.", len(builtin.Names)), strings.TrimSpace(string(described.body)))
	s.ok("POST /games", `{"policy":"mine","height":8}`).has("board.width", "6", "board.height", "8")
	s.ok("POST /policy/evaluate", `{"policy":"mine","games":1}`).has("width", "6", "height", "6")
	s.ok("DELETE /policies/mine", "").is(204)
	s.send("GET /policies/mine", "").refuses(404, "", "mine")
}

func TestWeightsGoOutAndComeBack(t *testing.T) {
	s := startService(t)
	file := s.ok("GET /policies/classic/weights", "")
	if got := file.header.Get("Content-Disposition"); !strings.Contains(got, "classic.safetensors") {
		t.Errorf("the file is offered as %q", got)
	}
	s.ok("PUT /policies/copy/weights", string(file.body)).is(201).has("observation", `"flags"`, "source", `"import"`)
	s.send("PUT /policies/copy/weights", string(file.body[:len(file.body)/2])).refuses(422, "", "--data-binary")
	s.send("PUT /policies/classic/weights", string(file.body)).refuses(409, "", "built in")
	if got, want := s.qValues("copy"), s.qValues("classic"); got != want {
		t.Errorf("the imported copy gives %s, want %s", got, want)
	}
	if onnx := s.ok("GET /policies/copy/weights?format=onnx", ""); !bytes.Contains(onnx.body, []byte("Gemm")) {
		t.Error("the ONNX file has no linear layer")
	}
}
