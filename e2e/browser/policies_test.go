//go:build browser

package browser

import (
	"bytes"
	"fmt"
	"image/gif"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/snakeq/snakeq/e2e/harness"
)

func TestSaveWatchDownloadImportAndDeleteAPolicy(t *testing.T) {
	inBothBrowsers(t, func(t *testing.T, server *harness.Server, p *page) {
		p.tolerate("status of 422")
		p.open("/runs/" + train(server, `{"preset":"classic","width":7,"height":9,"max_games":20}`))
		p.click("Save as policy")
		p.fill("dialog [name=name]", "keeper"+kb.Enter)
		p.click("See all policies")
		p.see(`[data-key=keeper]`, "7×9")

		p.clickIn("[data-key=keeper]", "Download weights")
		p.click("Download")
		weights := p.downloaded("keeper.safetensors")
		if !bytes.Equal(weights, server.Must(http.MethodGet, "/policies/keeper/weights", "")) {
			t.Error("the download is not the policy's file")
		}

		p.click("Import weights")
		p.upload("copy.safetensors", []byte("no weights"))
		p.click("Import")
		p.await(`document.querySelector("dialog :is(.callout, .refusal):not(:empty)")`)
		p.upload("copy.safetensors", weights)
		p.click("Import")
		p.see(`[data-key=copy]`, "imported")

		p.click("Delete keeper")
		p.click("Delete")
		p.seeCount("[data-key=keeper]", 0)
		p.clickIn("[data-key=copy]", "Watch")
		p.see("main", "copy takes the move")
		p.seeDescribed("canvas", "7×9")
	})
}

func TestSavingOverAPolicyAsksFirst(t *testing.T) {
	server, p := start(t)
	server.Must(http.MethodPut, "/policies/keeper", `{"from":"rays"}`)
	observation := func() string {
		return harness.Call[struct{ Observation string }](server, http.MethodGet, "/policies/keeper", "").Observation
	}
	p.open("/runs/" + train(server, `{`+brief+`}`))
	p.click("Save as policy")
	p.fill("dialog [name=name]", "keeper"+kb.Enter)
	p.see("dialog", "Replace keeper?")
	p.click("Cancel")
	p.see("dialog", "That name is taken")
	if observation() != "rays" {
		t.Fatal("the policy was replaced")
	}
	p.click("Save")
	p.click("Replace")
	p.until("the new weights", func() bool { return observation() == "flags" })
}

func TestTrainingFromAPolicyTakesThePresetThatSuitsIt(t *testing.T) {
	_, p := start(t)
	p.open("/policies")
	p.clickIn("[data-key=rays]", "Train from it")
	p.see(".outlook", " on ")
	if got := p.typed(); got != "preset=rays start_from=rays" {
		t.Errorf("the form holds %s", got)
	}
}

func TestOneClickLeadsToTheLastMovesOfALostGame(t *testing.T) {
	server, p := start(t)
	third := harness.Call[struct{ Results []struct{ Score, Steps int } }](server, http.MethodPost, "/policy/evaluate",
		`{"policy":"classic","games":5,"seed":4,"width":10,"height":10,"each":true}`).Results[2]
	p.open("/evaluation?policy=classic&games=5&seed=4&width=10&height=10")
	p.seeCount("tbody tr", 5)
	p.clickIn(`[data-key="3"]`, "Last moves")
	p.seeFigure("Moves", 0)
	if first := p.figure("Moves"); first < third.Steps-15 {
		t.Errorf("the replay begins at move %d of %d", first, third.Steps)
	}
	p.see(".verdict", fmt.Sprintf("Score %d in %d moves", third.Score, third.Steps))

	p.click("GIF")
	picture := p.downloaded("classic.gif")
	if _, err := gif.DecodeAll(bytes.NewReader(picture)); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(picture, server.Must(http.MethodGet, "/policies/classic/game.gif?seed=4&evaluation_game=3&width=10&height=10", "")) {
		t.Error("the GIF is of another game")
	}
}

func TestLeaderboard(t *testing.T) {
	inBothBrowsers(t, func(t *testing.T, _ *harness.Server, p *page) {
		p.open("/leaderboard?policies=bot:random,classic")
		p.click("bot:cycle")
		p.fill("[name=width]", "6")
		p.fill("[name=height]", "6")
		p.click("Rank them")
		p.seeCount("tbody tr", 3)
		if got, want := p.texts("tbody .name"), []string{"1. bot:cycle hand-written", "2. classic", "3. bot:random hand-written"}; !slices.EqualFunc(got, want, sameWords) {
			t.Errorf("the ranking is %q, want %q", got, want)
		}
		p.see("tbody tr:first-child", "100%")
		p.see("tbody tr:first-child", "% to 100%")
		p.see("tbody tr:first-child", "ahead on wins")
		table := p.text("tbody")
		p.followOwnLink()
		p.see("tbody", table)
	})
}

func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

func TestABotThatCannotPlayTheBoardSaysWhy(t *testing.T) {
	server, p := start(t)
	p.tolerate("status of 422")
	_, refusal := server.Do(http.MethodPost, "/games", `{"policy":"bot:cycle","width":5,"height":5}`)
	p.open("/?policy=bot:cycle&board=5x5")
	p.see(".verdict", "cannot go on")
	if reason := p.text(".verdict span"); !bytes.Contains(refusal, []byte(reason[len(reason)-15:])) {
		t.Errorf("the page says %q, the server %s", reason, refusal)
	}
	p.choose("[name=board]", "6×6")
	p.seeFigure("Moves", 1)
}

func TestPercentagesAreAllOrNothingOnlyWhenExact(t *testing.T) {
	_, p := start(t)
	p.open("/sweeps")
	got := evaluate[[]string](p, `import("./assets/lib/format.js").then(m => [0, 0.0001, 0.0625, 0.996, 0.9996, 1].map(m.percent))`)
	if want := []string{"0%", "0.1%", "6.3%", "99.6%", "99.9%", "100%"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
