package learner

import (
	"fmt"
	"sync"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/internal/dense"
	"github.com/snakeq/snakeq/engine/nn/kernel"
)

// graph is a network and its loss as a Gorgonia graph of fused ops, with the
// gradients that Gorgonia derives from it:
//
//	states -> hidden -> ... -> head -> loss
//
// A hidden node stands for its layer's output before the ReLU, which belongs to
// the op that reads it. That lets each gradient be masked as it is produced. The
// node's buffer is stored rectified, since nothing reads it any other way.
//
// A batch runs through the tape in blocks of rows that fit the cache, and the
// parameters' gradients add up across the blocks.
type graph struct {
	expr      *gorgonia.ExprGraph
	run       func() error
	model     []gorgonia.ValueGrad // a node for each layer
	blockRows int
	padder    *dense.Layer // the head, if it reads the states itself

	// The current block.
	states     *buffer
	actions    []uint8
	targets    []float32
	accumulate bool // an earlier block of this batch has run

	loss     *buffer // summed over the block
	lossGrad *buffer // 1 / the rows of the batch, which makes the sum a mean
}

// maxBlockRows keeps a block's activations in the second-level cache.
const maxBlockRows = 256

// Gorgonia's pools of types and shapes are shared by all graphs while they are built.
var building sync.Mutex

// newGraph trains network in place.
func newGraph(network *nn.Network, maxRows int) (*graph, error) {
	building.Lock()
	defer building.Unlock()

	g := &graph{expr: gorgonia.NewGraph(), blockRows: min(maxRows, maxBlockRows), lossGrad: newBuffer()}
	first := &network.Dense()[0]
	g.states = newBuffer(g.blockRows, first.InStride)
	if first.IsHead {
		g.padder = first
	}

	x := g.input("states", g.states)
	var trained gorgonia.Nodes
	for i := range network.Dense() {
		l, name := &network.Dense()[i], fmt.Sprint("layer", i)
		params := g.input(name+" params", paramBuffer(l))
		trained = append(trained, params)
		x = g.layerNode(name, l, x, params, i == 0)
	}

	cost, seed := g.lossNode(x), g.input("loss gradient", g.lossGrad)
	if _, err := gorgonia.Backpropagate(gorgonia.Nodes{cost}, gorgonia.Nodes{seed}, trained); err != nil {
		return nil, fmt.Errorf("differentiate the network: %w", err)
	}
	g.model = gorgonia.NodesToValueGrads(trained)
	var err error
	g.run, err = compile(g.expr)
	return g, err
}

func paramBuffer(l *dense.Layer) *buffer {
	return &buffer{shape: tensor.Shape{len(l.Params)}, data: l.Params}
}

func (g *graph) input(name string, value *buffer) *gorgonia.Node {
	return gorgonia.NewUniqueNode(gorgonia.In(g.expr), gorgonia.WithName(name),
		gorgonia.WithType(value.Type()), gorgonia.WithShape(value.shape.Clone()...), gorgonia.WithValue(value))
}

func (g *graph) rows() int { return len(g.actions) }

func (g *graph) layerNode(name string, l *dense.Layer, x, params *gorgonia.Node, isFirst bool) *gorgonia.Node {
	forward := &op{name: name, out: newBuffer(g.blockRows, l.OutStride), skipFirst: isFirst}
	forward.run = func(y []float32, in []gorgonia.Value) {
		l.Forward(y, floats(in[0]), floats(in[1]), g.rows())
	}
	forward.derive = func(dy *gorgonia.Node) gorgonia.Nodes {
		backward := &op{name: name + " params gradient", out: newBuffer(len(l.Params))}
		backward.run = func(grad []float32, in []gorgonia.Value) {
			l.ParamGrad(grad, floats(in[0]), floats(in[1]), g.rows(), g.accumulate)
		}
		grads := gorgonia.Nodes{nil, backward.apply(x, dy)}
		if !isFirst {
			grads[0] = g.inputGradNode(name, l, x, params, dy)
		}
		return grads
	}
	return forward.apply(x, params)
}

func (g *graph) inputGradNode(name string, l *dense.Layer, x, params, dy *gorgonia.Node) *gorgonia.Node {
	var transposed []float32
	if !l.IsHead {
		transposed = make([]float32, l.BiasAt())
	}
	backward := &op{name: name + " input gradient", out: newBuffer(g.blockRows, l.InStride)}
	backward.run = func(dx []float32, in []gorgonia.Value) {
		weights := floats(in[1])
		if !l.IsHead {
			if !g.accumulate {
				kernel.Transpose(transposed, weights, l.InStride, l.OutStride)
			}
			weights = transposed
		}
		l.InputGrad(dx, floats(in[0]), weights, floats(in[2]), g.rows())
	}
	return backward.apply(x, params, dy)
}

func (g *graph) lossNode(q *gorgonia.Node) *gorgonia.Node {
	g.loss = newBuffer()
	forward := &op{name: "loss", out: g.loss}
	forward.run = func(out []float32, in []gorgonia.Value) { out[0] = squaredError(floats(in[0]), g.actions, g.targets) }
	forward.derive = func(grad *gorgonia.Node) gorgonia.Nodes {
		backward := &op{name: "q gradient", out: newBuffer(g.blockRows, nn.Actions)}
		backward.run = func(dq []float32, in []gorgonia.Value) {
			squaredErrorGrad(dq, floats(in[0]), g.actions, g.targets, floats(in[1])[0])
		}
		return gorgonia.Nodes{backward.apply(q, grad)}
	}
	return forward.apply(q)
}

// backpropagate returns the batch's mean loss, and leaves its gradient on g.model.
func (g *graph) backpropagate(states []float32, actions []uint8, targets []float32) (float32, error) {
	rows, inputs := len(actions), len(states)/len(actions)
	scale := 1 / float32(rows)
	g.lossGrad.data[0] = scale
	var sum float32
	for from := 0; from < rows; from += g.blockRows {
		to := min(from+g.blockRows, rows)
		g.actions, g.targets, g.accumulate = actions[from:to], targets[from:to], from > 0
		if block := states[from*inputs : to*inputs]; g.padder != nil {
			g.padder.PadRows(g.states.data, block, g.rows())
		} else {
			g.states.data = block
		}
		if err := g.run(); err != nil {
			return 0, fmt.Errorf("run the graph: %w", err)
		}
		sum += g.loss.data[0]
	}
	return sum * scale, nil
}
