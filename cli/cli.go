// Package cli is the command line: `serve`, and commands that are clients of the public API.
package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/snakeq/snakeq/api"
	"github.com/snakeq/snakeq/engine/runs"
)

const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// usageError is a fault in the command line that only the command itself can see.
type usageError struct{ error }

// errLooseBoolean is for `--dueling false`, whose value passes for an argument.
var errLooseBoolean = errors.New("true or false follows its flag after an equals sign, as in --undo-fatal=false")

// app holds what all commands share.
type app struct {
	spec []byte

	database string
	server   string
	token    string
	json     bool

	databaseNamed bool // by a flag or the environment
	started       bool // the command line was accepted
}

// Main runs the command in os.Args and returns its exit code. spec is the OpenAPI document to serve.
func Main(spec []byte) int {
	a := &app{spec: spec}
	command, err := a.rootCommand().ExecuteContextC(untilSignal())
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		return exitInterrupted
	}
	if refusedWith(err, http.StatusUnauthorized) {
		err = fmt.Errorf("%w\nGive the server's token with --token or SNAKEQ_TOKEN", err)
	}
	for line := range strings.Lines(strings.TrimSpace("snakeq: " + err.Error())) {
		fmt.Fprintln(os.Stderr, printable(strings.TrimSpace(line)))
	}
	if !a.started || errors.As(err, new(usageError)) {
		fmt.Fprintf(os.Stderr, "See '%s --help'.\n", command.CommandPath())
		return exitUsage
	}
	if refusedWith(err, http.StatusUnprocessableEntity) {
		return exitUsage
	}
	return exitFailure
}

func refusedWith(err error, status int) bool {
	problem, ok := errors.AsType[*api.Problem](err)
	return ok && problem.Status == status
}

func (a *app) rootCommand() *cobra.Command {
	root := a.serveCommand()
	root.Use = "snakeq"
	root.Long = `snakeq trains a deep Q-network to play Snake and serves it over a REST API.

Without a command it serves. The other commands use a running server, or the database file when there is none.`
	root.Example = "  snakeq\n  snakeq train --preset classic\n  snakeq watch"
	root.Args = nil // cobra then suggests the nearest command for a misspelt one
	root.Version = runs.Version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentPreRunE = a.prepare

	flags := root.PersistentFlags()
	flags.StringVar(&a.database, "db", "snakeq.db", "the database `file`")
	flags.StringVar(&a.server, "server", "", "`URL` of the server to use, instead of a database file")
	flags.StringVar(&a.token, "token", "", "the server's bearer token")
	flags.BoolVar(&a.json, "json", false, "print JSON")
	allowEnvironment(flags, "db", "server", "token")

	cobra.EnableCommandSorting = false
	addGroup(root, "Training", a.trainCommand(), a.sweepCommand(), a.resumeCommand(), a.stopCommand(), a.deleteCommand(), a.presetsCommand())
	addGroup(root, "Results", a.runsCommand(), a.sweepsCommand(), a.scoresCommand(), a.checkpointsCommand(), a.diagnosticsCommand())
	addGroup(root, "Policies", a.evalCommand(), a.compareCommand(), a.watchCommand(), a.gifCommand(),
		a.policiesCommand(), a.importCommand(), a.exportCommand())
	addGroup(root, "Serving", a.serveCommand(), a.workerCommand(), a.workersCommand(), a.backupCommand(), a.restoreCommand())
	groupFlagsInHelp(root)
	readIntegersAsPeopleDo(root)
	// Settings are snake_case in the API, so --max_games works too.
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(flagName(name))
	})
	return root
}

// prepare completes the flags from the environment, and settles whether the target is a server or a file.
func (a *app) prepare(command *cobra.Command, _ []string) error {
	flags := command.Flags()
	serverFlag, databaseFlag := flags.Changed("server"), flags.Changed("db")
	if err := readEnvironment(flags); err != nil {
		return err
	}
	a.databaseNamed = flags.Changed("db")
	serves := flags.Lookup("addr") != nil
	switch {
	case serverFlag && serves:
		return errors.New("--server names a server to use; to serve there, give --addr")
	case serverFlag && a.server == "", a.database == "":
		return errors.New("--server and --db cannot be empty")
	case serves, databaseFlag && !serverFlag:
		a.server = ""
	case a.server != "" && a.databaseNamed && serverFlag == databaseFlag:
		return errors.New("both a server and a database are named; choose one with --server or --db")
	}
	a.started = true
	return nil
}

func flagName(setting string) string { return strings.ReplaceAll(setting, "_", "-") }

// arguments checks how many there are, and on failure shows what the command takes.
func arguments(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) > most && slices.ContainsFunc(args, isBoolean) {
			return errLooseBoolean
		}
		if len(args) < least || len(args) > most || slices.Contains(args, "") {
			return errors.New("usage: " + command.UseLine())
		}
		return nil
	}
}

func isBoolean(word string) bool {
	return strings.EqualFold(word, "true") || strings.EqualFold(word, "false")
}
