package api

import (
	"fmt"
	"testing"

	"github.com/snakeq/snakeq/engine/bots"
)

func TestBotsPlayWhereverAPolicyPlaysABoard(t *testing.T) {
	s := startService(t)
	listed := s.ok("GET /policies", "")
	for i, bot := range bots.All {
		listed.has(fmt.Sprintf("bots.%d.name", i), `"`+bot.Name+`"`)
		who := `{"policy":"` + bot.Name + `","explain":true,`
		game := s.ok("POST /games", who+`"seed":1}`).has("board.width", "20", "next.q_values", "", "next.moves.0.chosen", "true", "next.moves.0.q_value", "")
		for range 3 {
			board, action := string(game.at("board")), string(game.at("next.action"))
			s.ok("POST /policy/act", who+`"board":`+board+`}`).has("action", action, "moves.0.action", action, "q_values", "")
			s.ok("POST /policy/act", who+`"boards":[`+board+`]}`).has("results.0.action", action)
			game = s.ok("POST /games/"+game.text("id")+"/step", `{"explain":true}`).has("action", action, "q_values", "")
		}
	}
	game := "/games/" + s.ok("POST /games", `{"width":6,"height":6}`).text("id")
	s.ok("PATCH "+game, `{"policy":"Bot:Cycle"}`).has("policy", `"bot:cycle"`)
	s.ok("POST "+game+"/step", `{"steps":100000}`).has("outcome", `"won"`)
}

func TestBotsAreRefusedWithTheReason(t *testing.T) {
	s := startService(t)
	s.send("POST /policy/act", `{"policy":"bot:greedy","state":`+flagsState+`}`).refuses(422, "state", "reads the board")
	s.send("POST /policy/act", `{"policy":"bot:greedy","states":[`+flagsState+`]}`).refuses(422, "states[0]", "reads the board")
	s.send("GET /policies/bot:greedy/weights", "").refuses(422, "", "no weights")
	s.send("PUT /policies/mine", `{"from":"bot:greedy"}`).refuses(422, "from", "no weights")
	s.send("PUT /policies/bot:greedy", `{"from":"classic"}`).refuses(422, "name", "letters")
	s.send("DELETE /policies/bot:greedy", "").refuses(409, "", "built in")
	s.send("POST /runs", `{"start_from":"bot:greedy"}`).refuses(422, "start_from", "no weights")
	s.send("POST /games", `{"policy":"bot:nobody"}`).refuses(404, "policy", "bot:greedy")

	const odd = `{"width":5,"height":5,"snake":[[2,2],[1,2],[0,2]],"food":[0,0]}`
	s.send("POST /policy/act", `{"policy":"bot:cycle","board":`+odd+`}`).refuses(422, "policy", "both odd")
	s.send("POST /policy/act", `{"policy":"bot:cycle","boards":[`+openBoard+`,`+odd+`]}`).refuses(422, "boards[1]", "both odd")
	s.send("POST /games", `{"policy":"bot:cycle","width":5,"height":5}`).refuses(422, "policy", "both odd")
	game := "/games/" + s.ok("POST /games", `{"board":`+odd+`}`).text("id")
	s.send("PATCH "+game, `{"policy":"bot:cycle"}`).refuses(422, "policy", "both odd")
	s.send("POST "+game+"/step", `{"policy":"bot:cycle"}`).refuses(422, "policy", "both odd")
	s.send("POST "+game+"/step", `{"policy":"bot:cycle","action":"left"}`).refuses(422, "policy", "both odd")
	s.ok("GET "+game, "").has("policy", `"spatial"`, "steps", "0")
}
