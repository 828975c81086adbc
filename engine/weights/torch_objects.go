package weights

import (
	"errors"
	"fmt"
	"math"
	"strconv"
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
	return &inert{class: fmt.Sprintf("%.60s.%.60s", module, name)}, nil
}

type function func(args ...any) (any, error)

func (f function) Call(args ...any) (any, error) { return f(args...) }

// inert is any other Python class or instance, such as a NumPy array. It accepts everything and keeps nothing.
type inert struct{ class string }

func (o *inert) Call(...any) (any, error)  { return o, nil }
func (o *inert) PyNew(...any) (any, error) { return o, nil }
func (*inert) Set(_, _ any)                {}
func (*inert) Append(any)                  {}
func (*inert) Add(any)                     {}

var errMalformedTensor = errors.New("a tensor's description is malformed")

// rebuildTensor takes (storage, offset, shape, stride, ...).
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

// checkpointWalk names every tensor in nested dicts and lists by its dotted path.
type checkpointWalk struct {
	contents
	visited map[any]bool // a pickle may share containers, or nest one in itself
	objects []string     // the classes of inert objects met on the way
}

func flattenCheckpoint(root any) (contents, error) {
	walk := checkpointWalk{contents: contents{ordered: true}, visited: map[any]bool{}}
	walk.visit("", "", root, 0)
	if len(walk.tensors) == 0 && len(walk.objects) > 0 {
		return contents{}, fmt.Errorf("the file holds a whole pickled %q, which only Python code could rebuild; "+
			"save it with torch.save(model.state_dict(), path)", walk.objects[0])
	}
	return walk.contents, nil
}

func (w *checkpointWalk) visit(container, name string, value any, depth int) {
	switch value := value.(type) {
	case *tensor:
		if len(w.tensors) <= maxTensors {
			named := *value
			named.name, named.container = container+name, container
			w.tensors = append(w.tensors, named)
		}
	case *inert:
		w.objects = append(w.objects, value.class)
	case string:
		if container == "" && name == observationKey {
			w.observation = value
		}
	case *types.Dict, *types.OrderedDict, *types.List, *types.Tuple:
		if depth == maxNesting || w.visited[value] {
			return
		}
		w.visited[value] = true
		if depth > 0 {
			container += name + "."
		}
		eachEntry(value, func(key, child any) {
			switch key := key.(type) {
			case string:
				w.visit(container, key[:min(len(key), 200)], child, depth+1)
			case int:
				w.visit(container, strconv.Itoa(key), child, depth+1)
			}
		})
	}
}

func eachEntry(container any, visit func(key, value any)) {
	var items []any
	switch container := container.(type) {
	case *types.Dict:
		for _, entry := range *container {
			visit(entry.Key, entry.Value)
		}
	case *types.OrderedDict:
		for link := container.List.Front(); link != nil; link = link.Next() {
			entry := link.Value.(*types.OrderedDictEntry)
			visit(entry.Key, entry.Value)
		}
	case *types.List:
		items = *container
	case *types.Tuple:
		items = *container
	}
	for i, item := range items {
		visit(i, item)
	}
}
