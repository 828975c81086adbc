package api

import (
	"bytes"
	"image/gif"
	"net/url"
	"testing"
)

func TestAPictureShowsTheGameThatGamesPlays(t *testing.T) {
	s := startService(t)
	for path, body := range map[string]string{
		"classic/game.gif?width=6&height=6&seed=3":                       `{"policy":"classic","width":6,"height":6,"seed":3}`,
		"bot:greedy/game.gif?width=8&height=5&seed=3&evaluation_game=17": `{"policy":"bot:greedy","width":8,"height":5,"seed":3,"evaluation_game":17}`,
	} {
		animation, err := gif.DecodeAll(bytes.NewReader(s.ok("GET /policies/"+path, "").body))
		must(t, err)
		end := s.ok("POST /games/"+s.ok("POST /games", body).text("id")+"/step", `{"steps":100000}`)
		if moves := int(end.number("steps")); len(animation.Image) != moves+1 {
			t.Errorf("%s has %d frames, but the game has %d moves", path, len(animation.Image), moves)
		}
	}
}

func TestAPictureReportsItsDrawnSeed(t *testing.T) {
	s := startService(t)
	const path = "/policies/Classic/game.gif"
	first := s.ok("GET "+path+"?width=6&height=6", "")
	exact, err := (&url.URL{Path: path}).Parse(first.header.Get("Content-Location"))
	must(t, err)
	if again := s.ok("GET "+exact.String(), ""); !exact.Query().Has("seed") || !bytes.Equal(again.body, first.body) {
		t.Errorf("%s is another picture", exact)
	}

	s.send("GET "+path+"?width=65", "").refuses(422, "width", "at most 64")
	s.send("GET "+path+"?seed=-1", "").refuses(422, "seed", "0 or more")
	s.send("GET "+path+"?evaluation_game=1", "").refuses(422, "seed", "missing")
	s.send("GET /policies/bot:cycle/game.gif?width=5&height=5", "").refuses(422, "policy", "both odd")
	s.send("GET /policies/nobody/game.gif", "").refuses(404, "", "nobody")
}
