package api

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/snakeq/snakeq/engine/envs"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/valid"
)

// The defaults of Options for /envs.
const (
	DefaultMaxEnvs   = 1024
	DefaultEnvMemory = 1 << 30
)

func newBatches(options Options) *envs.Batches {
	return envs.NewBatches(envs.Limits{
		Batches: cmp.Or(options.MaxEnvs, DefaultMaxEnvs),
		Bytes:   cmp.Or(options.EnvMemory, DefaultEnvMemory),
		Idle:    cmp.Or(options.GameIdle, DefaultGameIdle),
	})
}

type envsRequest struct {
	Count       int     `json:"count" validate:"min=1,max=4096"`
	Width       int     `json:"width" validate:"side"`
	Height      int     `json:"height" validate:"side"`
	Observation string  `json:"observation"`
	Seed        *uint64 `json:"seed" validate:"omitnil,seed"`
	Autoreset   string  `json:"autoreset"`
	Reversal    string  `json:"reversal"`
	Evaluation  bool    `json:"evaluation"`
	Boards      bool    `json:"boards"`
}

func (r envsRequest) setup() (envs.Setup, error) {
	autoreset := envs.SameStep
	if r.Evaluation {
		autoreset = envs.Disabled
	}
	setup := envs.Setup{Count: r.Count, Width: r.Width, Height: r.Height, Seed: seedOrDraw(r.Seed), Evaluation: r.Evaluation, WithBoards: r.Boards}
	var wrong [4]error
	setup.Observation, wrong[0] = valid.Choose("observation", cmp.Or(r.Observation, sense.Flags.Name), envs.Observations())
	setup.Autoreset, wrong[1] = chooseMode("autoreset", r.Autoreset, autoreset, envs.SameStep, envs.NextStep, envs.Disabled)
	setup.Reversal, wrong[2] = chooseMode("reversal", r.Reversal, envs.Refuse, envs.Refuse, envs.Straight, envs.Crash)
	if r.Evaluation && wrong[1] == nil && setup.Autoreset != envs.Disabled {
		wrong[3] = fault.Refuse("autoreset", "is %s, but the games of an evaluation are played once; leave it out", setup.Autoreset)
	}
	return setup, errors.Join(wrong[:]...)
}

func chooseMode[T ~string](field, text string, omitted T, modes ...T) (T, error) {
	names := make([]string, len(modes))
	for i, mode := range modes {
		names[i] = string(mode)
	}
	name, err := valid.Choose(field, cmp.Or(text, string(omitted)), names)
	return T(name), err
}

func (s *server) createEnvs(w http.ResponseWriter, r *http.Request) error {
	request := envsRequest{Count: 1, Width: policy.DefaultSide, Height: policy.DefaultSide}
	if err := readRequest(w, r, &request); err != nil {
		return err
	}
	setup, err := request.setup()
	if err != nil {
		return err
	}
	return s.envs.Start(setup, func(b *envs.Batch) error {
		w.Header().Set("Location", "/envs/"+b.ID)
		return replyBatch(w, r, http.StatusCreated, b)
	})
}

func (s *server) getEnvs(w http.ResponseWriter, r *http.Request) error {
	return s.envs.Use(pathID(r), func(b *envs.Batch) error { return replyBatch(w, r, http.StatusOK, b) })
}

func (s *server) getEnvsBoards(w http.ResponseWriter, r *http.Request) error {
	return s.envs.Use(pathID(r), func(b *envs.Batch) error {
		return streamJSON(w, http.StatusOK, map[string]jsonWriter{"boards": boardsOf(b)})
	})
}

func (s *server) deleteEnvs(w http.ResponseWriter, r *http.Request) error {
	return replyDeleted(w, s.envs.Delete(pathID(r)))
}

func (s *server) stepEnvs(w http.ResponseWriter, r *http.Request) error {
	body := borrowBuffer()
	defer releaseBuffer(body)
	if err := readBody(w, r, maxBody, body); err != nil {
		return err
	}
	moves, err := readMoves(r, body.Bytes())
	if err != nil {
		return err
	}
	return s.envs.Use(pathID(r), func(b *envs.Batch) error {
		if err := b.Step(moves); err != nil {
			return err
		}
		return replyTimestep(w, r, b)
	})
}

// takesDirections reports whether moves that come as bytes are directions.
func takesDirections(r *http.Request) (bool, error) {
	kind, err := chooseMode("moves", queryOf(r).Get("moves"), "actions", "actions", "directions")
	return kind == "directions", err
}

func readMoves(r *http.Request, body []byte) (envs.Moves, error) {
	if strings.HasPrefix(r.Header.Get("Content-Type"), binaryType) {
		directions, err := takesDirections(r)
		return envs.Moves{Values: body, Directions: directions}, err
	}
	if queryOf(r).Get("moves") != "" {
		return envs.Moves{}, fault.Refuse("moves", "is only for a body of the type %s; in JSON, give actions or directions", binaryType)
	}

	var request struct {
		Actions    []*snake.Action    `json:"actions"`
		Directions []*snake.Direction `json:"directions"`
	}
	switch err := decode(body, &request); {
	case err != nil:
		return envs.Moves{}, err
	case request.Actions != nil && request.Directions != nil:
		return envs.Moves{}, fault.Refuse("directions", "and actions are given together; give just one of them")
	case request.Directions != nil:
		return envs.Moves{Values: moveValues(request.Directions), Directions: true}, nil
	case request.Actions == nil:
		return envs.Moves{}, fault.Refuse("actions", "is missing; give actions or directions, one for each game")
	}
	return envs.Moves{Values: moveValues(request.Actions)}, nil
}

func moveValues[T ~uint8](moves []*T) []byte {
	values := make([]byte, len(moves))
	for i, move := range moves {
		if values[i] = envs.NoMove; move != nil {
			values[i] = byte(*move)
		}
	}
	return values
}

type resetEnvsRequest struct {
	Mask  []bool    `json:"mask"`
	Seed  *uint64   `json:"seed" validate:"omitnil,seed"`
	Seeds []*uint64 `json:"seeds" validate:"max=4096,dive,omitnil,seed"`
}

func (s *server) resetEnvs(w http.ResponseWriter, r *http.Request) error {
	var request resetEnvsRequest
	if err := readRequest(w, r, &request); err != nil {
		return err
	}
	return s.envs.Use(pathID(r), func(b *envs.Batch) error {
		if err := b.Reset(envs.Restart(request)); err != nil {
			return err
		}
		return replyTimestep(w, r, b)
	})
}
