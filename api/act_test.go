package api

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestActPicksTheHighestQValue(t *testing.T) {
	s := startService(t)
	a := s.ok("POST /policy/act", `{"board":`+openBoard+`}`).has("policy", `"spatial"`, "moves", "")
	q := parse[[]float64](t, a.at("q_values"))
	best := slices.Index(q, slices.Max(q))
	a.has("action_index", fmt.Sprint(best),
		"action", []string{`"straight"`, `"right"`, `"left"`}[best], "direction", []string{`"right"`, `"down"`, `"up"`}[best])
}

func TestBoardsStatesAndBatchesAgree(t *testing.T) {
	s := startService(t)
	for _, policy := range []string{"classic", "rays", "spatial"} {
		who := `{"policy":"` + policy + `",`
		var boards, states, want []string
		game := "/games/" + s.ok("POST /games", who+`"seed":1}`).text("id")
		for range 5 {
			step := s.ok("POST "+game+"/step", `{"steps":7}`)
			board, state := string(step.at("board")), string(step.at("state"))
			q := string(s.ok("POST /policy/act", who+`"board":`+board+`}`).at("q_values"))
			s.ok("POST /policy/act", who+`"state":`+state+`}`).has("q_values", q, "direction", "")
			boards, states, want = append(boards, board), append(states, state), append(want, q)
		}
		for field, inputs := range map[string][]string{"boards": boards, "states": states} {
			// Enough rows to take two passes of the network.
			batch := s.send("POST /policy/act", who+`"`+field+`":`+repeated(strings.Join(inputs, ","), 40)+`}`).is(200)
			for i := 190; i < 200; i++ {
				batch.has(fmt.Sprintf("results.%d.q_values", i), want[i%5])
			}
		}
	}
	s.ok("POST /policy/act", `{"boards":[]}`).has("results", "[]")
}

func TestExplainRanksAndDescribesTheMoves(t *testing.T) {
	s := startService(t)
	const cornered = `{"width":6,"height":6,"snake":[[5,0],[4,0],[3,0]],"food":[5,1]}`
	a := s.ok("POST /policy/act", `{"policy":"rays","explain":true,"board":`+cornered+`}`).has("overlay.danger", "[[6,0],[5,-1]]")
	if a.count("overlay.rays") != 8 {
		t.Errorf("the overlay is %s, want eight rays", a.at("overlay"))
	}
	q := parse[[]float64](t, a.at("q_values"))
	index := map[string]int{"straight": 0, "right": 1, "left": 2}
	words := []string{"would crash into the wall", "is the only safe move and eats the food", "would crash into the wall"}
	for rank := range 3 {
		move := fmt.Sprintf("moves.%d.", rank)
		i := index[a.text(move+"action")]
		a.has(move+"chosen", fmt.Sprint(rank == 0), move+"description", `"`+words[i]+`"`)
		if want := slices.Sorted(slices.Values(q))[2-rank]; a.number(move+"q_value") != want || q[i] != want {
			t.Errorf("the moves %s are not ranked by %v", a.at("moves"), q)
		}
	}
	s.ok("POST /policy/act", `{"policy":"rays","explain":true,"boards":[`+openBoard+`,`+cornered+`]}`).
		has("results.1.moves", string(a.at("moves")), "results.1.overlay", "")
}

func TestOverflowingQValuesAreAProblem(t *testing.T) {
	startService(t).send("POST /policy/act", `{"policy":"classic","state":`+repeated("3.4e38", 11)+`}`).refuses(422, "", "overflow")
}

func TestEvaluateRepeatsWithItsSeed(t *testing.T) {
	s := startService(t)
	first := s.ok("POST /policy/evaluate", `{"policy":"classic","games":20,"width":8}`).
		has("policy", `"classic"`, "games", "20", "width", "8", "height", "24")
	again := s.ok("POST /policy/evaluate", `{"policy":"classic","games":20,"width":8,"seed":`+string(first.at("seed"))+`}`)
	if string(again.body) != string(first.body) {
		t.Errorf("the reported seed gave %s, then %s", first.body, again.body)
	}
	run := s.finishedRun(`"max_games":10`)
	s.ok("POST /policy/evaluate", `{"policy":"`+run+`"}`).has("policy", `"`+run+`@1"`, "games", "100", "width", "6", "height", "6")
}
