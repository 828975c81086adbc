package api

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/snake"
)

var (
	actBodies = []string{
		`{"board":` + openBoard + `,"explain":true}`,
		`{"policy":"rays","boards":[{"width":4,"height":5,"snake":[[0,0],[1,0],[1,1]],"food":[3,3],"steps_since_food":7}]}`,
		`{"policy":"classic","state":` + flagsState + `}`,
		`{"policy":"classic","states":[[true,false,0,0,1,0,0,0,1e0,1.0,0]]}`,
	}
	runBodies = []string{
		`{` + tinyRun + `,"seed":0,"max_games":3e2}`,
		`{"name":"é","observation":"Rays","hidden":[],"gamma":0.5,"undo_fatal":false,"max_steps":1e6,"start_from":"rays"}`,
	}
)

// checkAct wants a move or a refusal for any body, and never a fault of the server.
func checkAct(t *testing.T, handler http.Handler, body string) (accepted bool) {
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "http://localhost/policy/act", strings.NewReader(body)))
	if w.Code >= 500 || !json.Valid(w.Body.Bytes()) {
		t.Fatalf("%q: got %d %s", body, w.Code, w.Body)
	}
	return w.Code == http.StatusOK
}

// checkRun wants any body refused, or resolved to a config that resolves to itself.
func checkRun(t *testing.T, s *server, body string) (accepted bool) {
	config, err := resolveBody(s, body)
	if err != nil {
		if problem := problemOf(httptest.NewRequest(http.MethodPost, "/runs", nil), err); problem.Status >= 500 {
			t.Fatalf("%q: got %+v", body, problem)
		}
		return false
	}
	written, err := json.Marshal(config)
	must(t, err)
	if again, err := resolveBody(s, string(written)); err != nil || !reflect.DeepEqual(again, config) {
		t.Fatalf("%q resolves to %+v, and that to %+v, %v", body, config, again, err)
	}
	return true
}

func resolveBody(s *server, body string) (config.Config, error) {
	var fields runFields
	if err := decode([]byte(body), &fields); err != nil {
		return config.Config{}, err
	}
	spec, err := s.resolveRun(context.Background(), fields)
	return spec.Config, err
}

func FuzzBoardBody(f *testing.F) {
	handler := New(openEngine(f, engine.Options{}), Options{})
	for _, body := range actBodies {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) { checkAct(t, handler, body) })
}

func FuzzRunBody(f *testing.F) {
	s := &server{engine: openEngine(f, engine.Options{})}
	for _, body := range runBodies {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) { checkRun(t, s, body) })
}

var jsonToken = regexp.MustCompile(`"[^"]*"|[\w.+-]+|.`)

// mistype replaces or drops one token of a body.
func mistype(random *rand.Rand, body string) string {
	others := []string{"", "null", "true", "0", "1", "5", "-1", "0.5", "1e18", "1e400", "18446744073709551616", `""`, `"x"`, "[]", "{}", "[[]]", ",", "]"}
	tokens := jsonToken.FindAllString(body, -1)
	tokens[random.IntN(len(tokens))] = others[random.IntN(len(others))]
	return strings.Join(tokens, "")
}

func TestMistypedBodiesNeverBreakTheServer(t *testing.T) {
	eng := openEngine(t, engine.Options{})
	handler, random := New(eng, Options{}), rand.New(rand.NewPCG(1, 1))
	verdicts := map[string]int{}
	for i := range 3000 {
		verdicts[fmt.Sprint("act ", checkAct(t, handler, mistype(random, actBodies[i%len(actBodies)])))]++
		verdicts[fmt.Sprint("run ", checkRun(t, &server{engine: eng}, mistype(random, runBodies[i%len(runBodies)])))]++
	}
	if len(verdicts) != 4 {
		t.Errorf("the verdicts are %v, want some bodies of each kind accepted and some refused", verdicts)
	}
}

func TestAnyPlayedBoardIsReadBackInAnySpelling(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	respell := func(digits string) string {
		n, _ := strconv.Atoi(digits)
		return []string{digits, digits + ".0", fmt.Sprintf("%e", float64(n)), " " + digits + "0e-1\r\n"}[random.IntN(3+min(n, 1))]
	}
	for range 300 {
		game := snake.New(4+random.IntN(61), 4+random.IntN(61), random.Uint64())
		for range random.IntN(500) {
			if action := snake.Action(random.IntN(3)); game.IsFree(game.Next(action)) {
				game.Step(action)
			}
		}
		written, err := json.Marshal(game.Board())
		must(t, err)
		body := regexp.MustCompile(`\d+`).ReplaceAllStringFunc(string(written), respell)
		var got snake.Board
		if err := decode([]byte(body), &got); err != nil || !reflect.DeepEqual(got, game.Board()) {
			t.Fatalf("%s is read as %+v, %v", body, got, err)
		}
	}
}
