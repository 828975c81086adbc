package api

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/snakeq/snakeq/engine/valid"
)

func TestBadInputNamesTheCauseAndChangesNothing(t *testing.T) {
	s := startService(t)
	run := "/runs/" + s.finishedRun(`"max_games":1`)
	game := "/games/" + s.ok("POST /games", `{"board":`+openBoard+`}`).text("id")
	everything := func() string {
		var all []byte
		for _, path := range []string{"/runs", "/sweeps", "/policies", game} {
			all = append(all, s.ok("GET "+path, "").body...)
		}
		return string(all)
	}
	before := everything()
	board := func(snake, food string) string {
		return `{"board":{"width":6,"height":6,"snake":` + snake + `,"food":` + food + `}}`
	}
	const act, step = "POST /policy/act", "POST {game}/step"

	for _, c := range []struct {
		call, body   string
		status       int
		field, words string // the detail has each part of words
	}{
		{"POST /runs", `{"preset":"classic"`, 400, "", "ends too early"},
		{"POST /runs", `{"preset":"classic"} x`, 400, "", "column 22"},
		{"POST /runs", `{}{}`, 400, "", "one object"},
		{"POST /runs", "{\n\"seed\":1,\n}", 400, "", "line 3|trailing commas"},
		{"POST /runs", `{'preset':'classic'}`, 400, "", "double quotes"},
		{"POST /runs", `preset=classic`, 400, "", "not valid JSON|preset=classic"},
		{"POST /runs", `[1]`, 400, "", "a list|object"},
		{"POST /runs", "{\"name\":\"caf\xe9\"}", 400, "", "UTF-8"},
		{"POST /games", `{"colour":1,`, 400, "", "ends too early"},

		{"POST /runs", `{"learning_rte":0.1}`, 422, "learning_rte", `did you mean "learning_rate"|gamma`},
		{"POST /runs", `{"maxGames":5}`, 422, "maxGames", `did you mean "max_games"`},
		{"POST /runs", `{"gama":null}`, 422, "gama", `did you mean "gamma"`},
		{"POST /runs", `{"gamma":0.5,"gamma":0.9}`, 422, "gamma", "twice"},
		{"POST /runs?max_games=5", ``, 422, "max_games", "query parameter"},
		{"POST /runs", `{"preset":"Best"}`, 422, "preset", "spatial|classic|rays"},
		{"POST /runs", `{"preset":3}`, 422, "preset", "text"},
		{"POST /runs", `{"observation":"pixels"}`, 422, "observation", "pixels|flags"},
		{"POST /runs", `{"gamma":1.5}`, 422, "gamma", "1.5|at least 0 and at most 1"},
		{"POST /runs", `{"gamma":"0,9"}`, 422, "gamma", "text in quotes|a number"},
		{"POST /runs", `{"gamma":1e999}`, 422, "gamma", "1e999"},
		{"POST /runs", `{"learning_rate":0}`, 422, "learning_rate", "above 0"},
		{"POST /runs", `{"undo_fatal":"yes"}`, 422, "undo_fatal", "true or false"},
		{"POST /runs", `{"max_games":2.5}`, 422, "max_games", "2.5|whole number"},
		{"POST /runs", `{"max_games":"300"}`, 422, "max_games", `the text "300"|whole number`},
		{"POST /runs", `{"max_games":1e30}`, 422, "max_games", "1e30"},
		{"POST /runs", `{"max_games":-1}`, 422, "max_games", "at least 0"},
		{"POST /runs", `{"max_games":0,"max_steps":0}`, 422, "max_games", "above 0"},
		{"POST /runs", `{"seed":-1}`, 422, "seed", "0 or more"},
		{"POST /runs", `{"seed":9007199254740992}`, 422, "seed", "9007199254740991"},
		{"POST /runs", `{"hidden":256}`, 422, "hidden", "a list"},
		{"POST /runs", `{"hidden":[64,0]}`, 422, "hidden[1]", "at least 1 and at most 4096"},
		{"POST /runs", `{"hidden":[64,null]}`, 422, "hidden[1]", "null"},
		{"POST /runs", `{"hidden":` + repeated("1", 99) + `}`, 422, "hidden", "99 entries|at most"},
		{"POST /runs", `{"hidden":[4096,4096,4096]}`, 422, "hidden", "parameters"},
		{"POST /runs", `{"replay_size":1e12}`, 422, "replay_size", "at most"},
		{"POST /runs", `{"name":"` + strings.Repeat("x", 201) + `"}`, 422, "name", "200 characters"},
		{"POST /runs", `{"name":"` + strings.Repeat("x", maxBody) + `"}`, 413, "", "1 MiB"},
		{"POST {run}/resume", `{"gamma":0.5}`, 422, "gamma", "max_games, max_steps"},
		{"POST {run}/stop", `{"force":true}`, 422, "force", "takes none"},

		{"GET /runs?status=done", "", 422, "status", "completed"},
		{"GET /runs?limit=0", "", 422, "limit", "from 1 to 1000"},
		{"GET /runs?limit=1&limit=2", "", 422, "limit", "twice"},
		{"GET /runs?limt=1", "", 422, "limt", `did you mean "limit"`},
		{"GET /runs?q=100%", "", 400, "", "query string"},
		{"GET {run}?wait=soon", "", 422, "wait", "60s"},
		{"GET {run}/scores?limit=10001", "", 422, "limit", "10000"},
		{"GET {run}/scores?after=-1", "", 422, "after", "from 0"},
		{"GET {run}/scores?format=xls", "", 422, "format", "json or csv"},
		{"GET {run}/curve?points=many", "", 422, "points", "whole number"},
		{"GET {game}?explain=please", "", 422, "explain", "true or false"},
		{"GET /policies/classic/weights?format=pth", "", 422, "format", "safetensors or onnx"},

		{"GET /runs/nope", "", 404, "", "nope"},
		{"GET /runs/nope?wait=1h", "", 404, "", "nope"},
		{"GET /runs/nope/scores", "", 404, "", "nope"},
		{"GET /runs/nope/scores?format=csv", "", 404, "", "nope"},
		{"GET /runs/nope/curve", "", 404, "", "nope"},
		{"GET /runs/nope/checkpoints", "", 404, "", "nope"},
		{"GET /runs/nope/events", "", 404, "", "nope"},
		{"POST /runs/nope/stop", "", 404, "", "nope"},
		{"POST /runs/nope/resume", "", 404, "", "nope"},
		{"DELETE /runs/nope", "", 404, "", "nope"},
		{"GET /sweeps/nope", "", 404, "", "nope"},
		{"POST /sweeps/nope/stop", "", 404, "", "nope"},
		{"DELETE /sweeps/nope", "", 404, "", "nope"},
		{"DELETE /policies/nope", "", 404, "", "nope"},
		{"POST /games/nope/step", "", 404, "", "nope|expires"},
		{"GET /run", "", 404, "", "/run|/docs"},
		{"GET /assets/nope.js", "", 404, "", "nope.js"},
		{"GET /docs/nope.js", "", 404, "", "nope.js"},
		{"PUT /runs", "", 405, "", "PUT|GET or POST"},
		{"GET /policy/act", "", 405, "", "use POST"},

		{act, ``, 422, "board", "board, state, boards or states"},
		{act, `{"board":` + openBoard + `,"state":[]}`, 422, "state", "just one"},
		{act, `{"policy":"nope","state":[]}`, 404, "policy", "nope|classic"},
		{act, `{"policy":"classic","state":[0,1]}`, 422, "state", "2 values|has 11"},
		{act, `{"policy":"rays","state":` + flagsState + `}`, 422, "state", "has 17|flags"},
		{act, `{"policy":"classic","states":[` + flagsState + `,[]]}`, 422, "states[1]", "0 values"},
		{act, `{"state":[0,null]}`, 422, "state[1]", "null"},
		{act, `{"state":[0,"1"]}`, 422, "state[1]", "the text"},
		{act, `{"state":[1e39]}`, 422, "state[0]", "32 bits"},
		{act, `{"state":[[0]]}`, 422, "state[0]", "is [0]"},
		{act, `{"states":[0]}`, 422, "states[0]", "a list of numbers"},
		{act, `{"state":` + flagsState + `,"explain":true}`, 422, "explain", "board"},
		{act, `{"states":` + repeated("[]", maxBatch+1) + `}`, 422, "states", "at most 4096"},
		{act, `{"boards":` + repeated("{}", maxBatch+1) + `}`, 422, "boards", "at most 4096"},
		{act, `{"boards":[` + openBoard + `,{"width":99}]}`, 422, "boards[1].width", "99|from 4 to 64"},
		{act, `{"boards":[{"widht":9}]}`, 422, "boards[0].widht", `did you mean "width"`},
		{act, `{"board":[]}`, 422, "board", "an object"},
		{act, board(`[[1,1],[3,1]]`, `[0,0]`), 422, "board.snake", "gap"},
		{act, board(`[[1,1],[2,1],[1,1]]`, `[0,0]`), 422, "board.snake", "overlaps"},
		{act, board(`[[6,1],[5,1]]`, `[0,0]`), 422, "board.snake", "out of bounds"},
		{act, board(`[[1,1]]`, `[0,0]`), 422, "board.heading", "missing|one cell"},
		{act, board(`[[1,1]],"heading":"north"`, `[0,0]`), 422, "board.heading", "north|up, right, down or left"},
		{act, board(`[[1,1],[2,1]],"heading":"right"`, `[0,0]`), 422, "board.heading", "say left"},
		{act, board(`[]`, `[0,0]`), 422, "board.snake", "empty"},
		{act, board(`[[1,1],[2,1]]`, `[2,1]`), 422, "board.food", "on the snake"},
		{act, board(`[[1,1],[2,1]]`, `null`), 422, "board.food", "missing"},
		{act, board(`[[1,1],[2,1]]`, `[]`), 422, "board.food", "[x, y]"},
		{act, board(`[[1,1],[2,1]]`, `{"x":0,"y":0}`), 422, "board.food", "an object|[x, y]"},
		{act, board(`[[1,1],[2]]`, `[0,0]`), 422, "board.snake[1]", "[x, y]"},
		{act, board(`[[1,1],[2,1,0]]`, `[0,0]`), 422, "board.snake[1]", "[x, y]"},
		{act, board(`[[1,1],null]`, `[0,0]`), 422, "board.snake[1]", "null"},
		{act, board(`[[1,1],[2,1.5]]`, `[0,0]`), 422, "board.snake[1]", "[2,1.5]|whole numbers"},
		{act, board(`[[1,1],[2,1]]`, `[0,null]`), 422, "board.food", "[0,null]"},
		{act, board(repeated("[1,1]", maxCells+1), `[0,0]`), 422, "board.snake", "at most 4096"},

		{"POST /policy/evaluate", `{"games":0}`, 422, "games", "at least 1 and at most 10000"},
		{"POST /policy/evaluate", `{"width":0}`, 422, "width", "at least 4 and at most 64"},
		{"PUT /policies/mine", ``, 422, "from", "missing"},
		{"PUT /policies/a%20b", `{"from":"classic"}`, 422, "name", "letters"},
		{"PUT /policies/mine/weights", `hello`, 422, "", "safetensors"},
		{"DELETE /policies/classic", ``, 409, "", "built in"},

		{"POST /games", `{"evaluation_game":3}`, 422, "seed", "missing|evaluation_game"},
		{"POST /games", `{"seed":1,"evaluation_game":0}`, 422, "evaluation_game", "at least 1"},
		{"POST /games", `{"seed":1,"evaluation_game":1,"board":` + openBoard + `}`, 422, "board", "together"},
		{"POST /games", `{"height":65}`, 422, "height", "65"},
		{"POST /games", `{"width":20,"board":` + openBoard + `}`, 422, "board", "either"},
		{"POST /games", `{"observation":"all"}`, 422, "observation", "flags"},
		{"POST /games", board(`[[1,1],[3,1]]`, `[0,0]`), 422, "board.snake", "gap"},
		{step, `{"action":"up"}`, 422, "action", `"up"|straight, right or left`},
		{step, `{"action":3}`, 422, "action", "0, 1 or 2"},
		{step, `{"direction":"north"}`, 422, "direction", "north|up, right, down or left"},
		{step, `{"direction":1}`, 422, "direction", "up, right"},
		{step, `{"direction":"left","policy":"rays"}`, 422, "direction", "reverse|right, down or up"},
		{step, `{"action":0,"direction":"up"}`, 422, "direction", "just one"},
		{step, `{"action":0,"steps":2}`, 422, "steps", "policy"},
		{step, `{"steps":0}`, 422, "steps", "at least 1"},
		{step, `{"policy":"nope"}`, 404, "policy", "nope"},
		{"PATCH {game}", ``, 422, "policy", "missing"},

		{"POST /sweeps", `{"base":{"gama":1}}`, 422, "base.gama", "did you mean"},
		{"POST /sweeps", `{"grid":{"gama":[1]}}`, 422, "grid.gama", "did you mean"},
		{"POST /sweeps", `{"grid":{"gamma":[0.5,2]}}`, 422, "grid.gamma", "is 2"},
		{"POST /sweeps", `{"grid":{"gamma":0.5}}`, 422, "grid.gamma", "a list"},
		{"POST /sweeps", `{"grid":{"gamma":[]}}`, 422, "grid.gamma", "empty"},
		{"POST /sweeps", `{"grid":{"batch_size":[64,64.0]}}`, 422, "grid", "repeats"},
		{"POST /sweeps", `{"grid":{"seed":[1,2]}}`, 422, "grid.seed", "seeds"},
		{"POST /sweeps", `{"grid":{"gamma":` + repeated("1", 99) + `,"epsilon":` + repeated("1", 99) + `}}`, 422, "grid", "1000"},
		{"POST /sweeps", `{"seeds":[1,1]}`, 422, "seeds", "repeats"},
		{"POST /sweeps", `{"seeds":[]}`, 422, "seeds", "at least 1"},
		{"POST /sweeps", `{"seeds":[1,9007199254740992]}`, 422, "seeds[1]", "at most"},
	} {
		a := s.send(strings.NewReplacer("{run}", run, "{game}", game).Replace(c.call), c.body)
		a.call += " " + valid.Clip(c.body)
		a.refuses(c.status, c.field, strings.Split(c.words, "|")...)
	}

	if after := everything(); after != before {
		t.Errorf("bad input changed\n%s\ninto\n%s", before, after)
	}
	if metrics := string(s.ok("GET /metrics", "").body); !strings.Contains(metrics, "snakeq_live_games 1\n") {
		t.Error("bad input started a game")
	}
}

func TestAProblemListsEveryWrongField(t *testing.T) {
	s := startService(t)
	for _, c := range []struct{ call, body, fields string }{
		{"POST /games", `{"colour":1, "width":"wide", "explain":true, "height":99, "seed":-1}`, "colour width seed height"},
		{"POST /runs", `{"gamma":2,"epsilon":2,"hidden":[0,5,0]}`, "hidden[0] hidden[2] gamma epsilon"},
		{"POST /runs", `{"gamma":"high","lr":1}`, "gamma lr"},
		{"GET /runs/any/scores?limit=0&format=xls", "", "format limit"},
	} {
		problem := parse[Problem](t, s.send(c.call, c.body).is(422).body)
		var fields []string
		for _, wrong := range problem.Errors {
			fields = append(fields, wrong.Field)
		}
		if strings.Join(fields, " ") != c.fields || problem.Errors[0] != (FieldError{problem.Field, problem.Detail}) {
			t.Errorf("%s %s gave %+v, want the fields %s", c.call, c.body, problem, c.fields)
		}
	}
}

func TestOnlyALikelyNameIsSuggested(t *testing.T) {
	known := jsonNames(reflect.TypeFor[runRequest]())
	for name, want := range map[string]string{
		"lr": "learning_rate", "LR": "learning_rate", "learningRate": "learning_rate", "lerning_rte": "learning_rate", "tau": "target_tau",
		"discount": "gamma", "episodes": "max_games", "heigth": "height", "sed": "seed", "n_steps": "n_step", "batch": "batch_size batch_every",
		"tags": "", "tag": "", "log": "", "note": "", "beta1": "", "reward": "", "device": "", "": "",
	} {
		if got := strings.Join(probablyMeant(name, known), " "); got != want {
			t.Errorf("%q suggests %q, want %q", name, got, want)
		}
	}
}

func TestBodiesAsPeopleWriteThem(t *testing.T) {
	s := startService(t)
	const clean = `{"preset":"classic","seed":1000000,"max_games":2,"hidden":[10],"eval_games":0}`
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean + "\r\n")
	must(t, err)
	want := string(s.ok("POST /runs", clean).at("config"))
	for _, body := range []string{
		"\ufeff" + clean,
		utf16,
		"\r\n" + strings.ReplaceAll(clean, ",", ",\r\n\t") + "\r\n",
		`{"preset":"Classic","observation":"FLAGS","seed":1e6,"max_games":2.0,"hidden":[1E+1],"eval_games":-0.0}`,
		clean[:len(clean)-1] + `,"gamma":null,"name":null,"max_steps":null,"update_each_move":null}`,
	} {
		s.send("POST /runs", body).is(201).has("config", want)
	}

	q := s.qValues("classic")
	for _, state := range []string{`[false,true,false,false,true,false,false,false,true,true,false]`, `[0.0,1.0,0,0,1e0,0,0,0,1.00,1,-0]`} {
		s.send("POST /policy/act", `{"policy":"CLASSIC","board":null,"boards":null,"state":`+state+`}`).has("q_values", q)
	}
	for _, empty := range []string{"", " \r\n", "\ufeff", "null"} {
		s.send("POST /games", empty).is(201).has("board.width", "20")
	}
	for _, move := range []string{`{"action":"LEFT"}`, `{"action":2.0}`, `{"direction":"Up","action":null,"steps":null}`} {
		game := s.send("POST /games/", `{"board":{"width":2e1,"height":20.0,"snake":[[10.0,10],[9,1e1]],"food":[3,4.0]}}`).text("id")
		s.send("POST /games/"+game+"/step", move).has("board.snake", "[[10,9],[10,10]]")
	}
}
