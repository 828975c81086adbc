package learner

import (
	"gorgonia.org/gorgonia"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/internal/dense"
)

// duelingHead learns Q = V + A - mean(A), with the value V and the advantages A each a linear layer. That
// sum is itself a linear layer, so it is folded into the network's ordinary head, which is all that
// acting and exporting ever see.
type duelingHead struct {
	head             *dense.Layer
	advantage, value dense.Layer // value uses only its first output
}

// newDuelingHead splits a head so that it gives the same Q-values.
func newDuelingHead(head *dense.Layer) *duelingHead {
	d := &duelingHead{head: head, advantage: dense.NewHead(head.In), value: dense.NewHead(head.In)}
	copy(d.advantage.Params, head.Params)
	d.eachInput(func(a, b, c int) { d.value.Params[a] = (head.Params[a] + head.Params[b] + head.Params[c]) / nn.Actions })
	d.fold()
	return d
}

// eachInput visits the places of the three weights of each input, and then of the three biases.
func (d *duelingHead) eachInput(visit func(a, b, c int)) {
	stride, bias := d.head.InStride, d.head.BiasAt()
	for i := range d.head.In {
		visit(i, i+stride, i+2*stride)
	}
	visit(bias, bias+1, bias+2)
}

func (d *duelingHead) fold() {
	q, advantage, value := d.head.Params, d.advantage.Params, d.value.Params
	d.eachInput(func(a, b, c int) {
		shift := value[a] - (advantage[a]+advantage[b]+advantage[c])/nn.Actions
		q[a], q[b], q[c] = advantage[a]+shift, advantage[b]+shift, advantage[c]+shift
	})
}

// node stands for the head's parameters as a function of the two streams'. Running it has nothing
// to do, since every step ends with a fold.
func (d *duelingHead) node(advantage, value *gorgonia.Node) *gorgonia.Node {
	forward := &op{name: "fold", out: paramBuffer(d.head.Params), run: func([]float32, []gorgonia.Value) {}}
	forward.derive = func(grad *gorgonia.Node) gorgonia.Nodes {
		toAdvantage := &op{name: "advantage gradient", out: newBuffer(len(d.head.Params)), run: func(out []float32, in []gorgonia.Value) {
			g := floats(in[0])
			d.eachInput(func(a, b, c int) {
				mean := (g[a] + g[b] + g[c]) / nn.Actions
				out[a], out[b], out[c] = g[a]-mean, g[b]-mean, g[c]-mean
			})
		}}
		toValue := &op{name: "value gradient", out: newBuffer(len(d.head.Params)), run: func(out []float32, in []gorgonia.Value) {
			g := floats(in[0])
			d.eachInput(func(a, b, c int) { out[a] = g[a] + g[b] + g[c] })
		}}
		return gorgonia.Nodes{toAdvantage.apply(grad), toValue.apply(grad)}
	}
	return forward.apply(advantage, value)
}
