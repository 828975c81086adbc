package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/api"
	"github.com/snakeq/snakeq/engine/catalog"
)

func (a *app) importCommand() *cobra.Command {
	var inputs, actions string
	var force bool
	command := &cobra.Command{
		Use:     "import NAME FILE",
		Short:   "Import a .pth, .safetensors or Stable-Baselines3 file as a named policy",
		Long:    "Import a chain of linear layers with ReLU as a named policy, from a .pth or .safetensors file or the .zip of a Stable-Baselines3 DQN.",
		Example: "  snakeq import tutorial model.pth\n  snakeq import other model.pth --actions left,straight,right\n  snakeq eval tutorial --width 32 --height 24",
		Args:    arguments(2, 2),
		RunE: a.withClient(mayCreate, func(ctx context.Context, c *client, args []string) error {
			name, path := args[0], args[1]
			file, err := os.Open(path)
			if err != nil {
				return fmt.Errorf("%w\nThe policy's name comes first, then the file", err)
			}
			defer file.Close()
			if info, err := file.Stat(); err == nil && info.IsDir() {
				return errors.New(path + " is a folder; give the weights file")
			}
			if held, err := call[catalog.Info](ctx, c, http.MethodGet, policyPath(name), nil); err == nil && !force && !held.value.Builtin {
				return fmt.Errorf("there is already a policy %s; replace it with --force", name)
			}
			saved, err := upload[catalog.Info](ctx, c, http.MethodPut, route("/policies/%s/weights", name)+orderQuery(inputs, actions), file)
			if problem, ok := errors.AsType[*api.Problem](err); ok {
				problem.Detail = orderAsFlags.Replace(problem.Detail)
			}
			if err != nil {
				return err
			}
			return a.show(saved, policyTable(saved.value))
		}),
	}
	command.Flags().StringVar(&inputs, "inputs", "", "the order of the file's inputs, as names with commas between them")
	command.Flags().StringVar(&actions, "actions", "", "the order of the file's outputs, such as left,straight,right")
	command.Flags().BoolVarP(&force, "force", "f", false, "replace a policy of that name")
	return command
}

func orderQuery(inputs, actions string) string {
	if inputs == "" && actions == "" {
		return ""
	}
	return "?" + url.Values{"inputs": {inputs}, "actions": {actions}}.Encode()
}

// orderAsFlags rewords the parameters that a refusal suggests.
var orderAsFlags = strings.NewReplacer("?inputs=", "--inputs ", "?actions=", "--actions ", "&actions=", " --actions ")

func (a *app) exportCommand() *cobra.Command {
	var format string
	var force bool
	command := &cobra.Command{
		Use:     "export POLICY FILE",
		Short:   "Export a policy as safetensors or ONNX",
		Long:    "Export a policy as safetensors, for torch.nn.Sequential, or as ONNX. FILE's extension chooses the format.",
		Example: "  snakeq export spatial snake.safetensors\n  snakeq export RUN@latest snake.onnx",
		Args:    arguments(2, 2),
		RunE: a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
			policy, path := args[0], args[1]
			format = strings.ToLower(cmp.Or(format, strings.TrimPrefix(filepath.Ext(path), "."), "safetensors"))
			size, err := download(ctx, c, route("/policies/%s/weights", policy)+"?format="+url.QueryEscape(format), path, force)
			if err != nil {
				return err
			}
			return a.show(object{"file": path, "format": format, "bytes": size},
				fmt.Sprintf("Wrote %s (%s bytes).\n", printable(path), count(size)))
		}),
	}
	command.Flags().StringVar(&format, "format", "", "safetensors or onnx, whatever the extension")
	command.Flags().BoolVarP(&force, "force", "f", false, "replace the file if it exists")
	return command
}
