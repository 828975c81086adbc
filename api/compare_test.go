package api

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/bots"
	"github.com/snakeq/snakeq/engine/eval"
)

func TestAComparisonRanksEvaluationsOfTheSameGames(t *testing.T) {
	s := startService(t)
	const games = `"games":40,"seed":3,"width":6,"height":6`
	got := s.ok("POST /policy/compare", `{"policies":["bot:random","BOT:Cycle","classic","bot:shortcut"],`+games+`}`).
		has("games", "40", "seed", "3", "ranking.0.beats_next_on", `"moves"`, "ranking.1.beats_next_on", `"wins"`, "ranking.2.beats_next_on", `"score"`,
			"ranking.3.beats_next", "false", "ranking.3.beaten_by_first", "true", "ranking.0.bot", "true", "ranking.2.bot", "false", "ranking.0.predicted_q", "null")
	for i, name := range []string{"bot:shortcut", "bot:cycle", "classic", "bot:random"} {
		entry := parse[eval.Entry](t, got.at(fmt.Sprint("ranking.", i)))
		alone := parse[eval.Evaluation](t, s.ok("POST /policy/evaluate", `{"policy":"`+name+`",`+games+`}`).body)
		if entry.Policy != name || entry.Rank != i+1 || !reflect.DeepEqual(entry.Evaluation, alone) {
			t.Errorf("row %d is %+v, but %s alone gives %+v", i, entry, name, alone)
		}
	}
}

func TestAComparisonIsOnTheFirstPolicysBoard(t *testing.T) {
	s := startService(t)
	run := s.finishedRun(`"max_games":10`)
	other := s.ok("POST /runs", `{"preset":"classic","width":8,"height":5,"max_games":1}`).text("id")
	s.ok("GET /runs/"+other+"?wait=5m", "")
	got := s.ok("POST /policy/compare", `{"policies":["bot:random","`+run+`","`+other+`"],"games":5}`).has("width", "6", "height", "6")
	if verdict := got.text("verdict"); !strings.HasSuffix(verdict, "on 6x6, which is not the training board of "+other+"@1 (8x5).") {
		t.Errorf("the verdict is %q", verdict)
	}
	s.ok("POST /policy/compare", `{"policies":["bot:random"],"height":5}`).has("width", "20", "height", "5", "games", "100")
}

func TestComparisonsThatAreRefused(t *testing.T) {
	s := startService(t)
	compare := func(body string) answer { return s.send("POST /policy/compare", body) }
	compare(`{}`).refuses(422, "policies", "missing")
	compare(`{"policies":[]}`).refuses(422, "policies", "at least 1")
	compare(`{"policies":["classic",""]}`).refuses(422, "policies[1]", "empty")
	compare(`{"policies":[`+strings.Repeat(`"classic",`, 64)+`"rays"]}`).refuses(422, "policies", "at most 64")
	compare(`{"policies":[`+strings.Repeat(`"classic",`, 19)+`"rays"],"games":5001}`).refuses(422, "games", "at most 5000 each")
	compare(`{"policies":["classic","nobody","bot:nobody"]}`).has("errors.1.field", `"policies[2]"`).refuses(404, "policies[1]", "nobody")
	compare(`{"policies":["spatial","bot:cycle"],"width":63,"height":63,"games":10000}`).refuses(422, "policies[1]", "both odd")
	s.send("POST /policy/evaluate", `{"policy":"bot:shortcut","width":5,"height":7}`).refuses(422, "policy", "5x7", "both odd")
	s.send("POST /policy/evaluate", `{"first_game":9999,"games":3}`).refuses(422, "first_game", "game 10001")
}

func TestEachGameOfAnEvaluationReplays(t *testing.T) {
	s := startService(t)
	players := []string{"classic"}
	for _, bot := range bots.All {
		players = append(players, bot.Name)
	}
	for _, player := range players {
		choice := `"policy":"` + player + `","seed":9,"width":6,"height":5`
		all := s.ok("POST /policy/evaluate", `{`+choice+`,"games":12,"each":true}`).has("results.0.game", "1", "results.11.game", "12")
		s.ok("POST /policy/evaluate", `{`+choice+`,"games":2,"first_game":11,"each":true}`).has("results.1", string(all.at("results.11")))
		game := s.ok("POST /games", `{`+choice+`,"evaluation_game":12}`).text("id")
		ended := s.ok("POST /games/"+game+"/step", `{"steps":10000}`)
		for _, figure := range []string{"score", "steps", "outcome"} {
			ended.has(figure, string(all.at("results.11."+figure)))
		}
	}
	s.ok("POST /policy/evaluate", `{"policy":"bot:random"}`).has("results", "")
}
