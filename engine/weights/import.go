// Package weights converts policies from PyTorch and safetensors files, and to safetensors and ONNX.
package weights

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
)

// observationKey is the metadata entry, or checkpoint key, that names a network's observation.
const observationKey = "observation"

// contents is what a weights file holds. No tensor has been decoded yet.
type contents struct {
	tensors     []tensor
	ordered     bool // whether the order of tensors is their author's
	observation string
}

// Import reads a chain of linear layers with ReLU between them from a .pth or .safetensors file.
// It executes nothing from the file. Every error is a fault of the file, worded for its sender.
func Import(data []byte) (policy.Policy, error) {
	file, err := read(data)
	if err != nil {
		return policy.Policy{}, err
	}
	chain, err := findChain(file)
	if err != nil {
		return policy.Policy{}, err
	}
	observation, err := observationFor(file.observation, chain[0])
	if err != nil {
		return policy.Policy{}, err
	}
	network, err := decodeChain(chain)
	if err != nil {
		return policy.Policy{}, err
	}
	return policy.Policy{Observation: observation, Network: network}, nil
}

func read(data []byte) (contents, error) {
	switch {
	case len(data) == 0:
		return contents{}, errors.New("the file is empty")
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readTorchZip(data)
	case isTorchLegacy(data):
		return readTorchLegacy(data)
	case len(data) > 8 && data[8] == '{':
		return readSafetensors(data)
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return contents{}, errors.New("this is a Git LFS pointer, not the weights: fetch them with `git lfs pull`")
	}
	return contents{}, errors.New("the file is neither a PyTorch .pth written by torch.save nor a .safetensors; " +
		"with curl, send it as --data-binary @model.pth")
}

func observationFor(name string, first linear) (*sense.Observation, error) {
	observation, found := sense.ByWidth(first.in())
	if name != "" {
		if observation, found = sense.ByName(name); !found {
			return nil, fmt.Errorf("the file names the observation %.60q, but there are only %s", name, observationWidths())
		}
	}
	if !found {
		return nil, fmt.Errorf("the first layer, %s, takes %d inputs, but the observations are %s",
			first, first.in(), observationWidths())
	}
	if len(observation.Values) != first.in() {
		return nil, fmt.Errorf("the file names the observation %s, which has %d values, but its first layer, %s, takes %d",
			observation.Name, len(observation.Values), first, first.in())
	}
	return observation, nil
}

func observationWidths() string {
	var widths []string
	for _, observation := range sense.All {
		widths = append(widths, fmt.Sprintf("%s (%d values)", observation.Name, len(observation.Values)))
	}
	return strings.Join(widths, ", ")
}

func decodeChain(chain []linear) (*nn.Network, error) {
	parameters := 0
	for _, layer := range chain {
		if layer.out() > nn.MaxWidth {
			return nil, fmt.Errorf("layer %s has %d units; the limit is %d", layer, layer.out(), nn.MaxWidth)
		}
		parameters += (layer.in() + 1) * layer.out()
	}
	if parameters > nn.MaxParameters {
		return nil, fmt.Errorf("the network has %d parameters; the limit is %d", parameters, nn.MaxParameters)
	}

	layers := make([]nn.Layer, len(chain))
	for i, layer := range chain {
		weight, err := layer.weight.decode()
		if err != nil {
			return nil, err
		}
		bias := make([]float32, layer.out())
		if layer.bias != nil {
			if bias, err = layer.bias.decode(); err != nil {
				return nil, err
			}
		}
		layers[i] = nn.Layer{In: layer.in(), Out: layer.out(), Weight: weight, Bias: bias}
	}
	return nn.FromLayers(layers)
}
