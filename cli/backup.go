package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/store"
)

func (a *app) backupCommand() *cobra.Command {
	var force bool
	command := &cobra.Command{
		Use:     "backup FILE",
		Short:   "Copy the database to one file, also while a server runs",
		Example: "  snakeq backup monday.db\n  snakeq backup --db /srv/snakeq.db --force latest.db",
		Args:    arguments(1, 1),
		PreRunE: a.needDatabaseFile,
		RunE: func(command *cobra.Command, args []string) error {
			path := args[0]
			if _, err := os.Stat(a.database); err != nil {
				return fmt.Errorf("there is no database at %s; name it with --db", a.database)
			}
			if _, err := os.Stat(path); err == nil && !force {
				return errors.New(path + " exists; replace it with --force")
			}
			if err := store.Backup(command.Context(), a.database, path); err != nil {
				return err
			}
			return a.show(object{"file": path}, printable(fmt.Sprintf("Backed up %s to %s.", a.database, path))+"\n")
		},
	}
	command.Flags().BoolVarP(&force, "force", "f", false, "replace the file if it exists")
	return command
}

func (a *app) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "restore FILE",
		Short:   "Replace the database with a backup",
		Long:    "Check a backup and make a copy of it the database. The database that was there is kept under another name.",
		Example: "  snakeq restore monday.db",
		Args:    arguments(1, 1),
		PreRunE: a.needDatabaseFile,
		RunE: func(command *cobra.Command, args []string) error {
			replaced, err := store.Restore(command.Context(), args[0], a.database)
			if errors.Is(err, store.ErrInUse) {
				return fmt.Errorf("%w\nStop that process first", err)
			}
			result, text := object{"database": a.database, "replaced": nil}, fmt.Sprintf("Restored %s from %s.", a.database, args[0])
			if replaced != "" {
				result["replaced"] = replaced
				notef("The database that was there is now %s.", replaced)
			}
			if err != nil {
				return err
			}
			return a.show(result, printable(text)+"\n")
		},
	}
}

func (a *app) needDatabaseFile(command *cobra.Command, _ []string) error {
	if a.server != "" {
		return usageError{fmt.Errorf("%s works on the database file: run it on the server's machine, with --db", command.Name())}
	}
	return nil
}
