// Package weights converts policies from PyTorch and safetensors files, and to safetensors and ONNX.
package weights

import (
	"fmt"
	"strings"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
)

// Import reads a chain of linear layers with ReLU between them from a .pth or .safetensors file, or from a
// Stable-Baselines3 archive. It executes nothing from the file. Every error is worded for the file's sender.
//
// order overrides what the file declares. If neither declares anything, a network that plays far better
// under another common order is refused.
func Import(data []byte, order Order) (policy.Policy, error) {
	file, err := read(data)
	if err != nil {
		return policy.Policy{}, err
	}
	order = order.or(declaredOrder(file.metadata))
	p, err := policyOf(file, order)
	if err == nil && !order.declared() {
		err = checkOrder(p)
	}
	return p, err
}

func policyOf(file contents, order Order) (p policy.Policy, err error) {
	chain, err := findChain(file)
	if err != nil {
		return p, err
	}
	if p.Observation, err = observationFor(file.metadata[observationKey], chain[0]); err != nil {
		return p, err
	}
	layers, err := decodeChain(chain)
	if err != nil {
		return p, err
	}
	if err := order.apply(layers, p.Observation.Values); err != nil {
		return p, err
	}
	if p.Origin, err = readOrigin(file.metadata[originKey], p.Observation, layers[0]); err != nil {
		return p, err
	}
	p.Network, err = nn.FromLayers(layers)
	return p, err
}

func observationFor(name string, first linear) (*sense.Observation, error) {
	observation, found := sense.ByWidth(first.in())
	if name != "" {
		if observation, found = sense.ByName(name); !found {
			return nil, fmt.Errorf("the file names the observation %.60q, but there are only %s", name, observationWidths())
		}
	}
	if !found {
		return nil, foreign("the first layer, %s, takes %d inputs, but the observations are %s",
			first, first.in(), observationWidths())
	}
	if observation.Width() != first.in() {
		return nil, fmt.Errorf("the file names the observation %s, which has %d values, but its first layer, %s, takes %d",
			observation.Name, observation.Width(), first, first.in())
	}
	return observation, nil
}

func observationWidths() string {
	var widths []string
	for _, observation := range sense.All {
		widths = append(widths, fmt.Sprintf("%s (%d values)", observation.Name, observation.Width()))
	}
	return strings.Join(widths, ", ")
}

func decodeChain(chain []linear) ([]nn.Layer, error) {
	shape := nn.Shape{chain[0].in()}
	for _, layer := range chain {
		if layer.out() > nn.MaxWidth {
			return nil, fmt.Errorf("layer %s has %d units; the limit is %d", layer, layer.out(), nn.MaxWidth)
		}
		shape = append(shape, layer.out())
	}
	if parameters := shape.Parameters(); parameters > nn.MaxParameters {
		return nil, foreign("the network has %d parameters; the limit is %d", parameters, nn.MaxParameters)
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
	return layers, nil
}
