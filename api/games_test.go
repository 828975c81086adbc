package api

import (
	"testing"

	"github.com/snakeq/snakeq/engine"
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
