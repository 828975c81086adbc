package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"reflect"
	"slices"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/snakeq/snakeq/engine/config"
)

const maxConfigBytes = 1 << 20 // the API's limit for a request

// recipe is a run's settings as the command line gives them: flags, over a file if there is one.
type recipe struct {
	flags    object
	fromFile object
}

func newRecipe(flags *pflag.FlagSet, settings []config.Setting) *recipe {
	r := &recipe{flags: object{}}
	flags.Func("config", "Take the settings from a JSON `file`: what 'snakeq runs RUN --json' printed, or just a config. "+
		"- is standard input. Flags override it.", func(path string) (err error) {
		r.fromFile, err = readConfigFile(path)
		return err
	})
	addFields(flags, r.flags, settings...)
	return r
}

func readConfigFile(path string) (object, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	// Windows PowerShell's > writes UTF-16.
	data, err := io.ReadAll(transform.NewReader(io.LimitReader(file, maxConfigBytes), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	var settings object
	if err := json.Unmarshal(data, &settings); err != nil || settings == nil {
		return nil, errors.Join(errors.New(`it must hold one JSON object, such as {"preset": "classic"}`), err)
	}
	if _, isList := settings["runs"]; isList {
		return nil, errors.New("it holds a list of runs; print one with `snakeq runs RUN --json`")
	}
	// `train --json` prints a run inside its result, and a run holds its config.
	for _, wrapper := range []string{"run", "config"} {
		if inner, ok := settings[wrapper].(map[string]any); ok {
			if start := settings["start_from"]; start != nil && inner["start_from"] == nil {
				inner["start_from"] = start
			}
			settings = inner
		}
	}
	return settings, nil
}

// request is the body for the API. overridden names settings that the caller will set besides the flags.
func (r *recipe) request(ctx context.Context, c *client, overridden ...string) (body object, err error) {
	body = object{}
	maps.Copy(body, r.fromFile)
	changes := len(overridden)
	for name := range r.flags {
		if name != "name" && name != "seed" {
			changes++
		}
	}
	if isWhole := len(body) > len(config.Settings())/2; isWhole && changes > 0 {
		if body, err = chosenSettings(ctx, c, body); err != nil {
			return nil, fmt.Errorf("in the config file: %w", err)
		}
	}
	maps.Copy(body, r.flags)
	for _, name := range overridden {
		delete(body, name)
	}
	return body, nil
}

// chosenSettings drops from a run's whole config what would follow from the rest anyway. A new budget
// or board then gets its own schedules, as if the run's command had been typed again with another flag.
func chosenSettings(ctx context.Context, c *client, whole object) (object, error) {
	resolve := func(settings object) (object, error) {
		resolved, err := call[struct{ Config object }](ctx, c, http.MethodPost, "/runs/resolve", settings)
		return resolved.value.Config, err
	}
	want, err := resolve(whole)
	if err != nil {
		return nil, err
	}
	chosen := object{"preset": want["preset"], "seed": want["seed"]}
	var got object
	for {
		// Settings that are valid only together are refused until the last of them is in.
		if resolved, err := resolve(chosen); err == nil {
			got = resolved
		} else if ctx.Err() != nil || got == nil {
			return nil, err
		}
		// A setting follows from those before it, so the first one that differs was chosen.
		settings := config.Settings()
		next := slices.IndexFunc(settings, func(s config.Setting) bool {
			_, isChosen := chosen[s.Name]
			return !isChosen && !reflect.DeepEqual(got[s.Name], want[s.Name])
		})
		if next < 0 {
			return chosen, nil
		}
		chosen[settings[next].Name] = want[settings[next].Name]
	}
}
