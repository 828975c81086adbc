package api

import (
	"net/http"
	"os"
	"strings"
	"testing"
)

func TestAnImportTakesTheFilesOrder(t *testing.T) {
	s := startService(t)
	file := string(s.ok("GET /policies/classic/weights", "").body)
	s.send("PUT /policies/turned/weights?actions=left,straight,right", file).is(http.StatusCreated)
	q := func(policy string) []float64 {
		return parse[[]float64](t, s.ok("POST /policy/act", `{"policy":"`+policy+`","state":`+flagsState+`}`).at("q_values"))
	}
	if own, turned := q("classic"), q("turned"); turned[2] != own[0] || turned[0] != own[1] || turned[1] != own[2] {
		t.Errorf("%v became %v", own, turned)
	}
	s.send("PUT /policies/bad/weights?inputs=danger_left", file).refuses(422, "inputs", "lacks danger_straight")

	// The same bytes without a declared order, and with the outputs as they were after that import.
	undeclared := strings.NewReplacer(`"inputs"`, `"unused"`, `"actions"`, `"ignored"`).Replace(string(s.ok("GET /policies/turned/weights", "").body))
	s.send("PUT /policies/bad/weights", undeclared).refuses(422, "", "?actions=right,left,straight ")
}

func TestAnImportsRefusalGivesOnlyTheAdviceThatFits(t *testing.T) {
	s := startService(t)
	for file, advice := range map[string]string{"outputs.pth": "/envs", "nan.pth": ""} {
		data, err := os.ReadFile("../engine/weights/testdata/bad/" + file)
		must(t, err)
		detail := s.send("PUT /policies/bad/weights", string(data)).is(422).text("detail")
		if strings.Contains(detail, "curl") || strings.Contains(detail, "/envs") != (advice != "") {
			t.Errorf("%s: %s", file, detail)
		}
	}
}
