package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/api"
	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/runs"
)

const defaultAddress = "127.0.0.1:8080"

type serveOptions struct {
	address      string
	engine       engine.Options
	api          api.Options
	memoryMiB    uint32
	envMemoryMiB uint32
	log          logOptions
	temporal     temporalOptions
}

// check refuses a limit of 0, which the engine and the API would take for their default.
func (o serveOptions) check() error {
	for flag, valid := range map[string]bool{
		"cores": o.engine.Cores >= 0, "max-queued": o.engine.MaxQueued > 0, "max-memory": o.memoryMiB > 0,
		"max-live-games": o.api.MaxGames > 0, "game-idle": o.api.GameIdle > 0, "max-envs": o.api.MaxEnvs > 0, "env-memory": o.envMemoryMiB > 0,
	} {
		if !valid {
			return usageError{fmt.Errorf("--%s must be above 0", flag)}
		}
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
	flags.IntVar(&options.engine.Cores, "cores", 0, "how many cores training and evaluation share, if not all")
	flags.IntVar(&options.engine.MaxQueued, "max-queued", runs.DefaultMaxQueued, "how many runs may wait for their turn")
	flags.Uint32Var(&options.memoryMiB, "max-memory", runs.DefaultMaxMemory>>20, "`MiB` that the running runs may need together")
	flags.IntVar(&options.api.MaxGames, "max-live-games", api.DefaultMaxGames, "how many live games are held in memory")
	flags.DurationVar(&options.api.GameIdle, "game-idle", api.DefaultGameIdle, "how long an untouched live game or batch of games lasts")
	flags.IntVar(&options.api.MaxEnvs, "max-envs", api.DefaultMaxEnvs, "how many batches of games (/envs) are held in memory")
	flags.Uint32Var(&options.envMemoryMiB, "env-memory", api.DefaultEnvMemory>>20, "`MiB` that those batches may take together")
	flags.Func("allow-origin", "let web pages from this `URL` call the API; repeat it, or use commas, for several", func(list string) error {
		for text := range strings.SplitSeq(list, ",") {
			origin, err := api.ParseOrigin(strings.TrimSpace(text))
			if err != nil {
				return err
			}
			options.api.AllowOrigins = append(options.api.AllowOrigins, origin)
		}
		return nil
	})
	allowEnvironment(flags, "addr", "allow-origin", "cores", "max-queued", "max-memory", "max-live-games", "game-idle", "max-envs", "env-memory")
	options.log.addFlags(flags)
	options.temporal.addServerFlags(flags)
	return command
}

func (a *app) serve(ctx context.Context, options serveOptions) (err error) {
	if err := options.check(); err != nil {
		return err
	}
	logger := a.logger(options.log)

	// Listening comes first, so that a refused address leaves no database behind.
	listener, err := api.Listen(options.address, a.token)
	if err != nil {
		return err
	}
	defer listener.Close()
	if options.engine.Queue, err = options.temporal.queue(ctx, logger); err != nil {
		return err
	}
	options.engine.MaxMemory, options.engine.Logger = int64(options.memoryMiB)<<20, logger
	options.api.Token, options.api.EnvMemory, options.api.Logger = a.token, int64(options.envMemoryMiB)<<20, logger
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

	stopWatching := watchHealth(service.health, logger)
	defer stopWatching()

	logger.Info("listening", "url", url, "addr", listener.Addr().String(), "db", a.database, "version", runs.Version())
	return api.Serve(ctx, listener, service.handler, logger)
}
