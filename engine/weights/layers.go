package weights

import (
	"errors"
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

// findChain returns the file's network, first layer first. A target network beside it is passed over.
func findChain(file contents) ([]linear, error) {
	if len(file.tensors) > maxTensors {
		return nil, fmt.Errorf("the file holds more than the limit of %d tensors", maxTensors)
	}
	if !file.ordered {
		slices.SortFunc(file.tensors, func(a, b tensor) int { return strings.Compare(a.name, b.name) })
	}
	layers, err := linearLayers(file.tensors)
	if err != nil {
		return nil, err
	}
	chain, err := orderLayers(layers, file.ordered)
	online := slices.DeleteFunc(slices.Clone(layers), func(l linear) bool {
		name := strings.ToLower(l.name)
		return strings.Contains(name, "target") || strings.Contains(name, "tgt")
	})
	if err != nil && len(online) > 0 {
		return orderLayers(online, file.ordered)
	}
	return chain, err
}

// linearLayers pairs weights with biases. Tensors elsewhere in a checkpoint are ignored. Any other one in
// the same state dict is refused: without it the network would compute something else.
func linearLayers(tensors []tensor) ([]linear, error) {
	var layers []linear
	byModule, stateDicts := map[string]int{}, map[string]bool{}
	for _, t := range tensors {
		if module, role := splitName(t.name); role == "weight" {
			if len(t.shape) != 2 || slices.Contains(t.shape, 0) {
				return nil, unsupported(t)
			}
			byModule[module], stateDicts[t.container] = len(layers), true
			layers = append(layers, linear{name: module, weight: t})
		}
	}
	if len(layers) == 0 {
		return nil, errors.New(`the file holds no linear layer: no tensor is named like "fc1.weight"; save model.state_dict()`)
	}
	for _, t := range tensors {
		module, role := splitName(t.name)
		index, inLayer := byModule[module]
		switch {
		case role == "weight":
		case role == "bias" && inLayer:
			if !slices.Equal(t.shape, []int{layers[index].out()}) {
				return nil, fmt.Errorf("tensor %s does not fit layer %s", t, layers[index])
			}
			layers[index].bias = &t
		case stateDicts[t.container] && !isBookkeeping(t):
			return nil, unsupported(t)
		}
	}
	return layers, nil
}

// isBookkeeping recognises what may be saved among a network's tensors without being part of it.
func isBookkeeping(t tensor) bool {
	return len(t.shape) == 0 || strings.Contains(strings.ToLower(t.name), "optim")
}

func unsupported(t tensor) error {
	return fmt.Errorf("tensor %s is not part of a linear layer; only linear layers with ReLU between them can be imported", t)
}

func splitName(name string) (module, role string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}
