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

// graph is a network and its loss as a Gorgonia graph of fused ops. Each op gives its own derivative, and
// Gorgonia chains those into the backward pass:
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
	states *buffer
	block
	accumulate bool // an earlier block of this batch has run

	result    Result
	blockLoss *buffer
	lossGrad  *buffer // 1 / the rows of the batch, which makes the sum a mean
}

// maxBlockRows keeps a block's activations in the second-level cache.
const maxBlockRows = 256

// Gorgonia's pools of types and shapes are shared by all graphs while they are built.
var building sync.Mutex

// newGraph trains network in place.
func newGraph(network *nn.Network, dueling *duelingHead, options *Options) (*graph, error) {
	building.Lock()
	defer building.Unlock()

	g := &graph{expr: gorgonia.NewGraph(), blockRows: min(options.MaxRows, maxBlockRows), lossGrad: newBuffer()}
	g.Options, g.result.Errors = options, make([]float32, options.MaxRows)
	first := &network.Dense()[0]
	g.states = newBuffer(g.blockRows, first.InStride)
	if first.IsHead {
		g.padder = first
	}

	x := g.input("states", g.states)
	var trained gorgonia.Nodes
	for i := range network.Dense() {
		l, name := &network.Dense()[i], fmt.Sprint("layer", i)
		var params *gorgonia.Node
		if l.IsHead && dueling != nil {
			advantage, value := g.input("advantage params", paramBuffer(&dueling.advantage)), g.input("value params", paramBuffer(&dueling.value))
			params, trained = dueling.node(advantage, value), append(trained, advantage, value)
		} else {
			params = g.input(name+" params", paramBuffer(l))
			trained = append(trained, params)
		}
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
	g.blockLoss = newBuffer()
	forward := &op{name: "loss", out: g.blockLoss}
	forward.run = func(out []float32, in []gorgonia.Value) { out[0] = g.loss(floats(in[0])) }
	forward.derive = func(grad *gorgonia.Node) gorgonia.Nodes {
		backward := &op{name: "q gradient", out: newBuffer(g.blockRows, nn.Actions)}
		backward.run = func(dq []float32, in []gorgonia.Value) {
			g.gradient(dq, floats(in[1])[0])
		}
		return gorgonia.Nodes{backward.apply(q, grad)}
	}
	return forward.apply(q)
}

// backpropagate leaves the gradient of the batch's mean loss on g.model.
func (g *graph) backpropagate(batch *Batch) (*Result, error) {
	rows, inputs, r := len(batch.Actions), len(batch.States)/len(batch.Actions), &g.result
	*r = Result{Errors: r.Errors[:rows]}
	g.lossGrad.data[0] = 1 / float32(rows)
	for from := 0; from < rows; from += g.blockRows {
		if g.Interrupt != nil && g.Interrupt.Load() {
			return nil, ErrInterrupted
		}
		to := min(from+g.blockRows, rows)
		g.actions, g.targets, g.errors, g.accumulate = batch.Actions[from:to], batch.Targets[from:to], r.Errors[from:to], from > 0
		if g.weights = batch.Weights; g.weights != nil {
			g.weights = g.weights[from:to]
		}
		if states := batch.States[from*inputs : to*inputs]; g.padder != nil {
			g.padder.PadRows(g.states.data, states, g.rows())
		} else {
			g.states.data = states
		}
		if err := g.run(); err != nil {
			return nil, fmt.Errorf("run the graph: %w", err)
		}
		r.Loss, r.AbsError, r.Q = r.Loss+g.blockLoss.data[0], r.AbsError+g.sumAbsError, r.Q+g.sumQ
	}
	return r, nil
}
