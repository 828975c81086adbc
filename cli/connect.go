package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/api"
	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/store"
)

// access says whether a command is reason enough to create a database.
type access bool

const (
	mayCreate    access = true
	existingOnly access = false
)

// withClient makes a command of work, which gets a client for wherever the flags point.
func (a *app) withClient(mode access, work func(ctx context.Context, c *client, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		c, err := a.connect(command.Context(), mode)
		if err != nil {
			return err
		}
		err = work(command.Context(), c, args)
		if closeErr := c.close(); closeErr != nil {
			return closeErr
		}
		return err
	}
}

func (a *app) connect(ctx context.Context, mode access) (*client, error) {
	if a.server != "" {
		return remoteClient(a.server, a.token), nil
	}
	if !a.databaseNamed && publishedURL(a.database) == "" {
		if url := runningServer(ctx); url != "" {
			notef("Using the server at %s.", url)
			return remoteClient(url, a.token), nil
		}
	}
	if _, err := os.Stat(a.database); errors.Is(err, fs.ErrNotExist) && mode == existingOnly {
		if a.databaseNamed {
			return nil, fmt.Errorf("there is no database at %s", a.database)
		}
		return a.scratchClient(ctx)
	}

	// Another command, or a server that is starting, may hold the file for just a moment.
	for deadline := time.Now().Add(2 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		c, err := a.localClient(ctx, a.database)
		if !errors.Is(err, store.ErrInUse) {
			return c, err
		}
		if url := publishedURL(a.database); url != "" {
			return remoteClient(url, a.token), nil
		}
		if time.Now().After(deadline) {
			return nil, fmt.Errorf("%w\nTo use it from several commands at once, start `snakeq serve` first", err)
		}
	}
}

// localClient serves the API inside this process, to this client alone.
func (a *app) localClient(ctx context.Context, database string) (*client, error) {
	logger := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	service, err := a.openService(ctx, database, engine.Options{LeaveUnfinished: true}, api.Options{Logger: logger})
	if err != nil {
		return nil, err
	}
	listener := newPipeListener()
	// It outlives Ctrl-C, after which a command still has its run to stop.
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	served := make(chan error, 1)
	go func() { served <- api.Serve(serving, listener, service.handler, logger) }()

	transport := &http.Transport{DialContext: listener.dial}
	return &client{url: "http://localhost", http: &http.Client{Transport: transport}, local: true, close: func() error {
		transport.CloseIdleConnections()
		stop()
		return errors.Join(<-served, service.close())
	}}, nil
}

// scratchClient lets the built-in policies be used without leaving an empty database in the working directory.
func (a *app) scratchClient(ctx context.Context) (*client, error) {
	folder, err := os.MkdirTemp("", "snakeq")
	if err != nil {
		return nil, err
	}
	c, err := a.localClient(ctx, filepath.Join(folder, "empty.db"))
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	closeService := c.close
	c.close = func() error { return errors.Join(closeService(), os.RemoveAll(folder)) }
	return c, nil
}
