package api

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/builtin"
)

func TestAGameSteppedByHand(t *testing.T) {
	s := startService(t)
	created := s.ok("POST /games", `{"board":{"width":5,"height":4,"snake":[[2,2],[1,2],[0,2]],"food":[3,2]},"observation":"flags","seed":0}`).
		is(201).has("seed", "0", "score", "0", "outcome", "null", "state", "[0,0,0,0,1,0,0,0,1,0,0]")
	game := created.header.Get("Location")
	s.ok("POST "+game+"/step", `{"action":"straight"}`).has("reward", "10", "score", "1", "q_values", "")
	s.ok("POST "+game+"/step", `{"direction":"down"}`).has("action", `"right"`, "heading", `"down"`, "board.snake.0", "[3,3]")
	s.ok("POST "+game+"/step", `{"action":0}`).has("reward", "-10", "terminated", "true", "truncated", "false", "outcome", `"wall"`)
	s.send("POST "+game+"/step", `{}`).refuses(409, "", "ended", "wall")
	s.ok("GET "+game+"?explain=true", "").has("steps", "3", "next", "")
	s.ok("DELETE "+game, "").is(204)
	s.send("GET "+game, "").is(404)
}

func TestTheLastMealWins(t *testing.T) {
	s := startService(t)
	const snake = `[[1,3],[2,3],[3,3],[3,2],[2,2],[1,2],[0,2],[0,1],[1,1],[2,1],[3,1],[3,0],[2,0],[1,0],[0,0]]`
	game := "/games/" + s.ok("POST /games", `{"board":{"width":4,"height":4,"snake":`+snake+`,"food":[0,3]}}`).text("id")
	s.ok("POST "+game+"/step", `{"action":"straight","trace":true,"explain":true}`).
		has("outcome", `"won"`, "score", "13", "board.food", "null", "trace.meals.0.food", "null", "trace.heads", "[[0,3]]")
}

func TestCirclingIsTruncated(t *testing.T) {
	s := startService(t)
	game := "/games/" + s.ok("POST /games", `{"board":{"width":9,"height":9,"snake":[[4,4],[3,4],[2,4]],"food":[0,0],"steps_since_food":299}}`).text("id")
	s.ok("POST "+game+"/step", `{"action":"right"}`).has("truncated", "false")
	s.ok("POST "+game+"/step", `{"action":"right"}`).has("outcome", `"stalled"`, "reward", "0", "truncated", "true", "terminated", "false")
}

func TestThePolicyMakesTheMoveThatItExplained(t *testing.T) {
	s := startService(t)
	created := s.ok("POST /games", `{"policy":"classic","seed":3,"explain":true}`).has("observation", `"flags"`)
	game := "/games/" + created.text("id")
	s.ok("POST "+game+"/step", "").has("action", string(created.at("next.action")), "q_values", string(created.at("next.q_values")))

	handed := s.ok("PATCH "+game, `{"policy":"rays","explain":true}`).has("policy", `"rays"`, "observation", `"rays"`, "steps", "1")
	s.ok("POST "+game+"/step", `{}`).has("q_values", string(handed.at("next.q_values")))
	if heads := s.ok("POST "+game+"/step", `{"policy":"spatial","steps":20,"trace":true}`).
		has("policy", `"spatial"`, "steps", "22").count("trace.heads"); heads != 20 {
		t.Errorf("the trace has %d frames, want 20", heads)
	}
}

func TestABodyOfNullIsAnEmptyOne(t *testing.T) {
	s := startService(t)
	game := "/games/" + s.send("POST /games", "null").is(201).text("id")
	s.send("POST "+game+"/step", "null\n").is(200).has("steps", "1")
}

func TestGamesAreCapped(t *testing.T) {
	s := startServiceWith(t, Options{MaxGames: 1}, engine.Options{})
	id := s.ok("POST /games", "").text("id")
	s.send("POST /games", "").refuses(429, "", "limit of 1")
	s.ok("DELETE /games/"+id, "")
	s.ok("POST /games", "")
}

func TestARetriedStepMakesNoSecondMove(t *testing.T) {
	s := startService(t)
	game := "/games/" + s.ok("POST /games", `{"policy":"classic","width":8,"height":8,"seed":1}`).text("id")
	step := "POST " + game + "/step"
	var body string
	for _, order := range []string{`"action":"left"`, `"direction":"left"`, `"explain":true`, `"steps":5,"policy":"rays"`, `"steps":100000,"trace":true`} {
		body = fmt.Sprintf(`{"from_step":%s,%s}`, s.ok("GET "+game, "").at("steps"), order)
		first, again := s.ok(step, body), s.ok(step, body)
		if string(first.body) != string(again.body) {
			t.Errorf("%s gave %s, then %s", body, first.body, again.body)
		}
		s.ok("GET "+game, "").has("steps", string(first.at("steps")))
	}
	s.send(step, strings.Replace(body, "100000", "1", 1)).refuses(409, "from_step", "does not repeat")

	step = "POST /games/" + s.ok("POST /games", "").text("id") + "/step"
	s.send(step, `{"from_step":1}`).refuses(409, "from_step", "at step 0")
	s.ok(step, `{"from_step":0,"action":"left"}`)
	s.send(step, `{"from_step":0,"action":"right"}`).refuses(409, "from_step", "at step 1")
	s.ok(step, "")
	s.send(step, `{"from_step":0,"action":"left"}`).refuses(409, "from_step", "at step 2")
}

func TestTheGamesOfAnEvaluationReplay(t *testing.T) {
	s := startService(t)
	for _, policy := range []string{"classic", "spatial"} {
		same := `{"policy":"` + policy + `","width":8,"height":6,"seed":5,`
		var score, steps float64
		for number := 1; number <= 8; number++ {
			game := s.ok("POST /games", fmt.Sprintf(`%s"evaluation_game":%d}`, same, number)).has("seed", "5", "evaluation_game", fmt.Sprint(number))
			end := s.ok("POST /games/"+game.text("id")+"/step", `{"steps":100000}`)
			score, steps = score+end.number("score"), steps+end.number("steps")
		}
		s.ok("POST /policy/evaluate", same+`"games":8}`).has("steps", fmt.Sprint(steps), "mean_score", fmt.Sprint(score/8))
	}
}

func TestBoardsAsOtherGamesHoldThem(t *testing.T) {
	s := startService(t)
	for start, after := range map[string]string{
		`[[2,2]],"heading":"down"`:       "[[2,3]]",
		`[[2,2],[2,2]],"heading":"down"`: "[[2,3],[2,2]]",
		`[[2,2],[2,1],[2,0],[2,0]]`:      "[[2,3],[2,2],[2,1],[2,0]]",
	} {
		board := `{"width":6,"height":6,"food":[2,4],"snake":` + start + `}`
		for _, policy := range slices.Concat(builtin.Names, []string{"bot:random", "bot:greedy", "bot:lanes"}) {
			who := `{"policy":"` + policy + `","explain":true,`
			moves := string(s.ok("POST /policy/act", who+`"board":`+board+`}`).at("moves"))
			s.ok("POST /policy/act", who+`"boards":[`+board+`]}`).has("results.0.moves", moves)
			step := "POST /games/" + s.ok("POST /games", who+`"board":`+board+`}`).has("heading", `"down"`, "next.moves", moves).text("id") + "/step"
			s.ok(step, `{"action":"straight","trace":true}`).has("board.snake", after, "trace.meals", "[]")
		}
		// The trace's length counts the repeats, as the board does.
		step := "POST /games/" + s.ok("POST /games", `{"board":`+strings.Replace(board, "[2,4]", "[2,3]", 1)+`}`).text("id") + "/step"
		ate := s.ok(step, `{"action":"straight","trace":true}`)
		ate.has("trace.meals.0.length", fmt.Sprint(ate.count("board.snake")))
	}
}
