package weights

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/nlpodyssey/gopickle/types"
)

var torchElements = map[string]element{
	"DoubleStorage":   float64Element,
	"FloatStorage":    float32Element,
	"HalfStorage":     float16Element,
	"BFloat16Storage": bfloat16Element,
	"LongStorage":     {size: 8},
	"IntStorage":      {size: 4},
	"ShortStorage":    {size: 2},
}

// findClass stands in for Python's import: it knows tensors, and makes everything else inert.
func findClass(module, name string) (any, error) {
	switch {
	case module == "torch._utils" && strings.HasPrefix(name, "_rebuild_tensor"):
		return function(rebuildTensor), nil
	case module == "torch._utils" && strings.HasPrefix(name, "_rebuild_parameter"):
		return function(rebuildParameter), nil
	case strings.HasPrefix(module, "torch") && strings.HasSuffix(name, "Storage"):
		if known, ok := torchElements[name]; ok {
			return &known, nil
		}
		return &element{size: 1}, nil
	}
	return &object{class: fmt.Sprintf("%.60s.%.60s", module, name)}, nil
}

type function func(args ...any) (any, error)

func (f function) Call(args ...any) (any, error) { return f(args...) }

// object is any other Python class or instance. It runs nothing, and only remembers what it was given.
type object struct {
	class string
	args  []any
	state any
	items types.Dict // of a subclass of dict
}

func (o *object) Call(args ...any) (any, error)  { return &object{class: o.class, args: args}, nil }
func (o *object) PyNew(args ...any) (any, error) { return o.Call(args...) }
func (o *object) Set(key, value any)             { o.items.Set(key, value) }
func (*object) Append(any)                       {}
func (*object) Add(any)                          {}

// build is the pickle's BUILD. The state of a state dict is only its version numbers.
func build(instance, state any) any {
	if o, ok := instance.(*object); ok {
		o.state = state
	}
	return instance
}

var errMalformedTensor = errors.New("a tensor's description is malformed")

// rebuildTensor takes (storage, offset, shape, stride, requires_grad, hooks, flags).
func rebuildTensor(args ...any) (any, error) {
	if len(args) < 4 {
		return nil, errMalformedTensor
	}
	source, isStorage := args[0].(*storage)
	offset, isOffset := natural(args[1])
	shape, isShape := naturals(args[2])
	stride, isStride := naturals(args[3])
	if !isStorage || !isOffset || !isShape || !isStride || len(shape) != len(stride) {
		return nil, errMalformedTensor
	}
	// The flags mark a view as negated or conjugated, so its storage does not hold its values.
	if flags, ok := args[len(args)-1].(*types.Dict); ok && len(args) > 6 && flags.Len() > 0 {
		return nil, errors.New("a tensor is a negated view of another")
	}
	return &tensor{shape: shape, stride: stride, offset: offset, storage: source}, nil
}

// rebuildParameter takes (tensor, ...).
func rebuildParameter(args ...any) (any, error) {
	if len(args) == 0 {
		return nil, errMalformedTensor
	}
	return args[0], nil
}

func natural(value any) (int, bool) {
	number, ok := value.(int)
	return number, ok && number >= 0 && number <= math.MaxInt32
}

func naturals(value any) ([]int, bool) {
	const maxAxes = 16
	tuple, ok := value.(*types.Tuple)
	if !ok || tuple.Len() > maxAxes {
		return nil, false
	}
	numbers := make([]int, tuple.Len())
	for i := range numbers {
		if numbers[i], ok = natural(tuple.Get(i)); !ok {
			return nil, false
		}
	}
	return numbers, true
}
