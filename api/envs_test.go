package api

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine"
)

func TestAnEvaluationBatchGivesTheEvaluationsSummary(t *testing.T) {
	s := startService(t)
	want := s.ok("POST /policy/evaluate", `{"policy":"classic","games":12,"seed":5,"width":6,"height":5}`)
	reply := s.ok("POST /envs", `{"count":12,"seed":5,"width":6,"height":5,"evaluation":true,"boards":true}`).is(201)
	path := "/envs/" + reply.text("id")
	for reply.at("evaluation") == nil {
		decisions := s.ok("POST /policy/act", `{"policy":"classic","boards":`+string(reply.at("boards"))+`}`)
		var directions []string
		for i, outcome := range parse[[]*string](t, reply.at("outcomes")) {
			if directions = append(directions, "null"); outcome == nil {
				directions[i] = string(decisions.at(fmt.Sprintf("results.%d.direction", i)))
			}
		}
		reply = s.send("POST "+path+"/step", `{"directions":[`+strings.Join(directions, ",")+`]}`).is(200)
	}
	got := s.ok("GET "+path, "")
	for _, field := range []string{"games", "mean_score", "mean_score_ci95", "max_score", "win_rate_ci95", "steps", "outcomes"} {
		got.has("evaluation."+field, string(want.at(field)))
	}
	s.send("POST "+path+"/reset", "").refuses(409, "", "played once")
}

func TestTheBinaryFormHoldsWhatJSONDoes(t *testing.T) {
	s := startService(t)
	const count, size = 3, 4 * 4 * 5
	path := "/envs/" + s.ok("POST /envs", `{"count":3,"width":5,"height":4,"observation":"planes","seed":1}`).has("state_shape", "[4,4,5]").text("id")
	var raw []byte
	// Down twice is the wall, right twice is not.
	for range 2 {
		r := s.request("POST "+path+"/step?moves=directions", "\x01\x02\x01")
		r.Header.Set("Content-Type", binaryType)
		r.Header.Set("Accept", binaryType)
		raw = s.do(r).is(200).body
	}
	var got struct {
		States                          [count * size]float32
		Rewards                         [count]float32
		Scores, Steps                   [count]int32
		Terminated, Truncated, Outcomes [count]uint8
		_                               [3]byte
		Final                           [size]float32
	}
	if n, err := binary.Decode(raw, binary.LittleEndian, &got); err != nil || n != len(raw) {
		t.Fatalf("read %d of %d bytes: %v", n, len(raw), err)
	}
	want := s.ok("GET "+path, "").has("outcomes", `[null,"wall",null]`, "terminated", "[false,true,false]", "steps", "[2,2,2]", "final_states.0", "null")
	flat := func(path string) []float32 {
		return parse[[]float32](t, []byte("["+strings.NewReplacer("[", "", "]", "").Replace(string(want.at(path)))+"]"))
	}
	if !slices.Equal(got.States[:], flat("states")) || !slices.Equal(got.Final[:], flat("final_states.1")) || !slices.Equal(got.Rewards[:], flat("rewards")) ||
		got.Steps != [count]int32{2, 2, 2} || got.Terminated != [count]uint8{0, 1, 0} || got.Outcomes != got.Terminated {
		t.Errorf("%v differs from %s", got, want.body)
	}
}

func TestARefusedStepMovesNothing(t *testing.T) {
	s := startService(t)
	path := "/envs/" + s.ok("POST /envs", `{"count":2,"seed":1}`).text("id")
	s.ok("POST "+path+"/step", `{"actions":["straight",0]}`)
	before := s.ok("GET "+path+"/boards", "").body
	for _, c := range []struct{ call, body, field, words string }{
		{"/step", `{"actions":[0]}`, "actions", "must have 2"},
		{"/step", `{"actions":[0,3]}`, "actions[1]", "0, 1 or 2"},
		{"/step", `{"actions":[0,null]}`, "actions[1]", "still playing"},
		{"/step", `{"directions":["up","left"]}`, "directions[1]", `"reversal"`},
		{"/step", `{"actions":[0,0],"directions":["up","up"]}`, "directions", "together"},
		{"/step", `{}`, "actions", "missing"},
		{"/step?moves=directions", `{"actions":[0,0]}`, "moves", "only for"},
		{"/reset", `{"mask":[true]}`, "mask", "must have 2"},
		{"/reset", `{"seeds":[1,9007199254740992]}`, "seeds[1]", "9007199254740991"},
	} {
		s.send("POST "+path+c.call, c.body).refuses(422, c.field, c.words)
	}
	if after := s.ok("GET "+path+"/boards", "").body; !bytes.Equal(before, after) {
		t.Errorf("%s became %s", before, after)
	}
	s.ok("POST "+path+"/reset", `{"mask":[false,true],"seeds":[null,4]}`).has("steps", "[1,0]")
}

func TestBatchesAreCheckedAndCapped(t *testing.T) {
	s := startServiceWith(t, Options{MaxEnvs: 2, EnvMemory: 8 << 20}, engine.Options{})
	s.send("POST /envs", `{"count":4097}`).refuses(422, "count", "4096")
	s.send("POST /envs", `{"observation":"pixels"}`).refuses(422, "observation", "planes")
	s.send("POST /envs", `{"evaluation":true,"autoreset":"next_step"}`).refuses(422, "autoreset", "played once")
	s.send("POST /envs", `{"count":4096,"observation":"planes"}`).refuses(422, "count", "8 MiB")
	first := s.ok("POST /envs", `{"count":1000}`).text("id")
	s.send("POST /envs", `{"count":1000}`).refuses(429, "", "others take")
	if states := parse[[]json.RawMessage](t, s.ok("POST /envs", "").at("states")); len(states) != 1 {
		t.Errorf("the default batch has %d games", len(states))
	}
	s.send("POST /envs", "").refuses(429, "", "limit of 2")
	s.ok("DELETE /envs/"+first, "").is(http.StatusNoContent)
	s.send("GET /envs/"+first, "").refuses(404, "", "expires")
	s.ok("POST /envs", `{"count":1000}`)
}
