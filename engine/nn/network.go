// Package nn is the Q-network: linear layers with ReLU between them and one
// output for each of the three actions. It acts by calling the kernels directly.
// Package learner trains it through Gorgonia, on the same kernels.
package nn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/snakeq/snakeq/engine/nn/internal/dense"
	"github.com/snakeq/snakeq/engine/nn/kernel"
)

// Layer is a linear layer as PyTorch stores it.
type Layer struct {
	In, Out int
	Weight  []float32 // [Out, In]
	Bias    []float32 // [Out]
}

// Network is a Q-network. Any number of goroutines may read it at once.
type Network struct {
	layers []dense.Layer // the last is the head
}

// New makes a network with PyTorch's default initialisation. It panics on a shape that is out of bounds.
func New(sizes Shape, rng *rand.Rand) *Network {
	if err := sizes.check(); err != nil {
		panic("nn: " + err.Error())
	}
	n := newZero(sizes)
	for _, l := range n.layers {
		bound := 1 / math.Sqrt(float64(l.In))
		for _, at := range l.Positions() {
			l.Params[at] = float32((float64(2*float64(rng.Float64())) - 1) * bound)
		}
	}
	return n
}

// FromLayers makes a network from a copy of the layers.
func FromLayers(layers []Layer) (*Network, error) {
	var sizes Shape
	for i, l := range layers {
		if i == 0 {
			sizes = append(sizes, l.In)
		} else if l.In != sizes[i] {
			return nil, fmt.Errorf("layer %d takes %d inputs, but layer %d gives %d", i+1, l.In, i, sizes[i])
		}
		if len(l.Weight) != l.In*l.Out || len(l.Bias) != l.Out {
			return nil, fmt.Errorf("layer %d has %d weights and %d biases, which does not fit %d inputs and %d outputs",
				i+1, len(l.Weight), len(l.Bias), l.In, l.Out)
		}
		sizes = append(sizes, l.Out)
	}
	if err := sizes.check(); err != nil {
		return nil, err
	}
	n := newZero(sizes)
	for i, l := range n.layers {
		l.Unpack(l.Params, slices.Concat(layers[i].Weight, layers[i].Bias))
	}
	return n, nil
}

func newZero(sizes Shape) *Network {
	n := &Network{}
	hidden := len(sizes) - 2
	for i := range hidden {
		n.layers = append(n.layers, dense.NewHidden(sizes[i], sizes[i+1], i == 0))
	}
	n.layers = append(n.layers, dense.NewHead(sizes[hidden]))
	return n
}

// Inputs is the length of one state.
func (n *Network) Inputs() int { return n.layers[0].In }

// Shape lists the widths of the layers.
func (n *Network) Shape() Shape {
	sizes := Shape{n.Inputs()}
	for _, l := range n.layers {
		sizes = append(sizes, l.Out)
	}
	return sizes
}

// Layers returns a copy of the weights.
func (n *Network) Layers() []Layer {
	layers := make([]Layer, len(n.layers))
	for i, l := range n.layers {
		packed, weights := l.Pack(l.Params), l.In*l.Out
		layers[i] = Layer{In: l.In, Out: l.Out, Weight: packed[:weights:weights], Bias: packed[weights:]}
	}
	return layers
}

// Dense gives package learner the layers themselves, to change in place.
func (n *Network) Dense() []dense.Layer { return n.layers }

// Clone returns an independent copy.
func (n *Network) Clone() *Network {
	clone := newZero(n.Shape())
	clone.CopyFrom(n)
	return clone
}

// WithoutInputs returns the network if there are none, and otherwise a copy in which those inputs have no weight.
func (n *Network) WithoutInputs(inputs []int) *Network {
	if len(inputs) == 0 {
		return n
	}
	clone := n.Clone()
	first := &clone.layers[0]
	for i, at := range first.Positions() {
		if i < first.In*first.Out && slices.Contains(inputs, i%first.In) {
			first.Params[at] = 0
		}
	}
	return clone
}

// CopyFrom takes the weights of a network with the same sizes.
func (n *Network) CopyFrom(source *Network) {
	n.mustMatch(source)
	for i := range n.layers {
		copy(n.layers[i].Params, source.layers[i].Params)
	}
}

// Equal reports whether two networks have the same layers and weights.
func (n *Network) Equal(other *Network) bool {
	return slices.EqualFunc(n.layers, other.layers, func(a, b dense.Layer) bool { return a.In == b.In && slices.Equal(a.Params, b.Params) })
}

// Blend moves each weight the fraction rate of the way toward a network with the same sizes.
func (n *Network) Blend(toward *Network, rate float32) {
	n.mustMatch(toward)
	for i := range n.layers {
		kernel.Blend(n.layers[i].Params, toward.layers[i].Params, rate)
	}
}

func (n *Network) mustMatch(other *Network) {
	if !slices.EqualFunc(n.layers, other.layers, func(a, b dense.Layer) bool { return a.In == b.In }) {
		panic(fmt.Sprintf("nn: networks of sizes %v and %v do not match", n.Shape(), other.Shape()))
	}
}

// Finite reports whether no weight is NaN or infinite.
func (n *Network) Finite() bool {
	return !slices.ContainsFunc(n.layers, func(l dense.Layer) bool { return !l.Finite() })
}

// Finite reports whether none of the values is NaN or infinite.
func Finite(values ...float32) bool {
	for _, x := range values {
		if x-x != 0 {
			return false
		}
	}
	return true
}
