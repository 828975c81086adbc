package weights

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/sense"
)

// chainLayers puts all the layers in a row that ends in the three Q-values. Shapes decide first, then the
// numbering of names (fc2 before fc10), then the order in the file if that is the author's.
func chainLayers(layers []linear, ordered bool) ([]linear, error) {
	chains := searchChains(layers, true)
	if len(chains) == 0 {
		chains = searchChains(layers, false)
	}
	switch {
	case len(chains) == 0:
		return nil, whyNoChain(layers)
	case len(chains) > 1 && !ordered:
		return nil, fmt.Errorf("the order of the layers is ambiguous: it could be %s, or %s; "+
			"number their names, or save a .pth, which keeps the order", list(chains[0]), list(chains[1]))
	}
	return chains[0], nil
}

// searchChains returns up to two ways to chain the layers, the one nearest to their given order first.
func searchChains(layers []linear, followNumbering bool) (chains [][]linear) {
	predecessors := make([]uint, len(layers)) // a bit for each layer that must come earlier
	for i := range layers {
		for j := range layers {
			if followNumbering && numberedBefore(layers[j].name, layers[i].name) {
				predecessors[i] |= 1 << j
			}
		}
	}

	budget := 10_000 // many layers of one width that lead nowhere would take factorial time
	var extend func(chain []linear, used uint)
	extend = func(chain []linear, used uint) {
		if len(chain) == len(layers) && chain[len(chain)-1].out() == nn.Actions {
			chains = append(chains, slices.Clone(chain))
		}
		for i, next := range layers {
			fits := len(chain) == 0 || chain[len(chain)-1].out() == next.in()
			if fits && used&(1<<i) == 0 && predecessors[i]&^used == 0 && len(chains) < 2 && budget > 0 {
				budget--
				extend(append(chain, next), used|1<<i)
			}
		}
	}
	for i, first := range layers {
		// Starting where another layer ends would only exhaust the budget.
		fed := slices.ContainsFunc(layers, func(l linear) bool { return l.out() == first.in() })
		if _, observed := sense.ByWidth(first.in()); (observed || !fed) && predecessors[i] == 0 {
			extend([]linear{first}, 1<<i)
		}
	}
	return chains
}

// counter matches what numbers a layer: digits, or a closing letter as in hidden_a.
var counter = regexp.MustCompile(`\d+|[._][a-zA-Z]$`)

// numberedBefore reports whether two names differ only in their counters, and a's come first.
func numberedBefore(a, b string) bool {
	if counter.ReplaceAllString(a, "#") != counter.ReplaceAllString(b, "#") {
		return false
	}
	return slices.CompareFunc(counter.FindAllString(a, -1), counter.FindAllString(b, -1), func(x, y string) int {
		return cmp.Or(len(x)-len(y), strings.Compare(x, y))
	}) < 0
}

func whyNoChain(layers []linear) error {
	outputs := 0
	for _, layer := range layers {
		if layer.out() == nn.Actions {
			outputs++
		}
	}
	switch outputs {
	case 0:
		return foreign("no layer has %d outputs, one each for straight, right and left: the file holds %s", nn.Actions, list(layers))
	case 1:
		return foreign("the layers do not form one chain, each feeding the next: the file holds %s", list(layers))
	}
	return fmt.Errorf("the file holds several networks; save the state dict of the one you want: %s", list(layers))
}

func list(layers []linear) string {
	names := make([]string, len(layers))
	for i, layer := range layers {
		names[i] = layer.String()
	}
	return strings.Join(names, ", ")
}
