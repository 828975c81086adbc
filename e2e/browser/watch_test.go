//go:build browser

package browser

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
)

// pause stops the game and returns its moves, once any request in flight has landed.
func (p *page) pause() int {
	p.t.Helper()
	p.click("Pause")
	p.see(".transport", "Continue")
	p.await(`document.querySelector(".move") && !document.querySelector(".board").ariaBusy`)
	return p.figure("Moves")
}

// gamePath is the API's path of the game that the page last stepped.
func (p *page) gamePath() string {
	p.t.Helper()
	return evaluate[string](p, `new URL(performance.getEntriesByType("resource").findLast(r => r.name.endsWith("/step")).name).pathname.slice(0, -5)`)
}

func TestFirstVisitShowsTheBuiltInAgentThinking(t *testing.T) { inBothBrowsers(t, firstVisit) }

func firstVisit(t *testing.T, _ *harness.Server, p *page) {
	p.open("")
	p.seeFigure("Score", 1)
	p.see("main", "takes the move with the highest Q-value")
	p.pause()

	var values []float64
	for _, text := range p.texts(".move .q") {
		value, err := strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, -value)
	}
	if len(values) != 3 || !slices.IsSorted(values) {
		t.Errorf("Q-values %q, want three, highest first", p.texts(".move .q"))
	}
	if chosen := p.texts(".move.chosen"); len(chosen) != 1 || chosen[0] != p.texts(".move")[0] {
		t.Errorf("chosen %q, want only the first move", chosen)
	}
	for _, words := range p.texts(".move .words") {
		if !regexp.MustCompile(`food|crash|safe`).MatchString(words) {
			t.Errorf("a move is described as %q", words)
		}
	}
	p.click("What is a Q-value?")
	p.see(".explainer", "all the reward to come")
}

func TestStepMakesTheChosenMove(t *testing.T) {
	_, p := start(t)
	p.open("/")
	moves := p.pause()
	for i, step := range []func(){func() { p.click("Step") }, func() { p.press(".") }} {
		chosen := p.described(".move.chosen .arrow")
		step()
		p.seeFigure("Moves", moves+i+1)
		if board := p.described("canvas"); p.figure("Moves") != moves+i+1 || !strings.Contains(board, "heading "+chosen) {
			t.Fatalf("after step %d from move %d, chosen %s: move %d, %s", i+1, moves, chosen, p.figure("Moves"), board)
		}
	}
	p.press(" ")
	p.seeFigure("Moves", moves+10)
}

func TestHighSpeedTakesManyMovesInARequest(t *testing.T) {
	_, p := start(t)
	p.open("/?board=64x64")
	p.seeDescribed("canvas", "64×64")
	p.pause()
	p.click("5,000")
	p.await(`(performance.clearResourceTimings(), true)`)
	p.click("Continue")
	p.seeFigure("Moves", 2000)
	if requests := evaluate[int](p, `performance.getEntriesByType("resource").length`); requests == 0 || requests > 200 {
		t.Errorf("%d requests for %d moves", requests, p.figure("Moves"))
	}
}

func TestAWinIsTalliedAndAnotherGameFollows(t *testing.T) {
	_, p := start(t)
	p.open("/?policy=bot:cycle&board=6x6")
	p.click("1,000")
	p.see(".verdict", "Filled the board")
	p.click("3")
	p.await(`document.querySelector(".verdict:empty") && document.querySelector(".move")`)
	p.see(".tally", "mean score 33.0. The last filled the board")
	p.seeCount(".move .q", 0)
}

func TestANearTieIsCalledOne(t *testing.T) {
	_, p := start(t)
	p.open("/sweeps")
	for values, want := range map[string]string{
		"[5.927, 5.893, -0.4]": "Near tie: the top two are 0.034 apart, within 1%.",
		"[-2, -2, -3]":         "Near tie: the top two are 0 apart, within 1%.",
		"[5.927, 5.8, -0.4]":   "",
		"[null, null, null]":   "",
	} {
		got := evaluate[string](p, `import("./assets/game/thinking.js").then(m =>
			m.rankedMoves({next: {moves: `+values+`.map(q_value => ({q_value, direction: "up"}))}}).at(-1).textContent)`)
		if got != want {
			t.Errorf("%s: got %q, want %q", values, got, want)
		}
	}
}

func TestAdvantageLearningIsPointedOut(t *testing.T) {
	server, p := start(t)
	const remark = "the moves not chosen are pushed down"
	p.open("/?policy=" + train(server, `{`+brief+`,"advantage_learning":0.5,"target_every_updates":10}`))
	p.see(".thoughts", remark)
	p.choose("[name=policy]", "classic")
	p.see(".thoughts", "classic takes the move")
	if strings.Contains(p.text(".thoughts"), remark) {
		t.Error("classic is said to have had advantage learning")
	}
}

func TestOverlayShowsWhatEachPolicySenses(t *testing.T) {
	_, p := start(t)
	p.open("/")
	p.pause()
	for policy, sense := range map[string]string{"rays": "Rays", "spatial": "Regions", "grid": "Offsets", "classic": "Side of the food"} {
		p.choose("[name=policy]", "bot:random")
		p.see("main", "bot:random follows a hand-written rule")
		p.choose("[name=policy]", policy)
		p.see("main", policy+" takes the move")
		plain := p.pixels("canvas")
		p.click("Show what it senses")
		p.see(".legend", sense)
		if p.pixels("canvas") == plain {
			t.Errorf("%s: the overlay drew nothing", policy)
		}
		p.press("o")
		p.until("the overlay to go", func() bool { return p.pixels("canvas") == plain })
	}
}

func TestWatchACheckpoint(t *testing.T) {
	server, p := start(t)
	id := train(server, `{"preset":"classic","width":9,"height":7,"max_games":60,"checkpoint_every_games":20}`)
	p.open("/runs/" + id)
	p.see("tbody tr:last-child", "#1")
	p.await(`(document.querySelector("tbody tr:last-child a").click(), true)`)
	p.see("main", id+"@1 takes the move")
	p.seeDescribed("canvas", "9×7")

	p.choose("[name=checkpoint]", "2")
	p.see("main", id+"@2 takes the move")
	p.reload()
	p.see("main", id+"@2 takes the move")
}

func TestFollowARunFromBeforeItsFirstCheckpoint(t *testing.T) {
	server, p := start(t, "--cores", "1")
	ahead, followed := createRun(server, endless), createRun(server, endless)
	p.open("/?policy=" + followed.ID + "@latest")
	p.see(".verdict", "first checkpoint")
	p.click("Pause")

	server.Must(http.MethodPost, "/runs/"+ahead.ID+"/stop", "")
	playing := regexp.MustCompile(followed.ID + `@\d+`)
	var first string
	p.until("a game", func() bool {
		first = playing.FindString(p.text("main"))
		return first != ""
	})
	p.until("a newer checkpoint", func() bool {
		return harness.Call[struct{ Name string }](server, http.MethodGet, "/policies/"+followed.ID+"@latest", "").Name != first
	})
	p.click("Step")
	p.seeFigure("Moves", 1)
	if now := playing.FindString(p.text("main")); now == first {
		t.Errorf("the game kept playing with %s", now)
	}
}

func TestLeavingFreesTheGame(t *testing.T) {
	server, p := start(t)
	p.open("/")
	p.seeFigure("Moves", 1)
	game := p.gamePath()
	server.Must(http.MethodGet, game, "")
	p.click("Runs")
	p.until("the game to be deleted", func() bool {
		status, _ := server.Do(http.MethodGet, game, "")
		return status == http.StatusNotFound
	})
}
