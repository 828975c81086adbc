package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
)

func TestEachPolicyStillComesFromItsRequest(t *testing.T) {
	for _, name := range config.PresetNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var then record
			text, errText := os.ReadFile(recordPath("..", name))
			errJSON := json.Unmarshal(text, &then)
			trained, errTrained := config.FromStored(then.Config)
			requested, errRequested := readRequest("..", name)
			file, errFile := os.ReadFile(filepath.Join("..", name+".policy"))
			if err := errors.Join(errText, errJSON, errTrained, errRequested, errFile); err != nil {
				t.Fatal(err)
			}
			now, err := recordOf(requested, file)
			switch advice := "; run `go run ./engine/builtin/train " + name + "`"; {
			case err != nil:
				t.Fatal(err)
			case !reflect.DeepEqual(requested, trained):
				t.Errorf("the request resolves to %+v, but the policy was trained with %+v%s", requested, trained, advice)
			case now.Policy != then.Policy:
				t.Error("the policy's file is not the one that was trained" + advice)
			case now.Miniature != then.Miniature:
				t.Error("the same settings now give other weights" + advice)
			}
		})
	}
}
