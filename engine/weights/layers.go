package weights

import (
	"fmt"
	"slices"
	"strings"
)

// linear is a torch.nn.Linear whose values are still in the file.
type linear struct {
	name   string
	weight tensor  // [out, in]
	bias   *tensor // [out], or nil
}

func (l linear) in() int        { return l.weight.shape[1] }
func (l linear) out() int       { return l.weight.shape[0] }
func (l linear) String() string { return fmt.Sprintf("%.80q (%d to %d)", l.name, l.in(), l.out()) }

func (l linear) aliases(other linear) bool {
	if l.bias == nil || other.bias == nil {
		return l.bias == other.bias && l.weight.aliases(other.weight)
	}
	return l.bias.aliases(*other.bias) && l.weight.aliases(other.weight)
}

// findChain returns the file's network, first layer first, unless something else in the file may change its output.
func findChain(file contents) ([]linear, error) {
	if len(file.tensors) > maxTensors {
		return nil, fmt.Errorf("the file holds more than the limit of %d tensors", maxTensors)
	}
	if !file.ordered {
		slices.SortFunc(file.tensors, func(a, b tensor) int { return strings.Compare(a.key, b.key) })
	}
	layers, err := linearLayers(file)
	if err != nil {
		return nil, err
	}
	chain, err := chainLayers(withoutAliases(withoutTarget(layers)), file.ordered)
	if err != nil {
		return nil, err
	}
	return chain, checkLeftovers(file, chain)
}

// linearLayers pairs weights with biases. It leaves out those inside pickled objects, whose code is not in the file.
func linearLayers(file contents) ([]linear, error) {
	var layers []linear
	byModule := map[string]int{}
	for _, t := range file.tensors {
		if module, role := splitName(t.name()); role == "weight" && t.owner == "" {
			if len(t.shape) != 2 || slices.Contains(t.shape, 0) {
				return nil, notLinear(t)
			}
			byModule[module] = len(layers)
			layers = append(layers, linear{name: module, weight: t})
		}
	}
	if len(layers) == 0 {
		return nil, whyNoLayers(file)
	}
	if len(layers) > maxLayers {
		return nil, fmt.Errorf("the file holds %d linear layers; the limit is %d", len(layers), maxLayers)
	}
	for _, t := range file.tensors {
		module, role := splitName(t.name())
		if index, inLayer := byModule[module]; inLayer && role == "bias" {
			if !slices.Equal(t.shape, []int{layers[index].out()}) {
				return nil, fmt.Errorf("tensor %s does not fit layer %s", t, layers[index])
			}
			layers[index].bias = &t
		}
	}
	return layers, nil
}

func whyNoLayers(file contents) error {
	for _, t := range file.tensors {
		if t.owner != "" {
			return wholeObject(t.owner)
		}
	}
	return foreign(`the file holds no linear layer: no tensor is named like "fc1.weight"; save model.state_dict()`)
}

// withoutTarget leaves out a target network: layers that are named so, and shaped like all the others.
func withoutTarget(layers []linear) []linear {
	var online, target []linear
	for _, layer := range layers {
		if namesTarget(layer.name) {
			target = append(target, layer)
		} else {
			online = append(online, layer)
		}
	}
	mirrored := func(these, those []linear) bool {
		return !slices.ContainsFunc(these, func(a linear) bool {
			return !slices.ContainsFunc(those, func(b linear) bool { return slices.Equal(a.weight.shape, b.weight.shape) })
		})
	}
	if mirrored(online, target) && mirrored(target, online) {
		return online
	}
	return layers
}

func namesTarget(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "target") || strings.Contains(name, "tgt")
}

// withoutAliases counts a layer once although it has two names, such as fc1 and net.0. The names in a
// Sequential are the ones kept, since they give the order. A layer that is in one series twice is applied twice.
func withoutAliases(layers []linear) []linear {
	return slices.DeleteFunc(slices.Clone(layers), func(layer linear) bool {
		names := slices.DeleteFunc(slices.Clone(layers), func(other linear) bool { return !other.aliases(layer) })
		kept := names[max(0, slices.IndexFunc(names, linear.inSequential))]
		return layer.series() != kept.series()
	})
}

func (l linear) inSequential() bool {
	_, last := splitName(l.name)
	return last != "" && strings.Trim(last, "0123456789") == ""
}

// series is a layer's name without its own number.
func (l linear) series() string { return strings.TrimRight(l.name, "0123456789") }

func splitName(name string) (module, role string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}
