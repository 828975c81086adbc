package weights

import (
	"cmp"
	"errors"
	"math/big"
	"strconv"
	"strings"

	"github.com/nlpodyssey/gopickle/types"
)

// checkpointWalk names every value in nested dicts, lists and objects by its dotted path.
type checkpointWalk struct {
	contents
	visited map[any]bool // a pickle may share containers, or nest one in itself
	entries int
	err     error
}

func flattenCheckpoint(root any) (contents, error) {
	walk := checkpointWalk{contents: contents{ordered: true, metadata: map[string]string{}}, visited: map[any]bool{}}
	walk.visit(place{}, root, 0)
	return walk.contents, walk.err
}

func (w *checkpointWalk) visit(at place, value any, depth int) {
	if w.entries++; w.entries > maxEntries {
		w.err = errTooManyObjects
	}
	if w.err != nil {
		return
	}
	switch value := value.(type) {
	case *tensor:
		w.addTensor(at, *value)
	case *object:
		w.visitObject(at, value, depth)
	case string:
		w.addText(at, value)
	case int, float64, *big.Int:
		w.extras = append(w.extras, extra{place: at, kind: numberExtra})
	case bool:
		if value {
			w.extras = append(w.extras, extra{place: at, kind: numberExtra})
		}
	case *types.List:
		w.visitList(at, value, *value, depth)
	case *types.Tuple:
		w.visitList(at, value, *value, depth)
	case *types.Dict:
		if inside, ok := w.enter(at, value, depth); ok && value.Len() <= maxTensors {
			for _, entry := range *value {
				w.visitEntry(inside, entry.Key, entry.Value, depth)
			}
		}
	case *types.OrderedDict:
		if inside, ok := w.enter(at, value, depth); ok {
			for link := value.List.Front(); link != nil; link = link.Next() {
				entry := link.Value.(*types.OrderedDictEntry)
				w.visitEntry(inside, entry.Key, entry.Value, depth)
			}
		}
	}
}

func (w *checkpointWalk) addTensor(at place, t tensor) {
	t.place = at
	w.tensors = append(w.tensors, t)
}

func (w *checkpointWalk) addText(at place, text string) {
	w.extras = append(w.extras, extra{place: at, kind: textExtra, text: text})
	if at.container == "" {
		w.metadata[at.key] = text
	}
}

// enter returns the place of a container's entries, unless it has been walked before.
func (w *checkpointWalk) enter(at place, container any, depth int) (inside place, ok bool) {
	if depth >= maxNesting || len(at.container) > maxPathBytes {
		w.err = errors.New("the checkpoint is nested too deeply; save the state dict alone")
	}
	if w.visited[container] {
		return at, false
	}
	w.visited[container] = true
	switch at.key {
	case "", "_modules", "_parameters", "_buffers": // a state dict's names leave out these attributes of a module
	default:
		at.container += at.key + "."
	}
	return at, true
}

func (w *checkpointWalk) visitEntry(inside place, key, value any, depth int) {
	switch key := key.(type) {
	case string:
		inside.key = key[:min(len(key), maxKeyBytes)]
	case int:
		inside.key = strconv.Itoa(key)
	default:
		inside.key = "?"
	}
	w.visit(inside, value, depth+1)
}

func (w *checkpointWalk) visitList(at place, list any, items []any, depth int) {
	if len(items) == 0 {
		return
	}
	w.extras = append(w.extras, extra{place: at, kind: listExtra})
	inside, ok := w.enter(at, list, depth)
	if names, allText := texts(items); allText && at.container == "" {
		w.metadata[at.key] = strings.Join(names, ",")
	}
	if ok && len(items) <= maxListed {
		for i, item := range items {
			w.visitEntry(inside, i, item, depth)
		}
	}
}

// texts returns the items if they could be the names of inputs or actions.
func texts(items []any) (names []string, ok bool) {
	const maxNames = 1024
	for _, item := range items {
		name, ok := item.(string)
		if !ok || len(name) > maxKeyBytes || len(items) > maxNames {
			return nil, false
		}
		names = append(names, name)
	}
	return names, true
}

func (w *checkpointWalk) visitObject(at place, o *object, depth int) {
	if t, ok := o.asTensor(); ok {
		w.addTensor(at, t)
		return
	}
	if o.isNumPyScalar() {
		w.extras = append(w.extras, extra{place: at, kind: numberExtra})
		return
	}
	w.extras = append(w.extras, extra{place: at, kind: objectExtra, text: o.class})
	if _, first := w.enter(at, o, depth); first {
		w.visit(at, &o.items, depth)
		at.owner = cmp.Or(at.owner, o.class)
		w.visit(at, o.state, depth+1)
	}
}
