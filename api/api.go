// Package api is snakeq's HTTP surface, as openapi.yaml describes it. routes.go lists the calls, and each noun has
// its own file. The files named http_ and json_ are the plumbing that they share.
package api

import (
	"cmp"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/cores"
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
	Token string
	// AllowOrigins lists the other sites whose pages may call the API, each as ParseOrigin returns it.
	AllowOrigins []string
	Logger       *slog.Logger
	MaxGames     int           // live games held at once
	GameIdle     time.Duration // how long an untouched game is kept
	MaxEnvs      int           // batches of games held at once
	EnvMemory    int64         // bytes for all of them
}

type server struct {
	engine    *engine.Engine
	games     *play.Games
	envs      *envs.Batches
	readTurns *semaphore.Weighted
	importing sync.Mutex // one file at a time, as unpickling can take many times its size in memory
	memory    *memory
	metrics   *metrics
	log       *slog.Logger
	spec      []byte
	version   string
	token     string
	origins   []string
}

// New returns the handler of the whole API, the dashboard and the docs.
func New(eng *engine.Engine, options Options) http.Handler { return newServer(eng, options).routes() }

func newServer(eng *engine.Engine, options Options) *server {
	games := play.NewGames(play.Limits{
		Games: cmp.Or(options.MaxGames, DefaultMaxGames), Idle: cmp.Or(options.GameIdle, DefaultGameIdle), WeightBytes: maxGameWeightBytes,
	}, eng.Cores)
	return &server{
		engine:    eng,
		games:     games,
		envs:      newBatches(options),
		readTurns: semaphore.NewWeighted(int64(max(1, cores.Available/2))),
		memory:    newMemory(),
		metrics:   newMetrics(eng, games),
		log:       cmp.Or(options.Logger, slog.New(slog.DiscardHandler)),
		spec:      options.Spec,
		version:   cmp.Or(options.Version, "unknown"),
		token:     options.Token,
		origins:   options.AllowOrigins,
	}
}
