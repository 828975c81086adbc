package cli

import (
	"context"
	"net/http"
	"slices"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/engine/config"
)

func (a *app) presetsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "presets",
		Short: "Show the presets' settings side by side",
		Args:  cobra.NoArgs,
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, _ []string) error {
			list, err := call[struct {
				Presets []struct{ Config config.Config }
			}](ctx, c, http.MethodGet, "/presets", nil)
			if err != nil {
				return err
			}
			var configs []config.Config
			for _, preset := range list.value.Presets {
				configs = append(configs, preset.Config)
			}
			// A preset has no seed: each run draws its own.
			rows := slices.DeleteFunc(settingsTable(configs...), func(row []any) bool { return row[0] == "seed" })
			return a.show(list, rows.String())
		}),
	}
}

// settingsTable has a row for each setting and a column for each config.
func settingsTable(configs ...config.Config) (rows table) {
	for _, setting := range config.Settings() {
		row := []any{flagName(setting.Name)}
		for i := range configs {
			row = append(row, setting.Of(&configs[i]))
		}
		rows.add(row...)
	}
	return rows
}
