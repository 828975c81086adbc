package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/api"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/remote"
	"github.com/snakeq/snakeq/engine/remote/temporal"
	"github.com/snakeq/snakeq/engine/runs"
)

type workerOptions struct {
	temporal         temporalOptions
	name             string
	cores            int
	memoryMiB        uint32
	snapshotInterval time.Duration
	log              logOptions
}

func (a *app) workerCommand() *cobra.Command {
	var options workerOptions
	command := &cobra.Command{
		Use:   "worker",
		Short: "Train runs for a server on another machine",
		Long: `Train runs for a server that was started with --temporal.

A worker keeps nothing, and may start or end at any time. At Ctrl-C it hands its runs back, and others go on with them.`,
		Example: "  snakeq worker --temporal lab:7233 --server http://lab:8080 --token TOKEN",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return a.work(command.Context(), options) },
	}
	flags := command.Flags()
	flags.StringVar(&options.name, "name", "", "the worker's `name` in lists, if not its host's name and its process id")
	flags.IntVar(&options.cores, "cores", 0, "how many runs train at once, if not one for each core")
	flags.Uint32Var(&options.memoryMiB, "max-memory", runs.DefaultMaxMemory>>20, "`MiB` that the running runs may need together")
	flags.DurationVar(&options.snapshotInterval, "snapshot-interval", remote.DefaultSnapshotInterval, "the most work that is done again if this worker is lost")
	allowEnvironment(flags, "cores", "max-memory", "snapshot-interval")
	options.temporal.addWorkerFlags(flags)
	options.log.addFlags(flags)
	return command
}

func (a *app) work(ctx context.Context, options workerOptions) error {
	switch {
	case a.server == "" || options.temporal.Address == "":
		return usageError{errors.New("a worker needs both --temporal HOST:PORT and --server URL")}
	case options.cores < 0 || options.memoryMiB == 0 || options.snapshotInterval <= 0:
		return usageError{errors.New("--cores, --max-memory and --snapshot-interval must be above 0")}
	}
	host, _ := os.Hostname()
	self := remote.ThisBuild(cmp.Or(options.name, fmt.Sprintf("%.80s-%d", cmp.Or(host, "worker"), os.Getpid())), cmp.Or(options.cores, cores.Available))
	local := runs.LocalWorker{Cores: cores.NewBudget(self.Cores), SnapshotInterval: options.snapshotInterval}
	server := api.NewWorkerClient(serverURL(a.server), a.token)
	return temporal.Work(ctx, options.temporal.Connection, remote.NewTrainer(server, self, local, int64(options.memoryMiB)<<20, a.logger(options.log)))
}
