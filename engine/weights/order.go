package weights

import (
	"slices"
	"strings"
	"unicode"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/snake"
)

var actionNames = []string{snake.Straight.String(), snake.TurnRight.String(), snake.TurnLeft.String()}

// Order names a file's inputs and outputs, in the order that the file has them. A nil list is not declared.
type Order struct {
	Inputs, Actions []string
}

// SplitNames reads a list as people type it: with commas or spaces, and perhaps Python's brackets and quotes.
func SplitNames(list string) []string {
	names := strings.FieldsFunc(list, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,[]()"'`, r) })
	if len(names) == 0 {
		return nil
	}
	return names
}

func (o Order) declared() bool { return o.Inputs != nil || o.Actions != nil }

// or fills in what o does not declare.
func (o Order) or(other Order) Order {
	if o.Inputs == nil {
		o.Inputs = other.Inputs
	}
	if o.Actions == nil {
		o.Actions = other.Actions
	}
	return o
}

// apply puts the layers in snakeq's order, in which the inputs are values.
func (o Order) apply(layers []nn.Layer, values []string) error {
	o = o.or(Order{values, actionNames})
	columns, err := positions(inputsKey, o.Inputs, values)
	if err != nil {
		return err
	}
	rows, err := positions(actionsKey, o.Actions, actionNames)
	if err != nil {
		return err
	}
	first, last := layers[0], layers[len(layers)-1]
	for row := range slices.Chunk(first.Weight, first.In) {
		permute(row, columns)
	}
	permute(last.Weight, rows)
	permute(last.Bias, rows)
	return nil
}

// positions gives the place in known of each name, all of which must be there once.
func positions(field string, names, known []string) ([]int, error) {
	var places []int
	for _, name := range names {
		place := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) })
		if place < 0 {
			return nil, fault.Refuse(field, "names %.60q, which is not one of %.300s", name, strings.Join(known, ", "))
		}
		if slices.Contains(places, place) {
			return nil, fault.Refuse(field, "names %s twice; give each name once", known[place])
		}
		places = append(places, place)
	}
	for place, name := range known {
		if !slices.Contains(places, place) {
			return nil, fault.Refuse(field, "lacks %s; give all %d names, in the file's order", name, len(known))
		}
	}
	return places, nil
}

// permute cuts values into as many parts as there are places, and moves each part to its place.
func permute(values []float32, places []int) {
	size, before := len(values)/len(places), slices.Clone(values)
	for i, place := range places {
		copy(values[place*size:], before[i*size:][:size])
	}
}
