// Package builtin holds the policies that ship in the binary, one for each preset. NAME.policy is the best
// checkpoint of the run that NAME.json asks for, and `go run ./engine/builtin/train` makes it again.
package builtin

import (
	"embed"
	"sync"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/policy"
)

// Default is the policy of a request that names none.
var Default = Names[0]

// Names lists the built-in policies.
var Names = config.PresetNames()

//go:embed *.policy
var files embed.FS

var policies = sync.OnceValue(func() map[string]policy.Policy {
	byName := make(map[string]policy.Policy)
	for _, name := range Names {
		data, err := files.ReadFile(name + ".policy")
		if err == nil {
			byName[name], err = policy.Unmarshal(data)
		}
		if err != nil {
			panic("built-in policy " + name + ": " + err.Error())
		}
	}
	return byName
})

// Policy returns a built-in policy, which is shared and must not be changed.
func Policy(name string) (policy.Policy, bool) {
	policy, ok := policies()[name]
	return policy, ok
}
