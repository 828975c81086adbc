package learner

import (
	"fmt"
	"hash"
	"hash/fnv"
	"unsafe"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/snakeq/snakeq/engine/nn/internal/dense"
)

// buffer is the gorgonia.Value that passes between our ops. Its shape is a
// capacity: ops fill only the rows of the current block, so one graph serves
// every batch size.
type buffer struct {
	shape tensor.Shape
	data  []float32
	// A layer's backward op has two results, and an op only one value: data is the gradient of
	// the parameters, and this holds that of the input too.
	pass *dense.Backward
}

func newBuffer(shape ...int) *buffer {
	b := &buffer{shape: shape}
	b.data = make([]float32, max(1, b.Size()))
	return b
}

func floats(v gorgonia.Value) []float32 { return v.(*buffer).data }

func (b *buffer) Shape() tensor.Shape        { return b.shape }
func (b *buffer) Size() int                  { return b.shape.TotalSize() }
func (b *buffer) Data() any                  { return b.data }
func (b *buffer) Dtype() tensor.Dtype        { return tensor.Float32 }
func (b *buffer) Uintptr() uintptr           { return uintptr(unsafe.Pointer(unsafe.SliceData(b.data))) }
func (b *buffer) MemSize() uintptr           { return 4 * uintptr(len(b.data)) }
func (b *buffer) Format(s fmt.State, _ rune) { fmt.Fprint(s, b.data) }

func (b *buffer) Type() hm.Type {
	if len(b.shape) == 0 {
		return tensor.Float32
	}
	return gorgonia.TensorType{Dims: len(b.shape), Of: tensor.Float32}
}

// op adapts a function to gorgonia.Op. It owns its output, so running it allocates nothing.
type op struct {
	name  string // unique in its graph, or Gorgonia would merge the nodes
	arity int
	node  *gorgonia.Node
	out   *buffer
	run   func(out []float32, in []gorgonia.Value)

	// For the ops of the forward pass: the nodes that turn the gradient of the
	// output into those of the inputs. skipFirst marks a first input that needs none.
	derive    func(grad *gorgonia.Node) gorgonia.Nodes
	skipFirst bool
}

var _ gorgonia.SDOp = (*op)(nil)

// apply adds the op to the graph of its inputs. It panics on a mistyped graph,
// which no network or option can cause.
func (o *op) apply(inputs ...*gorgonia.Node) *gorgonia.Node {
	o.arity = len(inputs)
	o.node = gorgonia.Must(gorgonia.ApplyOp(o, inputs...))
	return o.node
}

func (o *op) Do(in ...gorgonia.Value) (gorgonia.Value, error) {
	o.run(o.out.data, in)
	return o.out, nil
}

func (o *op) DiffWRT(inputs int) []bool {
	wrt := make([]bool, inputs)
	for i := range wrt {
		wrt[i] = i > 0 || !o.skipFirst
	}
	return wrt
}

func (o *op) SymDiff(_ gorgonia.Nodes, _, grad *gorgonia.Node) (gorgonia.Nodes, error) {
	if o.derive == nil {
		return nil, fmt.Errorf("%s has no derivative", o.name)
	}
	return o.derive(grad), nil
}

func (o *op) Type() hm.Type {
	var types []hm.Type
	for i := range o.arity {
		types = append(types, hm.TypeVariable('p'+rune(i))) // Gorgonia uses 'b' for the result
	}
	return hm.NewFnType(append(types, o.out.Type())...)
}

func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) { return o.out.shape.Clone(), nil }

func (o *op) Arity() int            { return o.arity }
func (o *op) ReturnsPtr() bool      { return false }
func (o *op) CallsExtern() bool     { return false }
func (o *op) OverwritesInput() int  { return -1 }
func (o *op) String() string        { return o.name }
func (o *op) WriteHash(h hash.Hash) { h.Write([]byte(o.name)) }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}
