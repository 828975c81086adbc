package cli

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/snakeq/snakeq/api"
	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/store"
)

// service is the API on an open database.
type service struct {
	handler http.Handler
	health  func() error
	close   func() error
}

func (a *app) openService(ctx context.Context, path string, engineOptions engine.Options, apiOptions api.Options) (service, error) {
	database, err := store.Open(path)
	if err != nil {
		return service{}, err
	}
	withdrawURL(path) // left by a server that was killed
	opened, err := engine.Open(ctx, database, engineOptions)
	if err != nil {
		return service{}, errors.Join(err, database.Close())
	}
	apiOptions.Spec, apiOptions.Version = a.spec, runs.Version()
	return service{
		handler: api.New(opened, apiOptions),
		health:  opened.Health,
		close: func() error {
			opened.Close()
			return database.Close()
		},
	}, nil
}

// watchHealth logs when the database stops or starts taking writes, so that an idle server says so too.
func watchHealth(health func() error, logger *slog.Logger) (stop func()) {
	stopping := make(chan struct{})
	go func() {
		healthy := true
		for ticks := time.Tick(time.Second); ; {
			select {
			case <-stopping:
				return
			case <-ticks:
			}
			err := health()
			if healthy && err != nil {
				logger.Error("refusing writes", "error", err)
			} else if !healthy && err == nil {
				logger.Info("taking writes again")
			}
			healthy = err == nil
		}
	}()
	return func() { stopping <- struct{}{} } // waits for a check that is under way
}
