package weights

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/snake"
)

// The flags observation is three dangers, then four headings and four sides of the food, each in this order.
const (
	firstHeading, firstFood, flagCount = 3, 7, 11
	ownDirections                      = "lrud"
)

var flagDirections = []snake.Direction{snake.Left, snake.Right, snake.Up, snake.Down}

// directionOrders are the ways in which people list the directions: in pairs, or round the compass.
var directionOrders = []string{ownDirections, "udlr", "urdl", "lurd", "rdlu", "uldr", "ruld", "rlud", "udrl", "rldu", "lrdu"}

// flagsTable holds a network's Q-values for every possible input, by its bits. With it, trying an order
// costs the same whatever the network's size.
type flagsTable []float32

func newFlagsTable(network *nn.Network) flagsTable {
	inputs := make([]float32, flagCount<<flagCount)
	for i := range inputs {
		inputs[i] = float32(i / flagCount >> (i % flagCount) & 1)
	}
	return network.Forward(new(nn.Scratch), inputs)
}

// lookUp gives the Q-values of a state, if the file's inputs are in those places. nil is snakeq's order.
func (t flagsTable) lookUp(places []int, state []float32) []float32 {
	bits := 0
	for column, value := range state {
		if places != nil {
			value = state[places[column]]
		}
		bits |= int(value) << column
	}
	return t[bits*snake.Actions:][:snake.Actions]
}

const (
	// A half-trained network often goes in circles, and some of so many orders then do far better by luck.
	// But its Q-values fit them no better than they fit its own order, while a misread network's fit gains this much.
	minFitGain = 0.2
	// foodWeight makes up for the food's smaller part in a Q-value.
	foodWeight = 3
	maxLikely  = 100
)

// likelyReadings lists the common orders that the Q-values fit clearly better than snakeq's, and about as
// well as any. Turning or mirroring the board gives eight orders that play alike, so those with the fewest changes,
// which are the likeliest to be the author's, come first.
func (t flagsTable) likelyReadings() (readings []reading) {
	cases := situations()
	enough := t.agreement(nil, cases).fit(asItStands.actions) + minFitGain
	best := enough
	for _, r := range inputOrders() {
		agreement := t.agreement(r.inputs, cases)
		for i, actions := range ordersOfThree {
			if fit := agreement.fit(actions); fit >= enough {
				best = max(best, fit)
				other := reading{inputs: r.inputs, actions: actions, changes: r.changes, fit: fit}
				// Listing the actions as one lists their dangers is no further change.
				if dangers := slices.DeleteFunc(slices.Clone(r.inputs), func(place int) bool { return place >= firstHeading }); i > 0 && !slices.Equal(dangers, actions) {
					other.changes++
				}
				readings = append(readings, other)
			}
		}
	}
	readings = slices.DeleteFunc(readings, func(r reading) bool { return r.fit < best-minFitGain })
	slices.SortStableFunc(readings, func(a, b reading) int { return cmp.Or(a.changes-b.changes, cmp.Compare(b.fit, a.fit)) })
	return readings[:min(len(readings), maxLikely)]
}

// inputOrders orders the dangers, the headings and the food's sides, each within itself and the three among each other.
func inputOrders() (readings []reading) {
	directions := func(order string, first int) (places []int) {
		for _, letter := range order {
			places = append(places, first+strings.IndexRune(ownDirections, letter))
		}
		return places
	}
	for d, dangers := range ordersOfThree {
		for h, headings := range directionOrders {
			for f, food := range directionOrders {
				groups := [][]int{dangers, directions(headings, firstHeading), directions(food, firstFood)}
				for g, order := range ordersOfThree {
					readings = append(readings, reading{
						inputs:  slices.Concat(groups[order[0]], groups[order[1]], groups[order[2]]),
						changes: min(d, 1) + min(h, 1) + min(f, 1) + min(g, 1),
					})
				}
			}
		}
	}
	return readings
}

// situation is a state, with how far each action is safer and nearer to the food than the mean of the three.
type situation struct {
	state        [flagCount]float32
	safe, nearer [snake.Actions]float32
}

// situations lists the states with at most one danger.
func situations() (cases []situation) {
	for danger := -1; danger < snake.Actions; danger++ {
		for h, heading := range flagDirections {
			for _, sides := range []string{"l", "r", "u", "d", "lu", "ld", "ru", "rd"} {
				var c situation
				c.state[firstHeading+h] = 1
				if danger >= 0 {
					c.state[danger], c.safe[danger] = 1, -1
				}
				for _, side := range sides {
					i := strings.IndexRune(ownDirections, side)
					c.state[firstFood+i] = 1
					if action, ok := heading.Toward(flagDirections[i]); ok {
						c.nearer[action] = 1
					}
				}
				c.safe, c.nearer = centred(c.safe[:]), centred(c.nearer[:])
				cases = append(cases, c)
			}
		}
	}
	return cases
}

func centred(values []float32) [snake.Actions]float32 {
	mean := (values[0] + values[1] + values[2]) / snake.Actions
	return [...]float32{values[0] - mean, values[1] - mean, values[2] - mean}
}

// agreement holds, for each of the file's outputs and each action, their share of the fit if the two are the same.
type agreement [snake.Actions][snake.Actions]float64

// fit is the Q-values' correlation with safety, plus foodWeight times that with nearing the food.
func (a agreement) fit(actions []int) (fit float64) {
	for output, action := range actions {
		fit += a[output][action]
	}
	return fit
}

func (t flagsTable) agreement(places []int, cases []situation) (a agreement) {
	var withSafe, withNearer agreement
	var qSquares, safeSquares, nearerSquares float64
	for i := range cases {
		c := &cases[i]
		for output, q := range centred(t.lookUp(places, c.state[:])) {
			qSquares += float64(q) * float64(q)
			safeSquares += float64(c.safe[output] * c.safe[output])
			nearerSquares += float64(c.nearer[output] * c.nearer[output])
			for action := range snake.Actions {
				withSafe[output][action] += float64(q * c.safe[action])
				withNearer[output][action] += float64(q * c.nearer[action])
			}
		}
	}
	for output := range a {
		for action := range a[output] {
			a[output][action] = withSafe[output][action]/math.Sqrt(qSquares*safeSquares) +
				foodWeight*withNearer[output][action]/math.Sqrt(qSquares*nearerSquares)
		}
	}
	return a
}
