package cli

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/api"
	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/runs"
)

const defaultAddress = "127.0.0.1:8080"

type serveOptions struct {
	address   string
	engine    engine.Options
	api       api.Options
	memoryMiB uint32
	logLevel  slog.Level
	jsonLogs  bool
}

// check refuses a limit of 0, which the engine and the API would take for their default.
func (o serveOptions) check() error {
	if o.engine.Cores < 0 || o.engine.MaxQueued <= 0 || o.memoryMiB == 0 || o.api.MaxGames <= 0 || o.api.GameIdle <= 0 {
		return usageError{errors.New("--cores, --max-queued, --max-memory, --max-live-games and --game-idle must be above 0")}
	}
	return nil
}

func (a *app) serveCommand() *cobra.Command {
	var options serveOptions
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the API and the dashboard",
		Long:  "Serve the API and the dashboard. Runs that were unfinished at the last exit go on.",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return a.serve(command.Context(), options) },
	}
	flags := command.Flags()
	flags.StringVar(&options.address, "addr", defaultAddress, "the `host:port` to listen on; any but loopback needs --token")
	flags.IntVar(&options.engine.Cores, "cores", 0, "how many runs train at once, if not one for each core")
	flags.IntVar(&options.engine.MaxQueued, "max-queued", runs.DefaultMaxQueued, "how many runs may wait for their turn")
	flags.Uint32Var(&options.memoryMiB, "max-memory", runs.DefaultMaxMemory>>20, "`MiB` that the running runs may need together")
	flags.IntVar(&options.api.MaxGames, "max-live-games", api.DefaultMaxGames, "how many live games are held in memory")
	flags.DurationVar(&options.api.GameIdle, "game-idle", api.DefaultGameIdle, "how long an untouched live game lasts")
	flags.TextVar(&options.logLevel, "log-level", slog.LevelInfo, "the lowest `level` to log: debug, info, warn or error")
	flags.Func("log-format", "the log's `format`: text or json", func(format string) error {
		if options.jsonLogs = strings.EqualFold(format, "json"); !options.jsonLogs && !strings.EqualFold(format, "text") {
			return errors.New("the formats are text and json")
		}
		return nil
	})
	allowEnvironment(flags, "addr", "cores", "max-queued", "max-memory", "max-live-games", "game-idle", "log-level", "log-format")
	return command
}

func (a *app) serve(ctx context.Context, options serveOptions) (err error) {
	if err := options.check(); err != nil {
		return err
	}
	logOptions := &slog.HandlerOptions{Level: options.logLevel}
	logger := slog.New(slog.NewTextHandler(os.Stderr, logOptions))
	if options.jsonLogs || a.json {
		logger = slog.New(slog.NewJSONHandler(os.Stderr, logOptions))
	}

	// Listening comes first, so that a refused address leaves no database behind.
	listener, err := api.Listen(options.address, a.token)
	if err != nil {
		return err
	}
	defer listener.Close()
	options.engine.MaxMemory, options.engine.Logger = int64(options.memoryMiB)<<20, logger
	options.api.Token, options.api.Logger = a.token, logger
	service, err := a.openService(ctx, a.database, options.engine, options.api)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, service.close()) }()

	url := localURL(listener.Addr().String())
	if err := publishURL(a.database, url); err != nil {
		logger.Warn("other commands will need --server to find this server", "error", err)
	}
	defer withdrawURL(a.database)

	logger.Info("listening", "url", url, "addr", listener.Addr().String(), "db", a.database, "version", version())
	return api.Serve(ctx, listener, service.handler, logger)
}
