package learner

import (
	"fmt"
	"sync"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/internal/dense"
)

// graph is a network and its loss as a Gorgonia graph of fused ops. Each op gives its own derivative, and
// Gorgonia chains those into the backward pass:
//
//	states -> hidden -> ... -> head and loss
//
// The tape takes longer over an op than a small layer does over one row, so a hidden layer has just one op each way.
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
	factored   bool // the batch is one row, and only Adam reads its gradients

	result   Result
	lossGrad *buffer // 1 / the rows of the batch, which makes the sum a mean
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
			advantage, value := g.input("advantage params", paramBuffer(dueling.advantage.Params)), g.input("value params", paramBuffer(dueling.value.Params))
			params, trained = dueling.node(advantage, value), append(trained, advantage, value)
		} else {
			params = g.input(name+" params", paramBuffer(l.Params))
			trained = append(trained, params)
		}
		if l.IsHead {
			x = g.headOp(l, i == 0).apply(x, params)
		} else {
			x = g.hiddenOp(name, l, i == 0).apply(x, params)
		}
	}

	cost, seed := x, g.input("loss gradient", g.lossGrad)
	if _, err := gorgonia.Backpropagate(gorgonia.Nodes{cost}, gorgonia.Nodes{seed}, trained); err != nil {
		return nil, fmt.Errorf("differentiate the network: %w", err)
	}
	g.model = gorgonia.NodesToValueGrads(trained)
	var err error
	g.run, err = compile(g.expr)
	return g, err
}

func paramBuffer(params []float32) *buffer {
	return &buffer{shape: tensor.Shape{len(params)}, data: params}
}

func (g *graph) input(name string, value *buffer) *gorgonia.Node {
	return gorgonia.NewUniqueNode(gorgonia.In(g.expr), gorgonia.WithName(name),
		gorgonia.WithType(value.Type()), gorgonia.WithShape(value.shape.Clone()...), gorgonia.WithValue(value))
}

func (g *graph) rows() int { return len(g.actions) }

func (g *graph) hiddenOp(name string, l *dense.Layer, isFirst bool) *op {
	var x []float32 // saved for the backward op
	forward := &op{name: name, out: newBuffer(g.blockRows, l.OutStride), skipFirst: isFirst}
	forward.run = func(y []float32, in []gorgonia.Value) {
		x = floats(in[0])
		l.Forward(y, x, floats(in[1]), g.rows())
	}
	forward.derive = func(next *gorgonia.Node) gorgonia.Nodes {
		backward := &op{name: name + " gradients", out: g.newGradients(l, isFirst)}
		backward.run = func(_ []float32, in []gorgonia.Value) {
			g.backward(backward.out.pass, x, in[0].(*buffer).pass.InputGrad)
		}
		both := backward.apply(next)
		return gorgonia.Nodes{both, both}
	}
	return forward
}

// headOp adds the loss to g.result. Nothing comes between the head's forward and backward
// passes, so it makes both, and its derivative is its own node.
func (g *graph) headOp(l *dense.Layer, isFirst bool) *op {
	q := make([]float32, g.blockRows*nn.Actions) // and then its gradient
	head := &op{name: "head and loss", out: g.newGradients(l, isFirst), skipFirst: isFirst}
	head.run = func(_ []float32, in []gorgonia.Value) {
		l.Forward(q, floats(in[0]), floats(in[1]), g.rows())
		g.loss(q, &g.result)
		g.gradient(q, g.lossGrad.data[0])
		g.backward(head.out.pass, floats(in[0]), q)
	}
	head.derive = func(*gorgonia.Node) gorgonia.Nodes { return gorgonia.Nodes{head.node, head.node} }
	return head
}

// newGradients makes the value of a node that stands for the gradients of both a layer's input and its parameters.
func (g *graph) newGradients(l *dense.Layer, isFirst bool) *buffer {
	pass := l.NewBackward(g.blockRows, isFirst)
	gradients := paramBuffer(pass.ParamGrad)
	gradients.pass = pass
	return gradients
}

func (g *graph) backward(pass *dense.Backward, x, dy []float32) {
	if g.factored {
		pass.RunFactored(x, dy)
	} else {
		pass.Run(x, dy, g.rows(), g.accumulate)
	}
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
	}
	return r, nil
}
