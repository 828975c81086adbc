package weights

import (
	"fmt"
	"strconv"

	"github.com/nlpodyssey/gopickle/types"
)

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
