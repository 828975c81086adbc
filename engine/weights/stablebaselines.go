package weights

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"
)

// readStableBaselines reads what an agent's save method writes: policy.pth, and beside it the JSON file data,
// which tells how the network was built.
func readStableBaselines(files archive) (contents, error) {
	name := files.find("policy.pth")
	if files[name].UncompressedSize64 > maxPolicyBytes {
		return contents{}, fmt.Errorf("the archive's policy.pth is larger than the limit of %d MiB", maxPolicyBytes>>20)
	}
	description, err := files.read(path.Join(path.Dir(name), "data"))
	if err != nil {
		return contents{}, fmt.Errorf("the file is a zip archive that holds a policy.pth, but not one from Stable-Baselines3: %w", err)
	}
	if err := checkStableBaselines(description); err != nil {
		return contents{}, err
	}
	policy, err := files.read(name)
	if err != nil {
		return contents{}, unreadable("the Stable-Baselines3 archive is damaged: %v", err)
	}
	if isTorchLegacy(policy) {
		return readTorchLegacy(policy)
	}
	inner, err := openArchive(policy)
	if err != nil {
		return contents{}, err
	}
	return readTorchZip(inner)
}

// Python writes numbers that JSON does not have.
var nonFinite = strings.NewReplacer("-Infinity", "null", "Infinity", "null", "NaN", "null")

func checkStableBaselines(description []byte) error {
	var agent struct {
		Class struct {
			Module string `json:"__module__"`
		} `json:"policy_class"`
		Options struct {
			Activation string `json:"activation_fn"`
			Extractor  string `json:"features_extractor_class"`
		} `json:"policy_kwargs"`
	}
	if err := json.Unmarshal([]byte(nonFinite.Replace(string(description))), &agent); err != nil {
		return unreadable("the Stable-Baselines3 archive is damaged: %v", err)
	}
	switch options := agent.Options; {
	case agent.Class.Module != "stable_baselines3.dqn.policies":
		return foreign("the file is a Stable-Baselines3 agent with a policy from %.80q; only its DQN has Q-values to import", agent.Class.Module)
	case options.Activation != "" && !strings.HasSuffix(options.Activation, ".ReLU'>"):
		return foreign("the Stable-Baselines3 agent's activation is %.80s; %s", options.Activation, onlyLinear)
	case options.Extractor != "" && !strings.HasSuffix(options.Extractor, ".FlattenExtractor'>"):
		return foreign("the Stable-Baselines3 agent's inputs pass through %.80s; %s", options.Extractor, onlyLinear)
	}
	return nil
}
