// Package api is snakeq's HTTP surface, as openapi.yaml describes it.
package api

import (
	"cmp"
	"log/slog"
	"net/http"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/envs"
	"github.com/snakeq/snakeq/engine/play"
)

// The defaults of Options.
const (
	DefaultMaxGames = 10_000
	DefaultGameIdle = 15 * time.Minute
)

// Options configures the handler. Zero values are the defaults.
type Options struct {
	Spec    []byte // openapi.yaml
	Version string
	// Token is the bearer token that callers must send. Without one, only
	// requests addressed to a loopback host are answered.
	Token     string
	Logger    *slog.Logger
	MaxGames  int           // live games held at once
	GameIdle  time.Duration // how long an untouched game is kept
	MaxEnvs   int           // batches of games held at once
	EnvMemory int64         // bytes for all of them
}

type server struct {
	engine    *engine.Engine
	games     *play.Games
	envs      *envs.Batches
	readTurns *semaphore.Weighted
	importing sync.Mutex // one file at a time, as unpickling can take many times its size in memory
	metrics   *metrics
	log       *slog.Logger
	spec      []byte
	version   string
	token     string
}

// New returns the handler of the whole API, the dashboard and the docs.
func New(eng *engine.Engine, options Options) http.Handler {
	games := play.NewGames(cmp.Or(options.MaxGames, DefaultMaxGames), cmp.Or(options.GameIdle, DefaultGameIdle))
	s := &server{
		engine:    eng,
		games:     games,
		envs:      newBatches(options),
		readTurns: semaphore.NewWeighted(int64(max(1, runtime.NumCPU()/2))),
		metrics:   newMetrics(eng, games),
		log:       cmp.Or(options.Logger, slog.New(slog.DiscardHandler)),
		spec:      options.Spec,
		version:   cmp.Or(options.Version, "unknown"),
		token:     options.Token,
	}
	return s.routes()
}
