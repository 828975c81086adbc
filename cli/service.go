package cli

import (
	"context"
	"errors"
	"net/http"

	"github.com/snakeq/snakeq/api"
	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/store"
)

// service is the API on an open database.
type service struct {
	handler http.Handler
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
		close: func() error {
			opened.Close()
			return database.Close()
		},
	}, nil
}
